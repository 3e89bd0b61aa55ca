"""What Discord is sent, where SimCord would not show the difference."""

import asyncio

import pytest

from tests.faults.scenes import CALLBACKS, LiveTable
from tests.standin.process import BotProcess
from tests.standin.server import StandIn

EDITS = ("PATCH", "/webhooks/*/messages/@original")
GUILD, BOT_DM = 0, 1
LONG_ROLL = f"1000d100 {'*' * 240} // {'_' * 240}"


@pytest.fixture
async def table(tmp_path):
    async with StandIn() as discord, BotProcess(discord, tmp_path / "ordeal.db") as bot:
        yield await LiveTable.open(bot)


async def test_commands_are_for_servers_that_have_the_bot_and_for_its_own_dm(table):
    offered = {(*command["contexts"], "in", *command["integration_types"]) for command in table.discord.commands}
    assert offered == {(GUILD, BOT_DM, "in", GUILD)}


async def test_a_dm_between_people_is_not_taken_for_the_bots_own(table):
    discord, friend = table.discord, table.discord.user("Friend")
    between = discord.channel(recipient=friend)
    for command, options in (("roll", {"what": "3d", "show": "me"}), ("gm log", {}), ("status", {"who": "Mara"})):
        answer = await discord.slash(table.gm, between, command, **options)
        assert answer.failed == (command != "roll")
    assert between.seen_by(friend) == []
    own = await discord.slash(table.gm, table.gm.dm, "status", who="Mara")
    assert (own.failed, own.message.only_for) == (False, None)


async def test_a_file_is_sent_only_after_a_defer_that_has_its_visibility(table):
    discord, gm, player = table.discord, table.gm, table.player
    for user, place, command, options, only_for in (
        (gm, table.channel, "table export", {}, gm),
        (gm, gm.dm, "table export", {}, None),
        (player, table.channel, "character export", {}, player),
        (player, table.channel, "roll", {"what": LONG_ROLL}, None),
        (player, table.channel, "roll", {"what": LONG_ROLL, "show": "me"}, player),
    ):
        answer = await discord.slash(user, place, command, **options)
        assert (answer.deferred, len(answer.message.files), answer.message.only_for) == (True, 1, only_for), options
    assert not (await table.do("roll", what="3d")).deferred
    assert not any(request.files for request in discord.requests if request.path.endswith("/callback"))


async def test_a_slow_upload_has_been_acknowledged_and_still_arrives(table):
    upload = table.discord.fail(*EDITS, hold=True)
    export = table.send("table export")
    await asyncio.wait_for(upload.reached.wait(), 60)
    assert export.acknowledged
    upload.release()
    assert (await export).message.files


async def test_a_refused_upload_is_not_left_thinking(table):
    table.discord.fail(*EDITS, status=413, code=40005)
    export = await table.send("table export")
    assert "would not take the file" in export.text
    assert export.message.only_for is table.gm


async def test_a_logged_reply_whose_defer_fails_is_posted_with_its_file(table):
    table.discord.fail(*CALLBACKS, status=404, code=10062)
    table.send("roll", by=table.player, what=LONG_ROLL)
    await table.discord.until(lambda: any(message.files for message in table.channel.seen_by(table.gm)))
