"""What a character can attack and parry with, as the sheet gives it."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from enum import StrEnum
from functools import cached_property
from operator import attrgetter

from msgspec import Struct
from msgspec.structs import replace

from bot.rules.character import Character
from bot.rules.common.together import Unable
from bot.rules.condition import Condition
from bot.rules.errors import Refusal
from bot.rules.gurps.damage.blow import with_dice
from bot.rules.gurps.rolls.catalogue import CATALOGUE, family
from bot.rules.gurps.rolls.skills import at_level, attack_tags, find_skill, skill_or_default, skill_tags, trained
from bot.rules.gurps.rolls.success import Skill
from bot.rules.gurps.stats import stat
from bot.rules.gurps.strength import basic_damage
from bot.rules.reader import phrase
from bot.rules.sheet import Attack, Sheet, per_sheet
from bot.rules.spells import SpellClass, read_classes, spell_key
from bot.rules.tags import Tag
from bot.rules.text import clean, fold, listed, matches
from bot.rules.weapon_damage import Damage, read_damage
from bot.rules.weapons import Parrying

_BODILY = phrase(
    "punch|kick|bite|claws?|talons?|teeth|fangs|horns?|tail|fists?|slam|butt|stomp|knee strike|elbow strike"
    "|natural attacks?|unarmed|brawling|boxing|karate|judo|wrestling"
)
_FLAIL = phrase("flail|morningstar|nunchaku|kusari")
_ARCHERY = phrase(r"\w*bow|sling|blowpipe")
_THROWN = phrase("thrown|throwing")
_SWUNG, _THRUST = phrase("sw|swing|swung"), phrase("thr|thrust")
FENCING = frozenset({"rapier", "saber", "smallsword", "main gauche"})
_WOUNDING = {"pi-": 0.5, "cut": 1.5, "pi+": 1.5, "imp": 2, "pi++": 2}
# For a sheet that has the skill and no weapon: the plainest weapon of each (B271-B276).
_USUAL = {
    "axe mace": ("sw+2 cut",),
    "broadsword": ("sw+1 cut", "thr+1 cr"),
    "flail": ("sw+3 cr",),
    "knife": ("sw-2 cut", "thr imp"),
    "main gauche": ("thr imp",),
    "polearm": ("sw+3 cut", "thr+3 imp"),
    "rapier": ("thr+1 imp",),
    "saber": ("sw-1 cut", "thr+1 imp"),
    "shortsword": ("sw cut", "thr imp"),
    "smallsword": ("thr+1 imp",),
    "spear": ("thr+2 imp",),
    "staff": ("sw+2 cr", "thr+2 cr"),
    "two handed axe mace": ("sw+3 cut",),
    "two handed sword": ("sw+3 cut", "thr+3 imp"),
    "bow": ("thr+1 imp",),
    "crossbow": ("thr+4 imp",),
    "sling": ("sw pi",),
}
# For each unarmed skill, the levels above DX at which it adds 1 and 2 to each die (B182, B203).
_TRAINED_BLOWS = {"Brawling": (2, None), "Boxing": (1, 2), "Karate": (0, 1)}


class Flight(StrEnum):
    """How a blow arrives, which decides the defences against it."""

    MELEE = "melee"
    THROWN = "thrown"
    ARROW = "arrow"
    BULLET = "bullet"


class Mode(Struct, frozen=True, dict=True):
    """One way of attacking with one weapon."""

    name: str
    stats: Attack
    skill: Skill
    damage: Damage | None
    """In dice. None if the sheet's text for it cannot be read."""
    flight: Flight
    natural: bool
    swung: bool
    flail: bool
    kin: str
    """The folded skill that wields it."""
    too_heavy: int = 0
    """The ST that the wielder lacks, where the level does not allow for it already."""
    parry: int | None = None
    """None if it can't parry."""
    conjured: bool = False
    """It is a `Conjured`, and so is never loaded, readied, dropped or broken."""

    @cached_property
    def weapon(self) -> str:
        return self.stats.weapon

    @cached_property
    def ranged(self) -> bool:
        return self.flight is not Flight.MELEE

    @cached_property
    def two_handed(self) -> bool:
        return bool(self.stats.strength and self.stats.strength.two_handed) or self.kin.startswith("two handed")

    @cached_property
    def fencing(self) -> bool:
        return self.stats.parrying.fencing or self.kin in FENCING

    @cached_property
    def parry_skill(self) -> Skill:
        name = f"Parry ({'unarmed' if self.natural else self.weapon})"
        return Skill(name, self.parry or 0, frozenset({Tag.DEFENSE, Tag.PARRY}))

    @cached_property
    def promise(self) -> float:
        """Roughly the injury that one attack does through light armour, to choose a mode when none is named."""
        if self.damage is None:
            return 0
        mean = self.damage.dice.count * 3.5 + self.damage.dice.adds
        return (
            max(0.5, mean - 1)
            * _WOUNDING.get(self.damage.type, 1)
            * min(self.skill.level, 16) ** 2
            / (2 if self.natural else 1)
        )


class Conjured(Condition):
    """A weapon that lasts for one attack, such as a Missile spell. While it is held, it is the usual one."""

    def mode(self, who: Character) -> Mode:
        raise NotImplementedError


def _level_of(sheet: Sheet, attack: Attack) -> tuple[int | None, bool]:
    """The level, and whether it is the bare skill's."""
    name = attack.skill or attack.weapon
    skill = skill_or_default(sheet, name) if family(name) in CATALOGUE else trained(sheet, name)
    bare = skill.level if skill else stat(sheet, "dx") if name == "DX" else None
    return (bare, True) if attack.level is None else (attack.level, attack.level == bare or not attack.skill)


def mode_of(sheet: Sheet, attack: Attack, name: str = "") -> Mode | None:
    level, bare = _level_of(sheet, attack)
    if level is None:
        return None
    written, about = read_damage(attack.damage), f"{attack.name} {attack.skill}"
    tags = attack_tags(sheet, attack) | (
        skill_tags(sheet, attack.skill) if family(attack.skill) in CATALOGUE else set()
    )
    tags -= {Tag.SHIELD} if not attack.block and "shield" not in fold(about) else set()
    if Tag.RANGED not in tags and not _THROWN.search(about):
        flight = Flight.MELEE
    elif (attack.shots and attack.shots.thrown) or _THROWN.search(about):
        flight = Flight.THROWN
    else:
        flight = Flight.ARROW if _ARCHERY.search(about) or (written and written.type == "imp") else Flight.BULLET
    natural = flight is Flight.MELEE and _BODILY.search(about) is not None and not attack.weight
    if written and written.base:
        swung = written.base == "swing"
    else:
        edged = written is not None and written.type in ("cut", "cr") and not natural and not attack.block
        swung = bool(_SWUNG.search(attack.mode)) or (edged and not _THRUST.search(attack.mode))
    least = attack.strength.st if attack.strength else 0
    mode = Mode(
        name or attack.name,
        attack,
        Skill(
            attack.name, level, tags | ({Tag.UNARMED} if natural else set() if flight is Flight.MELEE else {Tag.RANGED})
        ),
        written and with_dice(sheet, written, 3 * least),
        flight,
        natural,
        swung and flight is Flight.MELEE,
        _FLAIL.search(about) is not None,
        family(attack.skill or attack.name),
        max(0, least - stat(sheet, "st")) if bare else 0,
    )
    return replace(mode, parry=_parry_of(sheet, mode))


def usual_arms(name: str, level: int) -> Iterator[Attack]:
    """What goes with a bare skill. The damage is left empty where no one weapon does."""
    for damage in _USUAL.get(family(name), ("",)):
        yield Attack(name, level, damage, skill=name)


def _unarmed(sheet: Sheet) -> Iterator[Attack]:
    dx, dice = stat(sheet, "dx"), basic_damage(sheet, "thrust").count
    for name, penalty, adds in (("Punch", 0, -1), ("Kick", -2, 0)):
        skill, level, bonus = "DX", dx, 0
        for art, steps in _TRAINED_BLOWS.items():
            if (own := trained(sheet, art)) and own.level >= level and (name, art) != ("Kick", "Boxing"):
                skill, level, bonus = art, own.level, sum(step is not None and own.level >= dx + step for step in steps)
        parrying = Parrying(able=name == "Punch")
        yield Attack(name, level + penalty, f"thr{adds + bonus * dice:+} cr", skill=skill, parrying=parrying)


def _distinct_names(attacks: list[Attack]) -> Iterator[str]:
    """Namesakes go by their damage type, and never by their dice, which an NPC keeps to itself."""
    shared = Counter(attack.name for attack in attacks)
    given: Counter[str] = Counter()
    for attack in attacks:
        damage = read_damage(attack.damage)
        name = attack.name if shared[attack.name] == 1 else f"{attack.name} ({damage.type if damage else 'other'})"
        given[name] += 1
        yield name if given[name] == 1 else f"{name} {given[name]}"


@per_sheet
def modes(sheet: Sheet) -> list[Mode]:
    """The sheet's attacks, then its bare weapon skills, then a punch and a kick. A Missile spell must be cast first."""
    missiles = {each.key for each in sheet.spells if SpellClass.MISSILE in (read_classes(each.classes) or ())}
    attacks = [attack for attack in sheet.attacks if spell_key(attack.weapon) not in missiles]
    covered = {family(name) for attack in attacks for name in (attack.name, attack.skill)}
    # A sheet that lists its weapons carries no others.
    if not any(attack.weight for attack in attacks):
        for name, level in sheet.skills.items():
            if family(name) in _USUAL and not any(each.endswith(family(name)) for each in covered):
                attacks += usual_arms(name, level)
    attacks += (each for each in _unarmed(sheet) if not any(each.name in attack.name for attack in sheet.attacks))
    named = (mode_of(sheet, attack, name) for attack, name in zip(attacks, _distinct_names(attacks), strict=True))
    return list(filter(None, named))


def by_promise(among: Iterable[Mode]) -> list[Mode]:
    return sorted(among, key=attrgetter("promise"), reverse=True)


@per_sheet
def modes_by_name(sheet: Sheet) -> dict[str, list[Mode]]:
    """By the folded name of a mode, a weapon or, failing those, the skill that wields it."""
    by_skill: dict[str, list[Mode]] = {}
    by_weapon: dict[str, list[Mode]] = {}
    for mode in modes(sheet):
        for key in {fold(mode.name), fold(mode.stats.name), fold(mode.weapon)}:
            by_weapon.setdefault(key, []).append(mode)
        if " " in mode.stats.mode:
            by_weapon.setdefault(fold(mode.stats.mode), []).append(mode)
    for mode in modes(sheet):
        # Knife means the whole of a Small Knife, which is thrown by another skill.
        for key in {fold(mode.stats.skill), mode.kin} - {"", "dx"}:
            kin = by_weapon[fold(mode.weapon)] if key in fold(mode.weapon) else [mode]
            by_skill[key] = [*by_skill.get(key, ()), *(each for each in kin if each not in by_skill.get(key, ()))]
    return by_skill | by_weapon


def modes_of(who: Character) -> list[Mode]:
    """The sheet's, then anything conjured."""
    held = who.find(Conjured)
    return [*modes(who.sheet), held.mode(who)] if held else modes(who.sheet)


def named_modes(who: Character) -> dict[str, list[Mode]]:
    """As `modes_by_name`, with anything conjured."""
    if (held := who.find(Conjured)) is None:
        return modes_by_name(who.sheet)
    mode = held.mode(who)
    return modes_by_name(who.sheet) | {key: [mode] for key in (fold(mode.name), spell_key(mode.name), mode.kin)}


def find_modes(who: Character, name: str, level: int | None = None) -> list[Mode]:
    """What a name means, loosely. With a `level`, it may be anything, as a chair is."""
    sheet, index = who.sheet, named_modes(who)
    found = index.get(fold(name)) or _modes_like(who, name, index)
    if not found:
        skill = at_level(sheet, name, level) if level is not None else _attack_skill(who, name)
        found = list(filter(None, (mode_of(sheet, each) for each in usual_arms(skill.name, skill.level))))
    return found if level is None else [replace(mode, skill=replace(mode.skill, level=level)) for mode in found]


def _modes_like(who: Character, name: str, index: dict[str, list[Mode]]) -> list[Mode]:
    """A skill that the sheet has is never taken for a weapon of a like name."""
    wanted = fold(name)
    if wanted in CATALOGUE and trained(who.sheet, name):
        return []
    keys = matches(name, index) or [key for key in index if f"{wanted} " in f"{key} "]
    found = [mode for key in keys for mode in index[key]]
    if len(weapons := list(dict.fromkeys(mode.weapon for mode in found))) > 1:
        raise Refusal(f"“{clean(name)}” could be {listed(weapons[:8], 'or')}. Which weapon?")
    return found


def _attack_skill(who: Character, name: str) -> Skill:
    try:
        skill = find_skill(who, name)
    except Unable:
        raise
    except Refusal:
        raise Unable(who, f"has no weapon called “{clean(name)}”") from None
    if any(spell.name == skill.name for spell in who.sheet.spells):
        raise Unable(who, f"is not holding {skill.name}. A spell begins with /cast")
    if Tag.DX not in skill.tags or Tag.SKILL not in skill.tags:
        raise Unable(who, f"can't attack with {skill.name}")
    return skill


def is_master(sheet: Sheet, mode: Mode) -> bool:
    """Trained by a Master covers all melee. Weapon Master covers the weapons that it names, or all if it names none."""
    master = sheet.trait("weapon master")
    if master is None or mode.natural:
        return sheet.trait("trained by a master") is not None
    detail = fold(master.detail)
    named = any(word.removesuffix("s") in fold(f"{mode.weapon} {mode.kin}") for word in detail.split() if len(word) > 3)
    return not detail or "all" in detail.split() or named or sheet.trait("trained by a master") is not None


def _parry_of(sheet: Sheet, mode: Mode) -> int | None:
    stats = mode.stats
    if mode.ranged or not stats.parrying.able or (stats.block and not stats.parry):
        return None
    if mode.natural and not stats.parry and not re.search("punch|fist|brawling|boxing|karate|judo", fold(mode.name)):
        return None
    if stats.parry or (not mode.natural and sheet.skills.get("Parry")):
        return stats.parry or sheet.skills["Parry"]
    level = mode.skill.level - mode.too_heavy
    if mode.natural:
        level = max([level, *(art.level for name in ("Judo", "Wrestling") if (art := trained(sheet, name)))])
    return 3 + level // 2 + stats.parrying.modifier + sheet.level("combat reflexes") + sheet.level("enhanced parry")
