"""A hit, from basic damage to its last consequence (B377-B381)."""

from msgspec import Struct

from bot.rules.character import Character
from bot.rules.condition import Signal
from bot.rules.dice import Dice
from bot.rules.gurps.body import crippling_injury, part_struck
from bot.rules.gurps.damage.wounding import AS_WORN, STABBING, Dr, assess, limited
from bot.rules.gurps.fatigue.fp import could_kill_by_fatigue, tire
from bot.rules.gurps.stats import stat
from bot.rules.gurps.wounds.bleeding import bleed
from bot.rules.gurps.wounds.crippling import cripple
from bot.rules.gurps.wounds.injury import could_kill, injure
from bot.rules.gurps.wounds.shock import Knockback
from bot.rules.scene import Scene


class Struck(Signal):
    """The character has been hit, whether or not it hurt."""

    damage_type: str
    basic: int
    tight_beam: bool = False
    location: str = "torso"


class Force(Struct, frozen=True):
    """What a critical hit or a weapon's feature changes about a wound."""

    major: bool = False
    double_shock: bool = False
    wounds: bool = True


ORDINARY = Force()


def roll_damage(
    scene: Scene, who: Character | None, dice: Dice, damage_type: str, label: str = "", page: str = ""
) -> int:
    """Rolled damage is at least 1, or 0 if it is crushing (B378)."""
    total = scene.throw(who, dice, label or damage_type, page)
    return max(int(damage_type != "cr" and bool(dice.terms)), total)


def could_kill_by_hit(
    who: Character, amount: int, damage_type: str, *, location: str = "torso", divisor: float = 1, dr: Dr = AS_WORN
) -> bool:
    """Whether up to this much basic damage could force a roll against death. For `Condition.perilous`."""
    injury = assess(who, amount, damage_type, location, divisor, dr).injury
    if damage_type == "fat":
        return could_kill_by_fatigue(who, injury)
    # The hardest blow that armour stops may hurt more than one that just gets through.
    trauma = amount // 5 if damage_type == "cr" and (dr.flexible or who.sheet.armour) else 0
    return could_kill(who, limited(who, max(injury, trauma), part_struck(who, location)))


def hit(
    scene: Scene,
    who: Character,
    amount: int,
    damage_type: str,
    *,
    location: str = "torso",
    divisor: float = 1,
    dr: Dr = AS_WORN,
    cause: str = "",
    page: str = "",
    knockback: int = 0,
    capped: bool = True,
    tight_beam: bool = False,
    female: bool = False,
    force: Force = ORDINARY,
) -> int:
    """Apply basic damage, and return the injury. Unless `capped`, a limb takes more than cripples it.

    `knockback` multiplies the yards that the victim is pushed back.
    """
    if who.state.dead:
        return 0
    wound = assess(who, max(0, amount), damage_type, location, divisor, dr, tight_beam=tight_beam)
    part = part_struck(who, location)
    injury = limited(who, wound.injury, part) if capped and damage_type != "fat" else wound.injury
    working = f"{cause}: {wound.working}" if cause else wound.working
    if injury < wound.injury:
        working += f"; the {part} takes {injury} at most"
    if not force.wounds:
        injury = 0
    if not injury:
        if not scene.on_the_clock:
            scene.note(who, "is not hurt", page or "B378", working)
    elif damage_type == "fat":
        tire(scene, who, injury, working, page or "B378", exact=True)
    else:
        if part == "groin" and not (female or who.sheet.trait("female")):
            part = "male groin"
        least = crippling_injury(who, part)
        cripples = least is not None and wound.injury >= least
        tender = (part == "male groin" and damage_type == "cr") or (force.double_shock and wound.penetrated)
        major = cripples or (force.major and wound.penetrated)
        injure(scene, who, injury, working, page or "B378", wound=True, part=part, major=major, double_shock=tender)
        if least is not None and cripples:
            cripple(scene, who, location, destroyed=wound.injury >= 2 * least)
        if damage_type in ("cr", "cut", *STABBING):
            bleed(scene, who, injury, open_wound=wound.penetrated and damage_type != "cr")
    if knockback and (damage_type == "cr" or (damage_type == "cut" and not wound.penetrated)):
        _knock_back(scene, who, amount, knockback)
    if amount > 0 and not who.state.dead:
        scene.signal(who, Struck(damage_type, amount, tight_beam, location))
    return injury


def _knock_back(scene: Scene, who: Character, basic: int, times: int) -> None:
    if (yards := basic // max(1, stat(who.sheet, "st") - 2) * times) > 0:
        with scene.openly():
            scene.note(who, "is knocked back", Knockback.page, f"{yards:,} yd")
            scene.attach(who, Knockback(yards=yards))
