"""The one interface of everything that lasts.

A subclass that sets `name`, in any module of a game's package, is found, stored and run with no more set-up.
Its class name and fields are the stored format, and the fields' defaults make a typical case. It keeps no absolute
time but `started` and `due`, because those two are moved when a character is left out of time.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Set
from enum import IntEnum
from typing import TYPE_CHECKING, Any, ClassVar, Self

from msgspec import Struct

from bot.rules.character import Character, Seen
from bot.rules.errors import Refusal
from bot.rules.events import Audience
from bot.rules.tags import Ability, Quantity, RollContext, Tag

if TYPE_CHECKING:
    from bot.rules.scene import Scene

_HOOKS = ("modifier", "adjustment", "blocks", "notice", "settle")


class Phase(IntEnum):
    """The order of events that fall due in the same second."""

    CONSEQUENCE = 0
    EXPIRY = 1
    HAZARD = 2
    POISON = 3
    DISEASE = 4
    NEED = 5
    RECOVERY = 6


class Signal(Struct):
    """Something that happened to a character, which their conditions may answer in `notice`."""

    routine: ClassVar[bool] = False
    """It comes with every turn or roll, and stirs the character only if it moves a `due` or may lift a block."""


class _Hearing(dict[type[Signal], bool]):
    """Whether a `notice` is called with a kind of signal, which it is if its annotation names that."""

    def __init__(self, notice: Callable[..., None]) -> None:
        self._heard = notice.__annotations__["signal"]

    def __missing__(self, signal: type[Signal]) -> bool:
        return self.setdefault(signal, self._heard != "Any" and issubclass(signal, self._heard))


class Listener:
    """A rule that holds for every character and keeps no state. Its game lists it, and it hears before conditions."""

    def __init__(self) -> None:
        self.hears = _Hearing(self.notice)

    def notice(self, scene: Scene, who: Character, signal: Any) -> None:
        pass

    def settle(self, scene: Scene, who: Character) -> None:
        pass


class ConditionRef(Struct, frozen=True, array_like=True):
    """One condition of a character, for as long as it lasts."""

    kind: str = ""
    dose: int = 0

    def on(self, who: Character) -> Condition | None:
        return next((each for each in who.conditions if each.dose == self.dose and each.ref == self), None)


class Condition(Struct, kw_only=True, tag=True, omit_defaults=True, eq=False, gc=False):
    name: ClassVar[str] = ""
    aliases: ClassVar[tuple[str, ...]] = ()
    """Other names that users may add or remove it by, such as its /hazard subcommand."""
    page: ClassVar[str] = ""
    phase: ClassVar[Phase] = Phase.HAZARD
    penalties: ClassVar[Mapping[Tag, int]] = {}
    """By roll tag. The worst one that matches applies."""
    blocked: ClassVar[Set[Ability | Tag]] = frozenset()
    rolls: ClassVar[bool] = False
    """Falling due is a roll of the character's own, so it waits for them under `rolls: players`."""
    addable: ClassVar[bool] = True
    """Whether /condition add offers it."""
    gm_only: ClassVar[bool] = False
    """Whether players are barred from adding it to their own characters, and from removing it."""
    stacks: ClassVar[bool] = False
    shown: ClassVar[bool] = True
    """False for bookkeeping, which is never announced, exported or removed by name."""
    standing: ClassVar[bool] = False
    """Whether every character always has one, as with natural recovery."""
    known_to_owner: ClassVar[bool] = False
    """Whether the owner shares the secret, when it is one."""
    collapse: ClassVar[bool] = False
    """Whether a forecast counts it as a collapse."""
    chosen: ClassVar[bool] = False
    """Whether it is settled by someone's choice, and not by the clock."""
    ties: ClassVar[tuple[str, ...]] = ()
    """The fields that hold characters' ids. They mean nothing at another table, so an import resets them."""
    inert: ClassVar[bool] = False
    """Whether nothing's `settle` depends on it and it is never due, so that its coming and going stir nobody."""
    roles: ClassVar[tuple[type | str, ...]] = ()
    """What it is looked up by: its classes, its hooks, and "ties" if it settles by others. Set by itself."""
    hears: ClassVar[_Hearing]

    started: int = 0
    due: int | None = None
    secret: bool = False
    waiting: bool = False
    """It is due, and the clock has passed it to a `PendingRoll`. Clearing this withdraws that."""
    noticed: bool = False
    """It has shown its first symptom."""
    easing: bool = False
    """The exposure has ended, and it is wearing off."""
    dose: int = 0
    draws: int = 0

    def __init_subclass__(cls) -> None:
        declared = {"modifier": cls.penalties, "blocks": cls.blocked}
        hooks = (name for name in _HOOKS if declared.get(name) or getattr(cls, name) is not getattr(Condition, name))
        cls.roles = (*(kind for kind in cls.__mro__ if issubclass(kind, Condition)), *hooks)
        if cls.ties and "settle" in cls.roles:
            cls.roles += ("ties",)
        cls.hears = _Hearing(cls.notice)

    @classmethod
    def by_hand(cls, scene: Scene, who: Character, lasting: int | None) -> Self:
        """The condition as /condition add makes it, for `lasting` seconds if the user said."""
        if lasting is not None and cls.fall_due is not Condition.fall_due:
            raise Refusal(f"{cls.name.capitalize()} keeps its own time, so it takes no duration.")
        return cls(due=None if lasting is None else scene.now + lasting)

    @property
    def title(self) -> str:
        return self.name

    @property
    def ref(self) -> ConditionRef:
        return ConditionRef(type(self).__name__, self.dose)

    @property
    def dice_key(self) -> str:
        return f"{type(self).__name__}|{self.started}|{self.dose}"

    @property
    def audience(self) -> Audience:
        return Audience.TABLE if not self.secret else Audience.OWNER if self.known_to_owner else Audience.GM

    @property
    def felt(self) -> bool:
        """Whether it may alter rolls: a secret does not before its first symptom."""
        return Seen.FELT.admits(self)

    def postpone(self, seconds: int) -> None:
        self.started += seconds
        if self.due is not None:
            self.due += seconds

    def describe(self, who: Character) -> str:
        """Its present terms in a few words, for /status."""
        return ", ".join(
            f"{tag.name if len(tag.name) == 2 else tag.value} {by:+}" for tag, by in self.penalties.items()
        )

    def spares(self, scene: Scene, who: Character) -> str:
        """Why it has no hold on this character, as a phrase, if so. It is then never attached."""
        return ""

    def begin(self, scene: Scene, who: Character) -> None:
        """It has just been attached. Set the first `due` here."""

    def fall_due(self, scene: Scene, who: Character) -> None:
        """Its time has come, and `due` has been cleared: set it again to go on. By default it ends."""
        scene.end(who, self)

    def attend(self, scene: Scene, who: Character) -> None:
        """In place of `fall_due`, when someone has pressed for the roll and so could be asked more."""
        self.fall_due(scene, who)

    def perilous(self, scene: Scene, who: Character) -> bool:
        """Whether the worst result of falling due would kill, Break or force a roll against death."""
        return False

    def modifier(self, who: Character, roll: RollContext) -> int:
        if not self.penalties:
            return 0
        return min((value for tag, value in self.penalties.items() if tag in roll.tags), default=0)

    def adjustment(self, who: Character, quantity: Quantity) -> int:
        return 0

    def blocks(self, who: Character, what: Ability | Tag) -> bool:
        return what in self.blocked

    def notice(self, scene: Scene, who: Character, signal: Any) -> None:
        """Answer something that happened to the character. Annotate `signal` with the kinds that it is for."""

    def settle(self, scene: Scene, who: Character) -> None:
        """The character's pools, conditions or activity may have changed. Calling it twice must change nothing more."""

    def relieve(self, scene: Scene, who: Character) -> None:
        """A user removes it by name. For a hazard this ends the exposure, which may leave something to wear off."""
        scene.end(who, self)

    def revealed(self, scene: Scene, who: Character) -> None:
        """It has just stopped being secret."""

    def ended(self, scene: Scene, who: Character) -> None:
        """It has just been taken off."""


class Paced(Condition, kw_only=True):
    """Something that happens once a period while the circumstances hold, and keeps its progress while they do not."""

    progress: int = 0
    pace: int | None = None

    def period(self, scene: Scene, who: Character) -> int | None:
        """Seconds from one step to the next as things stand, or None while it is paused."""
        raise NotImplementedError

    def finished(self, who: Character) -> bool:
        """Whether there is nothing to work towards, so that no progress is kept."""
        return False

    def step(self, scene: Scene, who: Character) -> None:
        raise NotImplementedError

    def settle(self, scene: Scene, who: Character) -> None:
        if self.finished(who):
            self.progress, self.pace, self.due, self.waiting = 0, None, None, False
            return
        pace = self.period(scene, who)
        # A roll that has been earned stays pending, whatever the character does next.
        if pace == self.pace or self.waiting:
            return
        if self.pace is not None and self.due is not None:
            self.progress = self.pace - max(0, self.due - scene.now)
        self.pace = pace
        if pace is None:
            self.due = None
        else:
            self.due, self.progress = scene.now + max(0, pace - self.progress), 0

    def fall_due(self, scene: Scene, who: Character) -> None:
        self.progress, self.pace = 0, None
        self.step(scene, who)
        scene.stir(who)
