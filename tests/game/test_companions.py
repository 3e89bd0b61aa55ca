import pytest

from bot.rules.combat import are_foes
from bot.rules.gametime import DAY, HOUR, START
from tests.harness import three_d


@pytest.fixture
async def game(game):
    await game.open("gurps", "Mara: HT 10")
    await game.do("/character create stats: Guide: HT 10, HP 17 npc: true")
    await game.do("/character create stats: Wolf: HT 10 npc: true")
    await game.do("/character set who: Guide companion: true")
    return game


async def test_a_companion_is_party_and_follows_doing_but_shows_no_numbers(game):
    await game.do("/hp change: -1 who: party")
    await game.do("/hp change: -3 who: npcs")
    await game.do("/clock advance by: 1h doing: hike")
    assert (await game.pools("Guide"), await game.pools("Wolf")) == ({"hp": 16, "fp": 9}, {"hp": 7, "fp": 10})
    for line in ("/status who: party", "/feat hike who: party", "/forecast over: 1h"):
        await game.do(line, by=game.ann)
    await game.refused("/forecast over: 1h who: Guide", by=game.ann)
    await game.refused("/feat hike who: Guide", by=game.ann)
    assert "Guide" in game.seen_by(game.ann)
    assert "/17" not in game.seen_by(game.ann)


async def test_a_companion_stops_the_clock_but_never_waits_for_a_players_roll(game):
    await game.do("/table settings rolls: players")
    await game.do("/hazard cold temperature: 20 who: Guide")
    assert "Guide: below a third" in await game.do("/clock advance by: 1d", three_d(*[11] * 7))
    assert await game.now() == START + 3.5 * HOUR
    await game.do("/character set who: Guide companion: false")
    await game.do("/clock advance by: 1d")
    assert await game.now() == START + 3.5 * HOUR + DAY


async def test_the_clock_stops_before_a_companion_could_die(game):
    await game.do("/character set what: HP -15/17 who: Guide")
    await game.do("/afflict poison name: arsenic who: Guide")
    assert "Guide: in grave danger" in await game.do("/clock advance by: 8h", [])
    assert "arsenic" not in game.seen_by(game.ann)


async def test_a_companion_is_on_the_partys_side(game):
    mara, guide, wolf = (await game.table()).characters.values()
    assert (are_foes(mara, guide), are_foes(guide, wolf)) == (False, True)


async def test_only_the_gm_makes_one_and_only_of_an_npc(game):
    assert "player character" in await game.refused("/character set who: Mara companion: true")
    await game.refused("/character set companion: true", by=game.ann)
    await game.do("/character set who: Guide revealed: false")
    assert "Guide" not in await game.do("/status who: party", by=game.ann)
