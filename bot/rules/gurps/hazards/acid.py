"""Strong acid (B428)."""

from collections.abc import Sequence
from typing import Literal

from bot.rules.character import Character, Seen
from bot.rules.condition import Paced
from bot.rules.dice import d6
from bot.rules.errors import NeedsCharacter, Refusal
from bot.rules.gametime import MINUTE
from bot.rules.gurps.body import AREA, crippling_injury, part_struck
from bot.rules.gurps.damage.hit import could_kill_by_hit, hit
from bot.rules.gurps.damage.wounding import protection
from bot.rules.gurps.hazards.exposure import Purged, expose
from bot.rules.gurps.rolls.skills import best_skill
from bot.rules.gurps.rolls.success import resist
from bot.rules.gurps.wounds.crippling import cripple
from bot.rules.gurps.wounds.incapacity import ForcedRoll, force
from bot.rules.gurps.wounds.injury import could_kill, injure
from bot.rules.gurps.wounds.treatment import Treatment
from bot.rules.procedure import Procedure
from bot.rules.scene import Scene

_PAGE = "B428"
_SPLASH, _IMMERSION = d6(1, -3), d6(1, -1)


def _corrode(scene: Scene, who: Character, damage: int, location: str) -> None:
    hit(scene, who, damage, "cor", location=location, cause="acid", page=_PAGE)


def _sear_eye(scene: Scene, who: Character, damage: int, *, for_good: bool) -> None:
    """Acid stays on the surface, so it has none of the multiplier of a blow that reaches the brain."""
    injury = damage - protection(who, "eye", "cor")[0]
    if injury <= 0:
        _corrode(scene, who, damage, "eye")
        return
    blinds = for_good or injury >= (crippling_injury(who, "eye") or 0)
    injure(scene, who, injury, f"acid: {damage} cor to eye", _PAGE, wound=True, part="face", major=blinds)
    if blinds:
        cripple(scene, who, "eye", destroyed=for_good)


class EyeRoll(ForcedRoll):
    name = "acid in the face"
    page = _PAGE

    damage: int = 1
    location: str = "face"
    """Where the damage goes if the eyes are saved."""

    def perilous(self, scene: Scene, who: Character) -> bool:
        return could_kill_by_hit(who, self.damage, "cor", location=self.location) or could_kill(who, self.damage)

    def roll(self, scene: Scene, who: Character) -> None:
        rolled = resist(scene, who, "ht", "to save the eyes", page=_PAGE)
        if rolled.success or part_struck(who, "eye") != "eye":
            _corrode(scene, who, self.damage, self.location)
        else:
            _sear_eye(scene, who, self.damage, for_good=rolled.critical_failure)


class AcidBath(Paced):
    name = "immersed in acid"
    aliases = ("acid bath",)
    page = _PAGE

    face: bool = False

    def describe(self, who: Character) -> str:
        return f"{_IMMERSION} corrosion a second" + (", with HT to save the eyes" if self.face else "")

    def _locations(self) -> tuple[str, ...]:
        return (AREA, "eye") if self.face else (AREA,)

    def period(self, scene: Scene, who: Character) -> int | None:
        return 1 if any(protection(who, each, "cor")[0] < _IMMERSION.highest for each in self._locations()) else None

    def perilous(self, scene: Scene, who: Character) -> bool:
        worst = _IMMERSION.highest
        return could_kill(who, worst) if self.face else could_kill_by_hit(who, worst, "cor", location=AREA)

    def step(self, scene: Scene, who: Character) -> None:
        damage = scene.throw(who, _IMMERSION, "cor", _PAGE)
        if self.face and damage > 0:
            force(scene, who, EyeRoll(damage=damage, location=AREA))
        else:
            _corrode(scene, who, damage, AREA)


class SwallowedAcid(Paced):
    name = "swallowed acid"
    page = _PAGE
    gm_only = True
    stacks = True

    left: int = 0

    def describe(self, who: Character) -> str:
        return f"1 HP every 15 min, {self.left} more in all; /treat acid halts it"

    def begin(self, scene: Scene, who: Character) -> None:
        self.left = scene.throw(who, d6(3), "cor", _PAGE)

    def period(self, scene: Scene, who: Character) -> int:
        return 15 * MINUTE

    def notice(self, scene: Scene, who: Character, signal: Purged) -> None:
        injure(scene, who, 1, "acid brought back up", "B439")

    def perilous(self, scene: Scene, who: Character) -> bool:
        return could_kill(who, 1)

    def step(self, scene: Scene, who: Character) -> None:
        injure(scene, who, 1, self.name, _PAGE)
        self.left -= 1
        if self.left <= 0:
            scene.end(who, self)


class Corrode(Procedure):
    command = "hazard acid"
    needs_character = False

    kind: Literal["splash", "immersion", "swallowed", "item"] = "splash"
    face: bool | None = None

    def run(self, scene: Scene, party: Sequence[Character]) -> None:
        if self.face and self.kind in ("swallowed", "item"):
            raise Refusal("Only the kinds “splash” and “immersion” can reach the face.")
        if self.kind == "item":
            scene.throw(None, d6(3), "minutes for acid to eat through a small item", _PAGE)
        elif not party:
            raise NeedsCharacter
        else:
            super().run(scene, party)

    def apply(self, scene: Scene, who: Character) -> None:
        if self.kind == "splash":
            damage = scene.throw(who, _SPLASH, "cor", _PAGE)
            if self.face and damage > 0:
                scene.attach(who, EyeRoll(damage=damage))
            else:
                _corrode(scene, who, damage, "torso")
        elif self.kind == "immersion":
            expose(scene, who, AcidBath, face=self.face)
        else:
            scene.attach(who, SwallowedAcid())


class NeutraliseAcid(Treatment):
    command = "treat acid"

    def apply(self, scene: Scene, who: Character) -> None:
        healer = self.healer(scene)
        rolled = self.roll(scene, healer, best_skill(healer.sheet, "Physician", "Poisons"), page=_PAGE)
        scene.throw(healer, d6(2), "minutes of treatment")
        if rolled and rolled.success:
            scene.note(who, "is safe from any swallowed acid", _PAGE)
            for acid in who.every(SwallowedAcid, Seen.ALL):
                scene.end(who, acid)
