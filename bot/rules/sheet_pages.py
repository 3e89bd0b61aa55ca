"""What a game gives /sheet to show."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from bot.rules.character import Character
from bot.rules.procedure import Procedure
from bot.rules.scene import Scene


class Entry(NamedTuple):
    """One line of a page, as the character's player may know it."""

    label: str
    detail: str = ""
    procedure: Procedure | None = None
    """What picking it runs, for this character. Without one it is only read."""


Page = Callable[[Scene, Character], Iterator[Entry]]
"""Entries are worked out only as far as they are shown. A page with none is left out."""


def remarks(*parts: object) -> str:
    return ", ".join(str(part) for part in parts if part)
