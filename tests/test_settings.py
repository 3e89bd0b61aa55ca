from pathlib import Path

import pytest

from bot.settings import Settings


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("DISCORD_TOKEN", "ORDEAL_DATABASE"):
        monkeypatch.delenv(name, raising=False)


def test_nothing_need_be_set():
    assert Settings() == Settings(token=None, database=Path("ordeal.db"))


def test_a_file_saved_on_windows_is_read_and_the_environment_wins(monkeypatch):
    Path(".env").write_bytes(b'\xef\xbb\xbfDISCORD_TOKEN = " abc "\r\nORDEAL_DATABASE=file.db\r\n')
    monkeypatch.setenv("ORDEAL_DATABASE", "~/game.db")
    assert Settings() == Settings(token="abc", database=Path.home() / "game.db")
    assert "abc" not in repr(Settings())
