"""Moving a whole campaign: /table export and /table import."""

import asyncio
import re
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from typing import TypeVar

from bot.game import campaign
from bot.game.action import Action
from bot.game.actions.tables import REOPEN_DAYS, new_seat
from bot.game.origin import Origin
from bot.game.play import Play
from bot.game.records import Seat, encode
from bot.game.table import Table
from bot.game.tables import Tables
from bot.rules.errors import Refusal
from bot.rules.events import Attached, Heading, Note
from bot.rules.gametime import DAY, show_time
from bot.rules.text import fold
from bot.store.changes import NOBODY, Changes
from bot.store.store import AlreadyApplied, LogRow

_PAGE = 1000
# One file at a time, since a large one takes a few hundred MB while it is unpacked.
_packer = ThreadPoolExecutor(1)
T = TypeVar("T")


async def _aside(work: Callable[[], T]) -> T:
    return await asyncio.get_running_loop().run_in_executor(_packer, work)


class ExportTable(Action):
    gm_only = private = only_reads = True

    async def run(self, play: Play) -> None:
        table, log = play.table, await self._log(play)
        users = await play.store.members(table.id)
        data, extension, entries = await _aside(lambda: campaign.pack(table, users, log))
        name = "-".join(re.findall(r"[a-z0-9]+", fold(table.seat.name))) or "table"
        with play.scene.secretly():
            play.scene.note(None, "This file holds every secret of the table. /table import opens it in any channel.")
            if entries < len(log) or (log and log[0].number > 1):
                play.scene.note(None, f"The whole log would not fit, so it has the latest {entries:,} entries.")
            play.scene.emit(None, Attached(f"{name}.ordeal.{extension}", data))

    async def _log(self, play: Play) -> list[LogRow]:
        """As much as could fit, oldest first."""
        rows: list[LogRow] = []
        last, size = play.table.last_entry, 0
        while size < campaign.UNPACKED_BYTES and (page := await play.store.log(play.table.id, last, _PAGE)):
            rows += page
            last, size = page[-1].number - 1, size + sum(len(row.entry) for row in page)
        return rows[::-1]


class ImportTable(Action, dict=True):
    private = True
    undoable = False

    data: bytes

    @cached_property
    def _read(self) -> list[campaign.Arrival]:
        """What `find_table` read, kept for `run`."""
        return []

    async def find_table(self, tables: Tables, origin: Origin) -> Table:
        if await tables.store.is_logged(origin.id):
            raise AlreadyApplied
        seat = await new_seat(tables, origin)
        self._read.append(await _aside(lambda: campaign.unpack(self.data, origin.id, seat)))
        return self._read[0].table

    async def run(self, play: Play) -> None:
        table, scene, (arrival,) = play.table, play.scene, self._read
        self._try_out(play)
        for start in range(_PAGE, len(arrival.log), _PAGE):
            await self._store_ahead(play, arrival.log[start : start + _PAGE])
        _add_entries(play, play.changes, arrival.log[:_PAGE])
        for user in arrival.users:
            play.changes.add_member(user)
        scene.emit(None, Heading(f"The {table.ruleset.title} table is open, on {show_time(scene.now)}"))
        scene.emit(None, Note("It was imported by its GM,", user=play.origin.user_id))
        with scene.secretly():
            scene.note(None, f"Characters: {len(table.characters)} · log entries: {len(arrival.log):,}")
            if table.seat.schedule is not None:
                scene.note(None, "Scheduled ticks are paused; /clock run starts them again.")

    def _try_out(self, play: Play) -> None:
        """A character whom the rules can't even describe would jam the table."""
        for who in play.table.characters.values():
            try:
                play.table.ruleset.summary(play.scene, who)
                for condition in who.conditions:
                    _ = condition.title, condition.describe(who), condition.modifier(who, frozenset())
            except (ValueError, LookupError, ArithmeticError, Refusal):
                raise campaign.damaged(f"{who.name} is not a possible character") from None

    async def _store_ahead(self, play: Play, rows: Sequence[LogRow]) -> None:
        """A long log goes in pieces, so that other tables can commit between them.

        Until the last commit the table is closed and nobody's, so if the import fails it is deleted a day later.
        """
        table, changes = play.table, Changes(play.table.id)
        closed_at = play.origin.real_time - (REOPEN_DAYS - 1) * DAY
        seat = encode(Seat(table.seat.channel_id, NOBODY, "", closed_at=closed_at))
        changes.save_table(table.seat.channel_id, NOBODY, closed_at, None, seat, encode(table.world))
        _add_entries(play, changes, rows)
        await play.store.commit(changes)


def _add_entries(play: Play, changes: Changes, rows: Sequence[LogRow]) -> None:
    for row in rows:
        changes.log(-play.store.serial(), row.number, row.user_id, row.entry)
        if row.undone:
            changes.mark_undone(row.number)
