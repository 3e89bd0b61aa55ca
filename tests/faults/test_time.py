"""Scheduled ticks through downtime, a clock that jumps, and a table that fails."""

import asyncio
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import discord
import pytest

from bot.game import schedule
from bot.game.actions.ticks import Tick
from bot.game.actions.undo import Undo
from bot.game.origin import Origin
from bot.rules.gametime import DAY, START
from tests.faults.scenes import HOUR, query

BERLIN = ZoneInfo("Europe/Berlin")


@pytest.mark.parametrize("at", ["00:00", "02:30", "20:00"])
@pytest.mark.parametrize("first_day", [datetime(2027, 3, 25, tzinfo=BERLIN), datetime(2027, 10, 28, tzinfo=BERLIN)])
def test_a_daily_tick_falls_once_a_day_through_daylight_saving(first_day, at):
    start = int(first_day.timestamp()) - 1
    plan = schedule.plan(DAY, HOUR, f"{at} Europe/Berlin", 1, start)
    end = int((first_day + timedelta(days=7)).timestamp())
    fell = [
        datetime.fromtimestamp(now, BERLIN) for now in range(start + 1, end, 900) for _ in range(plan.take_due(now))
    ]
    assert [moment.date() for moment in fell] == [(first_day + timedelta(days=day)).date() for day in range(7)]
    # On 28 March there is no 02:30.
    odd = [f"{moment:%d %H:%M}" for moment in fell if f"{moment:%H:%M}" != at]
    assert odd == (["28 03:30"] if (first_day.month, at) == (3, "02:30") else [])


async def test_a_week_of_downtime_is_caught_up_in_one_digest(game):
    await game.open("gurps", "Mara: HT 12, FP 90")
    await game.do("/condition add name: starving who: Mara")
    await game.do("/clock run every: 1h")
    await game.restart(downtime=7 * DAY)
    assert await game.now() == START + 7 * DAY
    assert len([text for text in game.public() if "later" in text]) == 1


async def test_a_wall_clock_that_jumps_back_repeats_no_tick(game, monkeypatch):
    await game.open("gurps", "Mara: HT 12")
    await game.do("/clock run every: 1h")
    await game.wait(3 * HOUR)
    true_time = discord.utils.utcnow
    with monkeypatch.context() as patch:
        patch.setattr(discord.utils, "utcnow", lambda: true_time() - timedelta(hours=2))
        await game.wait(2 * HOUR)
        assert await game.now() == START + 3 * HOUR
        await game.wait(HOUR)
        assert await game.now() == START + 4 * HOUR


async def test_letters_keep_their_order_when_the_clock_is_behind_at_a_restart(game):
    await game.open("gurps", "Mara: HT 12")
    game.env.inject_error("POST", "/channels/*/messages", status=503, times=None)
    await game.do("/clock advance by: 1 min")
    far = int(datetime(2200, 1, 1, tzinfo=UTC).timestamp())
    query(game.database, "UPDATE outbox SET id = ?, retry_at = ?", far * 10**6, far)
    await game.restart()
    await game.do("/clock advance by: 2 min")
    game.env.backend.faults.clear()
    await game.wait(901)
    assert [text.split()[1] for text in game.public() if "later" in text] == ["1", "2"]


async def test_a_table_that_fails_stops_no_other_and_catches_up_when_mended(game):
    others = [game.guild.create_text_channel(f"other-{number}") for number in range(5)]
    for channel in (*others, game.channel):
        await game.do("/table open game: gurps", where=channel)
        await game.do("/clock run every: 10 min", where=channel)
    await game.stop()
    query(game.database, "UPDATE tables SET world = CAST('!' || world AS BLOB) WHERE channel_id != ?", game.channel.id)
    await game.restart()
    await game.wait(600)
    await game.wait(600)
    assert await game.now() == START + 1200
    query(game.database, "UPDATE tables SET world = substr(world, 2) WHERE channel_id != ?", game.channel.id)
    await game.wait(60)
    for channel in others:
        assert "08:20" in await game.do("/clock show", where=channel)


@pytest.mark.parametrize("tick_first", [True, False])
async def test_a_tick_that_races_an_undo_is_applied_whole_or_undone_whole(game, tick_first):
    await game.open("gurps", "Mara: HT 12")
    await game.do("/condition add name: starving who: Mara")
    await game.do("/clock run every: 1h advance: 8h")
    await game.do("/hp change: -2 who: Mara")
    table = await game.table()
    due = table.seat.schedule.next_at
    tick = Origin(-1, None, 0, due, private=True), Tick(table.id)
    undo = Origin(1, game.gm.id, game.channel.id, due), Undo()
    calls = (tick, undo) if tick_first else (undo, tick)
    await asyncio.gather(*(game.bot.engine.act(*call) for call in calls))
    pools = await game.pools("Mara")
    expected = (START, 8, 12) if tick_first else (START + 8 * HOUR, 10, 11)
    assert (await game.now(), pools["hp"], pools["fp"]) == expected
    assert (await game.bot.engine.tables.by_id(table.id)).snapshot() == (await game.table()).snapshot()
