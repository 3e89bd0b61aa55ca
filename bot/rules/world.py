"""What the rules know of a table apart from its characters. Undo restores all of it."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from typing import TYPE_CHECKING, Any, Literal

from msgspec import Struct, field

from bot.rules.effect_terms import SavedEffect
from bot.rules.gametime import START

if TYPE_CHECKING:
    from bot.rules.character import Activity, Character
    from bot.rules.scene import Scene


class Options(Struct, omit_defaults=True):
    rolls: Literal["bot", "players"] = "bot"
    blind: list[str] | None = None
    """Skills rolled for the GM's eyes; None for the game's own list."""
    npcs: Literal["auto", "ask"] = "auto"
    """Whether an NPC takes its best defence by itself."""
    pings: bool = True
    wait: int = 0
    """Seconds of real time after which a decision's default is taken, or 0 for never."""
    mana: Literal["none", "low", "normal", "high", "very high"] = "normal"
    tech_level: int = 8
    bleeding: bool = False
    aging: bool = False
    hazard_injuries: Literal["violent", "all", "none"] = "violent"
    """Which ALIEN hazards give a critical injury when they Break someone; "violent" is falls, blasts and fire."""
    synthetic_radiation: bool = True


Rank = tuple[int | float, ...]


class Fight(Struct, omit_defaults=True):
    started: int
    order: list[int]
    """Character ids, first to act first. One who has several turns in a pass has several places."""
    ranks: dict[int, Rank] = {}
    """What the order is sorted by, kept for those who join later."""
    turn: int = 0
    passes: int = 0
    spent: bool = False
    """The present turn has been used, and passes once nothing holds it."""
    early: list[int] = []
    """Those who have taken a turn with their group, ahead of their place. Each entry skips one place."""
    more_ranks: dict[int, list[Rank]] = {}
    """For a fighter's places after the first."""
    next_ranks: dict[int, list[Rank]] = {}
    """All that a fighter will have from the next pass, where that differs."""

    def ranks_of(self, number: int) -> list[Rank]:
        return [self.ranks[number], *self.more_ranks.get(number, ())]

    def places(self) -> list[tuple[Rank, int]]:
        return sorted((rank, number) for number in self.ranks for rank in self.ranks_of(number))

    def rerank(self, changes: Mapping[int, Sequence[Rank]]) -> None:
        """Give fighters new places, or none. The turn stays with its place, or goes to the next if that is gone."""
        present = self.places()[self.turn] if self.order else None
        for number, ranks in changes.items():
            self.ranks.pop(number, None)
            self.more_ranks.pop(number, None)
            if ranks:
                self.ranks[number], *later = sorted(ranks)
                self.more_ranks |= {number: later} if later else {}
        places = self.places()
        self.order = [number for _, number in places]
        self.turn = bisect_left(places, present) % len(places) if present else 0

    def is_to_come(self, number: int) -> bool:
        """Whether a fighter has a turn left in this pass, after the present one."""
        return self.order[self.turn + 1 :].count(number) > self.early.count(number)


class Timer(Struct, kw_only=True, tag=True, omit_defaults=True):
    """Something that lasts and belongs to the table, as a condition does to a character. Its fields are stored."""

    due: int | None = None

    @property
    def goes_last(self) -> bool:
        """Whether it falls due after the conditions of the same second, and not before them."""
        return False

    def fall_due(self, scene: Scene) -> None:
        """Its time has come, and `due` has been cleared. By default it ends."""
        scene.world.timers.remove(self)

    def reach(self, scene: Scene, who: Character) -> None:
        """Called whenever a character who is present settles, a latecomer included."""

    def watch_pools(self, scene: Scene, who: Character) -> None:
        """In place of `reach` when nothing but a pool has moved, which on a long advance is most of the time."""
        self.reach(scene, who)

    def during(self, scene: Scene, seconds: int, doing: Activity | None) -> AbstractContextManager[None]:
        """Wraps an advance of the clock, to hear what the party is told to do and to sum up afterwards."""
        return nullcontext()


if TYPE_CHECKING:
    AnyTimer = Timer
else:
    # Each game has its own kinds, so they are decoded in a second step.
    AnyTimer = Any


class World(Struct, omit_defaults=True):
    game: str
    secret: str
    """The key of the clock's dice."""
    now: int = START
    told: int = 0
    """The time to which a user last moved the clock. A scheduled tick leaves it as it is."""
    options: Options = field(default_factory=Options)
    active: dict[int, int] = {}
    """Each user's chosen character."""
    definitions: dict[str, str] = {}
    """The GM's own poisons and diseases, by name, each as one line."""
    fight: Fight | None = None
    timers: list[AnyTimer] = []
    effects: list[SavedEffect] = []
