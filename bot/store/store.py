"""What the game reads from the database, and how it commits."""

import sqlite3
import time

from msgspec import Struct

from bot.store.changes import Changes
from bot.store.database import Database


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
    undo_steps: list[int]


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
    steps = connection.execute("SELECT number FROM undo_steps WHERE table_id = ? ORDER BY number", table).fetchall()
    return TableRows(row[0], row[1], row[2], characters, last or 0, [number for (number,) in steps])


class Store:
    def __init__(self, database: Database) -> None:
        self.database = database
        self._last_serial = 0

    def serial(self) -> int:
        """A number that only grows, over restarts too."""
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

    async def table(self, table_id: int) -> TableRows | None:
        return await self.database.run(lambda connection: _load(connection, "id = ?", table_id))

    async def table_in(self, channel_id: int) -> TableRows | None:
        where = "channel_id = ? AND closed_at IS NULL"
        return await self.database.run(lambda connection: _load(connection, where, channel_id))

    async def tables_run_by(self, gm_id: int) -> list[tuple[int, bytes, bool]]:
        """Each open table's id and seat, and whether it is the one chosen for DMs."""
        return await self.database.rows(
            "SELECT id, seat, id IS (SELECT chosen_table_id FROM users WHERE users.id = ?1)"
            " FROM tables WHERE gm_id = ?1 AND closed_at IS NULL ORDER BY id",
            gm_id,
        )

    async def next_ticks(self, most: int) -> list[tuple[int, int]]:
        """The earliest scheduled ticks, as real time and table id."""
        sql = "SELECT next_tick, id FROM tables WHERE next_tick IS NOT NULL ORDER BY next_tick LIMIT ?"
        return await self.database.rows(sql, most)

    async def log(self, table_id: int, last: int, most: int) -> list[LogRow]:
        """Entries up to number `last`, newest first."""
        rows = await self.database.rows(
            "SELECT number, user_id, undone, entry FROM log WHERE table_id = ? AND number <= ?"
            " ORDER BY number DESC LIMIT ?",
            *(table_id, last, most),
        )
        return [LogRow(*row) for row in rows]

    async def undo_step(self, table_id: int, number: int) -> tuple[bytes, bytes]:
        """The step, and the log entry that it would undo."""
        rows: list[tuple[bytes, bytes]] = await self.database.rows(
            "SELECT step, entry FROM undo_steps JOIN log USING (table_id, number) WHERE table_id = ? AND number = ?",
            *(table_id, number),
        )
        return rows[0]

    async def button(self, button_id: str) -> tuple[int, bool, bytes] | None:
        """Its table, whether it has been used, and what it does."""
        rows = await self.database.rows("SELECT table_id, used, button FROM buttons WHERE id = ?", button_id)
        return rows[0] if rows else None

    async def fact(self, name: str) -> str | None:
        rows = await self.database.rows("SELECT value FROM facts WHERE name = ?", name)
        return rows[0][0] if rows else None

    async def set_fact(self, name: str, value: str) -> None:
        await self.database.commit([("INSERT OR REPLACE INTO facts VALUES (?, ?)", (name, value))])
