"""`ordeal run` as a host meets it."""

import shutil
import ssl
import stat
import subprocess

import pytest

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


async def failed_start(discord, folder, **options):
    """All that the bot prints before it exits with 1."""
    bot = BotProcess(discord, folder / "ordeal.db", **options)
    await bot.spawn()
    try:
        assert await bot.wait() == 1
    finally:
        await bot.kill()
    assert "Unclosed" not in bot.output
    return bot.output


async def test_a_bad_token_gets_a_plain_message(tmp_path):
    async with StandIn() as discord:
        output = await failed_start(discord, tmp_path, token="not-the-token")
    assert "rejected the token" in output
    assert "Traceback" not in output


@pytest.fixture
def self_signed(tmp_path):
    if shutil.which("openssl") is None:
        pytest.skip("openssl is not installed")
    request = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=127.0.0.1 -keyout key.pem -out cert.pem"
    subprocess.run(request.split(), cwd=tmp_path, check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(tmp_path / "cert.pem", tmp_path / "key.pem")
    return context


async def test_a_certificate_that_cannot_be_verified_is_not_blamed_on_the_network(tmp_path, self_signed):
    async with StandIn(self_signed) as discord:
        output = await failed_start(discord, tmp_path)
    assert "certificate verify failed" in output
    assert "Install Certificates.command" in output
    assert "Could not reach" not in output
    assert "Traceback" not in output


async def test_a_refused_sync_logs_the_command_and_the_field(tmp_path):
    errors = {"0": {"description": {"_errors": [{"code": "BASE_TYPE_BAD_LENGTH", "message": "Too long."}]}}}
    async with StandIn() as discord:
        discord.fail("PUT", "/applications/*/commands", status=400, code=50035, errors=errors)
        output = await failed_start(discord, tmp_path)
    assert repr(discord.requests[-1].body[0]["name"]) in output
    assert "description: Too long." in output


@pytest.mark.parametrize(("code", "about_the_token"), [(4004, True), (4013, False)])
async def test_a_gateway_that_closes_for_good_logs_its_code(bot, code, about_the_token):
    await bot.discord.gateway.close(code)
    assert await bot.wait() == 1
    assert f"closed with {code}" in bot.output
    assert ("rejected the token" in bot.output) == about_the_token


async def test_a_bot_started_before_the_network_waits_for_it_and_can_be_stopped_meanwhile(tmp_path):
    discord = StandIn()
    patient, stopped = (BotProcess(discord, tmp_path / name) for name in ("a.db", "b.db"))
    # An outage may also begin half-way through the start, with the database open.
    outage = discord.fail("GET", "/gateway/bot", status=503)
    try:
        await patient.spawn()
        await stopped.spawn()
        await discord.until(lambda: all("Could not reach Discord" in bot.output for bot in (patient, stopped)))
        assert await stopped.stop() == 0
        async with discord:
            await discord.until(lambda: discord.gateway.identifies)
            await LiveTable.open(patient)
            assert await patient.stop() == 0
    finally:
        await patient.kill()
        await stopped.kill()
    assert (outage.hits, discord.gateway.identifies) == (1, 1)
    for output in (patient.output, stopped.output):
        assert "Traceback" not in output
        assert "Unclosed" not in output
