"""/sheet in GURPS."""

from collections.abc import Iterator

from bot.rules.character import Character
from bot.rules.common.stock import item_entries
from bot.rules.events import modifiers_in_words
from bot.rules.gurps.checks.roll import Roll
from bot.rules.gurps.combat.command import MakeAttack
from bot.rules.gurps.fright.check import fright_modifiers, heat_of_battle
from bot.rules.gurps.magic.casting import CastSpell
from bot.rules.gurps.passing_traits import passing_urges
from bot.rules.gurps.rolls.skills import FRIGHT_CHECK, SENSE_LABELS, find_skill, has_shield, rollable
from bot.rules.gurps.rolls.success import ATTRIBUTE_LABELS, Skill, effective, modifiers_for
from bot.rules.procedure import Procedure
from bot.rules.scene import Scene
from bot.rules.sheet import Armour, Attack, Sheet
from bot.rules.sheet_pages import Entry, Page, remarks
from bot.rules.tags import Tag
from bot.rules.text import fold
from bot.rules.turns import in_fight
from bot.rules.units import amount

_STATISTICS = {"Reach": "reach", "Acc": "accuracy", "Range": "range", "RoF": "rate", "Shots": "shots"}
_STATISTICS |= {"Bulk": "bulk", "Rcl": "recoil"}


def _entry(scene: Scene, who: Character, skill: Skill, procedure: Procedure | None = None, detail: str = "") -> Entry:
    """A level as it stands now, with each modifier as a roll would name it. By default, picking it rolls it."""
    if Tag.FRIGHT in skill.tags:
        modifiers = fright_modifiers(who, skill, [heat_of_battle(scene, who, skill)])
    else:
        modifiers = modifiers_for(who, skill.context())
    steps = modifiers_in_words(modifiers)
    if steps:
        detail = "; ".join(filter(None, (remarks(f"level {skill.level}", *steps), detail)))
    return Entry(f"{skill.name} {amount(effective(skill.level, modifiers))}", detail, procedure or Roll(skill.name))


def _skill_of(sheet: Sheet, attack: Attack) -> Skill | None:
    """An attack whose name is taken by another roll goes by that name and what tells it apart."""
    known = rollable(sheet)
    names = (f"{attack.name} ({'ranged' if attack.ranged else attack.damage or 'attack'})", attack.name)
    return next((known[key] for key in map(fold, names) if key in known and Tag.ATTACK in known[key].tags), None)


def _statistics(attack: Attack) -> str:
    given = (f"{label} {value}" for label, field in _STATISTICS.items() if (value := getattr(attack, field)))
    strength = f"ST {attack.strength}" if attack.strength and attack.strength.st else ""
    return remarks(attack.damage.strip("-"), *given, strength, attack.notes)


def combat(scene: Scene, who: Character) -> Iterator[Entry]:
    for attack in who.sheet.attacks:
        if skill := _skill_of(who.sheet, attack):
            deed = MakeAttack(attack.name) if in_fight(scene, who) else Roll(skill.name)
            yield _entry(scene, who, skill, deed, _statistics(attack))
        else:
            yield Entry(attack.name, remarks("no level", _statistics(attack)))
    defences = [skill for skill in rollable(who.sheet).values() if Tag.DEFENSE in skill.tags]
    for skill in (each for each in defences if Tag.BLOCK not in each.tags or has_shield(who.sheet)):
        # A bare Parry or Block only repeats the best that names its weapon.
        if not any(other.name.startswith(f"{skill.name} (") and other.level == skill.level for other in defences):
            yield _entry(scene, who, skill)
    yield from _armour(who.sheet)


def _dr(armour: Armour) -> str:
    against = remarks(*(f"{dr} against {kind}" for kind, dr in armour.against.items()))
    return f"DR {armour.dr}{'*' if armour.flexible else ''}{f' ({against})' if against else ''}"


def _armour(sheet: Sheet) -> Iterator[Entry]:
    places: dict[str, list[str]] = {}
    for place, armour in sheet.armour.items():
        if armour.dr or armour.against:
            places.setdefault(_dr(armour), []).append(place)
    for dr, covered in places.items():
        yield Entry(dr, "" if list(sheet.armour) == ["all"] else remarks(*covered).replace("all", "elsewhere"))


def attributes(scene: Scene, who: Character) -> Iterator[Entry]:
    for name in (*ATTRIBUTE_LABELS.values(), *SENSE_LABELS.values(), FRIGHT_CHECK):
        yield _entry(scene, who, find_skill(who, name))


def skills(scene: Scene, who: Character) -> Iterator[Entry]:
    for name in sorted(who.sheet.skills.keys() - {spell.name for spell in who.sheet.spells}, key=fold):
        if Tag.DEFENSE not in (skill := find_skill(who, name)).tags:
            yield _entry(scene, who, skill)


def spells(scene: Scene, who: Character) -> Iterator[Entry]:
    for spell in sorted(who.sheet.spells, key=lambda spell: fold(spell.name)):
        if skill := rollable(who.sheet).get(fold(spell.name)):
            yield _entry(scene, who, skill, CastSpell.picked(spell.name), str(spell))


def traits(scene: Scene, who: Character) -> Iterator[Entry]:
    for trait in who.sheet.traits:
        if trait.control:
            name = f"{trait.name} ({trait.detail})" if trait.detail else trait.name
            yield _entry(scene, who, find_skill(who, name), detail="self-control")
        else:
            yield Entry(trait.name if trait.level == 1 else f"{trait.name} {trait.level}", trait.detail)
    for name in passing_urges(who):
        if who.sheet.trait(fold(name)) is None:
            yield _entry(scene, who, find_skill(who, name), detail="self-control, for a time")


def gear(scene: Scene, who: Character) -> Iterator[Entry]:
    for shield in who.sheet.shields:
        yield Entry(shield.name, f"DB {shield.db}")
    yield from item_entries(scene, who)


PAGES: dict[str, Page] = {
    "Combat": combat,
    "Skills": skills,
    "Attributes": attributes,
    "Spells": spells,
    "Traits": traits,
    "Gear": gear,
}
