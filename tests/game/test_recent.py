"""Autocomplete puts an exact match first, and then what the character has rolled lately."""

import pytest

from tests.harness import three_d


@pytest.fixture
async def game(game):
    game.fixed_die = 3
    return await game.open("gurps", "Gav: Sailor 11, Savoir-Faire 12, Staff 13, Stealth 14", "Prusik: Singing 12")


async def first(game, typed, count=2):
    return (await game.suggest(game.ann, "roll", "what", typed))[:count]


async def test_the_latest_come_first_and_outlast_a_restart(game):
    assert await first(game, "s") == ["Sailor", "Savoir-Faire"]
    for skill in ("Stealth", "Staff"):
        await game.do(f"/roll what: {skill}", by=game.ann)
    await game.do("/roll what: Singing", by=game.bob)
    for _ in range(2):
        assert await first(game, "s", 3) == ["Staff", "Stealth", "Sailor"]
        assert await first(game, "st", 3) == ["ST", "Staff", "Stealth"]
        assert await first(game, "", 3) == ["3d", "Staff", "Stealth"]
        await game.restart()


async def test_hidden_rolls_neither_show_nor_push_others_out(game):
    await game.do("/roll what: Stealth", by=game.ann)
    await game.do("/gm roll what: Staff who: Gav")
    await game.do("/roll what: Savoir-Faire who: Gav show: gm")
    assert await first(game, "s") == ["Stealth", "Sailor"]
    await game.do("/gm roll what: Staff who: Gav")
    assert await first(game, "s") == ["Stealth", "Sailor"]


async def test_an_undone_roll_is_forgotten_until_it_is_redone(game):
    await game.do("/hp change: -1", by=game.ann)
    await game.do("/roll what: Stealth", three_d(10), by=game.ann)
    assert await first(game, "s", 1) == ["Stealth"]
    await game.do("/undo")
    assert await first(game, "s", 1) == ["Sailor"]
    await game.press("Redo")
    assert await first(game, "s", 1) == ["Stealth"]
