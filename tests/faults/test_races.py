"""Calls that arrive twice or together, and answers that Discord does not take, against the real process."""

import asyncio
import re
import resource
import sqlite3
from contextlib import closing

from bot.rules.gametime import START
from tests.faults.scenes import CALLBACKS, FULL_HP, HOUR, SENDS, LiveTable, query


async def test_calls_that_come_together_or_twice_apply_once_each(bot):
    table, discord = await LiveTable.open(bot), bot.discord

    async def change_and_read():
        answer = await table.do("hp", by=table.player, change="-1")
        status = await table.do("status", by=table.player)
        return [int(re.search(rf"(\d+)/{FULL_HP}", each.text)[1]) for each in (answer, status)]

    pairs = await asyncio.gather(*(change_and_read() for _ in range(50)))
    assert sorted(written for written, _ in pairs) == list(range(FULL_HP - 50, FULL_HP))
    assert all(read <= written for written, read in pairs)

    once = await table.do("hp", by=table.player, change="-1")
    discord.repeat(once)
    await discord.gateway.force_resume(replay=3)
    discord.gateway.cut()
    await table.do("status", by=table.player)
    assert table.hp == [FULL_HP - 51]

    hidden = await table.do("gm roll", what="Per", who="Mara")
    clicks = await asyncio.gather(*(discord.press(table.gm, hidden.message, "Reveal outcome") for _ in range(2)))
    assert sorted(click.failed for click in clicks) == [False, True]

    await table.do("clock run", every="1h", advance="1 min")
    assert await bot.stop() == 0
    await bot.start(ahead=HOUR)
    discord.repeat(once)
    await table.do("status", by=table.player)
    assert (table.hp, table.now) == ([FULL_HP - 51], START + 60)
    assert len(table.posts("reveals a hidden roll")) == 1


async def test_an_answer_that_discord_fails_to_take_still_arrives(bot):
    table, discord = await LiveTable.open(bot), bot.discord
    discord.fail(*CALLBACKS, reset=True)
    await table.do("hp", by=table.player, change="-1")
    discord.fail(*CALLBACKS, reset=True, applied=True)
    await table.do("hp", by=table.player, change="-2")
    discord.fail(*CALLBACKS, status=429)
    await table.do("hp", by=table.player, change="-3")

    discord.fail(*CALLBACKS, status=404, code=10062, times=3)
    table.send("status", by=table.player)
    table.send("hp", by=table.player, change="-4")
    table.send("roll", by=table.player, what="3d // for my eyes", show="me")
    await discord.until(lambda: table.posts("this did happen") and table.player.dm.messages)
    assert [len(table.posts(f"−{lost} HP")) for lost in (1, 2, 3, 4)] == [1, 1, 1, 1]
    assert table.hp == [FULL_HP - 10]
    assert ["for my eyes" in message.text for message in table.player.dm.messages] == [True]
    assert not any("for my eyes" in message.text for message in table.channel.messages)

    # A send whose response is lost is made again with the same nonce, ahead of the letters behind it.
    lost = discord.fail(*SENDS, reset=True, applied=True)
    await discord.slash(table.gm, table.channel, "clock advance", by="1 min")
    await lost.reached.wait()
    await discord.slash(table.gm, table.channel, "clock advance", by="2 min")
    await discord.until(lambda: not query(bot.database, "SELECT 1 FROM outbox"))
    assert [text.split()[1] for text in table.posts("later")] == ["**1", "**2"]


async def test_a_locked_database_or_a_full_disk_changes_nothing(bot):
    table = await LiveTable.open(bot)
    with closing(sqlite3.connect(bot.database, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        answers = await asyncio.gather(*(table.send("hp", by=table.player, change="-1") for _ in range(10)))
    if hasattr(resource, "prlimit"):
        await table.do("hp", by=table.player, change="-2")
        # Past this size no write of the bot's succeeds, as on a full disk.
        resource.prlimit(bot.process.pid, resource.RLIMIT_FSIZE, (4096, resource.RLIM_INFINITY))
        answers.append(await table.send("hp", by=table.player, change="-1"))
        resource.prlimit(bot.process.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
        await table.do("hp", by=table.player, change="+2")
    for answer in answers:
        assert "Nothing was changed" in answer.text
        assert "busy or its disk is full" in answer.text
        assert [message.only_for for message in answer.messages] == [table.player]
    assert f"{FULL_HP - 5}/{FULL_HP}" in (await table.do("hp", by=table.player, change="-5")).text
    assert table.hp == [FULL_HP - 5]
    assert query(bot.database, "PRAGMA integrity_check") == [("ok",)]


async def test_a_card_whose_posting_is_overtaken_by_the_next_call_is_still_taken_down(bot):
    table, discord = await LiveTable.open(bot), bot.discord
    slow = discord.fail(*CALLBACKS, hold=True, applied=True)
    await table.do("fight start")
    await table.do("fight next")
    await asyncio.sleep(0.2)
    slow.release()
    await discord.until(lambda: len(table.posts("Mara's turn")) == 1 and table.posts("Second 2"))
