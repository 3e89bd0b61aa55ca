"""Finding and removing what is stored about a user or a table."""

from collections.abc import Sequence

import msgspec

from bot.store.changes import Changes
from bot.store.database import Database
from bot.store.store import LogRow

_AT_ONCE = 2000
_PARTS = ("sheets", "characters", "undo_steps", "buttons", "outbox", "members")


async def tables_naming(database: Database, user_id: int) -> list[int]:
    return [table for (table,) in await database.rows("SELECT table_id FROM members WHERE user_id = ?", user_id)]


async def closed_before(database: Database, moment: int) -> list[int]:
    return [table for (table,) in await database.rows("SELECT id FROM tables WHERE closed_at < ?", moment)]


async def calls_logged(database: Database, table_id: int, user_id: int) -> int:
    sql = "SELECT count(*) FROM log WHERE table_id = ? AND user_id = ?"
    return int((await database.rows(sql, table_id, user_id))[0][0])


async def delete_table(database: Database, table_id: int) -> None:
    """For a closed table. A long log goes in pieces, so that other tables can commit between them."""
    some = "SELECT id FROM log WHERE table_id = ? ORDER BY number LIMIT ?"
    while await database.rows(f"{some} OFFSET ?", table_id, 1, _AT_ONCE):
        await database.commit([(f"DELETE FROM log WHERE id IN ({some})", (table_id, _AT_ONCE))])
    rest = [(f"DELETE FROM {part} WHERE table_id = ?", (table_id,)) for part in ("log", *_PARTS)]
    await database.commit([*rest, ("DELETE FROM tables WHERE id = ?", (table_id,))])


async def undo_steps(database: Database, table_id: int) -> list[tuple[int, bytes]]:
    return await database.rows("SELECT number, step FROM undo_steps WHERE table_id = ? ORDER BY number", table_id)


def rewrite_entry(changes: Changes, row: LogRow) -> None:
    sql = "UPDATE log SET user_id = ?, entry = ? WHERE table_id = ? AND number = ?"
    changes.statements.append((sql, (row.user_id, row.entry, changes.table_id, row.number)))


def forget_member(changes: Changes, user_id: int, characters: Sequence[int], names: Sequence[tuple[str, str]]) -> None:
    """Drop the table's buttons and undelivered letters that name the user or their characters.

    Each name comes as a button shows it, and as a message does.
    """
    table, add = changes.table_id, changes.statements.append
    for quoted in (user_id, *(label for label, _ in names)):
        add(("DELETE FROM buttons WHERE table_id = ? AND instr(button, ?)", (table, msgspec.json.encode(quoted))))
    aimed_at = "SELECT value FROM json_each(CAST(button AS TEXT), '$.action.ids')"
    for character in characters:
        add((f"DELETE FROM buttons WHERE table_id = ? AND ? IN ({aimed_at})", (table, character)))
    for name in (str(user_id), *(shown for _, shown in names)):
        add(("DELETE FROM outbox WHERE table_id = ? AND instr(message, ?)", (table, name.encode())))
    add(("DELETE FROM members WHERE table_id = ? AND user_id = ?", (table, user_id)))


async def forget_user(database: Database, user_id: int) -> None:
    await database.commit(
        [("DELETE FROM outbox WHERE destination = ?", (user_id,)), ("DELETE FROM users WHERE id = ?", (user_id,))]
    )
    # The write-ahead log still holds the old pages.
    await database.rows("PRAGMA wal_checkpoint(TRUNCATE)")
