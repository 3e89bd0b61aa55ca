"""Traits that simply add to rolls, by roll tag."""

import re
from collections.abc import Iterator, Set

from bot.rules.character import Character
from bot.rules.events import Modifier
from bot.rules.gurps.passing_traits import HIGH_PAIN_THRESHOLD, LOW_PAIN_THRESHOLD, has_trait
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
    "charisma": {"influence": 1, "reaction": 1},
    "combat reflexes": {"mental stun": 6, "iq to wake": 6},
    "daredevil": {"fright": 1},
    "higher purpose": {"fright": 1},
    "fearlessness": {"intimidated": 1},
    "fearfulness": {"intimidated": -1},
    "rapid healing": {"natural recovery": 5, "crippling": 5},
    "very rapid healing": {"natural recovery": 5, "crippling": 5},
}
# These two can come and go with a condition, so they are looked up for each roll.
_PAIN_THRESHOLDS = {HIGH_PAIN_THRESHOLD: 3, LOW_PAIN_THRESHOLD: -4}
_PAINFUL = frozenset({"knockdown", "stun", "torture"})
_WITHOUT = {"vision": "blindness", "hearing": "deafness", "taste smell": "no sense of smell taste"}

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
            grade = re.fullmatch(r"\+(\d{1,3})", _parts(trait)[-1])
            yield _covered(trait), Modifier(int(grade[1]) if grade else 3, trait.name)


def trait_modifiers(who: Character, tags: Set[str]) -> list[Modifier]:
    sheet = who.sheet
    bonuses: list[tuple[frozenset[str], Modifier]] | None = sheet.derived.get("bonuses")
    if bonuses is None:
        bonuses = sheet.derived["bonuses"] = list(_bonuses(sheet))
    found = [modifier for wanted, modifier in bonuses if not wanted.isdisjoint(tags)]
    if not _PAINFUL.isdisjoint(tags):
        found += [Modifier(bonus, name.title()) for name, bonus in _PAIN_THRESHOLDS.items() if has_trait(who, name)]
    return found


def missing_sense(sheet: Sheet, tags: Set[str]) -> Trait | None:
    """The disadvantage that rules out a sense roll, if any."""
    return next((sheet.trait(name) for sense, name in _WITHOUT.items() if sense in tags), None)


def immune(sheet: Sheet, *tags: str) -> bool:
    """Whether Resistant, at the grade of immunity, covers any of these tags. A Machine has no metabolism (B263)."""
    if sheet.trait("machine") and any(tag in _CATEGORIES["metabolic hazards"] for tag in tags):
        return True
    return any(
        trait.name == "Resistant" and "immunity" in _parts(trait) and not _covered(trait).isdisjoint(tags)
        for trait in sheet.traits
    )
