import pytest

from tests.standin.process import BotProcess
from tests.standin.server import StandIn


@pytest.fixture
async def bot(tmp_path):
    """The real process, connected to a stand-in for Discord."""
    async with StandIn() as discord, BotProcess(discord, tmp_path / "ordeal.db") as started:
        yield started
