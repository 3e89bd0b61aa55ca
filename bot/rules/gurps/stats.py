"""Attributes, given or derived (B14-B19)."""

import math
from collections.abc import Iterable, Mapping

from bot.rules.items import Item, carried_weight, tidy
from bot.rules.sheet import Sheet, per_sheet

PRIMARY = ("st", "dx", "iq", "ht")
SENSES = {"vision": "acute vision", "hearing": "acute hearing"} | {
    "taste_smell": "acute taste and smell",
    "touch": "acute touch",
}
_LOAD_LIMITS = (1, 2, 3, 6, 10)


def basic_lift(strength: float) -> float:
    """In pounds (B15)."""
    lift = strength * strength / 5
    return math.floor(lift + 0.5) if lift >= 10 else lift


def encumbrance_level(load: float, lift: float) -> int:
    """From 0 (none) to 4 (extra-heavy), which also serves for any greater load (B17)."""
    return next((level for level, times in enumerate(_LOAD_LIMITS) if load <= lift * times), 4)


@per_sheet
def stats(sheet: Sheet) -> Mapping[str, int | float]:
    """Every attribute. A given value is final, so a trait's bonus is added only to one that is derived here.

    `dodge` and `basic_move` are unencumbered and `load` is in pounds. `tl` and `age` are there only if given.
    `load` and `encumbrance` are the sheet's own; `laden_stats` has them with the items carried now.
    """
    known = dict(sheet.attributes)
    default = known.setdefault
    for key in PRIMARY:
        default(key, 10)
    default("hp", known["st"])
    default("fp", known["ht"])
    default("will", known["iq"])
    default("per", known["iq"])
    default("sm", 0)
    speed = math.floor(default("basic_speed", (known["dx"] + known["ht"]) / 4))
    default("basic_move", speed)
    default("dodge", speed + 3 + sheet.level("combat reflexes") + sheet.level("enhanced dodge"))
    default("basic_lift", basic_lift(known["st"] + sheet.level("lifting st")))
    default("encumbrance", encumbrance_level(known.get("load", 0), known["basic_lift"]))
    for sense, acute in SENSES.items():
        default(sense, known["per"] + sheet.level(acute) - 4 * (sense == "hearing") * sheet.level("hard of hearing"))
    nerve = sheet.level("fearlessness") - sheet.level("fearfulness")
    default(
        "fright_check", known["will"] + nerve + 2 * (sheet.level("combat reflexes") - sheet.level("combat paralysis"))
    )
    return known


def stat(sheet: Sheet, key: str) -> int:
    return int(stats(sheet)[key])


def carried_load(sheet: Sheet, items_weight: float, *, at_most: bool = False) -> float:
    """Pounds carried, with items of this weight.

    A sheet that gives only a level of encumbrance is taken to be midway through it, so that one more arrow changes
    nothing. `at_most` puts it at the top of the level instead.
    """
    known, level = stats(sheet), min(4, max(0, stat(sheet, "encumbrance")))
    top, bottom = _LOAD_LIMITS[level], _LOAD_LIMITS[level - 1]
    guess = (top if at_most else (top + bottom) / 2) * known["basic_lift"] if level else 0
    return sheet.load_with(known.get("load", guess), items_weight)


def laden_stats(sheet: Sheet, items: Iterable[Item]) -> Mapping[str, int | float]:
    known, weight = stats(sheet), carried_weight(items)
    if weight == sheet.listed_weight:
        return known
    load = tidy(carried_load(sheet, weight))
    return {**known, "load": load, "encumbrance": encumbrance_level(load, known["basic_lift"])}
