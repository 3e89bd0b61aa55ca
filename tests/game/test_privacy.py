"""/privacy, checked against the bytes on disk."""

import discord

from bot.rules.gametime import HOUR
from tests.faults.scenes import query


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
    assert "crossing: Zephyrine · log entries: 6" in shown
    assert len(traces(game, game.ann, "Zephyrine", "tiptoeing")) == 4

    await erase(game, game.ann)
    assert traces(game, game.ann, "Zephyrine", "tiptoeing") == []
    game.env.backend.faults.clear()
    assert "no table, character or log entry" in await game.do("/privacy", by=game.ann)
    await game.do("/undo")
    assert await game.pools("Ines") == {"hp": 8, "fp": 10}
    assert "nothing to undo" in await game.refused("/undo")
    assert [who.name for who in (await game.table()).characters.values()] == ["Aldo", "Ines"]
    assert "Aldo" in await game.do("/gm log entry: 8")
    for line in ("/fight next", "/fight end", "/clock advance by: 1h through: True", "/gm log"):
        await game.do(line)
    assert any("A player has erased" in text for text in game.public())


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
    steps = (await game.table()).undo_steps
    await erase(game, game.stranger)
    assert (await game.table()).undo_steps == steps
    await erase(game, game.ann)
    assert traces(game, game.ann, "Zephyrine") == traces(game, game.stranger) == []


async def test_looking_erases_nothing_and_an_old_button_is_refused(game):
    await game.open("gurps", "Mara: HT 12")
    await game.do("/privacy", by=game.ann)
    await game.wait(HOUR)
    assert (await game.press("Erase", by=game.ann)).refused
    assert (await game.character("Mara")).state.owner == game.ann.id
