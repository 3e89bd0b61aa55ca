"""Move, Dodge, ST and encumbrance as they stand now (B17, B419, B426)."""

from bot.rules.character import Character
from bot.rules.events import Modifier, net_value
from bot.rules.gurps.stats import basic_lift, encumbrance_level, stat, stats
from bot.rules.tags import Ability, Quantity, RollContext, Tag

ENCUMBRANCE_NAMES = ("no", "light", "medium", "heavy", "extra-heavy")
_NOMINAL_LOADS = (0, 2, 3, 6, 10)
_DODGING = RollContext(frozenset({Tag.DEFENSE, Tag.DODGE}))


def is_low(who: Character, pool: str) -> bool:
    """Whether less than a third of a pool is left."""
    return who.state.pools[pool] * 3 < stat(who.sheet, pool)


def _halved(value: int) -> int:
    return -(-value // 2)


def strength(who: Character) -> int:
    """ST for rolls and lifting. HP and damage do not follow it."""
    value = max(0, stat(who.sheet, "st") + who.adjustment(Quantity.STRENGTH))
    return _halved(value) if is_low(who, "fp") else value


def lift(who: Character) -> float:
    """Basic Lift in pounds."""
    now = strength(who)
    if now == stat(who.sheet, "st"):
        return stats(who.sheet)["basic_lift"]
    return basic_lift(now + who.sheet.level("lifting st"))


def load(who: Character) -> float:
    """Pounds carried. A sheet that gives only a level of encumbrance carries the most that the level allows."""
    known = stats(who.sheet)
    carried = known.get("load", _NOMINAL_LOADS[_given_level(who)] * known["basic_lift"])
    return max(0, carried + who.adjustment(Quantity.LOAD))


def _given_level(who: Character) -> int:
    return min(4, max(0, stat(who.sheet, "encumbrance")))


def encumbrance(who: Character) -> int:
    """From 0 (none) to 4 (extra-heavy)."""
    if not who.adjustment(Quantity.LOAD) and (
        "load" not in who.sheet.attributes or strength(who) == stat(who.sheet, "st")
    ):
        return _given_level(who)
    return encumbrance_level(load(who), lift(who))


def is_overloaded(who: Character) -> bool:
    """Whether the load is past extra-heavy."""
    return encumbrance(who) == 4 and load(who) > 10 * lift(who) and "load" in who.sheet.attributes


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


def dodge(who: Character) -> int:
    modifiers = (*dodge_modifiers(who), *who.modifiers(_DODGING))
    return max(1, stat(who.sheet, "dodge") + net_value(modifiers))


def figures(who: Character) -> list[str]:
    """For /status."""
    found = [f"Move {move(who)}", f"Dodge {dodge(who)}"]
    if strength(who) != stat(who.sheet, "st"):
        found.append(f"ST {strength(who)}")
    if level := encumbrance(who):
        found.append(f"{ENCUMBRANCE_NAMES[level]} encumbrance")
    return found
