"""Changes laid over a sheet, and the stored values that move with them."""

from msgspec.structs import replace

from bot.rules.errors import Refusal
from bot.rules.games import RULESETS
from bot.rules.gurps import stats as gurps
from bot.rules.sheet import Sheet, Trait
from bot.rules.text import choose, fold, matches
from bot.sheets import alien_text, gurps_text
from bot.sheets.draft import Draft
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
_BY_KIND = ("Resistant", "Susceptible", "Injury Tolerance", "Phobia", "Addiction", "Vulnerability", "Weakness")


def _titled(trait: Trait) -> str:
    return f"{trait.name} ({trait.detail})" if trait.detail else trait.name


def remove(draft: Draft, typed: str, entry: str) -> bool:
    """Take a skill, trait, attack or figure off the sheet. False if `entry` is itself a trait, such as No Vitals."""
    if entry.lower().startswith("no ") and fold(typed.partition("(")[0]) in _TRAITS_THAT_BEGIN_WITH_NO:
        return False
    keys = gurps_text.KEYS if draft.game == "gurps" else {name.lower(): key for name, key in alien_text.KEYS.items()}
    key = keys.get(typed.lower())
    if key == "dr":
        draft.armour.clear()
    elif key in draft.attributes:
        del draft.attributes[key]
    else:
        names = {*draft.skills, *map(_titled, draft.traits), *(attack.name for attack in draft.attacks)}
        names.update(gear.name for gear in draft.gear)
        if not names:
            raise Refusal(f"{draft.name} has no skill, trait or attack to remove.")
        spelled = _titled(read_trait(typed))
        name = choose(spelled if matches(spelled, names) else typed, sorted(names), "skill, trait or attack")
        draft.skills.pop(name, None)
        draft.skill_bases.pop(name, None)
        draft.skill_burdens.pop(name, None)
        draft.gear = [gear for gear in draft.gear if gear.name != name]
        draft.traits = [trait for trait in draft.traits if _titled(trait) != name]
        draft.attacks = [attack for attack in draft.attacks if attack.name != name]
    return True


def _identity(trait: Trait) -> tuple[str, str]:
    return fold(trait.name), fold(trait.detail.partition(";")[0]) if trait.name.title() in _BY_KIND else ""


def lay_over(draft: Draft, changes: Draft, before: Sheet) -> None:
    replaced = {_identity(trait) for trait in changes.traits}
    draft.traits = [trait for trait in draft.traits if _identity(trait) not in replaced] + changes.traits
    rearmed = {fold(attack.name) for attack in changes.attacks}
    draft.attacks = [attack for attack in draft.attacks if fold(attack.name) not in rearmed] + changes.attacks
    draft.armour = changes.armour if "all" in changes.armour else draft.armour | changes.armour
    draft.pools, draft.unread = changes.pools, changes.unread
    if "load" in changes.attributes:
        draft.attributes.pop("encumbrance", None)
    elif "encumbrance" in changes.attributes:
        draft.attributes.pop("load", None)
    draft.attributes |= changes.attributes
    _move_dependants(draft, changes, before)
    draft.damage |= changes.damage
    spellings = {fold(name): name for name in draft.skills}
    for name, level in changes.skills.items():
        name = spellings.get(fold(name), name)
        draft.skills[name] = level
        draft.skill_burdens.pop(name, None)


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
    if draft.attacks and any(old.get(key) != new.get(key) for key in ("st", "dx")):
        draft.unread.append("Attacks keep their old levels and damage")
