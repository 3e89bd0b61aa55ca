"""Traits that simply add to rolls, by roll tag."""

from collections.abc import Set

from bot.rules.events import Modifier
from bot.rules.sheet import Sheet

# Per level. "resist ht" marks every forced HT roll.
ROLL_BONUSES: dict[str, dict[str, int]] = {
    "fit": {"resist ht": 1},
    "very fit": {"resist ht": 2},
    "unfit": {"resist ht": -1},
    "very unfit": {"resist ht": -2},
    "hard to subdue": {"consciousness": 1},
}


def _bonuses(sheet: Sheet) -> list[tuple[str, Modifier]]:
    return [
        (tag, Modifier(bonus * trait.level, trait.name))
        for name, by_tag in ROLL_BONUSES.items()
        if (trait := sheet.trait(name))
        for tag, bonus in by_tag.items()
    ]


def trait_modifiers(sheet: Sheet, tags: Set[str]) -> list[Modifier]:
    bonuses: list[tuple[str, Modifier]] | None = sheet.derived.get("bonuses")
    if bonuses is None:
        bonuses = sheet.derived["bonuses"] = _bonuses(sheet)
    return [modifier for tag, modifier in bonuses if tag in tags]
