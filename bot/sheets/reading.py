"""What every reader returns."""

from msgspec import Struct

from bot.rules.sheet import Sheet


class Reading(Struct):
    game: str
    source: str
    """The format, as a user would name it."""
    sheet: Sheet
    pools: dict[str, int] = {}
    """Current values, where the source gives them."""
    conditions: list[str] = []
    """Conditions that the source says the character has, by name."""
    unread: list[str] = []
    """Whatever could not be read or was missing, in words for the user."""
