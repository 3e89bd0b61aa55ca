import pytest
from hypothesis import HealthCheck, settings

from bot.game.forecast import fight_odds, forecaster
from tests.harness import playing

settings.register_profile(
    "seeded", derandomize=True, deadline=None, max_examples=50, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture
def few_runs(monkeypatch):
    """For tests that sweep through forecasts and odds without reading their figures."""
    for module in (forecaster, fight_odds):
        monkeypatch.setattr(module, "RUNS", 20)


@pytest.fixture
async def game(tmp_path):
    """A server with no table yet; see `Game.open`."""
    async with playing(tmp_path / "ordeal.db") as started:
        yield started
