"""What a game must provide, and how its conditions and procedures are found."""

import importlib
import operator
import pkgutil
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cached_property, reduce
from typing import Any, ClassVar, TypeVar

from bot.rules import timeline
from bot.rules.character import Character
from bot.rules.combat import Combat, Turn
from bot.rules.condition import Condition, Listener
from bot.rules.events import Modifier, Pool
from bot.rules.procedure import Procedure
from bot.rules.scene import Scene
from bot.rules.sheet import Sheet
from bot.rules.sheet_pages import Page
from bot.rules.world import Options, Rank, Timer

T = TypeVar("T")


def subclasses_in(package: str, base: type[T]) -> list[type[T]]:
    """Every subclass of `base` that a module of `package` defines, in a fixed order."""
    root = importlib.import_module(package)
    modules = [importlib.import_module(found.name) for found in pkgutil.walk_packages(root.__path__, f"{package}.")]
    return [
        member
        for module in modules
        for member in vars(module).values()
        if isinstance(member, type) and issubclass(member, base) and member.__module__ == module.__name__
    ]


def union_of(kinds: Iterable[type]) -> Any:
    return reduce(operator.or_, kinds)


class Ruleset(ABC):
    key: ClassVar[str]
    title: ClassVar[str]
    pool_labels: ClassVar[Mapping[str, str]]
    time_units: ClassVar[Mapping[str, float]]
    pass_name: ClassVar[str] = "Round"
    """What one pass through a fight's order is called."""
    settings: ClassVar[tuple[str, ...]]
    """The fields of `Options` that this game uses."""
    standing: ClassVar[tuple[type[Condition], ...]]
    """The conditions that every character has, in the order in which they settle and hear signals."""
    listeners: ClassVar[tuple[Listener, ...]]
    combat: ClassVar[Combat] = Combat()
    sheet_pages: ClassVar[Mapping[str, Page]]
    """By title. /sheet opens at the first that has anything on it."""
    blind_by_default: ClassVar[tuple[str, ...]] = ()

    @abstractmethod
    def maximum(self, sheet: Sheet, pool: str) -> int | None:
        """A pool's size, or None for one that counts up from 0."""

    @abstractmethod
    def attributes(self, sheet: Sheet) -> Mapping[str, int | float]:
        """Every attribute, given or derived."""

    @abstractmethod
    def summary(self, scene: Scene, who: Character) -> list[str]:
        """Figures for /status as they stand now, such as Move and Dodge. They name no secret."""

    @abstractmethod
    def roll_typed(self, scene: Scene, who: Character, what: str, extra: Sequence[Modifier]) -> None:
        """Make a roll as /roll would, with further modifiers."""

    @abstractmethod
    def initiative(self, scene: Scene, party: Sequence[Character], taken: Collection[Rank]) -> dict[int, list[Rank]]:
        """A rank for each turn of each who joins a fight, by id; the lowest acts first."""

    @abstractmethod
    def thresholds(self, sheet: Sheet) -> Mapping[str, float]:
        """The levels that a forecast's chart marks."""

    def terms(self, who: Character, condition: Condition) -> str:
        """A condition's present terms, with anything that the game adds, such as the command that helps."""
        return condition.describe(who)

    def adopt(self, scene: Scene, who: Character, name: str, lasts: int | None = None) -> bool:
        """Give a newly imported character a condition that /condition add does not know, such as an old injury."""
        return False

    def claims(self, roll: str) -> bool:
        """Whether a roll typed where there is no table is in this game's own notation."""
        return False

    def blind_rolls(self, options: Options) -> list[str]:
        """The rolls whose results go to the GM by themselves (B344)."""
        return list(self.blind_by_default) if options.blind is None else options.blind

    def _defined(self, base: type[T]) -> list[type[T]]:
        return subclasses_in("bot.rules.common", base) + subclasses_in(f"bot.rules.{self.key}", base)

    @cached_property
    def conditions(self) -> list[type[Condition]]:
        return [timeline.PendingRoll, Turn, *(kind for kind in self._defined(Condition) if kind.name)]

    @cached_property
    def timers(self) -> list[type[Timer]]:
        return self._defined(Timer)

    @cached_property
    def procedures(self) -> list[type[Procedure]]:
        return self._defined(Procedure)

    @cached_property
    def commands(self) -> dict[str, type[Procedure]]:
        """Procedures by command, and by class name for buttons."""
        by_command = {kind.command: kind for kind in self.procedures if vars(kind).get("command")}
        return by_command | {kind.__name__: kind for kind in self.procedures}

    def pool(self, who: Character, key: str) -> Pool:
        return Pool(key, self.pool_labels[key], who.state.pools[key], self.maximum(who.sheet, key))

    def pools(self, who: Character) -> list[Pool]:
        return [self.pool(who, key) for key in self.pool_labels]

    def equip(self, who: Character) -> None:
        """Give a new or newly loaded character any pool and standing condition that they lack."""
        for key in self.pool_labels:
            who.state.pools.setdefault(key, self.maximum(who.sheet, key) or 0)
        present = {type(condition) for condition in who.conditions}
        who.add(*(kind() for kind in self.standing if kind not in present))

    def change_sheet(self, scene: Scene, who: Character, sheet: Sheet) -> None:
        """Replace a sheet and keep the wounds: a pool moves with its maximum."""
        for key in self.pool_labels:
            who.state.pools[key] += (self.maximum(sheet, key) or 0) - (self.maximum(who.sheet, key) or 0)
        who.sheet = sheet
        scene.stir(who)
