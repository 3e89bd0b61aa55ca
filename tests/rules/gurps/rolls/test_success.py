from itertools import product

import pytest

from bot.rules.events import Outcome
from bot.rules.gurps.rolls.success import judge

CRITICAL, SUCCESS = Outcome.CRITICAL_SUCCESS, Outcome.SUCCESS
FAILURE, FUMBLE = Outcome.FAILURE, Outcome.CRITICAL_FAILURE


def by_the_book(total, skill):
    if total in (3, 4) or (total == 5 and skill >= 15) or (total == 6 and skill >= 16):
        return CRITICAL
    if total == 18 or (total == 17 and skill <= 15) or total >= skill + 10:
        return FUMBLE
    return SUCCESS if total <= min(skill, 16) else FAILURE


@pytest.mark.parametrize("skill", range(-5, 31))
def test_all_216_outcomes(skill):
    for total in map(sum, product(range(1, 7), repeat=3)):
        outcome, margin = judge(total, skill)
        assert outcome is by_the_book(total, skill)
        assert margin == (max(0, skill - total) if outcome >= SUCCESS else min(-1, skill - total))
