"""The characters that a user has at any table, and those deleted lately."""

from typing import NamedTuple

from bot.store.database import Database
from bot.store.store import RUNS_IT

_MOST = 2000
_THEIR_TABLES = (
    "members m CROSS JOIN tables t ON t.id = m.table_id AND m.user_id = ?1"
    " AND json_extract(CAST(world AS TEXT), '$.game') = ?2"
)
_TABLE_NAME = "json_extract(CAST(seat AS TEXT), '$.name')"


class Holding(NamedTuple):
    table_id: int
    table_name: str
    id: int
    name: str
    deleted_at: int | None


async def holdings(database: Database, user_id: int, game: str, deleted_since: int) -> list[Holding]:
    """Those of one game that the user owns or is the GM of, newest table first."""
    present = await database.rows(
        f"SELECT t.id, {_TABLE_NAME}, s.id, s.name, NULL FROM {_THEIR_TABLES}"
        f" CROSS JOIN sheets s INDEXED BY sheet_names ON s.table_id = t.id WHERE {RUNS_IT} OR ?1 ="
        " (SELECT json_extract(CAST(state AS TEXT), '$[0].owner') FROM characters WHERE table_id = t.id AND id = s.id)"
        " ORDER BY m.table_id DESC LIMIT ?3",
        *(user_id, game, _MOST),
    )
    deleted = await database.rows(
        f"SELECT t.id, {_TABLE_NAME}, d.id, d.name, deleted_at FROM {_THEIR_TABLES}"
        f" CROSS JOIN deleted_characters d ON d.table_id = t.id WHERE ({RUNS_IT} OR owner = ?1) AND deleted_at >= ?4"
        " ORDER BY deleted_at DESC, d.id DESC LIMIT ?3",
        *(user_id, game, _MOST, deleted_since),
    )
    return [Holding(*row) for row in (*deleted, *present)]


async def deleted_character(database: Database, table_id: int, number: int) -> tuple[bytes, bytes, int] | None:
    """Its sheet and state, and the game time at which it was deleted."""
    sql = "SELECT sheet, state, game_time FROM deleted_characters WHERE table_id = ? AND id = ?"
    rows = await database.rows(sql, table_id, number)
    return rows[0] if rows else None
