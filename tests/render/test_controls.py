"""Buttons and menus: how they are laid out, and that a pick is a press."""

from hypothesis import given
from hypothesis import strategies as st

from bot.render.controls import drawable, labelled, rows
from bot.rules.alien import effort
from bot.rules.decisions import Option
from tests.harness import controls, options_of
from tests.rules.alien.crew import crew, d, state
from tests.standin.process import BotProcess
from tests.standin.server import StandIn

PRIMARY = 1


def shape(buttons):
    return [(row.menu, len(row.buttons)) for row in rows(buttons)]


def test_a_ninth_button_puts_all_but_the_main_one_in_a_menu():
    buttons = [labelled(str(number), "Go", main=number == 3) for number in range(9)]
    assert shape(buttons[:8]) == [("", 5), ("", 3)]
    assert shape(buttons) == [("", 1), ("Choose one", 8)]


def test_each_decision_has_its_own_menu_and_a_full_one_goes_on_in_another():
    sizes = {"a": 2, "b": 26}
    buttons = [labelled(f"d:1:{key}:{number}", "Go", menu="Target") for key in sizes for number in range(sizes[key])]
    assert shape(buttons) == [("Target", 2), ("Target", 25), ("Target", 1)]


@given(st.lists(st.tuples(st.booleans(), st.sampled_from(["", "", "a", "b", "c" * 200])), max_size=200))
def test_any_controls_fit_discords_limits(kinds):
    buttons = [
        labelled(str(number), "x" * 200, main=main, menu=menu, detail="y" * 200)
        for number, (main, menu) in enumerate(kinds)
    ]
    drawn = rows(drawable(buttons))
    assert len(drawn) <= 5
    assert sum(len(row.buttons) for row in drawn) == len(drawable(buttons)) >= min(5, len(buttons))
    for row in drawn:
        assert 1 <= len(row.buttons) <= (25 if row.menu else 5)
        assert len(row.menu) <= 150
        assert all(len(each.label) <= 80 and len(each.detail) <= 100 for each in row.buttons)


async def test_a_long_list_of_names_is_a_menu_that_outlives_a_restart_and_works_once(game):
    await game.open("gurps")
    await game.do("/character create stats: Goblin x9: HP 10")
    asked = await game.call(game.gm, "/hp change: -1")
    assert (asked.buttons, len(asked.menus["Choose one"])) == ([], 9)
    await game.restart()
    await game.pick("Goblin 7")
    assert (await game.press_late("Goblin 7")).refused
    assert (await game.pools("Goblin 7"))["hp"] == 9


async def test_a_decisions_menu_has_the_rights_and_staleness_of_its_buttons(game, monkeypatch):
    drawn = [Option("push", "Push", menu="What now?", detail="+1 Stress"), Option("buy", "Buy", main=True)]
    monkeypatch.setattr(effort.Effort, "options", lambda *_: drawn)
    await crew(game)
    rolled = await game.do("/roll what: Stamina", d("2222"), by=game.ann)
    assert (rolled.menus, rolled.details) == ({"What now?": ["Push"]}, {"Push": "+1 Stress"})
    assert controls(rolled.messages[0].components)[0]["style"] == PRIMARY
    assert "+1 Stress" in game.seen_by(game.stranger)
    assert "not your character" in await game.pick("Push", [], by=game.bob)
    await game.pick("Push", d("62222"), by=game.ann)
    assert not [option for message in game.messages(game.ann) for option in options_of(message)]
    assert "stale" in await game.press_late("Push", [], by=game.ann)
    assert (await state(game))[1] == 1


async def test_a_pick_arrives_over_the_gateway(tmp_path):
    async with StandIn() as discord, BotProcess(discord, tmp_path / "ordeal.db"):
        gm, channel = discord.user("GM"), discord.channel()
        await discord.slash(gm, channel, "table open", game="gurps")
        await discord.slash(gm, channel, "character create", stats="Goblin x9: HP 10")
        asked = await discord.slash(gm, channel, "hp", change="-1")
        assert "9/10" in (await discord.pick(gm, asked.message, "Goblin 7")).text
