"""The database's format: recognising it, and bringing it up to date."""

import sqlite3
from importlib import resources
from pathlib import Path

from bot.formats.versions import UPGRADES
from bot.store.upgrading import upgrade_rows

_APPLICATION_ID = int.from_bytes(b"ORDL")


class UnusableDatabase(Exception):
    """The message tells the host what is wrong with the file, and what to do."""


def migrations() -> list[str]:
    files = sorted((resources.files("bot.store") / "migrations").iterdir(), key=lambda file: file.name)
    return [file.read_text(encoding="utf-8") for file in files if file.name.endswith(".sql")]


def version_of(connection: sqlite3.Connection, path: Path) -> int:
    """The format of a database that this release can use, or 0 for an empty file. Nothing is written."""
    version: int = connection.execute("PRAGMA user_version").fetchone()[0]
    (application,) = connection.execute("PRAGMA application_id").fetchone()
    if version > (known := len(migrations())):
        raise UnusableDatabase(
            f"{path} is from a newer Ordeal: it has format {version}, and this release reads up to {known}."
            " It has not been touched. Upgrade Ordeal."
        )
    if application != _APPLICATION_ID and connection.execute("SELECT 1 FROM sqlite_master").fetchall():
        raise UnusableDatabase(f"{path} is another program's database. It has not been touched.")
    return version


def migrate(connection: sqlite3.Connection, version: int) -> None:
    """Each step is applied whole, or not at all."""
    for number, script in enumerate(migrations()[version:], version + 1):
        with connection:
            connection.executescript(f"BEGIN IMMEDIATE;\n{script}\nPRAGMA user_version={number};")
            if number in UPGRADES:
                upgrade_rows(connection, UPGRADES[number])
