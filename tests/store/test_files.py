"""The database as a file, mostly through the command line."""

import asyncio
import os
import re
import shlex
import sqlite3
import stat
import time
import tomllib
from contextlib import closing
from pathlib import Path

import pytest

from bot import cli, service
from bot.store import files, schema
from bot.store.database import Database
from tests.faults.scenes import query
from tests.standin.process import ROOT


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
    return query(path, "SELECT value FROM facts WHERE name = 'mark'")[0][0]


def pass_days(path, days):
    for _ in range(days):
        for backup in files.backups(path):
            os.utime(backup, (time.time() - 86_400,) * 2)
        service.back_up_if_due(path)
        service.back_up_if_due(path)


def start(path):
    async def open_and_close():
        await (await Database.open(path)).close()

    asyncio.run(open_and_close())


def add_table(path):
    query(path, "INSERT INTO tables VALUES (1, 1, 1, NULL, NULL, '', '')")


def with_tables(path):
    return [backup for backup in files.backups(path) if query(backup, "SELECT 1 FROM tables")]


def put_another_in_place(path):
    start(path.with_name("other.db"))
    path.with_name("other.db").replace(path)


def restore_the_first_backup(path):
    files.restore(files.backups(path)[0], path)


def empty_of_its_schema(path):
    path.unlink()
    query(path, "PRAGMA journal_mode=WAL")


@pytest.fixture
def played(made):
    """A database whose first backup has no table, and whose next two have one."""
    pass_days(made, 1)
    add_table(made)
    pass_days(made, 2)
    return made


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
    query(made, "INSERT INTO outbox VALUES (1, 1, 1, 0, 0, 0, 0, 0, '', '[]', NULL)")
    query(made, "INSERT INTO outbox VALUES (2, 1, 2, 0, 0, NULL, 0, 0, '', '[]', NULL)")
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
        query(made, "UPDATE facts SET value = ? WHERE name = 'mark'", str(day))
        pass_days(made, 1)
    assert [mark(backup) for backup in files.backups(made)] == list("2345678")


def test_the_host_can_erase_a_user(made, ordeal):
    query(made, "INSERT INTO users VALUES (?1, 1, 1), (?1 + 1, 2, 2)", 10**17)
    assert ordeal("erase", 10**17)[0] == 0
    assert query(made, "SELECT id FROM users") == [(10**17 + 1,)]


def test_erasing_an_unknown_user_is_no_success(made, ordeal):
    query(made, "INSERT INTO users VALUES (?, 1, 1)", 10**17)
    status, said = ordeal("erase", 10**17 + 1)
    assert (status, "holds nothing about" in said, "Erased" in said) == (1, True, False)
    assert query(made, "SELECT id FROM users") == [(10**17,)]


@pytest.mark.parametrize("line", ["/table open game: gurps", "/character create stats: Mara: HT 12"])
async def test_a_gm_and_a_player_are_both_known_to_erase(game, path, ordeal, line):
    if "create" in line:
        await game.open("gurps")
    await game.do(line, by=game.ann)
    await game.stop()
    assert [(await asyncio.to_thread(ordeal, "erase", game.ann.id))[0] for _ in range(2)] == [0, 1]


def test_an_erasure_that_cannot_write_says_so(made, ordeal):
    query(made, "INSERT INTO users VALUES (?, 1, 1)", 10**17)
    with closing(sqlite3.connect(made, isolation_level=None)) as other_program:
        other_program.execute("BEGIN IMMEDIATE")
        status, said = ordeal("erase", 10**17)
    assert (status, "database is locked" in said, "not complete" in said) == (1, True, True)
    assert ordeal("erase", 10**17)[0] == 0


@pytest.mark.parametrize("typed", ["new/", "new/.", "new/deeper/"])
def test_a_name_with_a_closing_slash_is_a_folder_to_back_up_into(made, ordeal, typed):
    assert [ordeal("backup", typed)[0] for _ in range(2)] == [0, 0]
    assert [mark(copy) for copy in Path(typed).iterdir()] == ["first", "first"]


@pytest.mark.parametrize("arguments", [("backup", "ordeal.db/"), ("backup", "x" * 300), ("restore", "x" * 300)])
def test_a_name_that_the_system_refuses_gets_a_plain_message(made, ordeal, arguments):
    status, said = ordeal(*arguments)
    assert (status, said.count("\n"), mark(made)) == (1, 1, "first")


def test_settings_saved_in_another_encoding_get_a_plain_message(path, ordeal, monkeypatch):
    monkeypatch.delenv("DISCORD_TOKEN")
    Path(".env").write_text("DISCORD_TOKEN=unused", encoding="utf-16")
    status, said = ordeal("check")
    assert (status, ".env is not UTF-8" in said) == (1, True)


def test_the_version_is_the_packages_and_the_changelogs(capsys):
    version = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]["version"]
    with pytest.raises(SystemExit, match="0"):
        cli.main(["--version"])
    assert capsys.readouterr().out == f"ordeal {version}\n"
    assert re.search(r"^## (.*)", (ROOT / "CHANGELOG.md").read_text(encoding="utf-8"), re.MULTILINE)[1] == version


async def test_a_commit_is_synced_past_the_drives_cache(path):
    database = await Database.open(path)
    assert [await database.rows(f"PRAGMA {name}") for name in ("synchronous", "fullfsync")] == [[(2,)], [(1,)]]
    await database.close()


@pytest.mark.parametrize(
    "lose",
    [
        Path.unlink,
        lambda path: path.write_bytes(b""),
        empty_of_its_schema,
        put_another_in_place,
        restore_the_first_backup,
    ],
)
def test_a_lost_database_is_refused_until_the_command_that_it_names_is_run(played, ordeal, lose):
    lose(played)
    before = played.exists() and played.read_bytes()
    assert ordeal("erase", 10**17)[0] == 1
    for command in ("run", "check", "run"):
        status, said = ordeal(command)
        assert (status, "start afresh" in said, "is sound" in said) == (1, True, False)
    assert (played.exists() and played.read_bytes()) == before
    advice = shlex.split(re.search("ordeal (restore .*)", said)[1])
    assert advice[1] == str(files.backups(played)[-1])
    assert ordeal(*advice)[0] == 0
    start(played)
    assert "1 open" in ordeal("check")[1]


def test_the_latest_backup_that_holds_tables_is_named_and_a_write_ahead_log_is_left(played, ordeal):
    good, damaged = with_tables(played)
    damaged.write_text("Dear diary, " * 100)
    played.write_bytes(b"")
    log = played.with_name("ordeal.db-wal")
    log.write_bytes(b"recent play")
    assert good.name in ordeal("run")[1]
    assert log.read_bytes() == b"recent play"


def test_moving_the_backups_away_starts_afresh(played, ordeal):
    played.unlink()
    (played.parent / "backups").rename("old backups")
    assert ordeal("check")[0] == 0
    start(played)
    assert "0 open" in ordeal("check")[1]


@pytest.mark.parametrize("marked", [True, False], ids=["made by this release", "made by 0.1.0"])
def test_a_database_that_deleted_its_last_table_starts_and_its_backups_forget_it(played, ordeal, marked):
    if not marked:
        for each in (played, *files.backups(played)):
            query(each, "DELETE FROM facts WHERE name = 'lineage'")
        start(played)
    query(played, "DELETE FROM tables")
    start(played)
    assert ordeal("check")[0] == 0
    pass_days(played, 7)
    assert (len(files.backups(played)), with_tables(played)) == (7, [])


def test_rotation_leaves_the_backups_of_a_database_that_another_has_replaced(played):
    good = with_tables(played)
    put_another_in_place(played)
    add_table(played)
    start(played)
    pass_days(played, 9)
    assert (with_tables(played)[:2], len(with_tables(played))) == (good, 2 + 7)


@pytest.mark.parametrize("lose", [Path.unlink, lambda path: path.write_bytes(b"")])
def test_a_database_lost_while_the_bot_runs_rotates_nothing(played, lose):
    before = files.backups(played)
    lose(played)
    with pytest.raises(schema.UnusableDatabase):
        pass_days(played, 1)
    assert files.backups(played) == before
