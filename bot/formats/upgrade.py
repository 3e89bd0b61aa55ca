"""One step from a stored format to the next."""

from dataclasses import dataclass, field
from typing import Any, ClassVar

Document = dict[str, Any]


@dataclass
class OldTable:
    """What a step may look up about the table whose documents it is given, as they were before the step."""

    game: str
    names: dict[int, str] = field(default_factory=dict)
    conditions: dict[int, list[Document]] = field(default_factory=dict)
    """By character id, as are the names."""
    buttons: list[Document] = field(default_factory=list)
    """Oldest first. An export has none."""


class Upgrade:
    """Each method changes one kind of document in place, wherever it is kept: a row, an undo step or an export."""

    rewrites: ClassVar[tuple[str, ...]] = ()
    """The paths in the older format's snapshot that this step deals with, as regular expressions."""

    def __init__(self, table: OldTable) -> None:
        self.table = table

    def seat(self, seat: Document) -> None:
        pass

    def world(self, world: Document) -> None:
        pass

    def sheet(self, sheet: Document) -> None:
        pass

    def character(self, number: int, state: Document, conditions: list[Document]) -> None:
        """From a character export come only the activity, saved rolls and held points, and the number is 0."""

    def entry(self, entry: Document) -> None:
        pass

    def button(self, button: Document) -> bool:
        """Returns whether the button can still be pressed."""
        return True
