from collections import Counter

import pytest

from tests.faults.scenes import SOAK
from tests.standin.process import BotProcess
from tests.standin.server import StandIn


@pytest.fixture
async def bot(tmp_path):
    """The real process, connected to a stand-in for Discord."""
    async with StandIn() as discord, BotProcess(discord, tmp_path / "ordeal.db") as started:
        yield started


def pytest_terminal_summary(terminalreporter):
    """After a long run, add up what each file's tests have tried."""
    totals = {}
    for report in terminalreporter.getreports("") if SOAK else ():
        if counts := dict(report.user_properties).get("counts"):
            totals.setdefault(report.fspath, Counter()).update(counts)
    for path, counts in totals.items():
        terminalreporter.write_line(f"{path}: {dict(counts)}")
