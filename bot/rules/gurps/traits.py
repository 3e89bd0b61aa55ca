"""Traits that simply add to rolls, by roll tag."""

from collections.abc import Iterator, Set

from bot.rules.events import Modifier
from bot.rules.sheet import Sheet, Trait
from bot.rules.text import fold

# Per level. "resist ht" marks every forced HT roll. A trait counts once in a roll, however many of its tags match.
ROLL_BONUSES: dict[str, dict[str, int]] = {
    "fit": {"resist ht": 1},
    "very fit": {"resist ht": 2},
    "unfit": {"resist ht": -1},
    "very unfit": {"resist ht": -2},
    "hard to subdue": {"consciousness": 1},
    "hard to kill": {"death": 1},
    "easy to kill": {"death": -1},
    "high pain threshold": {"knockdown": 3, "stun": 3, "torture": 3},
    "low pain threshold": {"knockdown": -4, "stun": -4, "torture": -4},
    "combat reflexes": {"mental stun": 6},
    "fearlessness": {"intimidated": 1},
    "fearfulness": {"intimidated": -1},
    "rapid healing": {"natural recovery": 5, "crippling": 5},
    "very rapid healing": {"natural recovery": 5, "crippling": 5},
}

_SICKNESS = ("disease", "infection", "motion sickness", "space sickness", "altitude sickness")
# What a category of Resistant or Susceptible covers. Any other covers the tag of its own name (B80).
_CATEGORIES = {
    "metabolic hazards": (*_SICKNESS, "poison", "bends", "acceleration"),
    "sickness": _SICKNESS,
    "disease": ("disease", "infection"),
    "diseases": ("disease", "infection"),
    "poisons": ("poison",),
    "seasickness": ("motion sickness",),
    "the bends": ("bends",),
}
_GRADES = {"+3": 3, "+8": 8}


def _parts(trait: Trait) -> list[str]:
    return [part.strip() for part in trait.detail.split(";")]


def _covered(trait: Trait) -> frozenset[str]:
    return frozenset(tag for part in _parts(trait) for tag in _CATEGORIES.get(fold(part), (fold(part),)))


def _bonuses(sheet: Sheet) -> Iterator[tuple[frozenset[str], Modifier]]:
    for name, by_tag in ROLL_BONUSES.items():
        if trait := sheet.trait(name):
            for bonus in dict.fromkeys(by_tag.values()):
                tags = frozenset(tag for tag, value in by_tag.items() if value == bonus)
                yield tags, Modifier(bonus * trait.level, trait.name)
    for trait in sheet.traits:
        if trait.name == "Susceptible":
            yield _covered(trait), Modifier(-trait.level, trait.name)
        elif trait.name == "Resistant" and "immunity" not in _parts(trait):
            yield _covered(trait), Modifier(_GRADES.get(_parts(trait)[-1], 3), trait.name)


def trait_modifiers(sheet: Sheet, tags: Set[str]) -> list[Modifier]:
    bonuses: list[tuple[frozenset[str], Modifier]] | None = sheet.derived.get("bonuses")
    if bonuses is None:
        bonuses = sheet.derived["bonuses"] = list(_bonuses(sheet))
    return [modifier for wanted, modifier in bonuses if not wanted.isdisjoint(tags)]


def immune(sheet: Sheet, *tags: str) -> bool:
    """Whether Resistant, at the grade of immunity, covers any of these tags."""
    return any(
        trait.name == "Resistant" and "immunity" in _parts(trait) and not _covered(trait).isdisjoint(tags)
        for trait in sheet.traits
    )
