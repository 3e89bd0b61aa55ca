"""Finding a table, through a bounded cache."""

from collections import OrderedDict
from weakref import WeakValueDictionary

from bot.game.table import Table
from bot.rules import limits
from bot.store.store import Store, TableRows

_CHANNELS_KEPT = 1024
_BYTES_KEPT = 2 * limits.TABLE_BYTES
"""As stored. In memory a table takes several times as much."""


class TableCache:
    def __init__(self, store: Store) -> None:
        self.store = store
        # A table in use stays here even if the cache lets it go, so there are never two copies of it.
        self._alive: WeakValueDictionary[int, Table] = WeakValueDictionary()
        self._by_channel: OrderedDict[int, Table | None] = OrderedDict()
        self._sizes: dict[int, int] = {}
        """By channel."""
        self._size = 0

    def _adopt(self, rows: TableRows | None) -> Table | None:
        if rows is None:
            return None
        return self._alive.get(rows.id) or self._alive.setdefault(rows.id, Table.load(rows))

    async def by_id(self, table_id: int) -> Table | None:
        """The table, even if it is closed."""
        return self._alive.get(table_id) or self._adopt(await self.store.table(table_id))

    async def in_channel(self, channel_id: int) -> Table | None:
        if channel_id in self._by_channel:
            self._by_channel.move_to_end(channel_id)
            return self._by_channel[channel_id]
        table = self._adopt(await self.store.table_in(channel_id))
        # A commit may have filled the entry meanwhile, and it knows better.
        table = self._by_channel.get(channel_id, table)
        self._cache(channel_id, table)
        return table

    def _cache(self, channel_id: int, table: Table | None) -> None:
        size = table.saved.size if table else 0
        self._size += size - self._sizes.get(channel_id, 0)
        self._by_channel[channel_id], self._sizes[channel_id] = table, size
        while len(self._by_channel) > _CHANNELS_KEPT or (self._size > _BYTES_KEPT and len(self._by_channel) > 1):
            self._size -= self._sizes.pop(self._by_channel.popitem(last=False)[0])

    def committed(self, table: Table) -> None:
        """Take note of a table that may just have been opened, closed or enlarged."""
        self._alive[table.id] = table
        channel_id = table.seat.channel_id
        # Only a channel in use is cached, so a wave of ticks does not push out the tables that are being played.
        if channel_id not in self._by_channel:
            return
        if table.seat.closed_at is None:
            self._cache(channel_id, table)
        elif self._by_channel[channel_id] is table:
            self._cache(channel_id, None)
