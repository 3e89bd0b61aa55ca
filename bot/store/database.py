"""The one connection. Each read and each transaction is a single hop to its thread."""

import sqlite3
from collections import deque
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self, TypeVar

import aiosqlite

from bot.store import files, schema

T = TypeVar("T")
Statement = tuple[str, Sequence[Any]]

# Short enough that the error reaches the user inside Discord's three seconds.
_BUSY_MS = 1000
# After one such wait has failed, the calls that queued up behind it must not each wait as long.
_STILL_BUSY_MS = 20
_PRAGMAS = (
    # On macOS an ordinary sync stops at the drive's cache.
    "fullfsync=ON",
    "journal_mode=WAL",
    "synchronous=FULL",
    "secure_delete=ON",
    # A short write-ahead log is soon reused, and a sync that overwrites costs half as much as one that appends.
    "wal_autocheckpoint=256",
)


@dataclass(slots=True)
class _Job:
    statements: Sequence[Statement]
    error: Exception | None = None


class Database:
    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._connection = connection
        self._jobs: deque[_Job] = deque()
        self._failing = False

    @classmethod
    async def open(cls, path: Path) -> Self:
        """Open the file, making or migrating it as needed, or raise `UnusableDatabase`."""
        with files.explaining(path):
            files.require_not_lost(path)
            files.create_private(path)
            connecting = aiosqlite.connect(path, timeout=_BUSY_MS / 1000, isolation_level=None)
            # Every commit is on disk already, so a connection left open need not keep the process alive.
            connecting._thread.daemon = True
            database = cls(await connecting)
            try:
                await database.run(lambda connection: _prepare(connection, path))
            except BaseException:
                await database.close()
                raise
        return database

    async def close(self) -> None:
        await self._connection.close()

    def run(self, work: Callable[[sqlite3.Connection], T]) -> Awaitable[T]:
        # aiosqlite has no public way to run a function on its thread.
        return self._connection._execute(work, self._connection._conn)  # type: ignore[no-untyped-call]

    def rows(self, sql: str, *values: Any) -> Awaitable[list[Any]]:
        return self.run(lambda connection: connection.execute(sql, values).fetchall())

    async def commit(self, statements: Sequence[Statement]) -> None:
        """Apply all the statements or none. Jobs that queue up together share one sync of the disk."""
        job = _Job(statements)
        self._jobs.append(job)
        await self.run(self._drain)
        if job.error is not None:
            raise job.error

    def _drain(self, connection: sqlite3.Connection) -> None:
        jobs = [self._jobs.popleft() for _ in range(len(self._jobs))]
        if not jobs:
            return
        _apply(connection, jobs)
        failing = isinstance(jobs[0].error, sqlite3.OperationalError)
        if failing != self._failing:
            self._failing = failing
            connection.execute(f"PRAGMA busy_timeout={_STILL_BUSY_MS if failing else _BUSY_MS}").fetchall()


def _prepare(connection: sqlite3.Connection, path: Path) -> None:
    version = schema.version_of(connection, path)
    files.make_private(path)
    if 0 < version < len(schema.migrations()):
        files.back_up(path, files.backup_name(path, f"-format-{version}"))
    for pragma in _PRAGMAS:
        connection.execute(f"PRAGMA {pragma}").fetchall()
    schema.migrate(connection, version)
    files.mark_lineage(connection, is_new=not version)


def _apply(connection: sqlite3.Connection, jobs: list[_Job]) -> None:
    try:
        with connection:
            # A lone statement, such as the log entry of a roll, is a transaction by itself.
            if len(jobs) > 1 or len(jobs[0].statements) > 1:
                connection.execute("BEGIN IMMEDIATE")
            for job in jobs:
                for sql, values in job.statements:
                    connection.execute(sql, values)
    except Exception as error:
        # A locked or full disk fails everyone alike; any other fault belongs to one job.
        if len(jobs) == 1 or isinstance(error, sqlite3.OperationalError):
            for job in jobs:
                job.error = error
        else:
            for job in jobs:
                _apply(connection, [job])
