"""A rule that a user sets off, by a slash command or a button."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from enum import Enum
from typing import TYPE_CHECKING, ClassVar, Protocol

from msgspec import Struct

from bot.rules.events import Audience

if TYPE_CHECKING:
    from bot.rules.character import Character
    from bot.rules.scene import Scene


class Reach(Enum):
    """Whom a player may aim a procedure at. The GM may aim it at anyone."""

    NOBODY = 0
    OWN = 1
    ANYONE = 2


class Caller(Protocol):
    """The user behind a procedure, for rules that involve a second character."""

    private: bool
    """Set it if the call must be answered privately, since its options would give something away."""

    @property
    def is_gm(self) -> bool: ...

    @property
    def mentioned(self) -> Collection[Character]:
        """Whom the call has named in a second role."""

    def named(self, name: str) -> Character:
        """A character whom the caller knows of, such as an opponent."""

    def acting(self, name: str | None) -> Character:
        """A character whom the caller controls, such as a healer; with no name, their active one."""

    def knows_secrets_of(self, who: Character) -> bool:
        """Whether the caller is the character's owner or the GM."""


class Procedure(Struct, kw_only=True, tag=True, omit_defaults=True):
    """Its fields are the options of its command, by name, less `who`, `show` and `secret`.

    A subclass in any module of a game's package is found with no more set-up. One with no `command` serves
    buttons alone. Buttons are stored, so class names and fields are a stored format.
    """

    command: ClassVar[str] = ""
    reach: ClassVar[Reach] = Reach.OWN
    needs_character: ClassVar[bool] = True
    needs_table: ClassVar[bool] = True
    only_reads: ClassVar[bool] = False
    """It changes nothing and rolls nothing, so it is not logged."""
    on_the_dead: ClassVar[bool] = False
    owner_may_hide: ClassVar[bool] = False
    """A player, and not only the GM, may give `secret`."""
    by_hand: ClassVar[bool] = False
    """It sets a value directly, which the log marks."""
    is_roll: ClassVar[bool] = False
    """Its `what` may be a saved roll, in the GM's DM it is hidden, and in the open it introduces an NPC."""
    takes_no_label: ClassVar[bool] = False
    """Words before a colon in its `what` can only be a name."""
    elsewhere: ClassVar[str] = ""
    """The command to suggest at a table whose game lacks this one."""
    lengthy: ClassVar[bool] = False
    """It may make hundreds of rolls for one character."""
    in_turn: ClassVar[bool] = False
    """In a fight, with nobody named, it is for whoever has the turn, if the caller controls them."""
    hostile: ClassVar[bool] = False
    """It is aimed at a foe, and so is the example under its errors."""

    @classmethod
    def whom(cls, scene: Scene) -> Sequence[Character]:
        """Those whom it is most likely for when nobody is named, before the caller's active character."""
        fight = scene.world.fight
        acting = scene.characters.get(fight.order[fight.turn]) if fight and cls.in_turn else None
        return [acting] if acting else []

    @classmethod
    def suggest(cls, option: str, scene: Scene, who: Character | None) -> Iterable[str]:
        """Everything that autocomplete may offer this caller for an option."""
        return ()

    def run(self, scene: Scene, party: Sequence[Character]) -> None:
        for who in party:
            self.apply(scene, who)

    def apply(self, scene: Scene, who: Character) -> None:
        raise NotImplementedError


class Offer(Struct):
    """A button that works once, for the GM or for whoever may aim the procedure at `who`."""

    label: str
    procedure: Procedure
    who: int | None
    audience: Audience
    """Who sees the button."""
    veil: Audience
    """Who sees what pressing it does."""
    mentions: list[int] = []
    """The other characters whom its label or options name."""
    main: bool = False
    """This and the rest draw it as they do an `Option`."""
    menu: str = ""
    detail: str = ""
