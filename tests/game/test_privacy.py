"""/privacy, checked against the bytes on disk."""

import discord

from bot.rules.gametime import HOUR
from tests.faults.scenes import query
from tests.harness import three_d


def traces(game, user, *words):
    """Which of the user's id, as text or as a number, and of these words the database's files still hold."""
    data = b"".join(path.read_bytes() for path in game.database.parent.glob("ordeal.db*"))
    wanted = [str(user.id).encode(), user.id.to_bytes(8), *(word.encode() for word in words)]
    return [each for each in wanted if each in data]


async def erase(game, user, **where):
    assert (await game.do("/privacy", by=user, **where)).private or where
    assert "erased" in await game.press("Erase", by=user)


async def test_erasing_leaves_no_trace_of_a_player_and_the_table_plays_on(game):
    await game.open("gurps", "Zephyrine: HT 12, Stealth 12", "Aldo: HT 10", "Ines: HT 10")
    await game.do("/roll what: Stealth // tiptoeing", by=game.ann)
    await game.do("/character use who: Zephyrine", by=game.ann)
    await game.do("/character lend to: @ann", by=game.bob)
    await game.do("/hp change: -2 who: party")
    await game.do("/hp change: -1", by=game.ann)
    await game.do("/undo")
    await game.do("/gm ask what: Per")
    await game.do("/fight start")
    await game.call(game.gm, "/hp change: -1")
    await game.call(game.ann, "/character delete")
    game.env.inject_error("POST", "/channels/*/messages", status=403, code=50013, times=None)
    await game.do("/roll what: 3d // tiptoeing show: gm", by=game.ann)
    await game.do("/roll what: Stealth show: gm", by=game.ann)
    await game.do("/roll what: 5s2", by=game.ann, where="dm")
    await game.do("/fp change: -1 who: Ines")
    shown = await game.do("/privacy", by=game.ann)
    assert "crossing: Zephyrine · your commands are logged" in shown
    assert len(traces(game, game.ann, "Zephyrine", "tiptoeing")) == 4

    await erase(game, game.ann)
    assert traces(game, game.ann, "Zephyrine", "tiptoeing") == []
    game.env.backend.faults.clear()
    assert "no table, character or log entry" in await game.do("/privacy", by=game.ann)
    assert "cannot be taken back" in await game.refused("/undo")
    await game.press("undo the change before")
    assert await game.pools("Ines") == {"hp": 8, "fp": 10}
    assert [who.name for who in (await game.table()).characters.values()] == ["Aldo", "Ines"]
    assert "Aldo" in await game.do("/gm log entry: 8")
    for line in ("/fight next", "/fight end", "/clock advance by: 1h through: True", "/gm log"):
        await game.do(line)
    assert any("A player has erased" in text for text in game.public())
    while not (await game.call(game.gm, "/undo")).refused:
        assert traces(game, game.ann, "Zephyrine") == []
    assert not (await game.table()).characters


async def test_a_gms_shared_table_waits_for_a_new_gm_and_their_own_is_deleted(game):
    await game.open("gurps", "Mara: HT 12")
    await game.do("/clock run every: 1h")
    await game.do("/gm use")
    await game.do("/gm roll what: Per who: Mara")
    study = game.guild.create_text_channel("study")
    await game.do("/table open game: alien", where=study)
    await game.do("/character create stats: Xanthippe: Strength 4", where=study)
    await erase(game, game.gm, where="dm")
    assert traces(game, game.gm, "Xanthippe") == []
    assert "no table here" in await game.refused("/status", where=study)
    await game.refused("/gm log")
    await game.do("/roll what: 12 show: gm", by=game.ann)
    await game.wait(2 * HOUR)
    assert not query(game.database, "SELECT 1 FROM outbox")
    admin = game.guild.create_role("admin", permissions=discord.Permissions(manage_guild=True))
    keeper = game.guild.add_member(game.env.create_user("keeper"), roles=[admin])
    await game.do("/table gm user: @bob", by=keeper)
    assert "Mara" in await game.do("/gm log", by=game.bob)


async def test_someone_who_never_called_is_found_and_a_passer_by_costs_no_undo_step(game):
    await game.open("gurps")
    await game.do("/character create stats: Zephyrine: HT 12 player: @ann")
    await game.do("/roll what: 3d", by=game.stranger)
    steps = (await game.table()).steps
    await erase(game, game.stranger)
    assert (await game.table()).steps == steps
    await erase(game, game.ann)
    assert traces(game, game.ann, "Zephyrine") == traces(game, game.stranger) == []


async def test_looking_erases_nothing_and_an_old_button_is_refused(game):
    await game.open("gurps", "Mara: HT 12")
    await game.do("/privacy", by=game.ann)
    await game.wait(HOUR)
    assert (await game.press("Erase", by=game.ann)).refused
    assert (await game.character("Mara")).state.owner == game.ann.id


async def test_erasing_a_character_named_like_an_attribute_harms_nothing_else(game):
    await game.open("gurps", "Will: HT 10", "Mara: Will 12", "Ines: Will 9")
    await game.do("/gm ask what: Will who: Mara")
    await game.do("/gm ask what: Will")
    await erase(game, game.ann)
    entry = await game.do("/gm log entry: 5")
    assert "The GM asks for a roll: Will" in entry
    assert "/gm ask what: Will who: Mara" in entry
    rest = await game.press("roll for the rest", three_d(12, 12))
    assert "12 vs 12" in rest
    assert "12 vs 9" in rest


async def test_erasing_reaches_lines_about_others_and_deleted_characters(game):
    await game.open("alien", "Zephyrine: Medical Aid 3", "Lund: Strength 3")
    await game.do("/treat care who: Lund", by=game.ann)
    await game.do("/treat care who: Lund by: Zephyrine")
    await game.do("/character create stats: Xanthippe: Wits 4", by=game.ann)
    await game.do("/character delete who: Xanthippe")
    await game.do("/character lend to: @ann", by=game.bob)
    await game.do("/character delete who: Lund")
    await erase(game, game.ann)
    assert traces(game, game.ann, "Zephyrine", "Xanthippe") == []
    assert "Lund is looked after by someone" in await game.do("/gm log entry: 5")
    await game.do("/character import from: Lund", by=game.bob)


async def test_an_unmet_npc_named_like_an_attribute_hides_only_their_own_lines(game):
    async def revealed(name):
        await game.do(f"/character create stats: {name}: IQ 12 npc: true")
        await game.do(f"/contest what: Will against: {name}: IQ who: Mara", three_d(9, 11))
        await game.press("Reveal everything")
        return game.public()[-1].replace(f"\n{name} ", "\nThe NPC ")

    await game.open("gurps", "Mara: Will 12")
    assert await revealed("Will") == await revealed("Lurker")
    assert "9 vs 12" in game.public()[-1]


async def test_a_button_that_names_an_erased_character_is_gone_at_once(game):
    await game.open("gurps", "Zephyrine: HT 12", "Aldo: HT 10")
    await game.do("/condition add name: stunned who: Zephyrine")
    await erase(game, game.ann)
    assert "no longer applies" in await game.press("Zephyrine: recover")


async def test_privacy_lists_only_what_is_the_users_own(game):
    await game.open("gurps", "Mara: HT 12")
    await game.do("/character create stats: Aldo: HT 10 player: @bob")
    await game.do("/character create stats: Ogre: ST 20 npc: true")
    shown = [await game.do("/privacy", by=user) for user in (game.gm, game.ann, game.bob)]
    assert [reply.text.splitlines()[2] for reply in shown] == [
        "• crossing: you are its GM · your commands are logged",
        "• crossing: Mara · your commands are logged",
        "• crossing: Aldo",
    ]
