"""The benchmark's own view of the bot's database: it copies tables, which is far quicker than playing them again."""

import secrets
import sqlite3
from itertools import count

import msgspec

from bot.game.actions import sheet
from bot.game.decision_buttons import is_for_decision, read_id
from bot.game.records import decode_entry, decode_seat
from bot.rules.snapshot import decode_world, encode

NOT_COPIED = ("tables", "buttons", "outbox", "undo_steps")


class Storage:
    def __init__(self, path):
        self._db = sqlite3.connect(path, timeout=30)
        # Far below any snowflake, and above the negative ids of ticks.
        self._table_ids, self._last_entry_id = count(1), 0
        names = self._column("SELECT name FROM sqlite_schema WHERE type = 'table'")
        columns = {name: self._column("SELECT name FROM pragma_table_info(?)", name) for name in names}
        self._copied = {
            name: found for name, found in columns.items() if "table_id" in found and name not in NOT_COPIED
        }
        self._table_columns = columns["tables"]

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._db.close()

    def _column(self, sql, *values):
        return [row[0] for row in self._db.execute(sql, values)]

    def _seat_and_world(self, table):
        seat, world = self._db.execute("SELECT seat, world FROM tables WHERE id = ?", (table,)).fetchone()
        return decode_seat(seat), decode_world(world)

    def outbox_is_empty(self):
        return not self._column("SELECT 1 FROM outbox LIMIT 1")

    def table_in(self, channel):
        return self._column("SELECT id FROM tables WHERE channel_id = ? AND closed_at IS NULL", channel.id)[0]

    def undo_steps(self, table):
        return self._column("SELECT count(*) FROM undo_steps WHERE table_id = ? AND NOT undone", table)[0]

    def ticks_due(self, moment):
        return bool(self._column("SELECT 1 FROM tables WHERE next_tick <= ? LIMIT 1", moment))

    def state(self, table):
        """What must be as it was for the next sample to do the same work."""
        if not self._column("SELECT 1 FROM tables WHERE id = ?", table):
            return None
        seat, world = self._seat_and_world(table)
        states = self._column("SELECT state FROM characters WHERE table_id = ?", table)
        return seat.gm_id, seat.closed_at, seat.schedule, world, states

    def last_entry(self, table):
        sql = "SELECT entry FROM log WHERE table_id = ? ORDER BY number DESC LIMIT 1"
        return decode_entry(self._column(sql, table)[0])

    def button_kind(self, custom_id):
        """The name of the action or procedure behind a button, or None if it is spent."""
        if custom_id.startswith(sheet.PREFIX):
            return type(sheet.read_id(custom_id)[1]).__name__
        if is_for_decision(custom_id):
            table, key, _ = read_id(custom_id)
            states = map(msgspec.json.decode, self._column("SELECT state FROM characters WHERE table_id = ?", table))
            return next((each["type"] for _, held in states for each in held if each.get("key") == key), None)
        if ":" in custom_id:
            # One that is not stored begins with its kind.
            return custom_id.partition(":")[0]
        stored = self._column("SELECT button FROM buttons WHERE id = ? AND NOT used", custom_id)
        action = msgspec.json.decode(stored[0])["action"] if stored else {"type": None}
        return action.get("command") or action["type"]

    def lengthen_log(self, table, entries):
        """Repeat the last entry until the log has this many."""
        last = self._column("SELECT max(number) FROM log WHERE table_id = ?", table)[0]
        columns = self._copied["log"]
        with self._db:
            self._db.executemany(
                self._copy_sql("log", columns, {"id": "?", "number": "?"}, "table_id = ? AND number = ?"),
                ((self._last_entry_id + number, number, table, last) for number in range(last + 1, entries + 1)),
            )
        self._last_entry_id += entries

    def copy_table(self, original, places):
        """Copy a table to each (channel id, GM's id), with new dice. Returns the copies' ids."""
        seat, world = self._seat_and_world(original)
        entries = self._column("SELECT max(number) FROM log WHERE table_id = ?", original)[0]
        own = {name: f":{name}" for name in ("id", "channel_id", "gm_id", "seat", "world")}
        statements = [self._copy_sql("tables", self._table_columns, own, "id = :original")]
        for name, columns in self._copied.items():
            own = {"table_id": ":id"} | ({"id": ":entry_id + number"} if name == "log" else {})
            statements.append(self._copy_sql(name, columns, own, "table_id = :original"))
        copies = []
        with self._db:
            for seat.channel_id, seat.gm_id in places:
                world.secret = secrets.token_hex(16)
                if seat.schedule:
                    seat.schedule.channel_id = seat.channel_id
                copies.append(next(self._table_ids))
                values = {"id": copies[-1], "channel_id": seat.channel_id, "gm_id": seat.gm_id, "original": original}
                values |= {"seat": encode(seat), "world": encode(world), "entry_id": self._last_entry_id}
                self._last_entry_id += entries
                for sql in statements:
                    self._db.execute(sql, values)
        # Or the bot would be timed moving the copies out of the write-ahead log.
        self._db.execute("PRAGMA wal_checkpoint(RESTART)").fetchall()
        return copies

    @staticmethod
    def _copy_sql(name, columns, own, where):
        values = ", ".join(own.get(column, column) for column in columns)
        return f"INSERT INTO {name} ({', '.join(columns)}) SELECT {values} FROM {name} WHERE {where}"
