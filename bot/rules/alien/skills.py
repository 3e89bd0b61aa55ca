"""The pool that a character has for a skill or an attribute (pp. 58-61)."""

from collections.abc import Collection, Iterable
from functools import lru_cache

from bot.rules import limits
from bot.rules.alien.nature import feels_stress
from bot.rules.alien.pools import DicePool
from bot.rules.alien.stats import SKILLS, stats
from bot.rules.alien.stress import stress
from bot.rules.alien.talents import LONG_HAUL, Situation, is_specialist, knacks, other_attributes, why_no_talent
from bot.rules.alien_arms import AlienWeapon
from bot.rules.character import Character
from bot.rules.events import Modifier
from bot.rules.tags import RollContext, Tag
from bot.rules.text import fold, signed

_SECOND_PUSH = {
    "strength": ("true grit", "past the limit"),
    "agility": ("nimble", "reckless"),
    "wits": ("cunning", "inquisitive"),
    "empathy": ("compassion", "influence"),
}


def _gear(who: Character, *keys: str) -> list[Modifier]:
    return [
        Modifier(dice, gear.name)
        for gear in who.sheet.gear
        if (dice := sum(gear.modifiers.get(key, 0) for key in keys))
    ]


@lru_cache(maxsize=64)
def _roll_of(skill: str) -> RollContext:
    attribute = SKILLS.get(skill, "")
    tags = frozenset({Tag.SKILL, Tag.AGILITY} if attribute == "agility" else {Tag.SKILL})
    return RollContext(tags, frozenset({fold(skill), attribute}))


def _size(who: Character, skill: str, situations: Collection[Situation]) -> int:
    """Attribute and skill together. A creature's skill is its whole pool."""
    sheet = who.sheet
    if sheet.creature and skill in sheet.skills:
        return sheet.skills[skill]
    attribute, level = stats(sheet)[SKILLS[skill]], sheet.skills.get(skill, 0)
    for other in other_attributes(who, skill, situations):
        attribute = max(attribute, stats(sheet)[other])
    if skill == "Manipulation" and sheet.trait("authority"):
        level = max(level, sheet.skills.get("Command", 0))
    return attribute + level


def skill_pool(
    who: Character,
    skill: str,
    given: Iterable[Modifier] = (),
    size: int | None = None,
    stress_dice: int | None = None,
    *,
    situations: Collection[Situation] = (),
) -> DicePool:
    """`size` stands in for attribute and skill, and `stress_dice` for stress. With `size`, `skill` may be any label."""
    attribute = SKILLS.get(skill, "")
    modifiers = [modifier for modifier in given if modifier.value]
    modifiers += knacks(who, skill, situations) if situations else []
    modifiers += _gear(who, attribute, skill) + who.modifiers(_roll_of(skill))
    size = _size(who, skill, situations) if size is None else size
    pool = DicePool(skill, size, 0, modifiers, skill=skill if attribute else "")
    if feels_stress(who):
        if stress_dice is None:
            level = stress(who)
            for drug in _gear(who, "stress"):
                level += drug.value
                pool.modifiers.append(Modifier(0, f"Base, {signed(drug.value)} Stress from {drug.source}"))
            pool.stress_level = max(0, min(level, limits.DICE))
        else:
            pool.stress_level, pool.panic_modifier = stress_dice, stress_dice - stress(who)
            if pool.panic_modifier:
                pool.modifiers.append(Modifier(0, f"Base, {signed(pool.panic_modifier)} Stress as typed"))
        pool.pushes_allowed = 2 if any(map(who.sheet.trait, _SECOND_PUSH.get(attribute, ()))) else 1
        pool.steady = Situation.LONG_HAUL in situations and not why_no_talent(who, LONG_HAUL)
    return pool


def weapon_pool(
    who: Character, weapon: AlienWeapon, given: Iterable[Modifier] = (), situations: Collection[Situation] = ()
) -> DicePool:
    situations = [*situations, Situation.SPECIALITY] if is_specialist(who, weapon) else situations
    skill, page = ("Ranged Combat", "pp. 94-97") if weapon.ranged else ("Close Combat", "pp. 91-93")
    pool = skill_pool(who, skill, [Modifier(weapon.bonus, weapon.name), *given], situations=situations)
    pool.page, pool.gun = page, weapon.name if weapon.takes_reloads else ""
    return pool


def attribute_pool(who: Character, attribute: str, given: Iterable[Modifier] = ()) -> DicePool:
    """An attribute alone has no Stress dice and no push."""
    modifiers = [*given, *_gear(who, attribute), *who.modifiers(RollContext(frozenset(), frozenset({attribute})))]
    return DicePool(attribute.capitalize(), stats(who.sheet)[attribute], modifiers=modifiers)


def unstressed(pool: DicePool) -> DicePool:
    pool.stress_level = pool.pushes_allowed = 0
    return pool
