"""What a poison, drug or disease does, as data (B437-B438, B442)."""

from collections.abc import Callable

from msgspec import Struct

from bot.rules.character import Character
from bot.rules.dice import Dice
from bot.rules.gametime import MINUTE, show_duration
from bot.rules.gurps import afflictions as ills
from bot.rules.gurps.choking import Choking
from bot.rules.gurps.hallucination import Hallucinating
from bot.rules.gurps.mortal import fall_into_coma, heart_attack
from bot.rules.gurps.unconsciousness import knock_out
from bot.rules.scene import Scene
from bot.rules.text import counted, signed

EFFECTS: dict[str, type[ills.Affliction]] = {
    kind.name: kind
    for kind in (
        *(ills.Coughing, ills.Sneezing, ills.Drowsy, ills.Tipsy, ills.Drunk, ills.Euphoria, ills.Nauseated),
        *(ills.ModeratePain, ills.SeverePain, ills.TerriblePain, ills.Blind, ills.Numbed, ills.Agony, Choking),
        *(ills.Daze, ills.Ecstasy, Hallucinating, ills.Paralysis, ills.Retching, ills.Seizure),
    )
}
UNCONSCIOUS = "unconscious"
COLLAPSES: dict[str, Callable[[Scene, Character], None]] = {
    "coma": fall_into_coma,
    "heart attack": heart_attack,
    UNCONSCIOUS: knock_out,
}
"""Effects that go their own way once they have begun."""
TIMED = (*EFFECTS, UNCONSCIOUS)
EFFECT_NAMES = (*EFFECTS, *COLLAPSES)


class Effect(Struct, frozen=True, omit_defaults=True):
    """An affliction that follows each failed roll to resist."""

    name: str
    seconds: int = MINUTE
    by_margin: bool = True

    def __str__(self) -> str:
        if self.name not in TIMED:
            return self.name
        return f"{self.name} for {show_duration(self.seconds)}" + " x margin" * self.by_margin


class Symptom(Struct, frozen=True, omit_defaults=True):
    """An affliction, or a penalty to the attribute `name`, while the loss is at least a fraction of the pool."""

    name: str
    above: int
    below: int
    penalty: int = 0

    @property
    def label(self) -> str:
        return f"{self.name.upper()} {signed(self.penalty)}" if self.penalty else self.name

    def __str__(self) -> str:
        return f"{self.label} at {self.above}/{self.below}"


class Agent(Struct, frozen=True, omit_defaults=True):
    """One set of effects. Its text is a line that reads back as the same agent."""

    name: str
    disease: bool = False
    delivery: tuple[str, ...] = ()
    delay: int = 0
    resist: int | None = 0
    """The modifier to HT, or None if there is no roll."""
    damage: Dice | None = None
    fatigue: bool = False
    interval: int = 0
    cycles: int | None = 1
    """None goes on until it is resisted."""
    effects: tuple[Effect, ...] = ()
    symptoms: tuple[Symptom, ...] = ()
    qualities: tuple[str, ...] = ()

    @property
    def course(self) -> str:
        """The roll, the harm and the cycles."""
        parts = ["no roll" if self.resist is None else f"HT{signed(self.resist) if self.resist else ''}"]
        harm = f"{self.damage} {'fatigue' if self.fatigue else 'toxic'}" if self.damage else ""
        if self.interval:
            limit = "until resisted" if self.cycles is None else f"for {counted(self.cycles, 'cycle')}"
            harm = f"{harm} every {show_duration(self.interval)} {limit}".strip()
        return ", ".join(filter(None, (*parts, harm, *map(str, self.effects))))

    def __str__(self) -> str:
        delay = f"{show_duration(self.delay)} delay" if self.delay else "no delay"
        kind = "disease" if self.disease else "poison"
        return ", ".join((kind, *self.delivery, delay, self.course, *map(str, self.symptoms), *self.qualities))
