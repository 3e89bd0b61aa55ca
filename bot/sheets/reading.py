"""What every reader returns."""

from enum import StrEnum
from typing import Annotated, Any

from msgspec import Meta, Struct

from bot.rules import limits
from bot.rules.character import Activity
from bot.rules.gametime import YEAR
from bot.rules.items import Item
from bot.rules.sheet import Sheet

_Text = Annotated[str, Meta(max_length=limits.ROLL_TEXT)]
_Points = Annotated[int, Meta(ge=0, le=limits.NUMBER)]
_Seconds = Annotated[int, Meta(ge=1, le=limits.ADVANCE_YEARS * YEAR)]
_FEW = Meta(max_length=limits.CONDITIONS)


class Ailment(Struct, omit_defaults=True):
    """A condition that a file says the character has."""

    name: str
    secret: bool = False
    state: dict[str, Any] | None = None
    """How far it has run, from Ordeal's own export, with times counted from the moment of export."""
    lasts: _Seconds | None = None
    """The time left until it heals, where another program's file says."""


class Course(Struct, frozen=True, omit_defaults=True):
    """The rest of a character's life at a table, which only Ordeal's own export holds."""

    activity: Activity = Activity.ROUTINE
    saved_rolls: Annotated[dict[_Text, _Text], _FEW] = {}
    held: Annotated[dict[_Text, _Points], _FEW] = {}
    bookkeeping: Annotated[list[dict[str, Any]], Meta(max_length=limits.STORED_CONDITIONS)] = []
    """The states of conditions that are never shown."""
    items: Annotated[list[Item], Meta(max_length=limits.ITEMS)] = []
    """In full, where the export's own `items` give only quantities."""


class Kind(StrEnum):
    ATTRIBUTE = "attribute"
    SKILL = "skill"
    SPELL = "spell"
    TRAIT = "trait"
    ITEM = "item"


class Meaning(Struct, frozen=True):
    kind: Kind
    name: str


class Doubt(Struct, frozen=True):
    """A typed name that may be a slip. To settle it, read the line again with `answers={typed: meaning}`."""

    typed: str
    entry: str
    """The name with its figure, as it was typed."""
    candidates: tuple[Meaning, ...]
    """The likeliest first."""
    as_typed: Meaning
    """The answer that keeps the word, as a new skill or trait."""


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
    items: list[Item] = []
    """No two share a name. An amendment holds only those that it names."""
    reserve: int | None = None
    """What is left in the Energy Reserve, where the source says."""
    npc: bool = False
    """The source marks the character as an NPC, or is a creature."""
    read: list[str] = []
    """For typed text, each thing that was read, in words for the user."""
    new_skills: list[str] = []
    """For text, the skills that were kept though neither the rules nor the sheet knew them, or anything like them."""
    doubts: list[Doubt] = []
    """Until these are answered, the reading is provisional and is not to be stored."""
