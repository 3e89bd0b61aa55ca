"""Finding a table, through a bounded cache."""

from collections import OrderedDict
from weakref import WeakValueDictionary

from bot.game.table import Table
from bot.store.store import Store, TableRows

_CHANNELS_KEPT = 1024


class Tables:
    def __init__(self, store: Store) -> None:
        self.store = store
        # A table in use stays here even if the cache lets it go, so there are never two copies of it.
        self._alive: WeakValueDictionary[int, Table] = WeakValueDictionary()
        self._by_channel: OrderedDict[int, Table | None] = OrderedDict()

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
        table = self._by_channel.setdefault(channel_id, table)
        if len(self._by_channel) > _CHANNELS_KEPT:
            self._by_channel.popitem(last=False)
        return table

    def committed(self, table: Table) -> None:
        """Take note of a table that may just have been opened or closed."""
        self._alive[table.id] = table
        channel_id = table.seat.channel_id
        # Only a channel in use is cached, so a wave of ticks does not push out the tables that are being played.
        if channel_id not in self._by_channel:
            return
        if table.seat.closed_at is None:
            self._by_channel[channel_id] = table
        elif self._by_channel[channel_id] is table:
            self._by_channel[channel_id] = None
