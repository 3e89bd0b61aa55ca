"""What the game reads from the database, and how it commits."""

import sqlite3
import threading
import time
from collections import OrderedDict
from collections.abc import AsyncIterator
from contextlib import closing
from typing import Self

from msgspec import Struct

from bot.store.changes import Changes
from bot.store.database import Database

_PAGE_BYTES = 256 * 1024
_FRESH_BUTTONS = 1024
_FRESH_BUTTON_BYTES = 1024

RUNS_IT = "(gm_id = ?1 OR ?1 IN (SELECT value FROM json_each(CAST(seat AS TEXT), '$.other_gms')))"
"""Whether the user in the first parameter is a GM of the table."""
_THEIRS = "members CROSS JOIN tables ON tables.id = members.table_id AND user_id = ?1"


class AlreadyApplied(Exception):
    """This interaction has been committed before."""


class ChannelTaken(Exception):
    """The channel has an open table already."""


class StoreUnavailable(Exception):
    """The disk is full, or something else holds the database."""


class TableRows(Struct):
    id: int
    seat: bytes
    world: bytes
    characters: list[tuple[int, bytes, bytes]]
    """Id, sheet and state."""
    last_entry: int
    undo_steps: list[tuple[int, bool, bool]]
    """Each one's number, whether it is undone, and whether it is of quiet ticks."""
    kept: list[tuple[int, bytes]] = []


class LogRow(Struct):
    number: int
    user_id: int | None
    undone: bool
    entry: bytes


def _load(connection: sqlite3.Connection, where: str, key: int) -> TableRows | None:
    row = connection.execute(f"SELECT id, seat, world FROM tables WHERE {where}", (key,)).fetchone()
    if row is None:
        return None
    table = row[:1]
    characters = connection.execute(
        "SELECT id, sheet, state FROM characters JOIN sheets USING (table_id, id) WHERE table_id = ? ORDER BY id", table
    ).fetchall()
    (last,) = connection.execute("SELECT max(number) FROM log WHERE table_id = ?", table).fetchone()
    sql = "SELECT number, undone, quiet FROM undo_steps WHERE table_id = ? ORDER BY number"
    kept = connection.execute("SELECT key, record FROM kept WHERE table_id = ? AND record NOT NULL", table).fetchall()
    return TableRows(row[0], row[1], row[2], characters, last or 0, connection.execute(sql, table).fetchall(), kept)


def _log_page(connection: sqlite3.Connection, table_id: int, last: int, most: int) -> list[LogRow]:
    sql = "SELECT number, user_id, undone, entry FROM log WHERE table_id = ? AND number <= ? ORDER BY 1 DESC LIMIT ?"
    page, size = [], 0
    with closing(connection.execute(sql, (table_id, last, most))) as rows:
        for number, user_id, undone, entry in rows:
            page.append(LogRow(number, user_id, bool(undone), entry))
            if (size := size + len(entry)) >= _PAGE_BYTES:
                break
    return page


class Store:
    def __init__(self, database: Database, last_serial: int = 0) -> None:
        self.database = database
        self._serial_lock = threading.Lock()
        self.commits = 0
        """How many have finished, so that a reader can tell that what it read still holds."""
        self._fresh_buttons: OrderedDict[str, tuple[int, bool, bytes]] = OrderedDict()
        """The latest unused ones, so that a press need not read."""
        self._last_serial = last_serial

    @classmethod
    async def on(cls, database: Database) -> Self:
        (in_use,) = await database.rows("SELECT (SELECT max(id) FROM outbox), (SELECT -min(id) FROM log)")
        return cls(database, max(number or 0 for number in in_use))

    def serial(self) -> int:
        """A number above any in use, even if the wall clock has gone back since the last start."""
        with self._serial_lock:
            self._last_serial = max(self._last_serial + 1, time.time_ns() // 1000)
            return self._last_serial

    async def commit(self, changes: Changes) -> None:
        if not changes.statements:
            return
        try:
            await self.database.commit(changes.statements)
        except sqlite3.IntegrityError as error:
            if "log.id" in str(error):
                raise AlreadyApplied from error
            if "tables.channel_id" in str(error):
                raise ChannelTaken from error
            raise
        except sqlite3.OperationalError as error:
            raise StoreUnavailable(str(error)) from error
        self.commits += 1
        self._remember_buttons(changes)

    def _remember_buttons(self, changes: Changes) -> None:
        if changes.deletes_buttons:
            self._fresh_buttons.clear()
            return
        for button_id, button in changes.buttons.items():
            if button is None:
                self._fresh_buttons.pop(button_id, None)
            elif len(button) <= _FRESH_BUTTON_BYTES:
                self._fresh_buttons[button_id] = changes.table_id, False, button
                if len(self._fresh_buttons) > _FRESH_BUTTONS:
                    self._fresh_buttons.popitem(last=False)

    async def table(self, table_id: int) -> TableRows | None:
        return await self.database.run(lambda connection: _load(connection, "id = ?", table_id))

    async def table_in(self, channel_id: int) -> TableRows | None:
        where = "channel_id = ? AND closed_at IS NULL"
        return await self.database.run(lambda connection: _load(connection, where, channel_id))

    async def tables_run_by(self, gm_id: int) -> list[tuple[int, bytes, bool]]:
        """Each open table's id and seat, and whether it is the one chosen for DMs."""
        return await self.database.rows(
            "SELECT id, seat, id IS (SELECT chosen_table_id FROM users WHERE users.id = ?1)"
            f" FROM {_THEIRS} WHERE {RUNS_IT} AND closed_at IS NULL ORDER BY id",
            gm_id,
        )

    async def tables_played_by(self, user_id: int) -> list[tuple[int, bytes]]:
        """The id and seat of each open table at which a user has a character."""
        return await self.database.rows(
            f"SELECT id, seat FROM {_THEIRS} WHERE closed_at IS NULL AND EXISTS (SELECT 1 FROM characters c"
            " WHERE c.table_id = tables.id AND json_extract(CAST(state AS TEXT), '$[0].owner') = ?1) ORDER BY id",
            user_id,
        )

    async def closed_tables(self, gm_id: int, since: int) -> list[tuple[int, bytes, int]]:
        """The id, seat and number of characters of each table that a GM has closed since then, latest first."""
        return await self.database.rows(
            "SELECT id, seat, (SELECT count(*) FROM characters c WHERE c.table_id = tables.id)"
            f" FROM {_THEIRS} WHERE {RUNS_IT} AND closed_at >= ?2 ORDER BY closed_at DESC, id DESC",
            *(gm_id, since),
        )

    async def was_closed(self, channel_id: int, since: int) -> bool:
        sql = "SELECT 1 FROM tables WHERE channel_id = ? AND closed_at >= ? AND gm_id"
        return bool(await self.database.rows(sql, channel_id, since))

    async def next_ticks(self, most: int, after: tuple[int, int] = (-1, 0)) -> list[tuple[int, int]]:
        """Scheduled ticks in order, each as real time and table id."""
        # In two parts, so that each seeks straight to its place among thousands of ticks due in one second.
        return await self.database.rows(
            "SELECT next_tick, id FROM tables WHERE next_tick = ?1 AND id > ?2 UNION ALL"
            " SELECT next_tick, id FROM tables WHERE next_tick > ?1 ORDER BY 1, 2 LIMIT ?3",
            *(*after, most),
        )

    async def ticking_in(self, channel_id: int) -> list[int]:
        sql = "SELECT id FROM tables WHERE channel_id = ? AND closed_at IS NULL AND next_tick IS NOT NULL"
        return [table_id for (table_id,) in await self.database.rows(sql, channel_id)]

    async def is_logged(self, interaction_id: int) -> bool:
        return bool(await self.database.rows("SELECT 1 FROM log WHERE id = ?", interaction_id))

    async def members(self, table_id: int) -> list[int]:
        """Every user whom the table's rows may name."""
        rows = await self.database.rows("SELECT user_id FROM members WHERE table_id = ?", table_id)
        return [user_id for (user_id,) in rows]

    async def log(self, table_id: int, last: int, most: int) -> list[LogRow]:
        """Entries up to number `last`, newest first. Long ones make the page end early."""
        return await self.database.run(lambda connection: _log_page(connection, table_id, last, most))

    async def log_pages(self, table_id: int, last: int, most: int = 500) -> AsyncIterator[list[LogRow]]:
        while page := await self.log(table_id, last, most):
            yield page
            last = page[-1].number - 1

    async def undo_step(self, table_id: int, number: int) -> bytes:
        rows: list[tuple[bytes]] = await self.database.rows(
            "SELECT step FROM undo_steps WHERE table_id = ? AND number = ?", table_id, number
        )
        return rows[0][0]

    async def button(self, button_id: str) -> tuple[int, bool, bytes] | None:
        """Its table, whether it has been used, and what it does."""
        if fresh := self._fresh_buttons.get(button_id):
            return fresh
        sql = "SELECT table_id, used, button FROM buttons WHERE id = ? AND NOT withdrawn"
        rows = await self.database.rows(sql, button_id)
        return rows[0] if rows else None

    async def fact(self, name: str) -> str | None:
        rows = await self.database.rows("SELECT value FROM facts WHERE name = ?", name)
        return rows[0][0] if rows else None

    async def set_fact(self, name: str, value: str) -> None:
        await self.database.commit([("INSERT OR REPLACE INTO facts VALUES (?, ?)", (name, value))])
