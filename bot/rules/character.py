"""A character: a sheet, live state and conditions."""

from __future__ import annotations

from collections.abc import Set
from copy import deepcopy
from dataclasses import dataclass, field
from enum import StrEnum
from typing import TYPE_CHECKING, TypeVar

from msgspec import Struct

from bot.rules.events import Modifier, Secrecy, Subject
from bot.rules.sheet import Sheet

if TYPE_CHECKING:
    from bot.rules.condition import Condition

C = TypeVar("C", bound="Condition")


class Activity(StrEnum):
    ROUTINE = "routine"
    REST = "rest"
    SLEEP = "sleep"
    WORK = "work"
    HIKE = "hike"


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
    spent: Activity | None = None
    """An activity that the character had to give up, and that `doing` does not restart."""
    away_since: int | None = None
    """When the character was taken out of time."""
    dead: bool = False
    doses: dict[str, int] = {}
    """How many conditions of each kind the character has had, so that each has dice of its own."""
    saved_rolls: dict[str, str] = {}
    thread: int | None = None
    """Where the character is, while the party is split."""


@dataclass(slots=True, eq=False)
class Character:
    id: int
    sheet: Sheet
    state: State
    conditions: list[Condition] = field(default_factory=list)
    """Oldest first. Change it through `Scene.attach` and `Scene.end`."""

    @property
    def name(self) -> str:
        return self.sheet.name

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

    def copy(self) -> Character:
        return Character(self.id, self.sheet, deepcopy(self.state), deepcopy(self.conditions))

    def find(self, kind: type[C]) -> C | None:
        """The oldest condition of a kind. It may be secret, so no reply to a player may turn on it unchecked."""
        for condition in self.conditions:
            if isinstance(condition, kind):
                return condition
        return None

    def every(self, kind: type[C]) -> list[C]:
        return [condition for condition in self.conditions if isinstance(condition, kind)]

    def modifiers(self, tags: Set[str]) -> list[Modifier]:
        """What the character's conditions do to a roll that has these tags."""
        return [
            Modifier(value, condition.title, Secrecy.SOURCE if condition.secret else Secrecy.NONE)
            for condition in self.conditions
            if (value := condition.modifier(self, tags))
        ]

    def blocker(self, what: str) -> Condition | None:
        """A condition that prevents `what`, by preference one that is not secret."""
        hidden = None
        for condition in self.conditions:
            if condition.blocks(self, what):
                if not condition.secret:
                    return condition
                hidden = condition
        return hidden
