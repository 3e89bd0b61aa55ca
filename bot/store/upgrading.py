"""Takes every document in the database through one upgrade step."""

import sqlite3
from collections.abc import Callable
from typing import Any

from msgspec import json, msgpack

from bot.formats.upgrade import OldTable, Upgrade
from bot.store.packing import pack, unpack


def _changed(stored: bytes, change: Callable[..., object], *first: object) -> bytes:
    document = json.decode(stored)
    change(*first, *(document if isinstance(document, list) else [document]))
    return json.encode(document)


def upgrade_rows(connection: sqlite3.Connection, kind: type[Upgrade]) -> None:
    # Buttons made where there is no table belong to table 0, which has no row.
    _upgrade_buttons(connection, 0, kind(OldTable("")))
    for (table_id,) in connection.execute("SELECT id FROM tables").fetchall():
        _upgrade_table(connection, table_id, kind)


def _upgrade_table(connection: sqlite3.Connection, table_id: int, kind: type[Upgrade]) -> None:
    def rows(columns: str, source: str) -> list[Any]:
        return connection.execute(f"SELECT {columns} FROM {source} WHERE table_id = ?", (table_id,)).fetchall()

    def update(target: str, key: str, *values: object) -> None:
        connection.execute(f"UPDATE {target} WHERE {key} = ? AND table_id = ?", (*values, table_id))

    seat, world = connection.execute("SELECT seat, world FROM tables WHERE id = ?", (table_id,)).fetchone()
    old = OldTable(
        json.decode(world)["game"],
        dict(rows("id, name", "sheets")),
        {number: json.decode(state)[1] for number, state in rows("id, state", "characters")},
        [json.decode(button) for _, button in sorted(rows("id, button", "buttons"))],
    )
    step = kind(old)
    connection.execute(
        "UPDATE tables SET seat = ?, world = ? WHERE id = ?",
        (_changed(seat, step.seat), _changed(world, step.world), table_id),
    )
    for sheets, states in (("sheets", "characters"), ("deleted_characters", "deleted_characters")):
        for number, sheet in rows("id, sheet", sheets):
            update(f"{sheets} SET sheet = ?", "id", _changed(sheet, step.sheet), number)
        for number, state in rows("id, state", states):
            update(f"{states} SET state = ?", "id", _changed(state, step.character, number), number)
    for number, stored in rows("number, step", "undo_steps"):
        update("undo_steps SET step = ?", "number", _undo_step(stored, step), number)
    for (number,) in rows("number", "log"):
        sql = "SELECT entry FROM log WHERE table_id = ? AND number = ?"
        (stored,) = connection.execute(sql, (table_id, number)).fetchone()
        if (entry := pack(_changed(unpack(stored), step.entry))) != stored:
            update("log SET entry = ?", "number", entry, number)
    _upgrade_buttons(connection, table_id, step)


def _undo_step(stored: bytes, step: Upgrade) -> bytes:
    earlier = msgpack.decode(stored)
    if earlier.get("world"):
        earlier["world"] = _changed(earlier["world"], step.world)
    sheets, states = earlier.get("sheets", {}), earlier.get("states", {})
    sheets.update({number: _changed(sheet, step.sheet) for number, sheet in sheets.items()})
    states.update({number: _changed(state, step.character, number) for number, state in states.items() if state})
    return msgpack.encode(earlier)


def _upgrade_buttons(connection: sqlite3.Connection, table_id: int, step: Upgrade) -> None:
    sql = "SELECT id, button FROM buttons WHERE table_id = ?"
    for button_id, stored in connection.execute(sql, (table_id,)).fetchall():
        button = json.decode(stored)
        if step.button(button):
            connection.execute("UPDATE buttons SET button = ? WHERE id = ?", (json.encode(button), button_id))
        else:
            connection.execute("DELETE FROM buttons WHERE id = ?", (button_id,))
