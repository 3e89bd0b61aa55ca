"""Rolls to resist an affliction, as from an attack or a stench (B428)."""

from collections.abc import Iterable

from bot.rules import gametime
from bot.rules.character import Character
from bot.rules.errors import Refusal
from bot.rules.events import Modifier
from bot.rules.gurps.afflictions.nausea import VomitingRoll
from bot.rules.gurps.illness.agent import EFFECT_NAMES, SYNONYMS, TIMED, Effect
from bot.rules.gurps.illness.course import inflict
from bot.rules.gurps.rolls.success import resist
from bot.rules.gurps.wounds.incapacity import ForcedRoll, force
from bot.rules.procedure import Procedure, Reach
from bot.rules.scene import Scene
from bot.rules.text import choose, fold

_VOMITING = "vomiting"
_NAMES = sorted((*EFFECT_NAMES, _VOMITING))


class AfflictionRoll(ForcedRoll):
    name = "against an affliction"
    page = "B428"

    effect: Effect = Effect("daze")
    bonus: int = 0

    @property
    def title(self) -> str:
        return f"{self.name} ({self.effect.name})"

    def roll(self, scene: Scene, who: Character) -> None:
        rolled = resist(scene, who, "ht", self.title, Modifier(self.bonus, "circumstances"), page=self.page)
        if not rolled.success:
            inflict(scene, who, self.effect, -rolled.margin)


class ResistAffliction(Procedure):
    command = "afflict resist"
    reach = Reach.NOBODY

    name: str
    modifier: int = 0
    duration: str | None = None

    @classmethod
    def suggest(cls, option: str, scene: Scene, who: Character | None) -> Iterable[str]:
        return _NAMES

    def apply(self, scene: Scene, who: Character) -> None:
        name = choose((SYNONYMS | {_VOMITING: _VOMITING}).get(fold(self.name), self.name), _NAMES, "affliction")
        effect = Effect(name)
        if self.duration:
            if name not in TIMED:
                raise Refusal(f"“{name}” keeps its own time, so it takes no duration.")
            effect = Effect(name, gametime.duration(self.duration, scene.ruleset.time_units), by_margin=False)
        roll = VomitingRoll(bonus=self.modifier) if name == _VOMITING else AfflictionRoll(effect, self.modifier)
        force(scene, who, roll)
