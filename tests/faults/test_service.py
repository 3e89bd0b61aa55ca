"""`ordeal run` as a host meets it."""

import socket
import stat

from bot.store import files
from tests.faults.scenes import CALLBACKS, FULL_HP, HOUR, SENDS, LiveTable, query
from tests.standin.model import TOKEN
from tests.standin.process import BotProcess
from tests.standin.server import StandIn


async def test_a_second_copy_is_refused_and_sigterm_finishes_what_was_begun(bot):
    table, discord = await LiveTable.open(bot), bot.discord
    second = BotProcess(discord, bot.database)
    await second.spawn()
    assert await second.wait() == 1
    assert "already running" in second.output
    assert discord.gateway.identifies == 1

    await discord.until(lambda: files.backups(bot.database))
    made = [*bot.database.parent.glob("ordeal.db*"), *files.backups(bot.database)]
    assert len(made) == 5
    assert {stat.S_IMODE(path.stat().st_mode) for path in made} == {0o600}

    stuck = discord.fail(*SENDS, status=503, times=None)
    await table.do("gm roll", what="3d // behind the door")
    held = discord.fail(*CALLBACKS, hold=True)
    under_way = table.send("hp", by=table.player, change="-3")
    await held.reached.wait()
    bot.process.terminate()
    while not (late := await table.send("status", by=table.player)).failed:
        pass
    assert "shutting down" in late.text
    held.release()
    assert not (await under_way).failed
    assert await bot.wait() == 0
    assert not bot.database.with_name("ordeal.db-wal").exists()
    assert table.hp == [FULL_HP - 3]

    stuck.release()
    await bot.start(ahead=HOUR)
    await discord.until(lambda: table.gm.dm.messages)
    await table.do("table close")
    await bot.stop()
    await bot.start(ahead=31 * 24 * HOUR)
    await discord.until(lambda: not query(bot.database, "SELECT 1 FROM tables"))
    for part in ("log", "characters", "sheets", "buttons", "undo_steps", "members"):
        assert not query(bot.database, f"SELECT 1 FROM {part}")
    assert len(files.backups(bot.database)) == 1, "restarts must not rotate backups away"
    assert "Stopped cleanly" in bot.output


async def test_the_log_holds_no_token_and_no_secret(bot):
    table, discord = await LiveTable.open(bot), bot.discord
    await table.do("gm roll", what="3d // wolfsbane")
    for how in ({"status": 503}, {"status": 400, "code": 50035}, {"reset": True}, {"status": 403, "code": 50007}):
        fault = discord.fail(*SENDS, **how)
        await table.do("gm roll", what="3d // wolfsbane")
        await fault.reached.wait()
    fault = discord.fail(*CALLBACKS, status=404, code=10062)
    unanswered = table.send("gm roll", what="3d // wolfsbane")
    await fault.reached.wait()
    # The decoder's error quotes the kind of event that it does not know.
    query(bot.database, "UPDATE log SET entry = CAST(replace(entry, 'DiceRolled', 'wolfsbane') AS BLOB)")
    assert "went wrong on my side" in (await table.send("gm log")).text
    await bot.stop()
    assert "ValidationError" in bot.output
    assert "history.py" in bot.output
    for secret in ("wolfsbane", "Mara", TOKEN, unanswered.payload["token"]):
        assert secret not in bot.output


async def test_a_bad_token_or_no_network_gets_a_plain_message(tmp_path):
    async with StandIn() as discord:
        rejected = BotProcess(discord, tmp_path / "a.db", token="not-the-token")
        await rejected.spawn()
        # A port of our own on which nothing listens.
        with socket.socket() as unused:
            unused.bind(("127.0.0.1", 0))
            nowhere = StandIn()
            nowhere.url = f"http://127.0.0.1:{unused.getsockname()[1]}"
            offline = BotProcess(nowhere, tmp_path / "b.db")
            await offline.spawn()
            assert (await rejected.wait(), await offline.wait()) == (1, 1)
    assert "rejected the token" in rejected.output
    assert "Could not reach Discord" in offline.output
    for output in (rejected.output, offline.output):
        assert "Traceback" not in output
        assert "Unclosed" not in output
