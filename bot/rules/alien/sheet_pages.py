"""/sheet in ALIEN."""

from collections.abc import Iterator

from msgspec.structs import replace

from bot.rules.alien.combat.commands import MakeAttack
from bot.rules.alien.combat.declaring import SIGNATURE
from bot.rules.alien.pools import DicePool
from bot.rules.alien.roll import Roll
from bot.rules.alien.skills import attribute_pool, skill_pool, weapon_pool
from bot.rules.alien.stats import ATTRIBUTES, SKILLS, SUPPLIES
from bot.rules.alien.supplies import Supply, rating
from bot.rules.character import Character
from bot.rules.common.stock import item_entries
from bot.rules.events import Secrecy, modifiers_in_words
from bot.rules.procedure import Procedure
from bot.rules.scene import Scene
from bot.rules.sheet_pages import Entry, Page, remarks
from bot.rules.text import counted, signed
from bot.rules.turns import in_fight


def _entry(name: str, pool: DicePool, procedure: Procedure, detail: str = "") -> Entry:
    """A pool as it stands now, with each modifier as a roll would name it."""
    pool.modifiers = [each for each in pool.modifiers if each.secrecy is not Secrecy.WHOLE]
    base, stress = pool.dice
    if pool.modifiers and (steps := modifiers_in_words(pool.modifiers)):
        detail = "; ".join(filter(None, (remarks(counted(pool.size, "die", "dice"), *steps), detail)))
    return Entry(f"{name} {base}{f' + {stress} Stress' if stress else ''}", detail, procedure)


def _skill(who: Character, name: str) -> Entry:
    """A creature's level is its whole pool."""
    if who.sheet.creature and name in who.sheet.skills:
        return _entry(name, skill_pool(who, name), Roll(f"{name} {who.sheet.skills[name]}"))
    level = who.sheet.skills.get(name)
    return _entry(name, skill_pool(who, name), Roll(name), f"skill level {level}" if level else "")


def skills(scene: Scene, who: Character) -> Iterator[Entry]:
    for name in sorted(who.sheet.skills if who.sheet.creature else SKILLS):
        yield _skill(who, name)
    for attribute in () if who.sheet.creature else ATTRIBUTES:
        yield _entry(attribute.capitalize(), attribute_pool(who, attribute), Roll(attribute), "attribute alone")


def combat(scene: Scene, who: Character) -> Iterator[Entry]:
    for weapon in who.sheet.weapons:
        pool = weapon_pool(who, weapon)
        pool.modifiers = [
            replace(each, source="bonus") if each.source == weapon.name else each for each in pool.modifiers
        ]
        yield _entry(weapon.name, pool, MakeAttack(weapon.name), weapon.statistics)
    if creature := who.sheet.creature:
        fire = "" if creature.fire_armour is None else f"Armour {creature.fire_armour} against fire"
        yield Entry(f"Speed {creature.speed}", remarks(fire, creature.acid and f"Acid {creature.acid}"))
        fighting = in_fight(scene, who)
        if fighting and creature.attacks:
            yield Entry("Signature attack", "rolled on the table below", MakeAttack(SIGNATURE))
        for attack in creature.attacks:
            roll = Roll(f"Attack {attack.dice} // {attack.name}") if attack.dice else None
            yield Entry(attack.heading, attack.statistics, MakeAttack(attack.name) if fighting else roll)
    else:
        yield from (_skill(who, name) for name in ("Close Combat", "Ranged Combat", "Mobility"))


def talents(scene: Scene, who: Character) -> Iterator[Entry]:
    for trait in who.sheet.traits:
        yield Entry(trait.name if trait.level == 1 else f"{trait.name} {trait.level}", trait.detail)


def gear(scene: Scene, who: Character) -> Iterator[Entry]:
    for supply in SUPPLIES:
        if (left := rating(who, supply)) is not None:
            yield Entry(f"{supply.capitalize()} {left}", "supply", Supply(supply) if left else None)
    yield from item_entries(scene, who, SUPPLIES)
    for item in who.sheet.gear:
        yield Entry(item.name, remarks(*(f"{key.title()} {signed(dice)}" for key, dice in item.modifiers.items())))
    if who.sheet.signature_item:
        yield Entry(who.sheet.signature_item, "signature item")


PAGES: dict[str, Page] = {"Skills": skills, "Combat": combat, "Talents": talents, "Gear": gear}
