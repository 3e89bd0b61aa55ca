import pytest

from bot.demo import simulator


@pytest.fixture(autouse=True)
def patience(monkeypatch):
    """On a busy machine, an ordinary reply would otherwise be left to arrive after its action had ended."""
    monkeypatch.setattr(simulator, "PATIENCE_SECONDS", 60)
