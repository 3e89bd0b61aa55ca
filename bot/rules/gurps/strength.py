"""Thrust and swing damage (B16)."""

import re
from bisect import bisect_right

from msgspec.structs import replace

from bot.rules.character import Character
from bot.rules.dice import Dice, Term, read_dice, split_dice
from bot.rules.gurps.stats import stat
from bot.rules.sheet import Sheet, per_sheet
from bot.rules.tags import Quantity

_ROWS = """
1 1d-6 1d-5, 3 1d-5 1d-4, 5 1d-4 1d-3, 7 1d-3 1d-2, 9 1d-2 1d-1, 10 1d-2 1d, 11 1d-1 1d+1, 12 1d-1 1d+2, 13 1d 2d-1,
14 1d 2d, 15 1d+1 2d+1, 16 1d+1 2d+2, 17 1d+2 3d-1, 18 1d+2 3d, 19 2d-1 3d+1, 20 2d-1 3d+2, 21 2d 4d-1, 22 2d 4d,
23 2d+1 4d+1, 24 2d+1 4d+2, 25 2d+2 5d-1, 26 2d+2 5d, 27 3d-1 5d+1, 29 3d 5d+2, 31 3d+1 6d-1, 33 3d+2 6d,
35 4d-1 6d+1, 37 4d 6d+2, 39 4d+1 7d-1, 45 5d 7d+1, 50 5d+2 8d-1, 55 6d 8d+1, 60 7d-1 9d, 65 7d+1 9d+2, 70 8d 10d,
75 8d+2 10d+2, 80 9d 11d, 85 9d+2 11d+2, 90 10d 12d, 95 10d+2 12d+2, 100 11d 13d
"""
_TABLE = [row.split() for row in _ROWS.split(",")]
_STRENGTHS = [int(row[0]) for row in _TABLE]
_BY_STRENGTH = re.compile(r"(thr(?:ust)?|sw(?:ing)?)(?=$|[ (+-])(?! ?\d)", re.IGNORECASE)


def damage_for(strength: int, kind: str) -> Dice:
    """The dice of a "thrust" or "swing". Between rows the lower holds, and each full 10 ST over 100 adds a die."""
    row = _TABLE[max(0, bisect_right(_STRENGTHS, strength) - 1)]
    dice = read_dice(row[1 if kind == "thrust" else 2])
    return Dice((Term(dice.terms[0].count + max(0, strength - 100) // 10),), dice.adds)


@per_sheet
def basic_damage(sheet: Sheet, kind: str) -> Dice:
    given = split_dice(sheet.damage.get(kind, ""))[0]
    return given if given and given.terms else damage_for(stat(sheet, "st") + sheet.level("striking st"), kind)


def as_strong_as(who: Character) -> Sheet:
    """The sheet from which to read thrust and swing, which follow a change in ST but not fatigue (B421, B426)."""
    sheet, change = who.sheet, who.adjustment(Quantity.STRENGTH)
    if not change:
        return sheet
    return replace(sheet, attributes=sheet.attributes | {"st": max(0, stat(sheet, "st") + change)}, damage={})


def uses_strength(text: str) -> bool:
    return _BY_STRENGTH.match(text) is not None


def with_strength(sheet: Sheet, text: str) -> str:
    """Put dice in the place of the "thr" or "sw" that `text` begins with, if it does."""
    found = _BY_STRENGTH.match(text)
    if found is None:
        return text
    return f"{basic_damage(sheet, 'thrust' if found[1][0] in 'tT' else 'swing')}{text[found.end() :]}"
