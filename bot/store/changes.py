"""Everything that one action writes, gathered for one transaction."""

from msgspec import Struct

from bot.store.database import Statement

NOBODY = 0
"""The GM of a table that has none."""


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


class Changes:
    def __init__(self, table_id: int) -> None:
        self.table_id = table_id
        self.statements: list[Statement] = []
        self.letters: list[Letter] = []

    def _add(self, sql: str, *values: object) -> None:
        self.statements.append((sql, (self.table_id, *values)))

    def save_table(
        self, channel_id: int, gm_id: int, closed_at: int | None, next_tick: int | None, seat: bytes, world: bytes
    ) -> None:
        self._add(
            "INSERT INTO tables VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7) ON CONFLICT (id) DO UPDATE"
            " SET gm_id = ?3, closed_at = ?4, next_tick = ?5, seat = ?6, world = ?7",
            *(channel_id, gm_id, closed_at, next_tick, seat, world),
        )

    def save_sheet(self, character: int, sheet: bytes) -> None:
        self._add("INSERT OR REPLACE INTO sheets VALUES (?, ?, ?)", character, sheet)

    def save_state(self, character: int, state: bytes) -> None:
        self._add("INSERT OR REPLACE INTO characters VALUES (?, ?, ?)", character, state)

    def delete_character(self, character: int) -> None:
        self._add("DELETE FROM sheets WHERE table_id = ? AND id = ?", character)
        self._add("DELETE FROM characters WHERE table_id = ? AND id = ?", character)

    def log(self, entry_id: int, number: int, user_id: int | None, entry: bytes) -> None:
        sql = "INSERT INTO log (table_id, id, number, user_id, entry) VALUES (?, ?, ?, ?, ?)"
        self._add(sql, entry_id, number, user_id, entry)

    def mark_undone(self, number: int) -> None:
        self._add("UPDATE log SET undone = 1 WHERE table_id = ? AND number = ?", number)

    def save_step(self, number: int, step: bytes) -> None:
        self._add("INSERT INTO undo_steps VALUES (?, ?, ?)", number, step)

    def drop_step(self, number: int) -> None:
        self._add("DELETE FROM undo_steps WHERE table_id = ? AND number = ?", number)

    def add_button(self, button_id: str, button: bytes) -> None:
        self._add("INSERT INTO buttons (table_id, id, button) VALUES (?, ?, ?)", button_id, button)

    def set_button_used(self, button_id: str, used: bool) -> None:
        self._add("UPDATE buttons SET used = ?3 WHERE table_id = ?1 AND id = ?2", button_id, used)

    def drop_button(self, button_id: str) -> None:
        self._add("DELETE FROM buttons WHERE table_id = ? AND id = ?", button_id)

    def post(self, letter: Letter) -> None:
        if letter.destination == NOBODY:
            return
        self.letters.append(letter)
        self._add(
            "INSERT INTO outbox (table_id, id, destination, is_dm, urgent, message) VALUES (?, ?, ?, ?, ?, ?)",
            *(letter.id, letter.destination, letter.is_dm, letter.urgent, letter.message),
        )

    def choose_table(self, user_id: int, table_id: int) -> None:
        sql = "INSERT INTO users (id, chosen_table_id) VALUES (?1, ?2) ON CONFLICT DO UPDATE SET chosen_table_id = ?2"
        self.statements.append((sql, (user_id, table_id)))

    def add_member(self, user_id: int) -> None:
        self._add("INSERT OR IGNORE INTO members (table_id, user_id) VALUES (?, ?)", user_id)
