"""What the rules report. Events hold plain text and numbers, never markup, and are kept in the log as they are."""

from collections.abc import Iterable
from enum import IntEnum

from msgspec import Struct

from bot.rules.items import Item
from bot.rules.text import counted, signed


class Audience(IntEnum):
    """Who may learn of an event, widest first. The GM may learn of all."""

    TABLE = 0
    OWNER = 1
    CALLER = 2
    BLIND = 3
    """The GM alone, who may reveal it."""
    GM = 4


class Secrecy(IntEnum):
    """How much of a modifier is kept from players."""

    NONE = 0
    SOURCE = 1
    WHOLE = 2


class Outcome(IntEnum):
    CRITICAL_FAILURE = 0
    FAILURE = 1
    SUCCESS = 2
    CRITICAL_SUCCESS = 3


class Subject(Struct, frozen=True, array_like=True, gc=False):
    """A character as they were when the event happened."""

    id: int
    name: str
    owner: int | None
    npc: bool


class Modifier(Struct, frozen=True, array_like=True, gc=False):
    value: int
    source: str
    secrecy: Secrecy = Secrecy.NONE


def net_value(modifiers: Iterable[Modifier]) -> int:
    return sum(modifier.value for modifier in modifiers)


def modifiers_in_words(modifiers: Iterable[Modifier]) -> list[str]:
    """Each as a player may read it, such as "−2 shock", with no secret named."""
    return [
        f"{signed(each.value)} {'unexplained' if each.secrecy else each.source}"
        for each in modifiers
        if each.secrecy is not Secrecy.WHOLE
    ]


class Pool(Struct, frozen=True, array_like=True):
    key: str
    label: str
    current: int
    maximum: int | None


class Event(Struct, kw_only=True, tag=True, omit_defaults=True, gc=False):
    """`Scene.emit` fills in who, when and for whom."""

    who: Subject | None = None
    audience: Audience = Audience.TABLE
    at: int = 0
    page: str = ""
    mentions: tuple[Subject, ...] = ()
    """The other characters whom its words name."""


class Note(Event):
    """An outcome in words. `detail` holds its numbers, which players do not see for an NPC."""

    text: str
    detail: str = ""
    verdict: bool = False
    """It sums up the rolls before it, as with who won a contest."""
    user: int | None = None
    """A Discord user to name after the text, without a ping."""
    moment: int | None = None
    """A real time to show after the text, in Unix seconds."""


class Heading(Event):
    text: str


class DiceRolled(Event):
    dice: str
    faces: list[list[int]]
    total: int
    label: str = ""


class SuccessRolled(Event):
    """A roll of 3d against a target (B343)."""

    label: str
    level: int
    modifiers: tuple[Modifier, ...]
    faces: tuple[int, ...]
    target: int
    outcome: Outcome
    margin: int
    """Of success if positive, of failure if negative."""

    @property
    def success(self) -> bool:
        return self.outcome >= Outcome.SUCCESS

    @property
    def critical_success(self) -> bool:
        return self.outcome is Outcome.CRITICAL_SUCCESS

    @property
    def critical_failure(self) -> bool:
        return self.outcome is Outcome.CRITICAL_FAILURE


class PoolRolled(Event):
    """A pool of dice in which sixes count."""

    label: str
    base: list[int]
    stress: list[int]
    size: int = 0
    """Base dice before modifiers."""
    modifiers: list[Modifier] = []
    pushes: int = 0
    test: bool = True
    """False where sixes are only counted, as for armour, and no six is not a failure."""
    bought: int = 0
    """Successes from a Story Point or a friend."""
    cancelled: bool = False

    @property
    def successes(self) -> int:
        return 0 if self.cancelled else self.sixes + self.bought

    @property
    def sixes(self) -> int:
        return self.base.count(6) + self.stress.count(6)

    @property
    def bane(self) -> bool:
        return 1 in self.stress


class PoolChanged(Event):
    pool: Pool
    change: int
    cause: str = ""
    cause_secret: bool = False


class ConditionChanged(Event):
    name: str
    began: bool
    detail: str = ""
    kind: str = ""
    """The condition's tag, for logic that must not read its name."""


class Gauges(Event):
    pools: list[Pool]
    figures: list[str] = []


class TimePassed(Event):
    """Opens an advance of the clock: the events after it are told as a digest."""

    start: int
    end: int


class Attached(Event):
    filename: str
    data: bytes
    description: str = ""


class Recalled(Event):
    """Earlier events, told again briefly under a title. Each viewer sees only those that they may."""

    title: str
    events: list["AnyEvent"]
    struck: bool = False
    whole: bool = False
    """Every line is told, and not only the first few."""


class ItemChanged(PoolChanged, kw_only=True):
    """A change in an item's quantity or uses, which a digest sums as it does a pool's."""

    change: int | float  # type: ignore[assignment]
    item: Item
    """As it is now."""
    of_uses: bool = False


AnyEvent = (
    Note
    | Heading
    | DiceRolled
    | SuccessRolled
    | PoolRolled
    | PoolChanged
    | ConditionChanged
    | Gauges
    | TimePassed
    | Attached
    | Recalled
    | ItemChanged
)
Roll = SuccessRolled | PoolRolled | DiceRolled


def outcome_of(roll: Roll, *, how_well: bool = False) -> Note:
    """How a roll went, without its dice or target. `how_well` adds the margin, or the number of successes."""
    match roll:
        case SuccessRolled():
            text = f"{roll.label}: {roll.outcome.name.lower().replace('_', ' ')}"
            text += f" by {abs(roll.margin)}" if how_well and roll.margin else ""
        case PoolRolled() if how_well:
            text = f"{roll.label}: {counted(roll.successes, 'success', 'successes')}"
        case PoolRolled():
            text = f"{roll.label}: {'success' if roll.successes else 'failure'}"
        case DiceRolled():
            text = f"rolled {roll.total}"
    return Note(text, who=roll.who, audience=roll.audience, at=roll.at)


def count_events(events: Iterable[Event]) -> int:
    """How many events there are, counting those told again."""
    return sum(count_events(event.events) if type(event) is Recalled else 1 for event in events)


def named_ids(events: Iterable[Event]) -> set[int]:
    """The ids of the characters and users that the events are about or mention."""
    found: set[int] = set()
    for event in events:
        found.update(subject.id for subject in (event.who, *event.mentions) if subject)
        if type(event) is Recalled:
            found |= named_ids(event.events)
        elif type(event) is Note and event.user:
            found.add(event.user)
    return found
