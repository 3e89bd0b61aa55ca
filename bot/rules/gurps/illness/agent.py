"""What a poison, drug or disease does, as data (B437-B438, B442)."""

from collections.abc import Callable

from msgspec import Struct

from bot.rules.character import Character
from bot.rules.dice import Dice
from bot.rules.gametime import DAY, HOUR, MINUTE, MONTH, WEEK, show_duration
from bot.rules.gurps.afflictions.affliction import Affliction
from bot.rules.gurps.afflictions.hallucination import Hallucinating
from bot.rules.gurps.afflictions.incapacitating import Agony, Daze, Ecstasy, Paralysis, Retching, Seizure
from bot.rules.gurps.afflictions.irritating import (
    Blind,
    Coughing,
    Drowsy,
    Drunk,
    Euphoria,
    ModeratePain,
    Numbed,
    SeverePain,
    Sneezing,
    TerriblePain,
    Tipsy,
)
from bot.rules.gurps.afflictions.mortal import fall_into_coma, heart_attack
from bot.rules.gurps.afflictions.nausea import Nauseated
from bot.rules.gurps.hazards.choking import Choking
from bot.rules.gurps.wounds.incapacity import fall_asleep, stun
from bot.rules.gurps.wounds.unconsciousness import knock_out
from bot.rules.scene import Scene
from bot.rules.text import fold, signed
from bot.rules.units import amount

EFFECTS: dict[str, type[Affliction]] = {
    kind.name: kind
    for kind in (
        *(Coughing, Sneezing, Drowsy, Tipsy, Drunk, Euphoria, Nauseated),
        *(ModeratePain, SeverePain, TerriblePain, Blind, Numbed, Agony, Choking),
        *(Daze, Ecstasy, Hallucinating, Paralysis, Retching, Seizure),
    )
}
SLUMBERS: dict[str, Callable[[Scene, Character, int], None]] = {"unconscious": knock_out, "asleep": fall_asleep}
COLLAPSES: dict[str, Callable[[Scene, Character], None]] = {
    "coma": fall_into_coma,
    "heart attack": heart_attack,
    "stunned": stun,
    "unconscious": knock_out,
    "asleep": fall_asleep,
}
"""Effects that go their own way once they have begun."""
TIMED = (*EFFECTS, *SLUMBERS)
EFFECT_NAMES = (*EFFECTS, *COLLAPSES)
SYNONYMS = {alias: name for name, kind in EFFECTS.items() for alias in kind.aliases} | {
    "unconsciousness": "unconscious",
    "sleep": "asleep",
    "stun": "stunned",
    "stunning": "stunned",
}
_UNITS = {1: "seconds", MINUTE: "minutes", HOUR: "hours", DAY: "days", WEEK: "weeks", MONTH: "months"}


def _show_time(seconds: int, dice: Dice | None) -> str:
    if dice is None:
        return show_duration(seconds)
    return f"{dice} {_UNITS.get(seconds) or f'x {show_duration(seconds)}'}"


def _label(name: str, penalty: int) -> str:
    return f"{name.upper()} {signed(penalty)}" if penalty else name


class Effect(Struct, frozen=True, omit_defaults=True):
    """An affliction, or a penalty to the attribute `name`, that follows each failed roll to resist."""

    name: str
    seconds: int = MINUTE
    by_margin: bool = True
    dice: Dice | None = None
    """They multiply `seconds`."""
    penalty: int = 0

    def __str__(self) -> str:
        if not self.penalty and self.name not in TIMED:
            return self.name
        lasting = _show_time(self.seconds, self.dice) + (" x margin" if self.by_margin else "")
        return f"{_label(self.name, self.penalty)} for {lasting}"


class Symptom(Struct, frozen=True, omit_defaults=True):
    """An affliction, or a penalty to the attribute `name`, while the loss is at least a fraction of the pool."""

    name: str
    above: int
    below: int
    penalty: int = 0

    @property
    def label(self) -> str:
        return _label(self.name, self.penalty)

    def __str__(self) -> str:
        return f"{self.label} at {self.above}/{self.below}"


class Agent(Struct, frozen=True, omit_defaults=True):
    """One set of effects. Its text is a line that reads back as the same agent."""

    name: str
    disease: bool = False
    delivery: tuple[str, ...] = ()
    delay: int = 0
    delay_dice: Dice | None = None
    """They multiply `delay`."""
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
    price: int | None = None
    """In dollars a dose."""
    legality: int | None = None
    """Its Legality Class."""

    @property
    def key(self) -> str:
        """Its name as Resistant or Susceptible would give it."""
        return fold(self.name.partition("(")[0])

    @property
    def wait(self) -> str:
        return _show_time(self.delay, self.delay_dice)

    @property
    def course(self) -> str:
        """The roll, the harm and the cycles."""
        parts = ["no roll" if self.resist is None else f"HT{signed(self.resist) if self.resist else ''}"]
        harm = f"{self.damage} {'fatigue' if self.fatigue else 'toxic'}" if self.damage else ""
        if self.interval:
            cycles = "1 cycle" if self.cycles == 1 else f"{self.cycles} cycles"
            limit = "until resisted" if self.cycles is None else f"for {cycles}"
            harm = f"{harm} every {show_duration(self.interval)} {limit}".strip()
        return ", ".join(filter(None, (*parts, harm, *map(str, self.effects))))

    def market(self, doses: float = 1) -> list[str]:
        """What so many doses cost, and how legal they are, as far as either is known."""
        price = [] if self.price is None else [f"${amount(self.price * doses)}"]
        return price + ([] if self.legality is None else [f"LC{self.legality}"])

    def __str__(self) -> str:
        delay = f"{self.wait} delay" if self.delay else "no delay"
        kind = "disease" if self.disease else "poison"
        rest = (*map(str, self.symptoms), *self.qualities, *self.market())
        return ", ".join((kind, *self.delivery, delay, self.course, *rest))
