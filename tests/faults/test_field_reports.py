"""Ways in which other bots have failed their users."""

import discord
import pytest

from bot.client import create_bot
from bot.rules import limits
from bot.rules.games import RULESETS
from bot.settings import Settings
from tests.cogs.test_tree import COMMANDS
from tests.faults.scenes import HOUR
from tests.harness import labels

PINGS = "`@everyone` <@&1> <@2> @here"


@pytest.mark.parametrize("what", ["1000d6", "1000d1000000", "1000d6kh999", "500d6+500d6", "1000d6!", "6d!x1000"])
async def test_the_largest_roll_ends_and_fits_and_shows_its_total(game, what):
    name = "*_" * (limits.NAME // 2 - 1) + "Zz"
    await game.open("gurps", f"{name}: HT 12")
    game.fixed_die = 6
    reply = await game.call(game.ann, "/roll", what=f"{what} // ".ljust(limits.ROLL_TEXT, "*"))
    assert all(len(message.content) <= 2000 for message in reply.messages)
    if "!" not in what:
        assert ("5994" if "kh" in what else "6000") in reply.text.replace(",", "")


async def test_no_reply_dm_or_tick_may_ping(game):
    await game.open("gurps", f"{PINGS}: HT 12")
    await game.do("/roll", by=game.ann, what=f"13 // {PINGS}", show="gm")
    await game.do("/condition add name: starving who: party")
    await game.do("/clock run every: 1h advance: 8h")
    await game.wait(HOUR)
    bodies = [
        request.json.get("data", request.json) for request in game.env.http_requests if isinstance(request.json, dict)
    ]
    said = [body for body in bodies if "everyone" in (body.get("content") or "")]
    assert len(said) >= 5
    for body in said:
        assert body["allowed_mentions"] == {"parse": []}
        assert not any(ping in body["content"] for ping in ("@everyone", "@here", "<@&1>", "<@2>"))


async def test_a_full_table_stays_within_limits_and_everyone_is_reachable(game):
    await game.open("gurps")
    stem = "N" * (limits.NAME - 4)
    await game.do("/character create", stats=f"{stem} x{limits.CHARACTERS}: HT 12")
    await game.refused("/character create stats: One More: HT 10")
    for line in ("/status who: party", "/condition add name: starving who: party", "/clock advance by: 1d", "/gm log"):
        await game.do(line)
    asked = await game.call(game.gm, "/hp change: -1")
    assert len(asked.menus["Choose one"]) == 25
    assert all(len(message.content) <= 2000 and len(labels(message)) <= 25 for message in game.messages(game.gm))
    assert len(await game.suggest(game.gm, "status", "who")) <= 25
    assert f"{stem} 200" in await game.suggest(game.gm, "character delete", "who", f"{stem} 200")
    await game.do(f"/character delete who: {stem} 200")
    assert len((await game.table()).characters) == limits.CHARACTERS - 1


@pytest.mark.parametrize("kind", ["thread", "forum post", "voice text"])
async def test_a_scene_with_a_tick_plays_outside_a_text_channel(game, kind):
    if kind == "thread":
        await game.open("gurps")
        place = await game.thread()
    else:
        if kind == "forum post":
            forum = game.guild.create_forum_channel("campaigns")
            game.env.backend.create_thread(forum.id, "the crossing", game.gm.id)
            await game.env.settle()
            (place,) = forum.threads
        else:
            place = game.guild.create_voice_channel("campfire")
        await game.do("/table open game: gurps", where=place)
    await game.do("/character create stats: Mara: HT 12", by=game.ann, where=place)
    await game.do("/condition add name: starving", by=game.ann, where=place)
    await game.do("/clock run every: 1h advance: 8h", where=place)
    await game.wait(HOUR)
    assert "Mara -1 FP" in game.public(place)[-1]


async def test_a_button_works_after_a_restart_where_the_bot_may_not_post(game):
    await game.open("gurps", "Mara: HT 12")
    game.env.inject_error("*", "/channels/*", status=403, code=50001, times=None)
    await game.call(game.gm, "/hp change: -1")
    await game.restart(downtime=HOUR)
    assert "-1 HP" in await game.press("Mara")


@pytest.mark.parametrize("rules", RULESETS)
async def test_every_command_from_a_dm_works_or_says_why_not(game, rules):
    await game.open_practice(rules)
    for command in COMMANDS.values():
        for line in command.extras.get("examples", {}).get(rules, ())[-1:]:
            reply = await game.call(game.stranger, line, where="dm")
            assert reply.text or reply.result.modal, line
    assert (await game.table()).last_entry == 4


async def test_a_suggestions_label_is_its_value(game):
    await game.open_practice("gurps")
    for name, option in (("roll", "what"), ("status", "who"), ("condition add", "name")):
        choices = await game.ann.autocomplete(game.channel, name, option, "")
        assert choices
        assert all(choice["name"] == choice["value"] for choice in choices)
        await game.do(f"/{name}", by=game.ann, **{option: choices[0]["name"]})
        await game.refused(f"/{name}", by=game.ann, **{option: "zzqx (§)"})


async def test_a_second_bot_may_share_the_file_and_closing_twice_is_harmless(game):
    await game.open("gurps", "Mara: HT 12")
    first = game.bot
    assert isinstance(create_bot(Settings(database=game.database)), discord.AutoShardedClient)
    await game.env.restart_bot(game.new_bot())
    assert "9/10" in await game.do("/hp change: -1", by=game.ann)
    for bot in (first, game.bot, game.bot):
        await bot.close()
