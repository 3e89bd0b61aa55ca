"""What every reader returns."""

from typing import Annotated, Any

from msgspec import Meta, Struct

from bot.rules import limits
from bot.rules.character import Activity
from bot.rules.sheet import Sheet

_Text = Annotated[str, Meta(max_length=limits.ROLL_TEXT)]
_Points = Annotated[int, Meta(ge=0, le=limits.NUMBER)]
_FEW = Meta(max_length=limits.CONDITIONS)


class Ailment(Struct, omit_defaults=True):
    """A condition that a file says the character has."""

    name: str
    secret: bool = False
    state: dict[str, Any] | None = None
    """How far it has run, from Ordeal's own export, with times counted from the moment of export."""


class Course(Struct, frozen=True, omit_defaults=True):
    """The rest of a character's life at a table, which only Ordeal's own export holds."""

    activity: Activity = Activity.ROUTINE
    saved_rolls: Annotated[dict[_Text, _Text], _FEW] = {}
    held: Annotated[dict[_Text, _Points], _FEW] = {}
    bookkeeping: Annotated[list[dict[str, Any]], Meta(max_length=limits.STORED_CONDITIONS)] = []
    """The states of conditions that are never shown."""


class Reading(Struct):
    game: str
    source: str
    """The format, as a user would name it."""
    sheet: Sheet
    pools: dict[str, int] = {}
    """Current values, where the source gives them."""
    conditions: list[Ailment] = []
    unread: list[str] = []
    """Whatever could not be read or was missing, in words for the user."""
    course: Course = Course()
