"""The modifiers of an attack, and whether it may be made at all (B369-B373, B398, B548-B550)."""

import math
from bisect import bisect_right
from collections.abc import Iterator

from msgspec import Struct

from bot.rules import limits
from bot.rules.character import Character
from bot.rules.errors import Refusal
from bot.rules.events import Modifier, net_value
from bot.rules.gurps import movement
from bot.rules.gurps.body import count_of, part_of
from bot.rules.gurps.combat.arms import Mode, is_master
from bot.rules.gurps.combat.fumbles import limb_of
from bot.rules.gurps.combat.grappling import Grappled
from bot.rules.gurps.combat.order import Order, forbid
from bot.rules.gurps.combat.readiness import ammunition_for, shots_left, why_unusable
from bot.rules.gurps.combat.stance import Aiming, guard_now
from bot.rules.gurps.damage.wounding import STABBING
from bot.rules.gurps.rolls.senses import in_darkness, range_penalty
from bot.rules.gurps.rolls.skills import has_shield, trained
from bot.rules.gurps.rolls.success import modifiers_for
from bot.rules.gurps.stats import stat
from bot.rules.gurps.wounds.crippling import Crippled
from bot.rules.gurps.wounds.incapacity import Prone
from bot.rules.gurps.wounds.posture import as_a_target
from bot.rules.tags import Tag
from bot.rules.text import counted, fold
from bot.rules.units import amount
from bot.rules.weapon_damage import Damage
from bot.rules.weapons import Accuracy, Range, Support

CAPPED_SKILL = 9
LEAST_DECEPTIVE = 10
_VOLLEYS = (5, 9, 13, 17, 25, 50, 100)
_ALL_OUT_RANGED = ("attack", "determined", "move")


class Swing(Struct, frozen=True):
    """One of the attacks of a manoeuvre."""

    mode: Mode
    target: Character | None
    off_hand: bool = False
    rapid: bool = False
    dual: bool = False


def volley_bonus(shots: int) -> int:
    """Past 100 shots, each doubling adds 1."""
    return bisect_right(_VOLLEYS, shots) + max(0, (shots // _VOLLEYS[-1]).bit_length() - 1)


def reach_of(who: Character, mode: Mode) -> Range | None:
    return mode.stats.range and mode.stats.range.in_yards(stat(who.sheet, "st"))


def shots_of(who: Character, order: Order, mode: Mode) -> int:
    """How many are fired. Left unsaid, it is as few as the weapon allows."""
    rate = mode.stats.rate
    most = max(rate.shots, rate.other or 0) if rate else 1
    least = math.ceil(most / 4) if rate and rate.full_auto_only else 1
    item, left = ammunition_for(who, mode), shots_left(who, mode)
    stock = min(most if left is None else left, most if item is None else int(item.quantity))
    if order.shots is None:
        return max(1, min(stock, most if "full auto" in order.options else least))
    if not min(least, stock) <= order.shots <= most or not order.shots:
        forbid(order, who, f"can fire {most if least == most else f'from {least} to {most}'} with {mode.weapon}")
    if order.shots > stock and stock < most:
        forbid(order, who, f"has only {counted(stock, 'shot')} for {mode.weapon}")
    if not 0 < order.shots <= limits.DICE:
        raise Refusal(f"One attack fires from 1 to {limits.DICE:,} shots.")
    return order.shots


def spread_of(who: Character, order: Order, mode: Mode) -> tuple[int, int]:
    """The projectiles of each shot, and what multiplies damage and DR where shot has not yet spread (B409)."""
    pellets, reach = mode.stats.rate.pellets if mode.stats.rate else 1, reach_of(who, mode)
    close = pellets > 1 and reach is not None and reach.half and (order.yards or 0) < reach.half / 10
    return (1, pellets // 2) if close else (pellets, 1)


def check(who: Character, order: Order, swing: Swing) -> None:
    mode, options, lost = swing.mode, order.options, _arms_lost(who)
    if reason := why_unusable(who, mode):
        forbid(order, who, reason)
    if mode.ranged:
        _check_ranged(who, order, mode)
    elif order.shots or order.speed or {"braced", "full auto", "ground", "blind"}.intersection(options):
        forbid(order, who, f"can't shoot with {mode.name}, which is a melee attack")
    elif order.yards and order.yards > (reach := mode.stats.reach.most if mode.stats.reach else 2) + _closing(
        who, order
    ):
        forbid(order, who, f"can't close {amount(order.yards)} yd to strike at reach {reach}")
    elif is_too_long(who, mode):
        forbid(order, who, f"is grappled, and {mode.weapon} is too long for close combat")
    if mode.two_handed and (swing.dual or "one-handed" in options or lost):
        least = mode.stats.strength
        if least is None or least.unready or stat(who.sheet, "st") < 2 * least.st:
            forbid(order, who, f"needs both hands for {mode.weapon}")
    if lost and limb_of(mode) in ("", "right arm") and len(lost) >= count_of(who, "arm"):
        forbid(order, who, "has no hand to attack with")
    if mode.stats.parrying.unbalanced and not mode.ranged and mode.weapon in guard_now(who).parries:
        forbid(order, who, f"has parried with {mode.weapon}, which is too unbalanced to attack in the same turn")
    _check_location(who, order, order.damage or mode.damage)


def is_too_long(who: Character, mode: Mode) -> bool:
    """For someone who is grappled, and so in close combat."""
    has_reach = mode.stats.reach.least if mode.stats.reach else mode.kin != "knife"
    return bool(has_reach and not (mode.ranged or mode.natural) and who.find(Grappled))


def _closing(who: Character, order: Order) -> int:
    """The yards that the manoeuvre allows first."""
    move = movement.move(who)
    return move if order.style == "move" else math.ceil(move / (10 if order.style == "attack" else 2))


def _arms_lost(who: Character) -> list[Crippled]:
    return [each for each in who.every(Crippled) if part_of(each.location) in ("arm", "hand")]


def needs_off_hand(who: Character) -> bool:
    return any(not each.location.startswith("left") and not each.shield for each in _arms_lost(who))


def _check_ranged(who: Character, order: Order, mode: Mode) -> None:
    reach = reach_of(who, mode)
    if (
        order.style not in _ALL_OUT_RANGED
        or order.deceptive
        or {"rapid", "flurry", "mighty"}.intersection(order.options)
    ):
        forbid(order, who, f"can't do that with {mode.name}: it is for melee attacks")
    if reach is not None and (order.yards or 0) > reach.most:
        forbid(order, who, f"can't reach past {amount(reach.most)} yd with {mode.name}")
    if "ground" in order.options and not (mode.damage and "ex" in mode.damage.flags):
        forbid(order, who, "can aim at the ground only with an explosive")


def _check_location(who: Character, order: Order, damage: Damage | None) -> None:
    part = part_of(order.location)
    precise = damage is None or damage.type in STABBING or "tbb" in damage.flags
    if (part in ("eye", "vitals") or "chinks" in order.options) and not precise and not order.hold:
        aim = "chinks" if "chinks" in order.options else f"the {part}"
        forbid(order, who, f"needs an impaling or piercing attack, or a tight beam, for {aim}")
    if part == "eye" and order.facing == "behind":
        forbid(order, who, "can't hit an eye from behind")


def modifiers_of(who: Character, order: Order, swing: Swing) -> list[Modifier]:
    """Those of the situation. The character's own come with the roll."""
    found = [*_manner(who, order, swing), *_aim_point(order, swing), *_typed(who, order)]
    if swing.mode.ranged:
        found += _shooting(who, order, swing)
    found = [modifier for modifier in found if modifier.value]
    skill = swing.mode.skill
    capped = (order.style == "move" and not swing.mode.ranged) or "blind" in order.options
    if capped or order.deceptive:
        target = skill.level + net_value(modifiers_for(who, skill.context(swing.target), found))
        if order.deceptive and min(target, CAPPED_SKILL if capped else target) < LEAST_DECEPTIVE:
            forbid(order, who, f"can't go below skill {LEAST_DECEPTIVE} with a Deceptive Attack")
        if capped and target > CAPPED_SKILL:
            found.append(Modifier(CAPPED_SKILL - target, f"skill {CAPPED_SKILL} at most"))
    return found


def _manner(who: Character, order: Order, swing: Swing) -> Iterator[Modifier]:
    mode = swing.mode
    if order.style == "determined":
        yield Modifier(1 if mode.ranged else 4, "all-out determined")
    elif order.style == "move":
        yield Modifier(min(-2, _bulk(mode)) if mode.ranged else -4, "move and attack")
    yield Modifier(-2 * order.deceptive, "deceptive")
    if swing.rapid:
        flurry, master = "flurry" in order.options, is_master(who.sheet, mode)
        yield Modifier(
            -(6 // (2 if flurry else 1) // (2 if master else 1)), "flurry of blows" if flurry else "rapid strike"
        )
    if swing.dual:
        technique = trained(who.sheet, f"Dual-Weapon Attack ({mode.kin})")
        yield Modifier(min(0, max(-4, technique.level - mode.skill.level)) if technique else -4, "two weapons")
    if swing.off_hand and not who.sheet.trait("ambidexterity") and Tag.SHIELD not in mode.skill.tags:
        yield Modifier(-4, "off hand")
    least = mode.stats.strength
    if mode.too_heavy and least is not None:
        eased = least.st - math.ceil(least.st * 2 / 3) if _on_bipod(who, mode) else 0
        yield Modifier(-max(0, mode.too_heavy - eased), "too little ST")


def _aim_point(order: Order, swing: Swing) -> Iterator[Modifier]:
    if "ground" in order.options:
        yield Modifier(4, "at the ground")
        return
    if "chinks" in order.options:
        yield Modifier(-8 if part_of(order.location) in ("torso", "vitals", "groin") else -10, "chinks")
    else:
        shielded = (
            swing.target is not None and order.location in ("left arm", "left hand") and has_shield(swing.target.sheet)
        )
        yield Modifier(
            order.aim * (2 if shielded else 1) // (2 if order.hold else 1),
            f"shield {part_of(order.location)}" if shielded else order.location,
        )
    if "half-hidden" in order.options:
        yield Modifier(-2, "half hidden")
    if order.cover is not None:
        yield Modifier(-2, "through cover")
    if swing.target is not None:
        yield from as_a_target(swing.target, order.location, ranged=swing.mode.ranged)


def _typed(who: Character, order: Order) -> Iterator[Modifier]:
    for modifier in order.modifiers:
        dark = modifier.value < 0 and fold(modifier.source) in ("dark", "darkness")
        yield from in_darkness(who.sheet, -modifier.value) if dark else (modifier,)


def _bulk(mode: Mode) -> int:
    return mode.stats.bulk.penalty if mode.stats.bulk else 0


def _on_bipod(who: Character, mode: Mode) -> bool:
    return (
        mode.stats.strength is not None and mode.stats.strength.support is Support.BIPOD and who.find(Prone) is not None
    )


def _shooting(who: Character, order: Order, swing: Swing) -> Iterator[Modifier]:
    mode = swing.mode
    if "close" in order.options:
        yield Modifier(_bulk(mode), "Bulk in close combat")
    else:
        distance = f"{amount(order.yards or 0)} yd" + (f" at {amount(order.speed)} yd/s" if order.speed else "")
        yield Modifier(range_penalty((order.yards or 0) + order.speed), distance)
    projectiles = shots_of(who, order, mode) * spread_of(who, order, mode)[0]
    yield Modifier(volley_bonus(projectiles), counted(projectiles, "shot"))
    aim = who.find(Aiming)
    aimed_here = aim and aim.weapon == mode.weapon and aim.target in (None, swing.target and swing.target.id)
    if aim is not None and aimed_here and order.style != "move":
        accuracy = mode.stats.accuracy or Accuracy(0)
        yield Modifier(accuracy.base + min(2, aim.turns - 1), f"aimed for {counted(aim.turns, 'turn')}")
        yield Modifier(min(accuracy.scope, accuracy.base, aim.turns), "scope")
        yield Modifier(int(aim.braced or "braced" in order.options or _on_bipod(who, mode)), "braced")
    elif "braced" in order.options:
        forbid(order, who, "gains from bracing only after /maneuver aim")
