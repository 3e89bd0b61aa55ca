"""Seasickness (B436) and Motion Sickness (B144)."""

from bot.rules.character import Character
from bot.rules.condition import Paced
from bot.rules.events import Modifier
from bot.rules.gametime import DAY
from bot.rules.gurps.hazards.exposure import expose, show_symptom
from bot.rules.gurps.hazards.motion import start_motion, stop_motion
from bot.rules.gurps.rolls.success import resist
from bot.rules.gurps.traits import immune
from bot.rules.procedure import Procedure
from bot.rules.scene import Scene
from bot.rules.tags import RollContext, Tag

_AGAINST = Tag.MOTION_SICKNESS
_QUEASY, _VOMITING = -2, -5


def _never_adapts(who: Character) -> bool:
    return who.sheet.trait("motion sickness") is not None


class Seasickness(Paced):
    name = "seasickness"
    aliases = ("seasick", "at sea")
    page = "B436"
    rolls = True

    afloat: bool = False
    """The roll on boarding has been made."""
    penalty: int = 0
    adapted: bool = False

    @property
    def title(self) -> str:
        return self.name if self.penalty else "at sea"

    def describe(self, who: Character) -> str:
        if self.penalty:
            return f"DX, IQ and skills −{-self.penalty}"
        if self.adapted:
            return "HT hourly against vomiting, if nauseated"
        return "HT daily" if _never_adapts(who) else "HT+5 against seasickness on the first day"

    def modifier(self, who: Character, roll: RollContext) -> int:
        return self.penalty if roll.has(Tag.DX, Tag.IQ, Tag.SKILL) else 0

    def begin(self, scene: Scene, who: Character) -> None:
        start_motion(scene, who, self.name)

    def ended(self, scene: Scene, who: Character) -> None:
        stop_motion(scene, who, self.name)

    def period(self, scene: Scene, who: Character) -> int | None:
        return None if self.adapted else DAY if self.afloat else 0

    def _adapt(self, scene: Scene, who: Character) -> None:
        if self.penalty:
            show_symptom(scene, who, self, "feels better")
        else:
            scene.note(who, "is not seasick", self.page)
        self.adapted, self.penalty = True, 0

    def step(self, scene: Scene, who: Character) -> None:
        prone_to_it = _never_adapts(who)
        if immune(who.sheet, _AGAINST) or (self.afloat and not prone_to_it):
            self._adapt(scene, who)
            return
        self.afloat = True
        hardiness = Modifier(0 if prone_to_it else 5, "no Motion Sickness")
        rolled = resist(scene, who, "ht", "against seasickness", hardiness, against=(_AGAINST,), page=self.page)
        if not prone_to_it and (rolled.margin >= 5 or rolled.critical_success):
            self._adapt(scene, who)
            return
        self.penalty = _QUEASY if rolled.success else _VOMITING
        show_symptom(scene, who, self, "is queasy" if rolled.success else "is vomiting", self.describe(who))


class PutToSea(Procedure):
    command = "hazard seasickness"

    def apply(self, scene: Scene, who: Character) -> None:
        expose(scene, who, Seasickness)
