"""Traits that simply add to rolls, by roll tag."""

import re
from collections.abc import Iterator, Set

from bot.rules.character import Character
from bot.rules.events import Modifier
from bot.rules.gurps.passing_traits import HIGH_PAIN_THRESHOLD, LOW_PAIN_THRESHOLD, has_trait
from bot.rules.sheet import Sheet, Trait
from bot.rules.tags import RollContext, Tag
from bot.rules.text import fold

# Per level. RESIST_HT marks every forced HT roll. A trait counts once in a roll, however many of its tags match.
ROLL_BONUSES: dict[str, dict[Tag, int]] = {
    "fit": {Tag.RESIST_HT: 1},
    "very fit": {Tag.RESIST_HT: 2},
    "unfit": {Tag.RESIST_HT: -1},
    "very unfit": {Tag.RESIST_HT: -2},
    "hard to subdue": {Tag.CONSCIOUSNESS: 1},
    "hard to kill": {Tag.DEATH: 1},
    "easy to kill": {Tag.DEATH: -1},
    "charisma": {Tag.INFLUENCE: 1, Tag.REACTION: 1},
    "combat reflexes": {Tag.MENTAL_STUN: 6, Tag.IQ_TO_WAKE: 6},
    "daredevil": {Tag.FRIGHT: 1},
    "higher purpose": {Tag.FRIGHT: 1},
    "fearlessness": {Tag.INTIMIDATED: 1},
    "fearfulness": {Tag.INTIMIDATED: -1},
    "rapid healing": {Tag.NATURAL_RECOVERY: 5, Tag.CRIPPLING: 5},
    "very rapid healing": {Tag.NATURAL_RECOVERY: 5, Tag.CRIPPLING: 5},
}
# These two can come and go with a condition, so they are looked up for each roll.
_PAIN_THRESHOLDS = {HIGH_PAIN_THRESHOLD: 3, LOW_PAIN_THRESHOLD: -4}
_PAINFUL = (Tag.KNOCKDOWN, Tag.STUN, Tag.TORTURE)
_WITHOUT = {Tag.VISION: "blindness", Tag.HEARING: "deafness", Tag.TASTE_SMELL: "no sense of smell taste"}
_SICKNESS = (Tag.DISEASE, Tag.INFECTION, Tag.MOTION_SICKNESS, Tag.SPACE_SICKNESS, Tag.ALTITUDE_SICKNESS)
# What a category of Resistant or Susceptible covers. Any other covers the poison or disease of that name (B80).
_CATEGORIES: dict[str, tuple[Tag, ...]] = {tag.value: (tag,) for tag in Tag} | {
    "metabolic hazards": (*_SICKNESS, Tag.POISON, Tag.BENDS, Tag.ACCELERATION),
    "sickness": _SICKNESS,
    "disease": (Tag.DISEASE, Tag.INFECTION),
    "diseases": (Tag.DISEASE, Tag.INFECTION),
    "poisons": (Tag.POISON,),
    "seasickness": (Tag.MOTION_SICKNESS,),
    "the bends": (Tag.BENDS,),
}
_Covered = frozenset[Tag | str]


def _parts(trait: Trait) -> list[str]:
    return [part.strip() for part in trait.detail.split(";")]


def _covered(trait: Trait) -> _Covered:
    return frozenset(tag for part in _parts(trait) for tag in _CATEGORIES.get(fold(part)) or filter(None, [fold(part)]))


def _bonuses(sheet: Sheet) -> Iterator[tuple[_Covered, Modifier]]:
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


def trait_modifiers(who: Character, roll: RollContext) -> list[Modifier]:
    sheet = who.sheet
    bonuses: list[tuple[_Covered, Modifier]] | None = sheet.derived.get("bonuses")
    if bonuses is None:
        bonuses = sheet.derived["bonuses"] = list(_bonuses(sheet))
    asked = roll.tags | roll.names if Tag.RESIST in roll.tags else roll.tags
    found = [modifier for wanted, modifier in bonuses if not wanted.isdisjoint(asked)]
    if roll.has(*_PAINFUL):
        found += [Modifier(bonus, name.title()) for name, bonus in _PAIN_THRESHOLDS.items() if has_trait(who, name)]
    return found


def missing_sense(sheet: Sheet, tags: Set[Tag]) -> Trait | None:
    """The disadvantage that rules out a sense roll, if any."""
    return next((sheet.trait(name) for sense, name in _WITHOUT.items() if sense in tags), None)


def immune(sheet: Sheet, *tags: Tag, named: str = "") -> bool:
    """Whether Resistant, at the grade of immunity, covers a tag or the name. A Machine has no metabolism (B263)."""
    if sheet.trait("machine") and any(tag in _CATEGORIES["metabolic hazards"] for tag in tags):
        return True
    return any(
        trait.name == "Resistant" and "immunity" in _parts(trait) and not _covered(trait).isdisjoint((*tags, named))
        for trait in sheet.traits
    )
