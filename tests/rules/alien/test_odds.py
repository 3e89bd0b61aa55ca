from fractions import Fraction

import icepool
import pytest

from bot.rules.alien.odds import bane_chance, opposed_chance, success_chance
from tests.rules.alien.crew import crew

_BASE = icepool.d6.map(lambda face: icepool.Vector((int(face == 6), 0, 0)))
_STRESS = icepool.d6.map(lambda face: icepool.Vector((0, int(face == 6), int(face == 1))))


def played_out(base, stress, needed, pushes):
    """A die of (succeeded, panicked), for someone who pushes whenever they fall short."""
    thrown = sum([_BASE] * base + [_STRESS] * stress, icepool.Die([icepool.Vector((0, 0, 0))]))

    def finish(on_base, on_stress, ones):
        if on_base + on_stress >= needed or ones or not pushes:
            return on_base + on_stress >= needed, ones > 0
        return played_out(base - on_base, stress - on_stress + 1, needed - on_base - on_stress, pushes - 1)

    return thrown.map(finish, star=True)


@pytest.mark.parametrize("pushes", [0, 1, 2])
@pytest.mark.parametrize(("base", "stress"), [(1, 0), (0, 1), (4, 0), (5, 2), (3, 6)])
def test_odds_agree_with_icepool(base, stress, pushes):
    outcomes = played_out(base, stress, 1, pushes)
    assert success_chance(base, stress, 1, pushes) == outcomes.marginals[0].probability(True)
    assert bane_chance(base, stress, pushes) == outcomes.marginals[1].probability(True)


@pytest.mark.parametrize("pushes", [0, 1])
def test_opposed_odds_agree_with_icepool(pushes):
    wins = (4 @ (icepool.d6 == 6)).map(lambda sixes: played_out(3, 2, sixes + 1, pushes).marginals[0])
    assert opposed_chance(3, 2, 4, pushes) == wins.probability(True)


def test_no_dice_have_no_chance():
    assert success_chance(0, 0, 1, 1) == Fraction(0)


async def test_odds_use_the_sheet_and_stored_stress(game):
    await crew(game, "Stress 1")
    reply = await game.do("/odds what: Stamina-1", [], by=game.ann)
    assert "51.8% to succeed, 16.7% of a Panic Roll" in reply
    assert "pushing a failure: 74.9% to succeed, 28.5% of a Panic Roll" in reply


async def test_odds_need_no_table(game):
    assert "72.1% to succeed" in await game.do("/odds what: 5s2", [], by=game.ann)


async def test_odds_keep_an_npcs_numbers(game):
    await crew(game)
    await game.do("/character create npc: true", stats="Guard: Wits 5")
    await game.do("/character set who: Guard revealed: true")
    await game.refused("/odds what: Mobility vs Guard: Observation", by=game.ann)
    assert (await game.do("/odds what: Reyes: Mobility vs Guard: Observation")).private


@pytest.mark.parametrize(("typed", "chance"), [("2d6", "7: 16.7% · or less 58.3%"), ("D66", "2.8% each")])
async def test_odds_of_plain_dice(game, typed, chance):
    await crew(game)
    assert chance in await game.do(f"/odds what: {typed}", [], by=game.ann)
