"""SIGKILL at seeded moments, while commands, ticks and deliveries are under way."""

import asyncio
import random
import re
from collections import Counter

from bot.rules.events import PoolChanged, TimePassed
from bot.rules.gametime import START
from tests.faults.scenes import FULL_HP, HOUR, SENDS, SOAK, LiveTable, query

KILLS = 200 if SOAK else 3
TABLES = 6
TICK = 60
"""Game seconds for each real hour: too few, over the whole run, for a day's healing."""
TROUBLE = [{"status": 503}, {"status": 429}, {"reset": True}, {"reset": True, "applied": True}, {"status": 500}]


async def _play(table, chance, sent):
    """Each call changes both characters, so one that was half applied would leave them unequal."""
    while True:
        lost = chance.randint(1, 3)
        if chance.random() < 0.25:
            sent.append(table.send("gm roll", what=f"3d // mark{len(sent)}x"))
        else:
            sent.append(table.send("hp", change=f"-{lost}", who="party"))
        if chance.random() < 0.1:
            table.discord.repeat(sent[-1])
        await sent[-1].answered.wait()


def _audit(table, first_tick, sent):
    log = table.log
    logged = {number for number, _, _ in log}
    seen = [call for call in sent if call.channel is table.channel and call.answered.is_set()]
    assert not [call.text for call in seen if call.failed]
    assert not [call for call in seen if call.id not in logged], "a change that a user saw was lost"
    events = [event for _, _, entry in log for event in entry.events]
    change = sum(event.change for event in events if isinstance(event, PoolChanged) and event.who.name == "Mara")
    assert table.hp == [FULL_HP + change] * 2, "the state and the log disagree"
    assert change == sum(_asked(call) for call in sent if call.channel is table.channel and call.id in logged)
    ticks = (table.schedule.next_at - first_tick) // HOUR
    assert table.now == START + ticks * TICK, "a tick was lost or doubled"
    spans = [(event.start, event.end) for event in events if isinstance(event, TimePassed)]
    assert len(spans) == len(set(spans))
    return ticks


def _asked(call):
    data = call.payload["data"]
    return int(data["options"][0]["value"]) if data["name"] == "hp" else 0


async def test_nothing_seen_is_lost_and_nothing_is_doubled(bot):
    discord, chance, sent, faults = bot.discord, random.Random(8), [], []
    tables = [await LiveTable.open(bot) for _ in range(TABLES)]
    for table in tables:
        await table.do("character create", stats=f"Aldo: HT 12, HP {FULL_HP}")
        await table.do("clock run", every="1h", advance=f"{TICK}s")
    first_ticks = [table.schedule.next_at for table in tables]
    await bot.kill()

    for hours in range(1, KILLS + 1):
        faults.append(discord.fail(*SENDS, **chance.choice(TROUBLE)))
        if hours % 3:
            await bot.start(ahead=hours * HOUR)
            players = [asyncio.create_task(_play(table, chance, sent)) for table in tables for _ in range(2)]
            await _first_answer(discord, sent)
            await asyncio.sleep(chance.uniform(0, 0.15))
        else:
            # The ticks that fell during downtime are applied before the bot is on the gateway.
            players, before = [], len(discord.requests)
            await bot.spawn(ahead=hours * HOUR)
            await discord.until(lambda since=before: any("commands" in r.path for r in discord.requests[since:]))
            await asyncio.sleep(chance.uniform(0, 0.03))
        await bot.kill()
        for player in players:
            player.cancel()
        assert query(bot.database, "PRAGMA integrity_check") == [("ok",)]
        for table, first_tick in zip(tables, first_ticks, strict=True):
            _audit(table, first_tick, sent)

    for fault in faults:
        fault.release()
    await bot.start(ahead=(KILLS + 1) * HOUR)
    await discord.until(lambda: not query(bot.database, "SELECT 1 FROM outbox LIMIT 1"), within=600)
    await discord.until(lambda: all(table.now >= START + (KILLS + 1) * TICK for table in tables))
    assert await bot.stop() == 0
    ticks = sum(_audit(table, first_tick, sent) for table, first_tick in zip(tables, first_ticks, strict=True))
    letters = 0
    for table in tables:
        rolled = [entry.typed.rpartition(" ")[2] for _, _, entry in table.log if entry.typed.startswith("/gm roll")]
        arrived = [mark for message in table.gm.dm.messages for mark in _marks(message.text)]
        assert arrived == rolled, "each hidden roll reaches the GM once, in order"
        letters += len(arrived)
    calls = Counter(call.answered.is_set() for call in sent)
    print(
        f"\n{KILLS} kills, {calls[True]} calls answered, {calls[False]} cut off, {ticks} ticks, {letters} DMs,"
        f" {sum(fault.hits for fault in faults)} failed sends"
    )


async def _first_answer(discord, sent):
    before = len(sent)
    await discord.until(lambda: any(call.answered.is_set() for call in sent[before:]))


def _marks(text):
    return re.findall(r"mark\d+x", text)[:1]
