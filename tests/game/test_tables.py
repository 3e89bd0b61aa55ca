import discord
import pytest

from tests.harness import three_d


async def test_rolling_needs_no_table(game):
    reply = await game.do("/roll what: 3d", [1, 2, 3], by=game.ann)
    assert "🎲 6" in reply
    assert not reply.private
    assert "Success by 3" in await game.do("/roll what: 13", three_d(10), where="dm")
    assert "/table open" in await game.refused("/status")


async def test_a_channel_has_one_table_until_its_gm_closes_it(game):
    await game.open("gurps", "Mara: ST 11")
    assert "already has a table" in await game.refused("/table open game: alien", by=game.ann)
    await game.refused("/table close", by=game.ann)
    await game.do("/table close")
    await game.do("/table open game: alien", by=game.ann)
    assert (await game.table()).seat.gm_id == game.ann.id


async def test_a_thread_uses_its_parents_table_unless_it_opens_its_own(game):
    await game.open("gurps", "Mara: ST 11")
    thread = await game.thread()
    await game.do("/hp change: -1", by=game.ann, where=thread)
    assert (await game.pools("Mara"))["hp"] == 10
    await game.do("/table open game: alien", by=game.bob, where=thread)
    assert "Nobody here" in await game.refused("/hp change: -1 who: Mara", by=game.ann, where=thread)


async def test_an_admin_is_no_gm_but_may_hand_the_table_over(game):
    await game.open("gurps", "Mara: ST 11")
    role = game.guild.create_role("admins", permissions=discord.Permissions(administrator=True))
    admin = game.guild.add_member(game.env.create_user("admin"), roles=[role])
    await game.refused("/gm log", by=admin)
    await game.refused("/table gm user: @ann", by=game.ann)
    await game.do("/table gm user: @ann", by=admin)
    assert f"Its GM is now <@{game.ann.id}>" in game.public()[-1]
    await game.refused("/gm log")
    await game.do("/gm log", by=game.ann)


@pytest.mark.parametrize(
    "line",
    [
        "/clock advance by: 1h",
        "/clock run every: 1h",
        "/gm roll what: Per",
        "/gm ask what: Per",
        "/gm log",
        "/undo",
        "/fight start",
        "/table settings rolls: players",
        "/hp change: -1 who: Aldo",
        "/hp change: -1 who: party",
        "/roll what: Aldo: HT",
        "/character delete who: Aldo",
        "/character export who: Aldo",
        "/character set what: ST 3 who: Aldo",
        "/character create stats: Wolf: ST 9 npc: true",
        "/condition add name: starving secret: true",
        "/activity doing: away who: Aldo",
    ],
)
async def test_a_player_acts_only_on_their_own_character(game, line):
    await game.open("gurps", "Mara: ST 11", "Aldo: ST 10")
    await game.refused(line, by=game.ann)


async def test_a_gm_with_no_character_is_offered_names(game):
    await game.open("gurps", "Mara: ST 11", "Marta: ST 10")
    for line in ("/hp change: -3", "/hp change: -3 who: mar"):
        reply = await game.call(game.gm, line)
        assert reply.private
        assert reply.buttons == ["Mara", "Marta"]
    assert not (await game.press("Marta")).private
    assert (await game.pools("Marta"))["hp"] == 7
    assert "already been used" in await game.press_late("Marta")


async def test_a_player_chooses_among_their_characters(game):
    await game.open("gurps", "Mara: ST 11")
    await game.do("/character create stats: Kell: ST 12", by=game.ann)
    assert "Mara" in await game.do("/roll what: ST", by=game.ann)
    await game.do("/character use who: kell", by=game.ann)
    assert "Kell" in await game.do("/roll what: ST", by=game.ann)
    await game.do("/character delete who: Kell", by=game.ann)
    assert "Mara" in await game.do("/roll what: ST", by=game.ann)


async def test_setting_a_maximum_keeps_the_wounds_and_the_log_marks_it(game):
    await game.open("gurps", "Mara: ST 11")
    await game.do("/hp change: -2 who: Mara")
    await game.do("/character set what: HP 14 who: Mara")
    assert (await game.export("Mara"))["pools"]["hp"] == {"current": 12, "max": 14}
    await game.do("/character set what: HP -30/14 who: Mara", dice=[])
    assert (await game.pools("Mara"))["hp"] == -30
    assert "set by hand" in await game.do("/gm log")


async def test_a_saved_roll_is_offered_and_takes_more_modifiers(game):
    await game.open("gurps", "Mara: Stealth 14")
    await game.do("/character save name: sneak what: Stealth-2 // in the dark", by=game.ann)
    assert "sneak" in await game.suggest(game.ann, "roll", "what", "sn")
    assert "vs 13" in await game.do("/roll what: Sneak+1", three_d(10), by=game.ann)
    await game.do("/character save name: sneak", by=game.ann)
    assert "sneak" not in await game.suggest(game.ann, "roll", "what", "sn")


async def test_limits_on_names_and_characters(game):
    await game.open("gurps")
    assert "64" in await game.refused("/character create", stats="M" * 65 + ": ST 10")
    await game.do("/character create stats: Rat x200: ST 3 npc: true")
    assert "200" in await game.refused("/character create stats: Mara: ST 10")


async def test_the_gm_chooses_the_table_for_their_dm(game):
    await game.open("gurps", "Mara: ST 11")
    other = game.guild.create_text_channel("freighter")
    await game.do("/table open game: alien", where=other)
    assert "/gm use" in await game.refused("/gm roll what: 3d", where="dm")
    assert (await game.do("/gm use", where="dm")).buttons == ["crossing", "freighter"]
    await game.press("crossing")
    await game.restart()
    assert "Table crossing" in await game.do("/hp change: -1 who: Mara", where="dm")
    assert "Mara -1 HP" in game.public()[-1]
