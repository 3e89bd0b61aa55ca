from fractions import Fraction

import icepool
import pytest

from bot.rules.common.odds import totals_of
from bot.rules.dice import read_dice
from bot.rules.gurps.checks.odds import contest_chances, success_chance

THREE_D = 3 @ icepool.d6


@pytest.mark.parametrize(
    ("typed", "die"),
    [
        ("3d", THREE_D),
        ("6dx2", (6 @ icepool.d6) * 2),
        ("4d6kh3", icepool.d6.highest(4, 3)),
        ("2d20kl1+3", icepool.d20.lowest(2, 1) + 3),
        ("2d8-1d4", 2 @ icepool.d8 - icepool.d4),
    ],
)
def test_totals_agree_with_icepool(typed, die):
    assert totals_of(read_dice(typed)) == dict(die.items())


def test_success_and_contests_agree_with_icepool():
    for skill in range(-5, 31):
        assert success_chance(skill) == THREE_D.probability("<=", max(4, min(16, skill)))
    lead = (14 - THREE_D) - (11 - THREE_D)
    assert contest_chances(14, 11) == tuple(Fraction(lead.probability(sign, 0)) for sign in (">", "==", "<"))


async def test_odds_read_the_sheet_and_change_nothing(game):
    await game.open("gurps", "Mara: Stealth 14, Will 16")
    await game.do("/condition add name: drunk who: Mara")
    before = await game.rows()
    for what, expected in [
        ("Stealth-2", "50.0% to succeed · Stealth at 10 (level 14, -2 modifier, -2 drunk)"),
        ("16", "Critical success 9.3% · critical failure 0.5%"),
        ("Fright Check", "83.8% to succeed"),
        ("10 vs 10", "45.4% to win · 9.3% to tie"),
        ("2d", "7: 16.7% · or less 58.3%"),
        ("100d", "averages 350, from 100 to 600"),
        ("Reaction", "Neutral: 36.6%"),
        ("Climbing-3", "too low"),
    ]:
        assert expected in await game.do("/odds", [], by=game.ann, what=what), what
    assert await game.rows() == before
    assert "limited" in await game.refused("/odds what: 101d")
    assert "limited" in await game.refused("/odds what: 20d20kh3")
