import re

import pytest

from bot.game.forecast.runs import chance


def percent(reply, name, fate):
    return float(re.search(rf"{name} .*?{fate} ([\d.]+)%", reply.text)[1])


@pytest.fixture
async def game(game):
    return await game.open("gurps", "Mara: HP 10, HT 10", "Aldo: HP 10, HT 10")


async def test_a_dose_of_arsenic_fells_38_in_100_and_the_forecast_changes_nothing(game):
    await game.do("/afflict poison name: arsenic who: Mara")
    before = await game.rows()
    reply = await game.do("/forecast over: 12h", dice=[])
    assert reply.private
    # Five standard errors of 1,000 runs.
    assert abs(percent(reply, "Mara", "collapse") - 38.2) < 7.7
    assert percent(reply, "Aldo", "collapse") == percent(reply, "Aldo", "death") == 0
    assert await game.rows() == before
    assert (await game.attachment(reply)).startswith(b"\x89PNG")
    assert "Aldo: HP 10 to 10" in reply.messages[0].attachments[0].description


async def test_a_players_forecast_knows_only_what_they_know(game):
    await game.do("/condition add name: starving who: Aldo")
    plain = await game.do("/forecast over: 4d", by=game.ann)
    await game.do("/afflict poison name: arsenic who: Mara")
    poisoned = await game.do("/forecast over: 4d", by=game.ann)
    assert not poisoned.private
    assert poisoned.text == plain.text
    assert (percent(plain, "Mara", "collapse"), percent(plain, "Aldo", "collapse")) == (0, 100)


async def test_a_forecast_past_its_limit_is_refused(game):
    await game.do("/character set what: HT 16, HP 900, FP 900 who: party")
    await game.do("/hazard cold temperature: 20 who: party")
    assert "2,000 events" in await game.refused("/forecast over: 1 year")


@pytest.mark.parametrize(("count", "shown"), [(0, "0% ±0.4"), (500, "50% ±3.1"), (1000, "100% ±0.4")])
def test_the_margin_covers_the_wilson_interval(count, shown):
    assert chance(count, 1000) == shown
