import pytest

from bot.help.screens import pages
from bot.render.message import fits


async def test_help_starts_players_and_gms_on_their_own_screens(game):
    assert "Playing with Ordeal" in await game.do("/help")
    await game.open("alien")
    reply = await game.do("/help", by=game.ann)
    assert "Stamina-1" in reply
    assert "unofficial" in reply
    assert "Running a game" in await game.do("/help")


async def test_help_finds_a_command_or_a_rule_by_name(game):
    await game.open("gurps")
    assert "Try `/clock advance by: 8h`" in await game.do("/help topic: Clock Advance")
    assert "B426" in await game.do("/help topic: starvaton")
    assert "Starvation" in await game.suggest(game.ann, "help", "topic", "starv")
    assert "Did you mean" in await game.refused("/help topic: zzyzx")


@pytest.mark.parametrize("rules", [None, "gurps", "alien"])
def test_every_page_fits_one_message(rules):
    assert [name for name, page in pages(rules).items() if not fits(page())] == []
