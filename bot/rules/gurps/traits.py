"""Traits that simply add to rolls, by roll tag."""

import re
from collections.abc import Iterator, Set

from bot.rules.character import Character
from bot.rules.events import Modifier
from bot.rules.gurps.passing_traits import HIGH_PAIN_THRESHOLD, LOW_PAIN_THRESHOLD, has_trait
from bot.rules.sheet import Sheet, Trait, per_sheet
from bot.rules.tags import Quantity, RollContext, Tag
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
_SHYNESS = {"mild": 1, "severe": 2, "crippling": 3}
_SHYNESS_PENALTIES = (0, -1, -2, -4)
_SOCIAL = frozenset(
    {"acting", "carousing", "diplomacy", "fast talk", "intimidation", "leadership", "merchant", "panhandling"}
    | {"performance", "politics", "public speaking", "savoir faire", "sex appeal", "streetwise", "teaching"}
)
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


@per_sheet
def _kept_bonuses(sheet: Sheet) -> list[tuple[_Covered, Modifier]]:
    return list(_bonuses(sheet))


def _shyness(sheet: Sheet) -> int:
    """Its level, from 0 to 3. The grade may stand in the name or after it."""
    for trait in sheet.traits:
        if fold(trait.name).endswith("shyness"):
            words = fold(f"{trait.name} {trait.detail}").split()
            return next((_SHYNESS[word] for word in words if word in _SHYNESS), max(0, min(3, trait.level)))
    return 0


def _shy(who: Character, roll: RollContext) -> list[Modifier]:
    """Shyness (B154), as drink eases it (B428). A level on the sheet holds the sober penalty already."""
    if not (level := _shyness(who.sheet)):
        return []
    now = _SHYNESS_PENALTIES[max(0, level - who.adjustment(Quantity.BOLDNESS))]
    if any(fold(name.partition("(")[0].partition("/")[0]) in roll.names for name in who.sheet.skills):
        modifier = Modifier(now - _SHYNESS_PENALTIES[level], "Shyness eased by drink")
    else:
        modifier = Modifier(now, "Shyness")
    return [modifier] if modifier.value else []


def trait_modifiers(who: Character, roll: RollContext) -> list[Modifier]:
    found = []
    if bonuses := _kept_bonuses(who.sheet):
        asked = roll.tags | roll.names if Tag.RESIST in roll.tags else roll.tags
        found = [modifier for wanted, modifier in bonuses if not wanted.isdisjoint(asked)]
    if roll.has(*_PAINFUL):
        found += [Modifier(bonus, name.title()) for name, bonus in _PAIN_THRESHOLDS.items() if has_trait(who, name)]
    if Tag.SKILL in roll.tags and not _SOCIAL.isdisjoint(roll.names):
        found += _shy(who, roll)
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
