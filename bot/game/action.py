"""One thing that a user asks of a table, by command or by button."""

from __future__ import annotations

from typing import TYPE_CHECKING, ClassVar

from msgspec import Struct

from bot.rules.procedure import Reach

if TYPE_CHECKING:
    from bot.game.origin import Origin
    from bot.game.play import Play
    from bot.game.table import Table
    from bot.game.tables import Tables


class Action(Struct, kw_only=True, tag=True, omit_defaults=True):
    """A subclass in `bot.game.actions` can be stored behind a button, so its name and fields are a stored format."""

    gm_only: ClassVar[bool] = False
    private: ClassVar[bool] = False
    """It is always answered privately."""
    only_reads: ClassVar[bool] = False
    undoable: ClassVar[bool] = True
    needs_table: ClassVar[bool] = True
    when_closed: ClassVar[bool] = False
    """It may act on a closed table."""

    async def find_table(self, tables: Tables, origin: Origin) -> Table | None:
        """The table to act on, if that is not simply the one where the call was made."""
        return None

    def game_without_table(self) -> str:
        return "gurps"

    async def run(self, play: Play) -> None:
        raise NotImplementedError


class Aimed(Action, kw_only=True):
    """An action on characters. A button names them by id, and a command by `who`."""

    reach: ClassVar[Reach] = Reach.OWN

    who: str | None = None
    ids: tuple[int, ...] = ()

    def reach_at(self, table: Table) -> Reach:
        return self.reach
