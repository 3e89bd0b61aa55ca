"""The outbox as delivery sees it."""

from bot.store.changes import Letter
from bot.store.database import Database


class Outbox:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def undelivered(self) -> list[tuple[Letter, bool]]:
        """Every letter in order, and whether it is parked."""
        sql = "SELECT parked, id, table_id, destination, is_dm, urgent, message FROM outbox ORDER BY id"
        return [(Letter(*row), bool(parked)) for parked, *row in await self._database.rows(sql)]

    async def delivered(self, letter: Letter) -> None:
        await self._database.commit([("DELETE FROM outbox WHERE id = ?", (letter.id,))])

    async def park(self, destination: int) -> None:
        await self._database.commit([("UPDATE outbox SET parked = 1 WHERE destination = ?", (destination,))])

    async def dm_channel(self, user_id: int) -> int | None:
        rows = await self._database.rows("SELECT dm_channel_id FROM users WHERE id = ?", user_id)
        return rows[0][0] if rows else None

    async def remember_dm_channel(self, user_id: int, channel_id: int) -> None:
        sql = "INSERT INTO users (id, dm_channel_id) VALUES (?1, ?2) ON CONFLICT DO UPDATE SET dm_channel_id = ?2"
        await self._database.commit([(sql, (user_id, channel_id))])
