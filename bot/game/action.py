"""One thing that a user asks of a table, by command or by button."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, ClassVar, TypeVar, cast

from msgspec import Struct

from bot.rules.errors import Refusal
from bot.rules.procedure import Reach

if TYPE_CHECKING:
    from bot.game.call import Call
    from bot.game.engine import Engine
    from bot.game.origin import Origin
    from bot.game.table import Table
    from bot.game.workload import Share

T = TypeVar("T")


class Action(Struct, kw_only=True, tag=True, omit_defaults=True, dict=True):
    """A subclass in `bot.game.actions` can be stored behind a button, so its name and fields are a stored format."""

    gm_only: ClassVar[bool] = False
    private: ClassVar[bool] = False
    """It is always answered privately."""
    only_reads: ClassVar[bool] = False
    irreversible: ClassVar[str] = ""
    """What it does, as a phrase, if undo cannot take that back."""
    needs_table: ClassVar[bool] = True
    when_closed: ClassVar[bool] = False
    """It may act on a closed table."""

    async def prepare(self, engine: Engine, origin: Origin, share: Share) -> Table | None:
        """Do whatever is slow and needs no lock. Returns the table to act on, if that is not the usual one."""
        return None

    def keep(self, prepared: object) -> None:
        """Hand what `prepare` has made to `run`. It is not a field, and so is never stored."""
        vars(self)["prepared"] = prepared

    def kept(self, kind: type[T]) -> T:
        return cast("T", vars(self)["prepared"])

    def game_without_table(self) -> str:
        return "gurps"

    async def run(self, call: Call) -> None:
        """Unless it has its own `prepare`, it writes only through `call`, since it may be tried out on a copy."""
        raise NotImplementedError


class Aimed(Action, kw_only=True):
    """An action on characters. A button names them by id, and a command by `who`."""

    reach: ClassVar[Reach] = Reach.OWN

    who: str | None = None
    ids: tuple[int, ...] = ()
    table: int | None = None
    """Which of a player's tables it is for, once they have said so in their DM."""

    @property
    def in_a_players_dm(self) -> bool:
        """Whether a player may ask for it in their DM."""
        return self.only_reads

    async def prepare(self, engine: Engine, origin: Origin, share: Share) -> Table | None:
        return None if self.table is None else await engine.reach(self.table, origin)

    def reach_at(self, table: Table) -> Reach:
        return self.reach


class Question(Refusal):
    """A refusal with buttons that put it right. Each is a label, and what pressing it does."""

    def __init__(self, message: str, answers: Iterable[tuple[str, Action]]) -> None:
        super().__init__(message)
        self.answers = list(answers)
