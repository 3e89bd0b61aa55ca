import pytest

from tests.standin.launch import require_loopback
from tests.standin.model import Upload
from tests.standin.process import BotProcess
from tests.standin.server import StandIn

SENDS = ("POST", "/channels/*/messages")


@pytest.fixture
async def discord(tmp_path):
    async with StandIn() as discord, BotProcess(discord, tmp_path / "none.db", module="tests.standin.probe"):
        yield discord


async def test_every_kind_of_interaction_is_answered(discord):
    user, channel = discord.user("Ann"), discord.channel()
    assert [command["name"] for command in discord.commands] == ["probe"]
    assert (await discord.slash(user, discord.channel(parent=channel), "probe where")).text == "Thread 1"
    assert (await discord.slash(user, user.dm, "probe where")).text == "DMChannel 2"
    private = await discord.slash(user, channel, "probe where")
    assert [message.text for message in channel.seen_by(user)] == ["TextChannel 3"]
    assert channel.seen_by(discord.user("Ben")) == []

    suggested = await discord.autocomplete(user, channel, "probe where", "word", word="a")
    assert suggested.choices == [{"name": "a!", "value": "a"}]

    await discord.submit(await discord.press(user, private.message, "Open"), {"word": "typed"})
    assert private.text == "typed"

    upload = Upload("sheet.gcs", b"\x00bytes")
    echoed = await discord.slash(user, channel, "probe echo", file=upload)
    assert (echoed.deferred, echoed.text, echoed.message.files) == (True, "Here", [upload])


async def test_faults_reach_the_bot_and_a_nonce_posts_once(discord):
    user, channel = discord.user("Ann"), discord.channel()

    async def send(nonce, **options):
        return (await discord.slash(user, channel, "probe send", nonce=nonce, **options)).text

    discord.fail(*SENDS, status=503)
    assert await send("a") == "503 0"
    discord.fail(*SENDS, reset=True, applied=True)
    assert await send("a") == "reset"
    limit = discord.fail(*SENDS, status=429, times=2)
    assert (await send("a"), limit.hits) == ("sent", 2)
    assert [message.text for message in channel.messages].count("Hello") == 1

    held = discord.fail(*SENDS, hold=True)
    waiting = discord.slash(user, channel, "probe send", nonce="b", to=user)
    await held.reached.wait()
    assert user.dm.messages == []
    held.release()
    assert (await waiting).text == "sent"
    assert [message.text for message in user.dm.messages] == ["Hello"]

    user.dms_open = False
    assert await send("c", to=user) == "403 50007"


async def test_a_resume_replays_events(discord):
    user, channel = discord.user("Ann"), discord.channel()
    await discord.slash(user, channel, "probe where")
    await discord.gateway.force_resume(replay=1)
    assert (await discord.slash(user, channel, "probe where")).text == "TextChannel 3"
    discord.gateway.cut()
    assert (await discord.slash(user, channel, "probe where")).text == "TextChannel 4"
    assert (discord.gateway.identifies, discord.gateway.resumes) == (1, 2)


def test_only_a_loopback_address_passes_the_launchers_check():
    require_loopback("127.0.0.1")
    for host in ("not an address", "", None):
        with pytest.raises(PermissionError):
            require_loopback(host)
