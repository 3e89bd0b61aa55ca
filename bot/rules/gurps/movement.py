"""Move, Dodge, ST and encumbrance as they stand now (B17, B419, B426)."""

from bot.rules.character import Character
from bot.rules.events import Modifier, Secrecy, net_value
from bot.rules.gurps.stats import basic_lift, carried_load, encumbrance_level, stat, stats
from bot.rules.items import carried_weight
from bot.rules.sheet import Sheet
from bot.rules.tags import Ability, Quantity, RollContext, Tag

ENCUMBRANCE_NAMES = ("no", "light", "medium", "heavy", "extra-heavy")
_DODGING = RollContext(frozenset({Tag.DEFENSE, Tag.DODGE}))


def is_low(who: Character, pool: str) -> bool:
    """Whether less than a third of a pool is left."""
    return who.state.pools[pool] * 3 < stat(who.sheet, pool)


def _halved(value: int) -> int:
    return -(-value // 2)


def _rested_strength(who: Character) -> int:
    return max(0, stat(who.sheet, "st") + who.adjustment(Quantity.STRENGTH))


def strength(who: Character) -> int:
    """ST for rolls and lifting. HP do not follow it."""
    return _halved(_rested_strength(who)) if is_low(who, "fp") else _rested_strength(who)


def strength_modifiers(who: Character) -> list[Modifier]:
    """What conditions, and then low FP, do to a roll against ST."""
    found = [
        Modifier(change, each.title, Secrecy.SOURCE if each.secret else Secrecy.NONE)
        for each in who.conditions
        if (change := each.adjustment(who, Quantity.STRENGTH))
    ]
    return [*found, Modifier(strength(who) - _rested_strength(who), "tired")]


def _lift_at(who: Character, level: int) -> float:
    if level == stat(who.sheet, "st"):
        return stats(who.sheet)["basic_lift"]
    return basic_lift(level + who.sheet.level("lifting st"))


def lift(who: Character) -> float:
    """Basic Lift in pounds."""
    return _lift_at(who, strength(who))


def _is_as_on_sheet(who: Character, items_weight: float) -> bool:
    return items_weight == who.sheet.listed_weight and not who.adjustment(Quantity.STRENGTH)


def is_load_guessed(who: Character) -> bool:
    """Whether the sheet gives a level of encumbrance, and no weight."""
    return "load" not in who.sheet.attributes and stat(who.sheet, "encumbrance") > 0


def weighed_load(who: Character) -> float:
    """Pounds carried at 1 G, leaving out any guess."""
    return who.sheet.load_with(who.sheet.attributes.get("load", 0), carried_weight(who.state.items))


def load(who: Character) -> float:
    """Pounds carried. Until items or ST change, a guessed load is the most that its level allows."""
    weight = carried_weight(who.state.items)
    carried = carried_load(who.sheet, weight, at_most=_is_as_on_sheet(who, weight))
    return max(0, carried + who.adjustment(Quantity.LOAD))


def encumbrance(who: Character) -> int:
    """From 0 (none) to 4 (extra-heavy). ST that is halved by fatigue leaves it alone (B426)."""
    if _is_as_on_sheet(who, carried_weight(who.state.items)) and not who.adjustment(Quantity.LOAD):
        return min(4, max(0, stat(who.sheet, "encumbrance")))
    return encumbrance_level(load(who), _lift_at(who, _rested_strength(who)))


def is_overloaded(who: Character) -> bool:
    """Whether a load that has been weighed is past extra-heavy."""
    is_weighed = "load" in who.sheet.attributes or carried_weight(who.state.items) != who.sheet.listed_weight
    return is_weighed and load(who) > 10 * _lift_at(who, _rested_strength(who)) and encumbrance(who) == 4


def basic_move(who: Character) -> int:
    """Move before encumbrance."""
    value = max(0, stat(who.sheet, "basic_move") + who.adjustment(Quantity.MOVE))
    for pool in ("hp", "fp"):
        if is_low(who, pool):
            value = _halved(value)
    return value


def move(who: Character) -> int:
    unburdened = basic_move(who)
    value = unburdened * (5 - encumbrance(who)) // 5
    return max(min(1, unburdened), value // 3 if not who.can(Ability.WALK) else value)


def dodge_modifiers(who: Character) -> list[Modifier]:
    """What low HP, low FP and then encumbrance take from the sheet's Dodge."""
    value, found = stat(who.sheet, "dodge"), []
    for pool, name in (("hp", "reeling"), ("fp", "tired")):
        if is_low(who, pool):
            found.append(Modifier(_halved(value) - value, name))
            value = _halved(value)
    if level := encumbrance(who):
        found.append(Modifier(max(-level, min(0, 1 - value)), f"{ENCUMBRANCE_NAMES[level]} encumbrance"))
    return found


def shield_bonuses(sheet: Sheet) -> list[Modifier]:
    """DB adds to every defence, where the sheet's figures do not hold it already (B374)."""
    return [Modifier(shield.db, shield.name) for shield in sheet.shields if not shield.counted]


def dodge(who: Character) -> int:
    modifiers = (*dodge_modifiers(who), *who.modifiers(_DODGING), *shield_bonuses(who.sheet))
    return max(1, stat(who.sheet, "dodge") + net_value(modifiers))


def figures(who: Character) -> list[str]:
    """For /status."""
    found = [f"Move {move(who)}", f"Dodge {dodge(who)}"]
    if strength(who) != stat(who.sheet, "st"):
        found.append(f"ST {strength(who)}")
    if level := encumbrance(who):
        found.append(f"{ENCUMBRANCE_NAMES[level]} encumbrance")
    return found
