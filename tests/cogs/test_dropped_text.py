"""Discord drops text typed after a command that has several options and requires none."""

import pytest

from bot.help.reference import all_commands

MAY_BE_BARE = {
    # It shows something or opens a form, and changes nothing.
    *("table settings", "afflict define", "character import", "character set"),
    # It is weighed up first, in a reply that shows the terms, and needs a button.
    *(f"feat {name}" for name in ("hike", "breath", "jump", "lift", "run", "swim", "effort")),
    # Bare, it is an ordinary journey, and the reply gives every term.
    "journey start",
    # Bare, for one's own character, is its common use.
    *("fright", "panic", "treat meal", "treat extinguish", "character lend"),
    # No option but `who` fits every use, and the GM is asked for that before anything happens.
    *(f"afflict {name}" for name in ("disease", "infection", "withdrawal")),
    *(f"hazard {name}" for name in ("fire", "suffocation", "drowning", "vacuum", "acid")),
    *(f"hazard {name}" for name in ("sunburn", "seasickness", "electricity", "bends")),
}


def test_a_command_with_several_options_requires_one_unless_it_has_a_reason():
    exposed = {
        name
        for name, command in all_commands().items()
        if len(command.parameters) > 1 and not any(option.required for option in command.parameters)
    }
    assert exposed - MAY_BE_BARE == set()


@pytest.mark.parametrize("name", sorted(name for name in MAY_BE_BARE if name.startswith(("hazard", "afflict", "feat"))))
async def test_the_gms_bare_hazard_or_a_players_bare_feat_changes_nothing(game, name):
    await game.open_practice("gurps")
    before = await game.rows()
    await game.call(game.ann if name.startswith("feat") else game.gm, f"/{name}", [])
    assert await game.rows() == before


@pytest.mark.parametrize("command", ["roll", "gm roll"])
@pytest.mark.parametrize("rules", [None, "gurps", "alien"])
async def test_plain_dice_are_the_first_suggestion_until_something_is_typed(game, rules, command):
    if rules:
        await game.open_practice(rules)
    for user in (game.gm, game.ann):
        first, *others = await game.suggest(user, command, "what")
        assert (first, bool(others), len(others) < 25) == ("3d", bool(rules), True)
        assert "3d" not in await game.suggest(user, command, "what", "3")
    assert "1 2 3" in await game.do("/roll what: 3d", [1, 2, 3], by=game.ann)


async def test_an_attribute_is_suggested_before_a_skill_that_begins_like_it(game):
    await game.open_practice("gurps")
    assert (await game.suggest(game.ann, "roll", "what", "ST"))[:2] == ["ST", "Stealth"]
    assert (await game.suggest(game.ann, "roll", "what", "Mara: st-2"))[0] == "Mara: ST-2"
