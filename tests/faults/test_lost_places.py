"""Channels in which the bot may not post, and channels, servers and GMs that are gone."""

from unittest.mock import patch

import discord
import pytest

from bot.rules.gametime import HOUR, START


def withhold(game, **permissions):
    """SimCord's bot is an administrator, so this changes what Discord says that it may do."""
    allowed = discord.Permissions(**{"view_channel": True, "send_messages": True} | permissions)
    return patch.object(discord.Interaction, "app_permissions", allowed)


async def test_opening_or_importing_where_the_bot_may_not_post_warns_at_once(game):
    with withhold(game, send_messages=False):
        assert "Allow me View Channel and Send Messages" in await game.do("/table open game: gurps")
        await game.do("/character create stats: Mara: HT 10", by=game.ann)
        assert "Posted to the table" not in await game.do("/gm ask what: HT")
        data = await game.attachment(await game.do("/table export"))
        await game.do("/table close")
        assert "may not post here" in await game.do("/table import", file=("t.json", data))


async def test_a_thread_needs_its_own_permission(game):
    await game.open("gurps", "Mara: HT 10")
    thread = await game.thread()
    with withhold(game):
        assert "Send Messages in Threads" in await game.do("/character set who: Mara here: true", where=thread)
    with withhold(game, send_messages_in_threads=True):
        assert "may not post" not in await game.do("/character set who: Mara here: true", where=thread)
        with patch.object(discord.Thread, "is_private", lambda _: True), patch.object(game.bot, "get_channel"):
            game.bot.get_channel.return_value = None
            assert "add me to it" in await game.do("/character set who: Mara here: true", where=thread)


@pytest.mark.parametrize("loss", ["channel", "server", "unannounced"])
async def test_ticks_pause_when_their_channel_is_gone_and_the_campaign_can_be_rescued(game, loss):
    await game.open("gurps", "Mara: HT 10")
    await game.do("/condition add name: starving who: Mara")
    await game.do("/clock run every: 1h advance: 8h")
    if loss == "channel":
        game.env.backend.delete_channel(game.channel.id)
    elif loss == "server":
        game.env.backend.remove_guild(game.guild.id)
    else:
        game.env.inject_error("POST", f"/channels/{game.channel.id}/messages", status=404, code=10003, times=None)
    await game.env.settle()
    for _ in range(3):
        await game.wait(HOUR)
    assert await game.now() == START + (8 * HOUR if loss == "unannounced" else 0)
    assert sum("can no longer reach" in text for text in game.dms(game.gm)) == 1
    if loss != "server":
        assert b"Mara" in await game.attachment(await game.do("/table export", where="dm"))


async def test_a_gm_who_was_removed_from_the_server_cannot_act_by_dm(game):
    await game.open("gurps", "Mara: HT 10")
    await game.do("/gm roll what: Per who: Mara", where="dm")
    other = game.env.create_guild("elsewhere")
    member = other.add_member(game.users[game.gm.id])
    annex = other.create_text_channel("annex")
    game.guild.remove_member(game.gm)
    await game.env.settle()
    for line in ("/hp change: -1 who: Mara", "/gm log", "/table export", "/forecast over: 1h"):
        assert "while you are in its server" in await game.refused(line, where="dm")
    assert await game.users[game.gm.id].autocomplete("status", "who", "") == []
    game.places.clear()
    assert "no longer in that table's server" in await game.press("Reveal everything")
    await game.do("/table open game: gurps", by=member, where=annex)
    assert "no longer in" in await game.refused("/character import from: Mara", by=member, where=annex)
