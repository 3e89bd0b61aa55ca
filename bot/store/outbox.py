"""The outbox as delivery sees it. The backlog stays on disk, and is read a few letters at a time."""

import json
from collections.abc import Iterable

from msgspec import Struct, structs

from bot.store.changes import Changes, Letter
from bot.store.database import Database, Statement

PARKED_LETTERS_KEPT = 25


class Head(Struct):
    """The next letter for a destination."""

    letter: Letter
    retry_at: int | None
    """0 if it may go now, and None if it is parked."""
    failures: int
    awaited: bool
    """It is urgent, or an urgent letter is queued behind it."""


class Outbox:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def head(self, destination: int) -> Head | None:
        rows = await self._database.rows(
            "SELECT id, table_id, destination, is_dm, urgent, message, revises, retry_at, failures,"
            " EXISTS (SELECT 1 FROM outbox WHERE destination = ?1 AND urgent)"
            " FROM outbox WHERE destination = ?1 ORDER BY id LIMIT 1",
            destination,
        )
        return Head(structs.replace(Letter(*rows[0][:6]), revises=rows[0][6]), *rows[0][7:]) if rows else None

    async def ready(self, most: int, but: Iterable[int]) -> list[int]:
        """The destinations of the first letters that may go, urgent ones first."""
        rows = await self._database.rows(
            "SELECT destination FROM outbox WHERE retry_at = 0 AND destination NOT IN (SELECT value FROM json_each(?))"
            " ORDER BY urgent DESC, id LIMIT ?",
            *(json.dumps(list(but)), most),
        )
        return [destination for (destination,) in rows]

    async def is_held(self, destination: int) -> bool:
        sql = "SELECT retry_at IS NOT 0 FROM outbox WHERE destination = ? ORDER BY id LIMIT 1"
        return await self._database.rows(sql, destination) == [(1,)]

    async def remove(self, letter: Letter, placed: tuple[int, int] | None = None) -> None:
        """`placed` is the key of a kept message that the letter has posted, and its id on Discord."""
        changes = Changes(letter.table_id)
        changes.drop_letter(letter.id)
        if placed is not None:
            changes.place_kept(*placed)
        if letter.revises is not None:
            more = "SELECT 1 FROM outbox WHERE destination = ?3 AND revises = ?2"
            sql = f"DELETE FROM kept WHERE table_id = ?1 AND key = ?2 AND record IS NULL AND NOT EXISTS ({more})"
            changes.statements.append((sql, (letter.table_id, letter.revises, letter.destination)))
        await self._database.commit(changes.statements)

    async def place_of(self, table_id: int, key: int) -> tuple[int, str | None] | None:
        """A kept message's id on Discord and, if it is private, the token that can edit it."""
        sql = "SELECT message_id, token FROM kept WHERE table_id = ? AND key = ? AND message_id NOT NULL"
        rows = await self._database.rows(sql, table_id, key)
        return rows[0] if rows else None

    async def release(self, destination: int) -> None:
        sql = "UPDATE outbox SET retry_at = 0, failures = 0 WHERE destination = ?"
        await self._database.commit([(sql, (destination,))])

    async def release_due(self, now: int, latest: int) -> int | None:
        """End the waits that are over, or later than any can be, and give the time at which the next ends."""
        soonest = "SELECT (SELECT min(retry_at) FROM outbox WHERE retry_at > 0), (SELECT max(retry_at) FROM outbox)"
        ((first, last),) = await self._database.rows(soonest)
        if first is not None and (first <= now or last > latest):
            sql = "UPDATE outbox SET retry_at = 0 WHERE retry_at BETWEEN 1 AND ? OR retry_at > ?"
            await self._database.commit([(sql, (now, latest))])
            ((first, _),) = await self._database.rows(soonest)
        return None if first is None else int(first)

    async def hold(self, destination: int, retry_at: int | None, failures: int) -> None:
        """Make a destination's letters wait or, with no time, park the newest of them."""
        sql = "UPDATE outbox SET retry_at = ?2, failures = ?3 WHERE destination = ?1 AND retry_at IS NOT ?2"
        statements: list[Statement] = [(sql, (destination, retry_at, failures))]
        if retry_at is None:
            older = "SELECT id FROM outbox WHERE destination = ? ORDER BY id DESC LIMIT -1 OFFSET ?"
            statements.append((f"DELETE FROM outbox WHERE id IN ({older})", (destination, PARKED_LETTERS_KEPT)))
        await self._database.commit(statements)

    async def tables_writing_to(self, destination: int) -> list[int]:
        rows = await self._database.rows("SELECT DISTINCT table_id FROM outbox WHERE destination = ?", destination)
        return [table_id for (table_id,) in rows]

    async def untold(self, table_id: int) -> list[tuple[int, bool]]:
        """Each parked destination that the table's GM has not heard of, and whether it is a DM."""
        return await self._database.rows(
            "SELECT DISTINCT destination, is_dm FROM outbox INDEXED BY outbox_untold"
            " WHERE table_id = ? AND retry_at IS NULL AND NOT gm_told",
            table_id,
        )

    async def mark_told(self, table_id: int) -> None:
        sql = (
            "UPDATE outbox INDEXED BY outbox_untold SET gm_told = 1"
            " WHERE table_id = ? AND retry_at IS NULL AND NOT gm_told"
        )
        await self._database.commit([(sql, (table_id,))])

    async def dm_channel(self, user_id: int) -> int | None:
        rows = await self._database.rows("SELECT dm_channel_id FROM users WHERE id = ?", user_id)
        return rows[0][0] if rows else None

    async def remember_dm_channel(self, user_id: int, channel_id: int | None) -> None:
        sql = "INSERT INTO users (id, dm_channel_id) VALUES (?1, ?2) ON CONFLICT (id) DO UPDATE SET dm_channel_id = ?2"
        await self._database.commit([(sql, (user_id, channel_id))])
