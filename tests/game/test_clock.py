import pytest

from bot.rules.gametime import DAY, HOUR, START
from tests.harness import three_d


@pytest.fixture
async def game(game):
    return await game.open("gurps", "Mara: HT 10", "Aldo: HT 10")


async def test_nothing_moves_until_the_gm_starts_the_schedule(game):
    await game.wait(DAY)
    assert await game.now() == START


async def test_ticks_apply_once_each_and_post_only_what_shows(game):
    await game.do("/condition add name: starving who: Mara")
    await game.do("/clock run every: 1h advance: 4h")
    posted = len(game.public())
    await game.wait(HOUR)
    assert (await game.now(), len(game.public())) == (START + 4 * HOUR, posted)
    await game.restart()
    await game.wait(HOUR)
    assert await game.now() == START + 8 * HOUR
    assert "Mara -1 FP" in game.public()[-1]


async def test_downtime_is_caught_up_in_one_digest_as_far_as_a_turning_point(game):
    await game.do("/condition add name: starving who: Mara")
    await game.do("/clock run every: 1h")
    posted = len(game.public())
    await game.restart(downtime=7 * DAY)
    assert await game.now() == START + 7 * 8 * HOUR
    assert len(game.public()) == posted + 1
    assert "paused" in game.dms(game.gm)[-1]

    await game.wait(5 * HOUR)
    await game.press("Resume ticks")
    await game.wait(HOUR)
    assert await game.now() == START + 57 * HOUR


@pytest.mark.parametrize(("hold", "release"), [("/fight start", "/fight end"), ("/gm ask what: HT", "/undo")])
async def test_ticks_in_a_fight_or_a_pending_roll_are_skipped(game, hold, release):
    await game.do("/clock run every: 1h")
    await game.do(hold)
    await game.wait(3 * HOUR)
    await game.do(release)
    await game.wait(HOUR)
    assert await game.now() == START + HOUR


async def test_undoing_a_tick_pauses_the_schedule_and_quiet_ticks_are_one_step(game):
    await game.do("/condition add name: starving who: Mara")
    await game.do("/clock run every: 1h")
    await game.wait(10 * HOUR)
    await game.do("/undo")
    assert (await game.now(), (await game.pools("Mara"))["fp"]) == (START + 8 * HOUR, 9)
    await game.do("/undo")
    assert (await game.now(), (await game.pools("Mara"))["fp"]) == (START + 7 * HOUR, 10)
    assert "paused" in await game.do("/clock show")


async def test_the_clock_stops_before_a_secret_that_could_kill(game):
    await game.do("/character set what: HP -5/10 who: Mara")
    await game.do("/afflict poison name: arsenic who: Mara")
    reply = await game.do("/clock advance by: 8h", dice=[])
    assert "arsenic" in reply
    assert game.public()[-1] == "🕗 1 h later · day 1, 09:00"
    await game.press("Continue (7 h)", three_d(8))
    assert await game.now() == START + 8 * HOUR


async def test_an_npc_never_stops_the_clock(game):
    await game.do("/character create stats: Mule: HT 10 npc: true")
    await game.do("/condition add name: starving who: Mule")
    await game.do("/clock advance by: 30d")
    assert await game.now() == START + 30 * DAY
    assert "Mule" not in game.seen_by(game.ann)


async def test_players_make_their_own_forced_rolls_when_the_table_says_so(game):
    await game.do("/table settings rolls: players")
    await game.do("/hazard cold temperature: 20 who: party")
    await game.do("/clock advance by: 1h", dice=[])
    assert await game.now() == START + 1800
    assert (await game.press("Mara", by=game.bob)).refused
    await game.restart()
    await game.press("Mara", three_d(11), by=game.ann)
    assert (await game.pools("Mara"))["fp"] == 9
    assert "waiting for a roll by Aldo" in await game.do("/clock advance by: 1h", dice=[])
    await game.press("Continue", three_d(10))
    assert await game.now() == START + HOUR


async def test_a_character_left_out_of_time_resumes_where_they_were(game):
    await game.do("/condition add name: starving who: party")
    await game.do("/clock advance by: 7h")
    await game.do("/activity doing: away who: Mara")
    await game.do("/clock advance by: 1d")
    await game.do("/activity doing: routine who: Mara")
    assert ((await game.pools("Mara"))["fp"], (await game.pools("Aldo"))["fp"]) == (10, 7)
    await game.do("/clock advance by: 1h")
    assert (await game.pools("Mara"))["fp"] == 9


async def test_an_idle_century_passes_and_a_busy_advance_stops_at_its_limit(game):
    await game.do("/clock advance by: 100 years", dice=[])
    assert "100 years" in await game.refused("/clock advance by: 101 years")
    await game.do("/hazard cold temperature: 20 who: party")
    game.fixed_die = 2
    reply = await game.do("/clock advance by: 1 year through: true")
    assert "20,000 events" in reply
    assert reply.buttons[0].startswith("Continue")
    assert (await game.attachment(reply)).count(b"Success") == 20_000


async def test_stop_removes_the_schedule_and_undo_brings_it_back(game):
    await game.refused("/clock stop")
    await game.do("/clock run every: 1h")
    await game.refused("/clock stop", by=game.ann)
    await game.do("/clock stop")
    await game.restart(downtime=3 * HOUR)
    assert await game.now() == START
    assert "only when the GM moves it" in await game.do("/clock show")
    await game.do("/undo")
    assert (await game.table()).seat.schedule.every == HOUR
