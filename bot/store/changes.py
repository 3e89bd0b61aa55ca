"""Everything that one action writes, gathered for one transaction."""

import json
from collections.abc import Collection, Sequence

from msgspec import Struct

from bot.store.database import Statement

NO_TABLE = 0
"""Stands for play without a table."""
NOBODY = 0
"""The GM of a table that has none."""
ANYONE = -1
"""Among the ids that a button mentions, it stands for words that may be about anyone."""
_MOST_VALUES = 300


class Letter(Struct, frozen=True):
    """A message in the outbox. Its id orders it, and is its nonce."""

    id: int
    table_id: int
    destination: int
    """A channel, or with `is_dm` a user."""
    is_dm: bool
    urgent: bool
    """Someone is waiting for it, which is not so of a tick's digest."""
    message: bytes
    mentions: Collection[int] = ()
    """The ids of the characters and users whom it may name."""
    revises: int | None = None
    """The key of the kept message that it edits or takes down."""


class Changes:
    def __init__(self, table_id: int) -> None:
        self.table_id = table_id
        self.statements: list[Statement] = []
        self.letters: list[Letter] = []
        self.buttons: dict[str, bytes | None] = {}
        """Those that are added, and None for any whose row changes."""
        self.deletes_buttons = False

    def _add(self, sql: str, *values: object) -> None:
        self.statements.append((sql, (self.table_id, *values)))

    def _insert(self, how: str, *values: object) -> None:
        """Rows in a row share a statement. After each statement, the database's thread may wait for the interpreter."""
        row, bound = f"(?{', ?' * len(values)})", (self.table_id, *values)
        sql, earlier = self.statements[-1] if self.statements else ("", ())
        if sql.startswith(how) and len(earlier) < _MOST_VALUES:
            self.statements[-1] = f"{sql}, {row}", (*earlier, *bound)
        else:
            self.statements.append((f"{how} VALUES {row}", bound))

    def save_table(
        self, channel_id: int, gm_id: int, closed_at: int | None, next_tick: int | None, seat: bytes, world: bytes
    ) -> None:
        self._add(
            "INSERT INTO tables VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7) ON CONFLICT (id) DO UPDATE"
            " SET channel_id = ?2, gm_id = ?3, closed_at = ?4, next_tick = ?5, seat = ?6, world = ?7",
            *(channel_id, gm_id, closed_at, next_tick, seat, world),
        )

    def save_world(self, world: bytes) -> None:
        """Unlike `save_table`, it rewrites no index."""
        self._add("UPDATE tables SET world = ?2 WHERE id = ?1", world)

    def save_sheet(self, character: int, sheet: bytes, name: str) -> None:
        self._insert("INSERT OR REPLACE INTO sheets", character, sheet, name)

    def save_state(self, character: int, state: bytes) -> None:
        self._insert("INSERT OR REPLACE INTO characters", character, state)

    def delete_character(self, character: int, real_time: int, game_time: int) -> None:
        """It is kept aside, so that it can be brought back."""
        self._add(
            "INSERT OR REPLACE INTO deleted_characters"
            " SELECT table_id, id, name, json_extract(CAST(state AS TEXT), '$[0].owner'), ?3, ?4, sheet, state"
            " FROM characters JOIN sheets USING (table_id, id) WHERE table_id = ?1 AND id = ?2",
            *(character, real_time, game_time),
        )
        self._add("DELETE FROM sheets WHERE table_id = ? AND id = ?", character)
        self._add("DELETE FROM characters WHERE table_id = ? AND id = ?", character)

    def forget_deleted(self, character: int) -> None:
        self._add("DELETE FROM deleted_characters WHERE table_id = ? AND id = ?", character)

    def log(self, entry_id: int, number: int, user_id: int | None, entry: bytes, undone: bool = False) -> None:
        self._insert(
            "INSERT INTO log (table_id, id, number, user_id, entry, undone)", entry_id, number, user_id, entry, undone
        )

    def mark_undone(self, step: int) -> None:
        """Mark a step's entry, and those of any ticks that have joined it, with its number."""
        sql = (
            "UPDATE log SET undone = ?2 WHERE table_id = ?1 AND number >= ?2 AND (number = ?2 OR id < 0 AND NOT undone)"
        )
        self._add(sql, step)

    def mark_redone(self, step: int) -> None:
        self._add("UPDATE log SET undone = 0 WHERE table_id = ?1 AND number >= ?2 AND undone = ?2", step)

    def save_step(self, number: int, step: bytes, *, undone: bool = False, quiet: bool = False) -> None:
        self._add("INSERT OR REPLACE INTO undo_steps VALUES (?, ?, ?, ?, ?)", number, step, undone, quiet)

    def drop_step(self, number: int) -> None:
        self._add("DELETE FROM undo_steps WHERE table_id = ? AND number = ?", number)

    def add_button(self, button_id: str, button: bytes) -> None:
        self.buttons[button_id] = button
        self._insert("INSERT INTO buttons (table_id, id, button)", button_id, button)

    def set_button_used(self, button_id: str, used: bool) -> None:
        self.buttons[button_id] = None
        self._add("UPDATE buttons SET used = ?3 WHERE table_id = ?1 AND id = ?2", button_id, used)

    def set_buttons_withdrawn(self, ids: Sequence[str], withdrawn: bool) -> None:
        if ids:
            self.buttons |= dict.fromkeys(ids)
            sql = "UPDATE buttons SET withdrawn = ?3 WHERE +table_id = ?1 AND id IN (SELECT value FROM json_each(?2))"
            self._add(sql, json.dumps(ids), withdrawn)

    def post(self, letter: Letter) -> None:
        if letter.destination == NOBODY:
            return
        self.letters.append(letter)
        if letter.revises is not None:
            # Only the latest of several edits need be sent.
            sql = "DELETE FROM outbox WHERE table_id = ? AND destination = ? AND revises = ?"
            self._add(sql, letter.destination, letter.revises)
        self._add(
            "INSERT INTO outbox (table_id, id, destination, is_dm, urgent, message, mentions, revises)"
            " VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
            *(letter.id, letter.destination, letter.is_dm, letter.urgent, letter.message),
            *(str(list(letter.mentions)), letter.revises),
        )

    def drop_letter(self, letter_id: int) -> None:
        self._add("DELETE FROM outbox WHERE table_id = ? AND id = ?", letter_id)

    def save_kept(self, key: int, record: bytes | None) -> None:
        sql = "INSERT INTO kept (table_id, key, record) VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET record = ?3"
        self._add(sql, key, record)

    def drop_kept(self, key: int) -> None:
        self._add("DELETE FROM kept WHERE table_id = ? AND key = ?", key)

    def place_kept(self, key: int, message_id: int, token: str | None = None) -> None:
        """Note which message on Discord a kept one became."""
        self._add(
            "UPDATE kept SET message_id = ?3, token = ?4 WHERE table_id = ?1 AND key = ?2", key, message_id, token
        )

    def choose_table(self, user_id: int, table_id: int) -> None:
        sql = "INSERT INTO users (id, chosen_table_id) VALUES (?1, ?2) ON CONFLICT DO UPDATE SET chosen_table_id = ?2"
        self.statements.append((sql, (user_id, table_id)))

    def add_member(self, user_id: int) -> None:
        self._add("INSERT OR IGNORE INTO members (table_id, user_id) VALUES (?, ?)", user_id)
