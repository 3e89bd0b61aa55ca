"""Closing a table, and reaching it again while it is kept."""

from datetime import UTC, datetime
from typing import TYPE_CHECKING, NamedTuple

from bot.game.action import Action, Question
from bot.game.actions.clock import offer_resume
from bot.game.actions.tables import warn_if_unable_to_post
from bot.game.call import Call
from bot.game.origin import Origin
from bot.game.records import Seat, decode_seat
from bot.game.table import Table
from bot.game.workload import Share
from bot.rules import limits
from bot.rules.errors import Refusal
from bot.rules.events import Note
from bot.rules.gametime import DAY
from bot.rules.text import counted
from bot.store.store import Store

if TYPE_CHECKING:
    from bot.game.engine import Engine

_NONE_KEPT = f"No table of yours was closed in the last {limits.KEPT_DAYS} days."


class Closed(NamedTuple):
    id: int
    seat: Seat
    characters: int

    @property
    def label(self) -> str:
        closed = datetime.fromtimestamp(self.seat.closed_at or 0, UTC)
        return f"{self.seat.name[:24]}, {counted(self.characters, 'character')}, closed {closed:%d %b %H:%M} UTC"

    def is_at(self, origin: Origin) -> bool:
        return self.seat.channel_id in (origin.channel_id, origin.parent_id)


async def closed_tables(store: Store, origin: Origin) -> list[Closed]:
    """The caller's own, with those that were closed here first."""
    rows = await store.closed_tables(origin.user_id or 0, origin.real_time - limits.KEPT_DAYS * DAY)
    closed = [Closed(number, decode_seat(seat), characters) for number, seat, characters in rows]
    return sorted(closed, key=lambda each: not each.is_at(origin))


def the_obvious(closed: list[Closed], origin: Origin) -> Closed | None:
    """The only one that was closed here or, in a DM, the only one."""
    near = [each for each in closed if origin.in_dm or each.is_at(origin)]
    return near[0] if len(near) == 1 else None


async def kept_table(engine: "Engine", origin: Origin, table_id: int) -> Table:
    table = await engine.reach(table_id, origin)
    closed_at = table.seat.closed_at if table else 0
    if table is None or (closed_at is not None and closed_at < origin.real_time - limits.KEPT_DAYS * DAY):
        raise Refusal(f"That table was closed more than {limits.KEPT_DAYS} days ago, and is deleted.")
    return table


class CloseTable(Action):
    gm_only = True

    async def run(self, call: Call) -> None:
        call.table.seat.closed_at, days = call.origin.real_time, limits.KEPT_DAYS
        text = f"This table is closed. Its GM can /table reopen or export it for {days} days; then it is deleted, on"
        call.scene.emit(None, Note(text, moment=call.origin.real_time + days * DAY))


class ReopenTable(Action):
    """It opens where the call is made or, from a DM, where it was."""

    gm_only = when_closed = True
    irreversible = "reopening the table"

    table_id: int | None = None

    async def prepare(self, engine: "Engine", origin: Origin, share: Share) -> Table:
        if self.table_id is not None:
            table = await kept_table(engine, origin, self.table_id)
        elif not (closed := await closed_tables(engine.store, origin)):
            raise Refusal(_NONE_KEPT)
        elif obvious := the_obvious(closed, origin):
            table = await kept_table(engine, origin, obvious.id)
        else:
            raise Question("Which table should be reopened?", [(each.label, ReopenTable(each.id)) for each in closed])
        if table.seat.closed_at is not None and await engine.tables.in_channel(_place(table, origin)):
            raise Refusal(
                "That channel already has a table. Use /table reopen in a channel or thread that has none, or close"
                " the open one first. /table export gives you the closed one as a file."
            )
        return table

    async def run(self, call: Call) -> None:
        seat, origin = call.table.seat, call.origin
        if seat.closed_at is None:
            raise Refusal("That table is open already.")
        seat.closed_at = None
        call.scene.note(None, "This table is open again, just as it was left.")
        if (place := _place(call.table, origin)) != seat.channel_id:
            seat.channel_id, seat.name, seat.guild_id = place, origin.channel_name, origin.guild_id
            if seat.schedule is not None:
                seat.schedule.channel_id = place
            reunite(call)
        offer_resume(call)
        warn_if_unable_to_post(call)


def _place(table: Table, origin: Origin) -> int:
    return table.seat.channel_id if origin.in_dm else origin.channel_id


def reunite(call: Call) -> None:
    """A table that has moved has none of its threads."""
    apart = [who for who in call.table.characters.values() if who.state.thread]
    for who in apart:
        who.state.thread = None
        call.scene.stir(who)
        with call.scene.secretly():
            call.scene.note(who, "was in a thread, and is now with the main party. /character set here splits it again")
