"""Finding what a character rolls against."""

import re
from collections.abc import Iterator

from msgspec import structs

from bot.rules.character import Character
from bot.rules.common.together import Unable
from bot.rules.errors import Refusal
from bot.rules.events import Modifier, net_value
from bot.rules.gurps.passing_traits import passing_urges
from bot.rules.gurps.rolls.catalogue import CATALOGUE, Common, family
from bot.rules.gurps.rolls.success import ATTRIBUTE_LABELS, Skill, resisting
from bot.rules.gurps.stats import stat
from bot.rules.sheet import Attack, Sheet, per_sheet
from bot.rules.tags import Tag
from bot.rules.text import choose, clean, fold, listed, matches

SENSE_LABELS = {"vision": "Vision", "hearing": "Hearing", "taste_smell": "Taste/Smell", "touch": "Touch"}
FRIGHT_CHECK = "Fright Check"
_HIGHEST_FOR_DEFAULTS = 20
_SUPPLE = {"double jointed": 5, "flexibility": 3}
_MELEE = (
    "Axe/Mace, Boxing, Brawling, Broadsword, Flail, Force Sword, Force Whip, Jitte/Sai, Judo, Karate, Knife, Kusari,"
    " Lance, Main-Gauche, Monowire Whip, Polearm, Rapier, Saber, Shortsword, Smallsword, Spear, Staff, Sumo Wrestling,"
    " Tonfa, Two-Handed Axe/Mace, Two-Handed Flail, Two-Handed Sword, Whip, Wrestling"
)
_SHOT = (
    "Beam Weapons, Blowpipe, Bolas, Bow, Crossbow, Gunner, Guns, Innate Attack, Lasso, Liquid Projector, Net, Sling,"
    " Spear Thrower, Thrown Weapon"
)
_PARRYING = frozenset(map(fold, _MELEE.split(", ")))
_SHOOTING = frozenset(map(fold, _SHOT.split(", ")))
_ALIASES = {"strength": "st", "dexterity": "dx", "intelligence": "iq", "health": "ht", "perception": "per"} | {
    "taste": "taste smell",
    "smell": "taste smell",
    "sight": "vision",
    "listen": "hearing",
    "fright": "fright check",
}
_DEFENDING_WITH = re.compile(r"(parry|block) (?:with )?(?:(?:a|my|the) )?(.+)|(.+) (parry|block)")
_SINGLED_OUT = (Tag.CLIMBING, Tag.STEALTH, Tag.SWIMMING, Tag.INTIMIDATION, Tag.DIPLOMACY, Tag.SEX_APPEAL, Tag.SHIELD)
NOBODY = Sheet("")


def action_tags(attribute: str, *more: Tag) -> frozenset[Tag]:
    mental = (Tag.IQ,) if attribute in ("will", "per") else ()
    return frozenset({Tag.ACTION, Tag(attribute), *mental, *more})


def base_of(sheet: Sheet, name: str) -> str:
    """The attribute behind a skill. One that neither the sheet nor the catalogue explains counts as DX-based."""
    if (given := sheet.skill_bases.get(name)) in ATTRIBUTE_LABELS:
        return given
    common = CATALOGUE.get(family(name))
    return common.attribute if common else "dx"


def skill_tags(sheet: Sheet, name: str) -> frozenset[Tag]:
    kin = family(name)
    named = [tag for tag in _SINGLED_OUT if tag.value == kin]
    attack = [Tag.ATTACK] if kin in _PARRYING else [Tag.ATTACK, Tag.RANGED] if kin in _SHOOTING else []
    return action_tags(base_of(sheet, name), Tag.SKILL, *named, *attack)


def _self_control(label: str, number: int, trait: str) -> Skill:
    return Skill(label, number, frozenset({Tag.SELF_CONTROL, *([Tag.COWARDICE] if fold(trait) == "cowardice" else [])}))


def _attributes(sheet: Sheet) -> Iterator[Skill]:
    for key, label in ATTRIBUTE_LABELS.items():
        # A bare HT or Will roll may be a forced one, and so needs no power to act.
        forced = resisting(key).tags if key in ("ht", "will") else ()
        yield Skill(label, stat(sheet, key), action_tags(key, *forced))
    for key, label in SENSE_LABELS.items():
        yield Skill(label, stat(sheet, key), action_tags("per", Tag.SENSE, Tag(fold(label))))
    yield Skill(FRIGHT_CHECK, stat(sheet, "fright_check"), frozenset({Tag.RESIST, Tag.RESIST_WILL, Tag.FRIGHT}))
    for trait in sheet.traits:
        if trait.control:
            name = f"{trait.name} ({trait.detail})" if trait.detail else trait.name
            yield _self_control(name, trait.control, trait.name)


def _defences(sheet: Sheet) -> Iterator[Skill]:
    """A bare Parry or Block is the best that the sheet gives, or else 3 + half the best skill (B375-B376)."""
    yield Skill("Dodge", stat(sheet, "dodge"), frozenset({Tag.DEFENSE, Tag.DODGE}))
    for kind, families, untrained in (("Parry", _PARRYING, 0), ("Block", {"shield", "cloak"}, -4)):
        key = kind.lower()
        tags = frozenset({Tag.DEFENSE, Tag(key)})
        bonus = 3 + sheet.level("combat reflexes") + sheet.level(f"enhanced {key}")
        armed = [(attack.name, level) for attack in sheet.attacks if (level := getattr(attack, key))]
        levels = (*sheet.skills.items(), *((attack.name, attack.level) for attack in sheet.attacks))
        skilled = [(name, bonus + level // 2) for name, level in levels if level and family(name) in families]
        best = {_weapon(name): level for name, level in sorted(armed or skilled, key=lambda pair: pair[1])}
        bare = [] if armed else [bonus + (stat(sheet, "dx") + untrained) // 2]
        yield Skill(kind, sheet.skills.get(kind) or max([*best.values(), *bare]), tags)
        yield from (Skill(f"{kind} ({name})", level, tags) for name, level in best.items())


def _weapon(name: str) -> str:
    """An attack's name without its mode."""
    return name.partition("(")[0].strip()


def attack_tags(sheet: Sheet, attack: Attack) -> frozenset[Tag]:
    # A stat block seldom says that a gun is ranged, but hardly anything else pierces.
    ranged = attack.ranged or (" pi" in attack.damage and not attack.parry)
    return skill_tags(sheet, attack.name).union(
        [Tag.ATTACK], [Tag.RANGED] if ranged else [], [Tag.SHIELD] if attack.block else []
    )


def _add_attacks(sheet: Sheet, found: dict[str, Skill]) -> None:
    """Modes of one weapon at one level are a single entry, which also stands for a skill of that name and level."""
    for attack in sheet.attacks:
        name, twin = attack.name, found.get(fold(attack.name))
        level = attack.level if attack.level is not None else twin.level if twin else None
        if level is None:
            continue
        if twin and (twin.level != level or Tag.SKILL not in twin.tags):
            name = f"{name} ({'ranged' if attack.ranged else attack.damage or 'attack'})"
            twin = found.get(fold(name))
        damage = dict.fromkeys(filter(None, (*(twin.damage if twin else ()), attack.damage)))
        found[fold(name)] = Skill(name, level, attack_tags(sheet, attack), damage=tuple(damage))


def _add_weapons(sheet: Sheet, found: dict[str, Skill]) -> None:
    """Let Small Knife, and the skill Knife, stand for Small Knife (Swung) and (Thrust), so that a hit offers both."""
    skills = [name for name in sheet.skills if family(name) in _PARRYING or family(name) in _SHOOTING]
    weapons: dict[str, list[Attack]] = {}
    for attack in sorted(sheet.attacks, key=lambda attack: attack.ranged):
        if attack.level is not None and attack.damage and (weapon := _weapon(attack.name)):
            kinds = [] if fold(weapon) in CATALOGUE else [name for name in skills if fold(weapon).endswith(fold(name))]
            for name in (*kinds, weapon):
                weapons.setdefault(name, []).append(attack)
    for name, modes in weapons.items():
        twin = found.get(fold(name))
        level = twin.level if twin else modes[0].level or 0
        modes = [mode for mode in modes if mode.level == level]
        if modes and (twin is None or Tag.SKILL in twin.tags):
            damage = [
                *(twin.damage if twin else ()),
                *(mode.damage for mode in modes if mode.ranged == modes[0].ranged),
            ]
            tags = attack_tags(sheet, modes[0]) | (twin.tags if twin else set())
            found[fold(name)] = Skill(name, level, tags, damage=tuple(dict.fromkeys(damage)))


@per_sheet
def rollable(sheet: Sheet) -> dict[str, Skill]:
    """Everything on the sheet that can be rolled, by folded name."""
    skills = [Skill(name, level, skill_tags(sheet, name)) for name, level in sheet.skills.items()]
    found = {fold(skill.name): skill for skill in (*skills, *_attributes(sheet), *_defences(sheet))}
    _add_attacks(sheet, found)
    _add_weapons(sheet, found)
    return found


def trained(sheet: Sheet, name: str) -> Skill | None:
    """The sheet's best skill of exactly this name. Where either name has no specialisation, any will do."""
    wanted, kin = fold(name), family(name)
    fitting = [own for own in _by_family(sheet).get(kin, ()) if wanted == kin or "(" not in own or fold(own) == wanted]
    if not fitting:
        return None
    best = max(fitting, key=sheet.skills.__getitem__)
    return Skill(best, sheet.skills[best], skill_tags(sheet, best))


@per_sheet
def _by_family(sheet: Sheet) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for name in sheet.skills:
        found.setdefault(family(name), []).append(name)
    return found


@per_sheet
def has_shield(sheet: Sheet) -> bool:
    """Or a cloak, or anything else that blocks."""
    blocks = any(attack.block or family(attack.name) == "shield" for attack in sheet.attacks)
    return bool(sheet.shields) or blocks or not _by_family(sheet).keys().isdisjoint(("shield", "block", "cloak"))


def based_on(sheet: Sheet, skill: Skill, attribute: str) -> int:
    """A skill's level when another attribute is put behind it (B172)."""
    return skill.level - stat(sheet, base_of(sheet, skill.name)) + stat(sheet, attribute)


@per_sheet
def better_of(sheet: Sheet, attribute: str, name: str) -> int:
    """The better of an attribute and a skill based on it, such as HT and HT-based Survival (Arctic)."""
    skill = trained(sheet, name)
    return max(stat(sheet, attribute), based_on(sheet, skill, attribute) if skill else 0)


def _at_default(sheet: Sheet, common: Common, name: str) -> Skill | None:
    """The best default. An attribute counts as 20 at most, and a skill in full (B344)."""
    options = []
    for source, penalty in common.defaults:
        if source in ATTRIBUTE_LABELS:
            level = min(stat(sheet, source), _HIGHEST_FOR_DEFAULTS)
            options.append((level + penalty, Modifier(penalty, f"default from {ATTRIBUTE_LABELS[source]}")))
        elif other := trained(sheet, source):
            options.append((other.level + penalty, Modifier(penalty, f"default from {other.name}")))
    if not options:
        return None
    level, step = max(options, key=lambda option: option[0])
    steps = [step]
    if common.name in ("Climbing", "Escape"):
        steps += [Modifier(bonus, trait.name) for key, bonus in _SUPPLE.items() if (trait := sheet.trait(key))][:1]
    return Skill(name, level + net_value(steps[1:]), skill_tags(sheet, name), tuple(steps))


def skill_or_default(sheet: Sheet, name: str) -> Skill | None:
    """A common skill by its exact name, from the sheet or at default. None means that it has no default."""
    return trained(sheet, name) or _at_default(sheet, CATALOGUE[family(name)], name)


def best_skill(sheet: Sheet, *names: str) -> Skill:
    """The highest of several common skills, of which one at least has a default."""
    return max(filter(None, (skill_or_default(sheet, name) for name in names)), key=lambda skill: skill.level)


def _speciality(name: str) -> str:
    return clean(name).partition("(")[2].removesuffix(")").strip()


def skill_name(sheet: Sheet, typed: str) -> str:
    """The name on the sheet, or else of a common skill, that `typed` means."""
    known, key, kin = rollable(sheet), fold(typed), family(typed)
    if exact := known.get(key) or known.get(_ALIASES.get(key, "")):
        return exact.name
    names = [skill.name for skill in known.values()]
    if common := CATALOGUE.get(kin):
        own, speciality = [name for name in names if family(name) == kin], _speciality(typed)
        if speciality:
            # The rest of a long name would make Security look like a slip for Sensors.
            fitting = matches(speciality, [_speciality(name) for name in own])
            own = [name for name in own if _speciality(name) in fitting]
        if len(own) > 1:
            raise Refusal(f"“{clean(typed)}” could be {listed(own[:8], 'or')}. Which skill?")
        return own[0] if own else f"{common.name} ({speciality})" if speciality else common.name
    if (words := _DEFENDING_WITH.fullmatch(key)) and not matches(typed, names):
        kind = (words[1] or words[4]).title()
        if weapons := [_speciality(name) for name in names if name.startswith(f"{kind} (")]:
            return f"{kind} ({choose(words[2] or words[3], weapons, f'weapon to {kind.lower()} with')})"
    if not matches(typed, names):
        # The sheet comes first: Sword is its Broadsword, and not Two-Handed Sword at default.
        within = [name for name in names if len(key) > 3 and f"{key} " in f"{fold(name)} " and "(" not in name]
        if len(within) > 1:
            raise Refusal(f"“{clean(typed)}” could be {listed(within[:8], 'or')}. Which skill?")
        if within:
            return within[0]
        names += [common.name for key, common in CATALOGUE.items() if key not in known]
    name = choose(typed, names, "skill")
    before, whole, after = f" {key} ".partition(f" {fold(name)} ")
    if whole and (extra := f"{before} {after}".strip()):
        raise Refusal(f"I read {name}, but can't place “{extra}”. A remark goes after //.")
    return name


def find_skill(who: Character, name: str) -> Skill:
    """What `name` means for this character, loosely matched and at default if need be, or a refusal."""
    known = rollable(who.sheet)
    exact = known.get(fold(name))
    if exact and Tag.SELF_CONTROL not in exact.tags:
        return exact
    for trait, number in passing_urges(who).items():
        if fold(trait) == fold(name) and not (exact and exact.level < number):
            return _self_control(trait, number, trait)
    if exact:
        return exact
    name = skill_name(who.sheet, name)
    if skill := known.get(fold(name)) or skill_or_default(who.sheet, name):
        return skill
    raise Unable(who, f"lacks {name}, and has no default for it. To roll anyway, give a level: {name} 10")


def find_unseen(who: Character, name: str) -> Skill:
    """As `find_skill`, for a caller who may not see the sheet: what is refused does not depend on it."""
    name = skill_name(NOBODY, name)
    found = rollable(who.sheet).get(fold(name)) or skill_or_default(who.sheet, name)
    return found or Skill(name, 0, skill_tags(who.sheet, name))


def at_level(sheet: Sheet, name: str, level: int) -> Skill:
    """A roll whose level the user gave. Its name says which penalties apply, so a bare number takes none."""
    if not name:
        return Skill("Skill", level)
    key = _ALIASES.get(fold(name), fold(name))
    if known := rollable(sheet).get(key):
        return structs.replace(known, level=level)
    return Skill(CATALOGUE[key].name if key in CATALOGUE else name, level, skill_tags(sheet, name))


@per_sheet
def _names_to_suggest(sheet: Sheet) -> tuple[list[str], list[str]]:
    known = rollable(sheet)
    return [skill.name for skill in known.values()], [each.name for key, each in CATALOGUE.items() if key not in known]


def suggestions(who: Character | None) -> list[str]:
    """For autocomplete: what is on the sheet, then the common skills that it lacks."""
    sheet = who.sheet if who else NOBODY
    known = rollable(sheet)
    own, lacking = _names_to_suggest(sheet)
    return [*own, *(name for name in (passing_urges(who) if who else ()) if fold(name) not in known), *lacking]
