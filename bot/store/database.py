"""The one connection. Each read and each transaction is a single hop to its thread."""

import sqlite3
from collections import deque
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from importlib import resources
from pathlib import Path
from typing import Any, Self, TypeVar

import aiosqlite

T = TypeVar("T")
Statement = tuple[str, Sequence[Any]]

# Short enough that the error reaches the user inside Discord's three seconds.
_BUSY_SECONDS = 1.0


class NewerDatabase(Exception):
    """The file was written by a later release."""


@dataclass(slots=True)
class _Job:
    statements: Sequence[Statement]
    error: Exception | None = None


def migrations() -> list[str]:
    files = sorted((resources.files("bot.store") / "migrations").iterdir(), key=lambda file: file.name)
    return [file.read_text(encoding="utf-8") for file in files if file.name.endswith(".sql")]


def _prepare(connection: sqlite3.Connection) -> None:
    scripts = migrations()
    (version,) = connection.execute("PRAGMA user_version").fetchone()
    if version > len(scripts):
        raise NewerDatabase(f"The database has format {version}, and this release reads up to {len(scripts)}.")
    connection.execute("PRAGMA journal_mode=WAL").fetchall()
    connection.execute("PRAGMA synchronous=FULL")
    for number, script in enumerate(scripts[version:], version + 1):
        with connection:
            connection.executescript(f"BEGIN IMMEDIATE;\n{script}\nPRAGMA user_version={number};\nCOMMIT;")


class Database:
    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._connection = connection
        self._jobs: deque[_Job] = deque()

    @classmethod
    async def open(cls, path: Path) -> Self:
        database = cls(await aiosqlite.connect(path, timeout=_BUSY_SECONDS, isolation_level=None))
        try:
            await database.run(_prepare)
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
        if jobs:
            _apply(connection, jobs)


def _apply(connection: sqlite3.Connection, jobs: list[_Job]) -> None:
    try:
        with connection:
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
