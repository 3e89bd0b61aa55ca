"""A character: a sheet, live state and conditions."""

from __future__ import annotations

from collections.abc import Iterable
from enum import Enum, StrEnum
from functools import lru_cache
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

    # Each says whether it admits an open condition, a secret that has shown no symptom, and one that has.
    OPEN = True, False, False
    FELT = True, False, True
    SECRET = False, True, True
    ALL = True, True, True

    def admits(self, condition: Condition) -> bool:
        return self._value_[condition.secret and 1 + condition.noticed]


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


class _Places(dict[type | str, tuple[int, ...]]):
    """Among conditions of some classes, the positions of those that have each role; see `Condition.has_role`."""

    def __init__(self, kinds: tuple[type[Condition], ...]) -> None:
        self._kinds = kinds

    def __missing__(self, role: type | str) -> tuple[int, ...]:
        self[role] = tuple(place for place, kind in enumerate(self._kinds) if kind.has_role(role))
        return self[role]


# Rules look for conditions all the time and seldom find one. Most characters have the same few, and share an index.
_places_among = lru_cache(maxsize=512)(_Places)


class Character:
    __slots__ = ("_conditions", "_places", "id", "sheet", "state")
    _conditions: tuple[Any, ...]

    def __init__(self, number: int, sheet: Sheet, state: State, conditions: Iterable[Condition] = ()) -> None:
        self.id = number
        self.sheet = sheet
        self.state = state
        self.conditions = conditions

    @property
    def conditions(self) -> tuple[Condition, ...]:
        """Oldest first. Rules change them through `Scene.attach` and `Scene.end`."""
        return self._conditions

    @conditions.setter
    def conditions(self, conditions: Iterable[Condition]) -> None:
        self._conditions = tuple(conditions)
        self._places = _places_among(tuple(map(type, self._conditions)))

    def add(self, *conditions: Condition) -> None:
        """With no word of it, and no consequence. So too `drop`."""
        self.conditions = self._conditions + conditions

    def drop(self, *conditions: Condition) -> None:
        if conditions:
            self.conditions = [each for each in self._conditions if each not in conditions]

    def having(self, role: type | str) -> list[Any]:
        """The conditions that have a role, secret or not."""
        found = []
        for place in self._places[role]:
            found.append(self._conditions[place])
        return found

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
        for place in self._places[kind]:
            each = self._conditions[place]
            if seen.admits(each) and (not exactly or type(each) is kind):
                found.append(each)
        return found

    def find(self, kind: type[C], seen: Seen = Seen.OPEN, *, exactly: bool = False) -> C | None:
        """The first of `every`."""
        for place in self._places[kind]:
            each: C = self._conditions[place]
            if seen.admits(each) and (not exactly or type(each) is kind):
                return each
        return None

    def modifiers(self, roll: RollContext) -> list[Modifier]:
        """What the character's conditions do to a roll."""
        found = []
        for place in self._places["modifier"]:
            each = self._conditions[place]
            if value := each.modifier(self, roll):
                found.append(Modifier(value, each.title, Secrecy.SOURCE if each.secret else Secrecy.NONE))
        return found

    def adjustment(self, quantity: Quantity) -> int:
        total = 0
        for place in self._places["adjustment"]:
            total += self._conditions[place].adjustment(self, quantity)
        return total

    def can(self, what: Ability | Tag) -> bool:
        """A secret condition counts too, since being unable is a symptom."""
        return not self._places["blocks"] or self.blocker(what, Seen.ALL) is None

    def blocker(self, what: Ability | Tag, seen: Seen = Seen.OPEN) -> Condition | None:
        for place in self._places["blocks"]:
            each: Condition = self._conditions[place]
            if each.blocks(self, what) and seen.admits(each):
                return each
        return None

    def why_not(self, what: Ability | Tag, phrase: str) -> str:
        """If something is blocked, a phrase such as "can't act", followed by its cause unless that is a secret."""
        if self.can(what):
            return ""
        return f"{phrase}: {blocker.title}" if (blocker := self.blocker(what)) else phrase
