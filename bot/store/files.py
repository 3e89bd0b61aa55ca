"""The database as a file: its permissions, its health, and backups. Everything here blocks."""

import glob
import secrets
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from bot.store.schema import UnusableDatabase, version_of

BACKUPS_KEPT = 7
_OWNER_ONLY = 0o600
_PARTS = ("", "-wal", "-shm")
_STAMP = "%Y%m%d-%H%M%S"


class Health(NamedTuple):
    version: int
    open_tables: int
    closed_tables: int
    late_ticks: int
    waiting_letters: int
    parked_letters: int


class _Contents(NamedTuple):
    has_tables: bool
    lineage: str | None
    """Shared by a database and its copies; None until `mark_lineage`."""


@contextmanager
def explaining(path: Path) -> Iterator[None]:
    """Put a failure to use `path` into plain words."""
    try:
        if not path.parent.is_dir():
            raise UnusableDatabase(f"The folder {path.parent} does not exist. Make it, or name another place.")
        if path.is_dir():
            raise UnusableDatabase(f"{path} is a folder. Name a file, such as {path / 'ordeal.db'}.")
        yield
    except OSError as error:
        raise UnusableDatabase(f"Can't use {error.filename or path}: {error.strerror}.") from error
    except sqlite3.OperationalError as error:
        raise UnusableDatabase(f"Can't use {path}: {error}.") from error
    except sqlite3.DatabaseError as error:
        raise _damaged(path, str(error)) from error


def _damaged(path: Path, how: str) -> UnusableDatabase:
    return UnusableDatabase(
        f"{path} is not an Ordeal database, or is damaged ({how}). `ordeal restore` puts a sound backup in place."
    )


def create_private(path: Path) -> None:
    # An existing file must not be opened here: closing it would drop the locks of this process's connections.
    with suppress(FileExistsError):
        path.touch(_OWNER_ONLY, exist_ok=False)


def make_private(path: Path) -> None:
    for part in _PARTS:
        # A file that is only lent to us, as on some shared volumes, keeps its owner's choice.
        with suppress(FileNotFoundError, PermissionError):
            Path(f"{path}{part}").chmod(_OWNER_ONLY)


def _connect_to_read(path: Path) -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True))


@contextmanager
def _reading(path: Path) -> Iterator[sqlite3.Connection]:
    with explaining(path):
        if not path.exists():
            raise UnusableDatabase(f"There is no database at {path}.")
        with _connect_to_read(path) as connection:
            if not version_of(connection, path):
                raise UnusableDatabase(f"{path} is empty.")
            yield connection


def _verify(connection: sqlite3.Connection, path: Path) -> None:
    (verdict,) = connection.execute("PRAGMA integrity_check(1)").fetchone()
    if verdict != "ok":
        raise _damaged(path, " ".join(verdict.split()))


def examine(path: Path, late_before: int) -> Health:
    with _reading(path) as connection:
        _verify(connection, path)
        counts = connection.execute(
            "SELECT count(*) - count(closed_at), count(closed_at), count(*) FILTER (WHERE next_tick < ?),"
            " (SELECT count(retry_at) FROM outbox), (SELECT count(*) - count(retry_at) FROM outbox) FROM tables",
            (late_before,),
        ).fetchone()
        return Health(version_of(connection, path), *counts)


def knows_user(path: Path, user_id: int) -> bool:
    with _reading(path) as connection:
        found = connection.execute(
            "SELECT 1 FROM members WHERE user_id = ?1 UNION ALL SELECT 1 FROM users WHERE id = ?1"
            " UNION ALL SELECT 1 FROM outbox WHERE destination = ?1 AND is_dm",
            (user_id,),
        )
        return found.fetchone() is not None


def mark_lineage(connection: sqlite3.Connection, *, is_new: bool) -> None:
    """A database that was made without a mark gets a blank one, which matches the backups that it already has."""
    if not connection.execute("SELECT 1 FROM facts WHERE name = 'lineage'").fetchall():
        connection.execute("INSERT INTO facts VALUES ('lineage', ?)", (secrets.token_hex(8) if is_new else "",))


def _contents(path: Path) -> _Contents | None:
    """None for a file that can't be read as Ordeal's."""
    # SQLite deletes the write-ahead log of an empty file that it opens.
    if not path.exists() or not path.stat().st_size:
        return _Contents(False, None)
    with suppress(sqlite3.DatabaseError), _connect_to_read(path) as connection:
        if not connection.execute("SELECT 1 FROM sqlite_master").fetchall():
            return _Contents(False, None)
        sql = "SELECT EXISTS (SELECT 1 FROM tables), (SELECT value FROM facts WHERE name = 'lineage')"
        return _Contents(*connection.execute(sql).fetchone())
    return None


def _descends(copy: _Contents, lineage: str | None) -> bool:
    return (copy.lineage or "") == lineage


def require_not_lost(path: Path) -> None:
    """Refuse a database with no tables while a backup has some, unless it is this database that deleted them."""
    current = _contents(path)
    if current is None or current.has_tables:
        return
    for backup in reversed(backups(path)):
        if (copy := _contents(backup)) and copy.has_tables and not _descends(copy, current.lineage):
            raise UnusableDatabase(
                f"{path} {'holds no tables' if path.exists() else 'is missing'}, but a backup of it holds some."
                " Nothing has been changed.\n"
                f'To get them back, run: ordeal restore "{backup}"\n'
                f"To start afresh, rename the folder {backup.parent} or move it elsewhere."
            )


def back_up(path: Path, target: Path) -> Path:
    """Copy a database, even one in use. The copy gets its name only once it is whole and sound."""
    if target.exists():
        raise UnusableDatabase(f"{target} exists already, and a backup never overwrites a file.")
    partial = Path(f"{target}.partial")
    with _reading(path) as source, explaining(target):
        try:
            partial.unlink(missing_ok=True)
            create_private(partial)
            with closing(sqlite3.connect(partial)) as copy:
                copy.execute("PRAGMA fullfsync=ON").fetchall()
                source.backup(copy)
                copy.execute("PRAGMA journal_mode=DELETE").fetchall()
                _verify(copy, path)
            return partial.replace(target)
        except sqlite3.DatabaseError as error:
            if isinstance(error, sqlite3.OperationalError):
                raise
            raise _damaged(path, str(error)) from error
        finally:
            partial.unlink(missing_ok=True)


def backup_name(path: Path, remark: str = "", folder: Path | None = None) -> Path:
    """An unused name in a folder, which is made if need be: by default, that of the backups beside the database."""
    folder = folder or path.parent / "backups"
    with explaining(path):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder / f"{path.name}-{datetime.now(UTC):{_STAMP}-%f}{remark}.db"


def backups(path: Path, ending: str = ".db") -> list[Path]:
    """Oldest first."""
    pattern = f"{glob.escape(path.name)}-{'[0-9]' * 8}-*{ending}"
    return sorted((path.parent / "backups").glob(pattern))


def _is_copy(backup: Path, lineage: str | None) -> bool:
    copy = _contents(backup)
    return copy is not None and _descends(copy, lineage)


def rotate(path: Path) -> None:
    """Add a backup, and only then let the oldest go. A copy of another database, or one that can't be read, stays."""
    made = back_up(path, backup_name(path))
    newest = _contents(made)
    if newest is None:
        return
    # The new one is set apart, since its name sorts first if the wall clock has gone back.
    older = [each for each in backups(path) if each != made and _is_copy(each, newest.lineage)]
    for stale in (*older[: 1 - BACKUPS_KEPT], *backups(path, ".partial*")):
        stale.unlink(missing_ok=True)


def restore(backup: Path, path: Path) -> Path | None:
    """Put a backup in the database's place, and say where the file that was there is now kept."""
    ready = Path(f"{path}.restoring")
    kept = Path(f"{path}.replaced-{datetime.now(UTC):{_STAMP}-%f}")
    with explaining(path):
        ready.unlink(missing_ok=True)
        back_up(backup, ready)
        with closing(sqlite3.connect(ready)) as copy, copy:
            # A copy from before the first table must not pass for a database that has deleted its own.
            copy.execute("DELETE FROM facts WHERE name = 'lineage' AND NOT EXISTS (SELECT 1 FROM tables)")
        # The old write-ahead log goes with its file, or SQLite would replay it over the backup.
        for part in _PARTS:
            with suppress(FileNotFoundError):
                Path(f"{path}{part}").replace(f"{kept}{part}")
        ready.replace(path)
    return kept if kept.exists() else None
