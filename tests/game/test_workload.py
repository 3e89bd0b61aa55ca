"""One command, and one user, can take only so much of the bot."""

import asyncio
import threading

import pytest

from bot.game.actions.clock import Advance
from bot.game.origin import Origin
from bot.game.workload import TooBusy
from bot.rules import limits
from bot.rules.gametime import DAY, HOUR, START
from tests.faults.scenes import query
from tests.game.test_recovery import elsewhere


def logged_bytes(game):
    return query(game.database, "SELECT sum(length(entry)) FROM log")[0][0]


async def test_radiation_stops_rolling_for_a_synthetic_at_0_health(game):
    await game.open("alien")
    await game.do("/character create stats: Ash: Strength 5, Synthetic npc: true")
    await game.do("/hazard radiation dose: extreme who: Ash")
    await game.do("/clock advance by: 3d")
    assert (await game.now(), (await game.pools("Ash"))["health"]) == (START + 3 * DAY, 0)
    assert logged_bytes(game) < 20_000


async def test_a_command_past_the_limit_of_events_is_refused_whole(game):
    await game.open("gurps")
    await game.do("/character create stats: R x190: HT 14, FP 500, Running 16")
    game.fixed_die = 2
    assert "limit of 25,000" in await game.refused("/feat run time: 4h paced: true go: true who: R")
    await game.do("/feat run time: 4h paced: true go: true who: R 1, R 2")
    assert logged_bytes(game) < 20_000, "a long entry is stored compressed"
    assert "runs" in await game.do("/recap who: R 1")


async def test_an_advance_stops_at_the_limit_of_bytes_even_within_one_second(game, monkeypatch):
    monkeypatch.setattr(limits, "ADVANCE_BYTES", 5_000)
    await game.open("gurps")
    await game.do("/character create stats: R x100: HT 14, FP 20")
    await game.do("/hazard cold temperature: 20 who: R")
    game.fixed_die = 5
    reply = await game.do("/clock advance by: 30 min")
    assert "MB of log" in reply
    while any(label.startswith("Continue") for label in reply.buttons):
        reply = await game.press("Continue")
    assert {who.state.pools["fp"] for who in (await game.table()).characters.values()} == {19}


async def long_winter(game):
    elsewhere(game)
    await game.open("gurps", "Mara: HT 14")
    await game.do("/hazard cold temperature: 20 who: Mara")
    game.fixed_die = 2
    return game.channel.id


async def test_a_users_third_long_job_is_refused_at_once_and_others_are_not(game):
    channels = [await long_winter(game) for _ in range(3)]
    calls = [
        game.bot.engine.act(Origin(number, game.gm.id, channel, 0), Advance("30d"))
        for number, channel in enumerate(channels, 1)
    ]
    answers = await asyncio.gather(*calls, return_exceptions=True)
    assert [isinstance(answer, TooBusy) for answer in answers] == [False, False, True]
    assert await game.now() == START
    await game.do("/clock advance by: 30d")


@pytest.mark.parametrize("line", ["/forecast over: 1h", "/table export", "/clock advance by: 30d"])
async def test_a_busy_user_still_plays_and_holds_up_nobody(game, line):
    await long_winter(game)
    await game.do("/clock advance by: 30d")
    with game.bot.engine.share_of(game.gm.id) as one, game.bot.engine.share_of(game.gm.id) as other:
        one.claim(), other.claim()
        assert "2 long jobs" in await game.refused(line)
        await game.do("/clock advance by: 1h")
        await game.do("/feat run time: 1 min go: true", by=game.ann)


async def test_a_users_long_jobs_take_turns_and_another_users_does_not_wait(game):
    started, free = [], threading.Event()

    async def job(user, name, work):
        with game.bot.engine.share_of(user) as share:
            await share.run(lambda: (started.append(name), work()))

    own = [asyncio.create_task(job(1, name, free.wait)) for name in ("first", "second")]
    try:
        await asyncio.create_task(job(2, "another's", list))
        assert "second" not in started
    finally:
        free.set()
    await asyncio.gather(*own)
    assert sorted(started) == ["another's", "first", "second"]


async def test_a_long_tick_waits_while_its_gm_is_busy(game):
    await long_winter(game)
    await game.do("/clock run every: 1h advance: 30d")
    with game.bot.engine.share_of(game.gm.id) as one, game.bot.engine.share_of(game.gm.id) as other:
        one.claim(), other.claim()
        game.env.settle_timeout = 3
        await game.wait(HOUR)
        assert await game.now() == START
    await game.wait(60)
    assert await game.now() == START + 30 * DAY


async def test_a_table_full_of_sheets_takes_no_more_but_plays_on(game, monkeypatch):
    await game.open("gurps", "Mara: HT 10")
    monkeypatch.setattr(limits, "TABLE_BYTES", 100)
    assert "limit" in await game.refused("/character create stats: Aldo: HT 10")
    await game.do("/condition add name: starving who: Mara")
    await game.do("/character delete who: Mara")
