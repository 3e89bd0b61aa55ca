"""Finding and removing what is stored about a user or a table."""

import json
from collections.abc import Collection

from bot.store.changes import ANYONE, NO_TABLE, Changes
from bot.store.database import Database
from bot.store.store import LogRow, Store

_AT_ONCE = 2000
_PARTS = ("sheets", "characters", "deleted_characters", "undo_steps", "buttons", "outbox", "kept", "members")


async def tables_naming(database: Database, user_id: int) -> list[int]:
    return [table for (table,) in await database.rows("SELECT table_id FROM members WHERE user_id = ?", user_id)]


async def closed_before(database: Database, moment: int) -> list[int]:
    return [table for (table,) in await database.rows("SELECT id FROM tables WHERE closed_at < ?", moment)]


async def footprints(database: Database, user_id: int) -> list[tuple[bytes, list[str], bool]]:
    """For each table that may name a user: its seat, their player characters, and whether it logs a call of theirs."""
    rows = await database.rows(
        "SELECT seat, (SELECT json_group_array(name) FROM characters c JOIN sheets s INDEXED BY sheet_names"
        " USING (table_id, id) WHERE table_id = t.id AND json_extract(CAST(state AS TEXT), '$[0].owner') = ?1"
        " AND json_extract(CAST(state AS TEXT), '$[0].npc') IS NOT 1),"
        " EXISTS (SELECT 1 FROM log WHERE table_id = t.id AND user_id = ?1)"
        " FROM members m CROSS JOIN tables t ON t.id = m.table_id WHERE m.user_id = ?1",
        user_id,
    )
    return [(seat, json.loads(names), bool(logged)) for seat, names, logged in rows]


async def delete_table(store: Store, table_id: int) -> None:
    """For a closed table. A long log goes in pieces, so that other tables can commit between them."""
    database, rest = store.database, Changes(table_id)
    some = "SELECT id FROM log WHERE table_id = ? ORDER BY number LIMIT ?"
    while await database.rows(f"{some} OFFSET ?", table_id, 1, _AT_ONCE):
        await database.commit([(f"DELETE FROM log WHERE id IN ({some})", (table_id, _AT_ONCE))])
    rest.statements += [(f"DELETE FROM {part} WHERE table_id = ?", (table_id,)) for part in ("log", *_PARTS)]
    rest.statements.append(("DELETE FROM tables WHERE id = ?", (table_id,)))
    rest.deletes_buttons = True
    await store.commit(rest)


async def drop_deleted_before(database: Database, moment: int) -> None:
    await database.commit([("DELETE FROM deleted_characters WHERE deleted_at < ?", (moment,))])


async def deleted_states(database: Database, table_id: int, user_id: int) -> list[tuple[int, bytes]]:
    """The table's deleted characters that the user owned or had borrowed."""
    return await database.rows(
        "SELECT id, state FROM deleted_characters WHERE table_id = ?1"
        " AND ?2 IN (owner, json_extract(CAST(state AS TEXT), '$[0].borrower'))",
        *(table_id, user_id),
    )


def rewrite_deleted(changes: Changes, character: int, owner: int | None, state: bytes) -> None:
    sql = "UPDATE deleted_characters SET owner = ?, state = ? WHERE table_id = ? AND id = ?"
    changes.statements.append((sql, (owner, state, changes.table_id, character)))


def rewrite_step(changes: Changes, number: int, step: bytes) -> None:
    sql = "UPDATE undo_steps SET step = ? WHERE table_id = ? AND number = ?"
    changes.statements.append((sql, (step, changes.table_id, number)))


def rewrite_entry(changes: Changes, row: LogRow) -> None:
    sql = "UPDATE log SET user_id = ?, entry = ? WHERE table_id = ? AND number = ?"
    changes.statements.append((sql, (row.user_id, row.entry, changes.table_id, row.number)))


def forget_member(changes: Changes, user_id: int, characters: Collection[int]) -> None:
    """Drop the table's buttons and undelivered letters that name the user or their characters."""
    values = changes.table_id, str([user_id, *characters, ANYONE])
    theirs = "SELECT 1 FROM json_each({}) WHERE value IN (SELECT value FROM json_each(?2))"
    in_button = theirs.format("CAST(button AS TEXT), '$.mentions'")
    presser = "json_extract(CAST(button AS TEXT), '$.only_for') = json_extract(?2, '$[0]')"
    changes.deletes_buttons = True
    changes.statements += [
        (f"DELETE FROM buttons WHERE table_id = ?1 AND ({presser} OR EXISTS ({in_button}))", values),
        (
            f"DELETE FROM outbox WHERE table_id = ?1 AND (mentions IS NULL OR EXISTS ({theirs.format('mentions')}))",
            values,
        ),
        ("DELETE FROM members WHERE table_id = ? AND user_id = ?", (changes.table_id, user_id)),
    ]


async def forget_user(store: Store, user_id: int) -> None:
    """What belongs to no table."""
    changes = Changes(NO_TABLE)
    forget_member(changes, user_id, ())
    theirs = ("DELETE FROM outbox WHERE destination = ?", "DELETE FROM users WHERE id = ?")
    changes.statements += [(sql, (user_id,)) for sql in theirs]
    await store.commit(changes)
    # The write-ahead log still holds the old pages.
    await store.database.rows("PRAGMA wal_checkpoint(TRUNCATE)")
