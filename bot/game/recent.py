"""What each character has lately rolled in the open, for autocomplete.

It is read from the log when first wanted and then kept up in memory, so a roll writes nothing more for it.
"""

from collections.abc import Sequence
from weakref import WeakKeyDictionary

from bot.game.records import decode_entry
from bot.game.table import Table
from bot.rules.events import Audience, Event, PoolRolled, Recalled, SuccessRolled, TimePassed
from bot.store.packing import is_packed
from bot.store.store import Store

_REMEMBERED = 8
_CALLS_SEARCHED = 100
_ENTRIES_SEARCHED = 2000
_Labels = dict[int, list[str]]
"""By character, the latest first."""


def _open_rolls(events: Sequence[Event]) -> list[tuple[int, str]]:
    """The clock's rolls are nobody's choice."""
    if not events or type(events[0]) is TimePassed:
        return []
    rolls = (event for event in events if type(event) is SuccessRolled or type(event) is PoolRolled)
    return [(roll.who.id, roll.label) for roll in rolls if roll.who and roll.audience is Audience.TABLE]


def _add(labels: _Labels, rolls: list[tuple[int, str]]) -> None:
    for number, label in rolls:
        labels[number] = [label, *(each for each in labels.get(number, ()) if each != label)][:_REMEMBERED]


class RecentRolls:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._known: WeakKeyDictionary[Table, _Labels] = WeakKeyDictionary()

    def note(self, table: Table, events: Sequence[Event]) -> None:
        """A call has been committed."""
        if (labels := self._known.get(table)) is None:
            return
        if events and type(events[0]) is Recalled and events[0].audience is Audience.TABLE:
            # Something that the table saw has been undone or redone.
            del self._known[table]
        else:
            _add(labels, _open_rolls(events))

    async def at(self, table: Table) -> _Labels:
        if (labels := self._known.get(table)) is None:
            labels, last = {}, table.last_entry
            for rolls in reversed(await self._search(table.id, last)):
                _add(labels, rolls)
            if table.last_entry == last:
                self._known[table] = labels
        return labels

    async def _search(self, table_id: int, last: int) -> list[list[tuple[int, str]]]:
        """Only calls with an open roll count towards the search, or the number of hidden ones would show."""
        found = []
        async for rows in self._store.log_pages(table_id, last, _CALLS_SEARCHED):
            calls = (row for row in rows if row.user_id and not row.undone and not is_packed(row.entry))
            found += [rolls for row in calls if (rolls := _open_rolls(decode_entry(row.entry).events))]
            if len(found) >= _CALLS_SEARCHED or last - rows[-1].number >= _ENTRIES_SEARCHED:
                break
        return found[:_CALLS_SEARCHED]
