"""What is remembered of messages that the bot may edit: boards, and any message with buttons that work once."""

from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING, Generic, TypeVar

import msgspec
from msgspec import Struct

from bot.render.controls import Button
from bot.rules.events import Event
from bot.rules.ruleset import subclasses_in, union_of

if TYPE_CHECKING:
    from bot.game.call import Call

Drawing = tuple[Sequence[Event], Sequence[Button]]


class Board(Struct, kw_only=True, tag=True, omit_defaults=True):
    """A public message that is drawn again from the table after every change, for as long as it has buttons.

    A subclass in `bot.game.actions` is found by itself, and its fields are stored.
    """

    withdrawn: bool = False
    """The call that posted it has been undone."""

    def replaces(self, older: "Board") -> bool:
        """Whether posting it takes that one down."""
        return False

    def awaits(self, call: "Call") -> list[int]:
        """The users whom posting it pings."""
        return []

    def draw(self, call: "Call") -> Drawing:
        raise NotImplementedError


B = TypeVar("B", bound=Board)


class Kept(Struct, Generic[B], omit_defaults=True):
    destination: int
    is_dm: bool
    buttons: Sequence[Button]
    until: int | None = None
    """The real time after which it can no longer be edited."""
    board: B | None = None
    text: str = ""
    """For a board, a hash of what it shows. Its `buttons` are only the stored ones."""
    entry: int = 0
    """For a board, the number of the call that posted it."""
    hidden: Sequence[str] = ()
    """The id of a stored button is here once if it has been used, and once if undo has withdrawn it."""


@cache
def _decoder() -> "msgspec.json.Decoder[Kept[Board]]":
    return msgspec.json.Decoder(Kept[union_of(subclasses_in("bot.game.actions", Board))])  # type: ignore[misc]


def decode_kept(record: bytes) -> Kept[Board]:
    return _decoder().decode(record)
