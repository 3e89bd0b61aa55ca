"""From basic damage to injury: DR, wounding factors and blunt trauma (B378-B380, B398-B400)."""

import math
from fractions import Fraction
from typing import Literal

from msgspec import Struct

from bot.rules.character import Character
from bot.rules.gurps.body import AREA, PARTS, SKULL_DR, crippling_injury, part_of, part_struck, tolerances
from bot.rules.sheet import Armour
from bot.rules.tags import Quantity

PIERCING = ("pi-", "pi", "pi+", "pi++")
STABBING = ("imp", *PIERCING)
_HALF_AGAIN = Fraction(3, 2)
_BASE = {"pi-": Fraction(1, 2), "cut": _HALF_AGAIN, "pi+": _HALF_AGAIN, "imp": Fraction(2), "pi++": Fraction(2)}
_BY_PART = {
    "face": {"cor": _HALF_AGAIN},
    "neck": {"cr": _HALF_AGAIN, "cor": _HALF_AGAIN, "cut": Fraction(2)},
    "vitals": dict.fromkeys(STABBING, Fraction(3)),
    **{limb: dict.fromkeys(("imp", "pi+", "pi++"), Fraction(1)) for limb in ("arm", "hand", "leg", "foot")},
}
_DIVIDED_BY = {
    "homogenous": {"imp": 2, "pi++": 2, "pi+": 3, "pi": 5, "pi-": 10},
    "unliving": {"imp": 1, "pi++": 1, "pi+": 2, "pi": 3, "pi-": 5},
}
_DAMAGE_PER_TRAUMA = {"cr": 5, "cut": 10, **dict.fromkeys(STABBING, 10)}
_BARE = Armour(0)


class Dr(Struct, frozen=True):
    """How DR counts against one source of damage."""

    flexible: bool = False
    """All worn armour counts as flexible, as in a fall."""
    worn: int | None = None
    """What any worn armour is worth instead, as metal is against electricity."""
    extra: int = 0
    ignored: bool = False
    times: int = 1
    """As against shot that has not yet spread (B409)."""
    halved: Literal["down", "up"] | None = None
    """After any divisor, as by a critical hit or a chink."""
    trauma: int = 1
    """What blunt trauma is multiplied by."""


AS_WORN = Dr()


class Wound(Struct, frozen=True):
    injury: int
    """Before the limit for a limb."""
    working: str
    penetrated: bool = False


def protection(who: Character, location: str, damage_type: str, dr: Dr = AS_WORN) -> tuple[int, int]:
    """The DR at a location, and the part of it that is rigid."""
    if dr.ignored:
        return 0, 0
    if location == AREA:
        exposed = (protection(who, part, damage_type, dr) for part in PARTS if part not in ("eye", "vitals"))
        torso, weakest = protection(who, "torso", damage_type, dr), min(exposed)
        return -(-(torso[0] + weakest[0]) // 2), -(-(torso[1] + weakest[1]) // 2)
    part, suit = part_of(location), who.sheet.armour
    armour = suit.get(part) or (suit.get("torso") if part == "vitals" else None) or suit.get("all", _BARE)
    total = armour.against.get(damage_type, armour.dr)
    innate, bone = min(total, armour.innate), 0
    if part == "skull":
        if part in suit:
            total, innate = max(0, total - SKULL_DR), max(0, innate - SKULL_DR)
        bone = 0 if damage_type == "tox" else SKULL_DR
    worn = total - innate if dr.worn is None or total == innate else dr.worn
    rigid = innate if dr.flexible else 0 if armour.flexible else innate + worn
    added = bone + dr.extra + who.adjustment(Quantity.DR)
    return max(0, innate + worn + added), max(0, rigid + added)


def _factor(who: Character, part: str, damage_type: str, *, tight_beam: bool) -> Fraction:
    tolerant = tolerances(who.sheet)
    if part in ("skull", "eye") and damage_type != "tox" and "no brain" not in tolerant:
        return Fraction(4)
    if part == "vitals" and tight_beam and damage_type == "burn":
        return Fraction(2)
    for kind, divisors in _DIVIDED_BY.items():
        if kind in tolerant and damage_type in divisors and part != "vitals":
            return Fraction(1, divisors[damage_type])
    return _BY_PART.get(part, {}).get(damage_type) or _BASE.get(damage_type, Fraction(1))


def assess(
    who: Character, basic: int, damage_type: str, location: str, divisor: float, dr: Dr, *, tight_beam: bool = False
) -> Wound:
    """What a hit would do, and the arithmetic in words."""
    if damage_type == "fat":
        location = "torso"
    whole, rigid = protection(who, location, damage_type, dr)
    stops = math.floor(round(whole * dr.times / divisor, 6)) if whole or divisor >= 1 or dr.ignored else 1
    if dr.halved:
        stops, rigid = (stops + (dr.halved == "up")) // 2, rigid // 2
    working = f"{basic} {damage_type}" + ("" if location == "torso" else f" to {location}")
    if stops or whole:
        working += f" − DR {stops}" + (f" after divisor {divisor:g}" if divisor != 1 else "")
        working += ", halved" if dr.halved else ""
    if basic <= stops:
        step = _DAMAGE_PER_TRAUMA.get(damage_type)
        trauma = max(0, basic - int(rigid / divisor)) // step * dr.trauma if step and rigid < whole else 0
        return Wound(trauma, f"{working}: blunt trauma" if trauma else working)
    factor = _factor(who, part_struck(who, location), damage_type, tight_beam=tight_beam)
    injury = max(1, (basic - stops) * factor.numerator // factor.denominator)
    if factor != 1:
        working += f", ×{'1.5' if factor == _HALF_AGAIN else factor}"
    if "diffuse" in tolerances(who.sheet) and damage_type != "fat":
        injury, working = min(injury, 1 if damage_type in STABBING else 2), f"{working}, diffuse"
    if (reduction := who.sheet.damage_reduction) > 1 and damage_type != "fat":
        injury, working = max(1, injury // reduction), f"{working}, ÷{reduction} Damage Reduction"
    return Wound(injury, working, True)


def limited(who: Character, injury: int, part: str) -> int:
    """A limb takes no more than cripples it (B421)."""
    most = crippling_injury(who, part)
    return injury if most is None or part == "eye" else min(injury, most)
