"""Changes laid over a sheet, and the stored values that move with them."""

from collections.abc import Set

from msgspec.structs import asdict, replace

from bot.rules.alien_arms import Creature
from bot.rules.errors import Refusal
from bot.rules.games import RULESETS
from bot.rules.gurps import stats as gurps
from bot.rules.items import stem
from bot.rules.sheet import Sheet, Trait
from bot.rules.spells import Spell
from bot.rules.text import choose, fold, matches
from bot.rules.weapons import Shield
from bot.sheets import alien_text, gurps_text
from bot.sheets.draft import Draft, label
from bot.sheets.gurps_draft import name_skills
from bot.sheets.skill_names import marked
from bot.sheets.traits import read_trait

# Each value comes after those that it depends on.
_DERIVED = {
    "gurps": (
        *("hp", "fp", "will", "per", "basic_speed", "basic_move", "dodge", "basic_lift"),
        *(*gurps.SENSES, "fright_check"),
    ),
    "alien": ("health",),
}
_TRAITS_THAT_BEGIN_WITH_NO = (
    *("blood", "brain", "eyes", "head", "neck", "vitals", "legs", "hangover", "depth perception"),
    *("fine manipulators", "manipulators", "sense of humor", "sense of humour", "sense of smell taste"),
)
_CREATURE_FIGURES = {"acid": "acid", "sprint": "sprints", "attacks": "attacks"} | dict.fromkeys(
    ("fire armour", "fire armor"), "fire_armour"
)
_BY_KIND = ("Resistant", "Susceptible", "Injury Tolerance", "Phobia", "Addiction", "Vulnerability", "Weakness")


def _titled(trait: Trait) -> str:
    return f"{trait.name} ({trait.detail})" if trait.detail else trait.name


def remove(draft: Draft, typed: str, entry: str, owned: Set[str]) -> str:
    """Take something off the sheet and return its name, or nothing if `entry` is a trait, such as No Vitals."""
    if entry.lower().startswith("no ") and fold(typed.partition("(")[0]) in _TRAITS_THAT_BEGIN_WITH_NO:
        return ""
    keys = gurps_text.KEYS if draft.game == "gurps" else {name.lower(): key for name, key in alien_text.KEYS.items()}
    key = keys.get(typed.lower())
    if draft.game == "gurps" and (key == "dr" or fold(typed) in ("armor", "armour")):
        draft.armour.clear()
        return "DR"
    if fold(typed) == "db" and draft.shields:
        _drop_shields(draft, draft.shields)
        return "DB"
    if key and key in draft.attributes:
        del draft.attributes[key]
        draft.listed_weight = 0 if key in ("load", "encumbrance") else draft.listed_weight
        return label(key)
    if draft.creature and (field := _CREATURE_FIGURES.get(fold(typed))):
        draft.creature = replace(draft.creature, **{field: getattr(Creature(), field)})
        return typed
    names = {*draft.skills, *map(_titled, draft.traits), *(gear.name for gear in draft.gear)}
    names.update(name for attack in draft.attacks for name in (attack.name, attack.weapon))
    names.update(weapon.name for weapon in draft.weapons)
    names.update(shield.name for shield in draft.shields)
    names.update(row.name for row in (draft.creature or Creature()).attacks)
    if stem(typed) in owned and fold(typed) not in map(fold, names):
        raise Refusal(f"{typed} is an item. Remove it with /item no {typed}.")
    if not names:
        raise Refusal(f"{draft.name} has no skill, trait or attack to remove.")
    spelled = _titled(read_trait(typed))
    name = choose(spelled if matches(spelled, names) else typed, sorted(names), "skill, trait or attack")
    _drop(draft, name)
    return name


def _drop(draft: Draft, name: str) -> None:
    draft.skills.pop(name, None)
    draft.skill_bases.pop(name, None)
    draft.skill_burdens.pop(name, None)
    draft.gear = [gear for gear in draft.gear if gear.name != name]
    draft.traits = [trait for trait in draft.traits if _titled(trait) != name]
    draft.attacks = [attack for attack in draft.attacks if name not in (attack.name, attack.weapon)]
    draft.weapons = [weapon for weapon in draft.weapons if weapon.name != name]
    _drop_shields(draft, [shield for shield in draft.shields if shield.name == name])
    if draft.creature:
        draft.creature = replace(
            draft.creature, attacks=tuple(row for row in draft.creature.attacks if row.name != name)
        )


def _drop_shields(draft: Draft, shields: list[Shield]) -> None:
    """A DB that the defences hold comes out of them."""
    draft.shields = [shield for shield in draft.shields if shield not in shields]
    if db := sum(shield.db for shield in shields if shield.counted):
        if "dodge" in draft.attributes:
            draft.attributes["dodge"] = max(0, draft.attributes["dodge"] - db)
        draft.skills |= {name: draft.skills[name] - db for name in ("Parry", "Block") if name in draft.skills}
        draft.attacks = [
            replace(attack, parry=attack.parry and attack.parry - db, block=attack.block and attack.block - db)
            for attack in draft.attacks
        ]


def _identity(trait: Trait) -> tuple[str, str]:
    kind = fold(trait.detail.partition(";")[0]).rstrip("0123456789 ")
    return fold(trait.name), kind if trait.name.title() in _BY_KIND else ""


def lay_over(draft: Draft, changes: Draft, before: Sheet) -> None:
    replaced = {_identity(trait) for trait in changes.traits}
    draft.traits = [trait for trait in draft.traits if _identity(trait) not in replaced] + changes.traits
    _rearm(draft, changes)
    draft.armour = changes.armour if "all" in changes.armour else draft.armour | changes.armour
    draft.pools, draft.unread, draft.items = changes.pools, changes.unread, changes.items
    draft.reserve, draft.creature = changes.reserve, changes.creature or draft.creature
    draft.signature_item = changes.signature_item or draft.signature_item
    if "load" in changes.attributes:
        draft.attributes.pop("encumbrance", None)
    elif "encumbrance" in changes.attributes:
        draft.attributes.pop("load", None)
    draft.attributes |= changes.attributes
    _move_dependants(draft, changes, before)
    draft.damage |= changes.damage
    spellings = {fold(name): name for name in draft.skills}
    for name, level in changes.skills.items():
        at_tech_level = marked(name, f"/TL{changes.tech_levels.get(name)}")
        own = spellings.get(fold(at_tech_level)) or spellings.get(fold(name), name)
        draft.skills[own] = level
        draft.skill_burdens.pop(own, None)
        if spell := changes.spells.get(name):
            given = {field: text for field, text in asdict(spell).items() if text}
            draft.spells[own] = replace(draft.spells.get(own, Spell(own)), **given | {"name": own})
            draft.skill_bases.setdefault(own, changes.skill_bases[name])
    if changes.attacks:
        name_skills(draft)


def _rearm(draft: Draft, changes: Draft) -> None:
    """A weapon that is given again replaces the old one, with all its modes unless it names one."""
    for shield in changes.shields:
        is_unnamed = shield.name == gurps_text.UNNAMED_SHIELD
        old = [each for each in draft.shields if is_unnamed or fold(each.name) == fold(shield.name)]
        if not shield.counted:
            _drop_shields(draft, old)
        draft.shields = [each for each in draft.shields if each not in old]
    draft.shields += changes.shields
    given = {fold(attack.name) for attack in changes.attacks}
    draft.attacks = [old for old in draft.attacks if given.isdisjoint((fold(old.name), fold(old.weapon)))]
    for attack in changes.attacks:
        draft.add_attack(attack)
    given = {fold(weapon.name) for weapon in changes.weapons}
    draft.weapons = [old for old in draft.weapons if fold(old.name) not in given] + changes.weapons


def _move_dependants(draft: Draft, changes: Draft, before: Sheet) -> None:
    """A stored value moves by as much as the rules' own figure for it does, so what was bought on top stays."""
    stats = RULESETS[draft.game].attributes

    def unstored(sheet: Sheet, key: str) -> float:
        others = {name: value for name, value in sheet.attributes.items() if name != key}
        return stats(replace(sheet, attributes=others))[key]

    for key in _DERIVED[draft.game]:
        if key in draft.attributes and key not in changes.attributes:
            moved = draft.attributes[key] + unstored(draft.sheet(), key) - unstored(before, key)
            draft.attributes[key] = max(moved, 1 if key in ("hp", "health") else 0)
    old, new = stats(before), stats(draft.sheet())
    for name, base in draft.skill_bases.items():
        if base in old and name in draft.skills:
            draft.skills[name] += int(new[base] - old[base])
    if old.get("st") != new.get("st"):
        draft.damage.clear()
    if any(attack not in changes.attacks for attack in draft.attacks) and any(
        old.get(key) != new.get(key) for key in ("st", "dx")
    ):
        draft.unread.append("Attacks keep their old levels and damage")
