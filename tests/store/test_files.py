"""The database as a file, mostly through the command line."""

import os
import sqlite3
import stat
import time
from contextlib import closing

import pytest

from bot import cli, service
from bot.store import files, schema
from bot.store.database import Database
from tests.faults.scenes import query


@pytest.fixture
def path(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("ORDEAL_DATABASE", str(tmp_path / "ordeal.db"))
    monkeypatch.setenv("DISCORD_TOKEN", "unused")
    # No test here may get as far as Discord.
    monkeypatch.setattr(service, "create_bot", None)
    monkeypatch.setattr(cli.logs, "set_up", lambda token: None)
    return tmp_path / "ordeal.db"


@pytest.fixture
async def made(path):
    await (await Database.open(path)).close()
    query(path, "INSERT INTO facts VALUES ('mark', 'first')")
    return path


@pytest.fixture
def ordeal(capsys):
    def run(*arguments):
        status = cli.main([str(argument) for argument in arguments])
        return status, "".join(capsys.readouterr())

    return run


def mark(path):
    return query(path, "SELECT value FROM facts")[0][0]


async def test_a_migration_is_backed_up_first_and_is_whole_or_not_at_all(made, monkeypatch):
    first, step = schema.migrations(), "CREATE TABLE extra (x); UPDATE facts SET value = 'second';"
    monkeypatch.setattr(schema, "migrations", lambda: [*first, f"{step} DROP TABLE missing;"])
    with pytest.raises(schema.UnusableDatabase):
        await Database.open(made)
    assert (mark(made), query(made, "PRAGMA user_version")) == ("first", [(len(first),)])
    monkeypatch.setattr(schema, "migrations", lambda: [*first, step])
    for _ in range(2):
        await (await Database.open(made)).close()
    assert (mark(made), query(made, "PRAGMA user_version")) == ("second", [(len(first) + 1,)])
    assert [mark(backup) for backup in files.backups(made)] == ["first", "first"]


@pytest.mark.parametrize("command", ["run", "check", "backup"])
@pytest.mark.parametrize(
    ("sql", "words"),
    [("PRAGMA user_version=99", "newer Ordeal"), ("CREATE TABLE t (x)", "another program"), (None, "not an Ordeal")],
)
def test_a_file_that_is_not_ours_to_use_is_refused_untouched(path, ordeal, command, sql, words):
    query(path, sql) if sql else path.write_text("Dear diary, " * 100)
    before = path.read_bytes(), path.stat().st_mode, path.stat().st_mtime_ns
    status, said = ordeal(command)
    assert (status, words in said) == (1, True)
    assert (path.read_bytes(), path.stat().st_mode, path.stat().st_mtime_ns) == before


@pytest.mark.parametrize("command", ["run", "check", "backup"])
@pytest.mark.parametrize(("place", "words"), [("missing/ordeal.db", "does not exist"), (".", "is a folder")])
def test_a_wrong_place_gets_a_plain_message(path, ordeal, monkeypatch, command, place, words):
    monkeypatch.setenv("ORDEAL_DATABASE", place)
    status, said = ordeal(command)
    assert (status, words in said) == (1, True)


def test_check_reports_the_token_the_backlog_and_damage(made, ordeal, monkeypatch):
    query(made, "INSERT INTO outbox VALUES (1, 1, 1, 0, 0, 0, 0, 0, '', '[]'), (2, 1, 2, 0, 0, NULL, 0, 0, '', '[]')")
    query(made, "INSERT INTO tables VALUES (1, 1, 1, NULL, 5, '', '')")
    status, said = ordeal("check")
    assert status == 0
    assert all(words in said for words in ("is sound", "1 open, 0 closed", "late: 1", "1 waiting, 1 parked"))
    assert "unused" not in said
    with made.open("r+b") as file:
        file.seek(4096)
        file.write(b"\xff" * 4096)
    for command in ("check", "backup"):
        status, said = ordeal(command)
        assert (status, "damaged" in said) == (1, True)
    assert not list((made.parent / "backups").iterdir())
    made.unlink()
    monkeypatch.delenv("DISCORD_TOKEN")
    assert ordeal("check")[0] == ordeal("run")[0] == 1


def test_a_backup_holds_the_latest_commit_and_a_restore_loses_nothing(made, ordeal):
    with closing(sqlite3.connect(made, isolation_level=None)) as running:
        running.execute("UPDATE facts SET value = 'second'")
        assert ordeal("backup", "my copy #1?.db")[0] == 0
        running.execute("UPDATE facts SET value = 'third'")
        # As a crash leaves it.
        left = {part: part.read_bytes() for part in (made, made.with_name("ordeal.db-wal"))}
    for part, data in left.items():
        part.write_bytes(data)
    assert "exists already" in ordeal("backup", made)[1]
    (made.parent / "junk.db").write_text("Dear diary, " * 100)
    assert [ordeal("restore", name)[0] for name in ("junk.db", "absent.db")] == [1, 1]
    with service.sole_use_of(made):
        assert "already running" in ordeal("restore", "my copy #1?.db")[1]
    assert ordeal("restore", "my copy #1?.db")[0] == 0
    assert (mark(made), stat.S_IMODE(made.stat().st_mode)) == ("second", 0o600)
    assert mark(min(made.parent.glob("ordeal.db.replaced-*"))) == "third"


def test_a_backup_is_made_daily_and_seven_are_kept(made):
    for day in range(9):
        query(made, "UPDATE facts SET value = ?", str(day))
        service.back_up_if_due(made)
        service.back_up_if_due(made)
        for backup in files.backups(made):
            os.utime(backup, (time.time() - 86_400,) * 2)
    assert [mark(backup) for backup in files.backups(made)] == list("2345678")


def test_the_host_can_erase_a_user(made, ordeal):
    query(made, "INSERT INTO users VALUES (?1, 1, 1), (?1 + 1, 2, 2)", 10**17)
    assert ordeal("erase", 10**17)[0] == 0
    assert query(made, "SELECT id FROM users") == [(10**17 + 1,)]
