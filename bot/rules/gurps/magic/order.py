"""A casting as it was asked for."""

from msgspec import Struct
from msgspec.structs import asdict, replace

from bot.rules.effect_terms import Changes
from bot.rules.errors import Refusal


class Answers(Struct, frozen=True, omit_defaults=True):
    """What a user has said of a spell, where its sheet is silent or can't be read. Texts are as a sheet has them."""

    classes: str | None = None
    cost: int | None = None
    upkeep: str | None = None
    time: str | None = None
    duration: str | None = None
    resisted: str | None = None
    damage: str | None = None
    """A Missile spell's, for each point of energy."""
    effect: Changes | None = None

    def over(self, older: "Answers") -> "Answers":
        return replace(older, **{field: value for field, value in asdict(self).items() if value is not None})

    def __str__(self) -> str:
        labels = ("class", "cost", "upkeep", "time", "lasts", "resisted by", "damage")
        said = (self.classes, self.cost, self.upkeep, self.time, self.duration, self.resisted, self.damage)
        parts = [f"{label} {value}" for label, value in zip(labels, said, strict=True) if value is not None]
        effect = [] if self.effect is None else [*map(str, self.effect)] or ["no effect"]
        return ", ".join([*parts, *effect])


class Funds(Struct, frozen=True, omit_defaults=True):
    """Where the energy is to come from. Left unsaid, it is an Energy Reserve, then FP."""

    hp: int | None = 0
    """None for all of it."""
    stone: str = ""
    only_fp: bool = False
    overdraw: bool = False
    """FP may go below 0."""


class Order(Struct, frozen=True, omit_defaults=True):
    spell: str = ""
    subjects: tuple[int, ...] | None = None
    """Empty for a thing, a place or someone with no sheet, and None where nothing has been said."""
    energy: int | None = None
    """Before size, area and skill change it."""
    radius: int | float | None = None
    yards: int | float = 0
    size: int | None = None
    """The SM of a subject with no sheet."""
    unseen: bool = False
    willing: bool = False
    kept: bool = False
    """It is to be maintained for as long as the caster can."""
    concentrated: bool = False
    ceremonial: bool = False
    supporters: int = 0
    opponents: int = 0
    funds: Funds = Funds()
    told: Answers = Answers()
    modifiers: tuple[tuple[int, str], ...] = ()
    by_taps: bool = False
    """Nothing could be typed, so the subject and the radius are asked for too."""

    def repeats(self, earlier: "Order") -> bool:
        """Whether it says nothing that the earlier one did not."""
        blank, before = asdict(Order()), asdict(earlier)
        return all(value in (blank[field], before[field]) for field, value in asdict(self).items())


class Unanswered(Refusal):
    """A casting can't be worked out until its caster answers the question on this topic."""

    def __init__(self, topic: str) -> None:
        super().__init__("Something about that spell has yet to be answered. /cast it to be asked.")
        self.topic = topic
