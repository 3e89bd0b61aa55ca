"""A character: a sheet, live state and conditions."""

from __future__ import annotations

from collections.abc import Iterable
from enum import Enum, StrEnum
from typing import TYPE_CHECKING, Any, TypeVar

from msgspec import Struct

from bot.rules.events import Modifier, Secrecy, Subject
from bot.rules.items import Item
from bot.rules.sheet import Sheet
from bot.rules.tags import Ability, Quantity, RollContext, Tag

if TYPE_CHECKING:
    from bot.rules.condition import Condition

C = TypeVar("C", bound="Condition")


class Activity(StrEnum):
    ROUTINE = "routine"
    REST = "rest"
    SLEEP = "sleep"
    WORK = "work"
    HIKE = "hike"


class Seen(Enum):
    """Which of a character's conditions a lookup takes in. Only OPEN is safe for a reply to turn on."""

    OPEN = True, False, False
    FELT = True, True, False
    """Those, and secrets that have shown a symptom."""
    SECRET = False, True, True
    ALL = True, True, True

    def __init__(self, known: bool, felt: bool, unfelt: bool) -> None:
        self._known, self._felt, self._unfelt = known, felt, unfelt

    def admits(self, condition: Condition) -> bool:
        if not condition.secret:
            return self._known
        return self._felt if condition.noticed else self._unfelt


class State(Struct, omit_defaults=True, gc=False):
    owner: int | None = None
    borrower: int | None = None
    """A user who may act for the character, but learns none of their secrets."""
    npc: bool = False
    unrevealed: bool = False
    """An NPC whom the players have not met."""
    pools: dict[str, int] = {}
    held: dict[str, int] = {}
    """Lost points that only their own cure restores, by cause."""
    activity: Activity = Activity.ROUTINE
    away_since: int | None = None
    """When the character was taken out of time."""
    dead: bool = False
    doses: dict[str, int] = {}
    """How many conditions of each kind the character has had, so that each has dice of its own."""
    saved_rolls: dict[str, str] = {}
    thread: int | None = None
    """Where the character is, while the party is split."""
    items: list[Item] = []
    """No two share a name. Change them through `bot.rules.belongings`."""
    told_of_old_sheet: bool = False
    companion: bool = False
    """An NPC who goes with the party."""


def _without(conditions: tuple[C, ...], one: Condition) -> tuple[C, ...]:
    place = conditions.index(one)
    return conditions[:place] + conditions[place + 1 :]


class Character:
    __slots__ = ("_by_role", "conditions", "id", "sheet", "state")

    def __init__(self, number: int, sheet: Sheet, state: State, conditions: Iterable[Condition] = ()) -> None:
        self.id = number
        self.sheet = sheet
        self.state = state
        self.conditions: tuple[Condition, ...] = ()
        """Oldest first. Rules change them through `Scene.attach` and `Scene.end`, and never by assignment."""
        # Rules look for conditions all the time, and seldom find one.
        self._by_role: dict[type | str, tuple[Any, ...]] = {}
        self.add(*conditions)

    def add(self, *conditions: Condition) -> None:
        """With no word of it, and no consequence. So too `drop`."""
        self.conditions += conditions
        for each in conditions:
            for role in each.roles:
                self._by_role[role] = (*self._by_role.get(role, ()), each)

    def drop(self, *conditions: Condition) -> None:
        for each in conditions:
            if each in self.conditions:
                self.conditions = _without(self.conditions, each)
                for role in each.roles:
                    self._by_role[role] = _without(self._by_role[role], each)

    def having(self, role: type | str) -> tuple[Any, ...]:
        """The conditions that have one of `Condition.roles`, secret or not."""
        return self._by_role.get(role, ())

    @property
    def name(self) -> str:
        return self.sheet.name

    @property
    def is_present(self) -> bool:
        """Whether time passes for them."""
        return not self.state.dead and self.state.away_since is None

    @property
    def in_party(self) -> bool:
        """Whether they are a player character, or a companion who is not hidden from the players."""
        state = self.state
        return not state.npc or (state.companion and not state.unrevealed)

    @property
    def group(self) -> str:
        """The name without its number, for one of several such as Bandit 3; otherwise nothing."""
        name, _, number = self.sheet.name.rpartition(" ")
        return name if number.isdecimal() else ""

    @property
    def subject(self) -> Subject:
        return Subject(self.id, self.sheet.name, self.state.owner, self.state.npc)

    def time_for(self, condition: Condition, now: int) -> int:
        """The time as it stands for a condition: out of time it stopped when the character left, or as it began."""
        return now if self.state.away_since is None else max(self.state.away_since, condition.started)

    def every(self, kind: type[C], seen: Seen = Seen.OPEN, *, exactly: bool = False) -> list[C]:
        """The conditions of a kind, oldest first. With `exactly`, a subclass does not count."""
        found = []
        for each in self._by_role.get(kind, ()):
            if seen.admits(each) and (not exactly or type(each) is kind):
                found.append(each)
        return found

    def find(self, kind: type[C], seen: Seen = Seen.OPEN, *, exactly: bool = False) -> C | None:
        """The first of `every`."""
        each: C
        for each in self._by_role.get(kind, ()):
            if seen.admits(each) and (not exactly or type(each) is kind):
                return each
        return None

    def modifiers(self, roll: RollContext) -> list[Modifier]:
        """What the character's conditions do to a roll."""
        found = []
        for each in self._by_role.get("modifier", ()):
            if value := each.modifier(self, roll):
                found.append(Modifier(value, each.title, Secrecy.SOURCE if each.secret else Secrecy.NONE))
        return found

    def adjustment(self, quantity: Quantity) -> int:
        total = 0
        for each in self._by_role.get("adjustment", ()):
            total += each.adjustment(self, quantity)
        return total

    def can(self, what: Ability | Tag) -> bool:
        """A secret condition counts too, since being unable is a symptom."""
        return not self._by_role.get("blocks") or self.blocker(what, Seen.ALL) is None

    def blocker(self, what: Ability | Tag, seen: Seen = Seen.OPEN) -> Condition | None:
        blocking: tuple[Condition, ...] = self._by_role.get("blocks", ())
        for each in blocking:
            if each.blocks(self, what) and seen.admits(each):
                return each
        return None

    def why_not(self, what: Ability | Tag, phrase: str) -> str:
        """If something is blocked, a phrase such as "can't act", followed by its cause unless that is a secret."""
        if self.can(what):
            return ""
        return f"{phrase}: {blocker.title}" if (blocker := self.blocker(what)) else phrase
