"""One attack roll, and the strike that it sends (B369, B372)."""

import math

from msgspec.structs import replace

from bot.rules.character import Character
from bot.rules.common.quiet import forget
from bot.rules.dice import Dice
from bot.rules.events import Modifier, Outcome, SuccessRolled
from bot.rules.gurps.aiming import RANDOM
from bot.rules.gurps.body import count_of, part_of
from bot.rules.gurps.combat.arms import Mode
from bot.rules.gurps.combat.defending import Fate, meet
from bot.rules.gurps.combat.fumbles import fumble, limb_of
from bot.rules.gurps.combat.grappling import Grip
from bot.rules.gurps.combat.loose_damage import MightyBlows, offer_blow, strengthened, with_effects
from bot.rules.gurps.combat.order import Order
from bot.rules.gurps.combat.readiness import (
    spend_shots,
)
from bot.rules.gurps.combat.stance import Feinting
from bot.rules.gurps.combat.strike import Strike, get_through
from bot.rules.gurps.combat.to_hit import Swing, modifiers_of, reach_of, shots_of, spread_of
from bot.rules.gurps.damage.blow import Blow, with_dice
from bot.rules.gurps.damage.wounding import STABBING, Dr
from bot.rules.gurps.fatigue.fp import tire
from bot.rules.gurps.rolls.success import exert, finish, roll_skill
from bot.rules.gurps.strength import as_strong_as
from bot.rules.gurps.wounds.injury import injure
from bot.rules.scene import Scene
from bot.rules.text import fold
from bot.rules.units import amount
from bot.rules.weapon_damage import Damage, read_damage

_NEAR_MISS_HITS_TORSO = ("eye", "skull", "face", "neck", "groin", "vitals")
_STOPPED = {"dodge": "dodged", "parry": "parried", "block": "blocked"}


def make_swing(scene: Scene, who: Character, order: Order, swing: Swing, *, allowed: bool) -> None:
    mode, target = swing.mode, swing.target
    given, effort = modifiers_of(who, order, swing), {"flurry", "mighty"}.intersection(order.options)
    shots = shots_of(who, order, mode) if mode.ranged else 0
    if not scene.hidden and not exert(scene, who, mode.skill.tags):
        return
    if effort and not scene.hidden:
        tire(scene, who, 1, "flurry of blows" if "flurry" in effort else "mighty blows", "B357", exertion=True)
    summary = scene.note(who, "", naming=[target] if target else [])
    rolled = roll_skill(scene, who, mode.skill, *given, page="B372" if mode.ranged else "B369", opponent=target)
    if mode.ranged and rolled.critical_failure and sum(rolled.faces) < 17:
        rolled.outcome = Outcome.FAILURE
    strike = _strike_of(scene, who, order, swing, rolled, shots)
    if not scene.hidden:
        finish(scene, who, mode.skill)
        if shots:
            spend_shots(scene, who, mode, shots)
        if rolled.critical_failure:
            if effort:
                injure(scene, who, 1, "overstrain", "B357", treatable=True)
            fumble(scene, who, mode)
    sent = None if scene.hidden or strike is None else _send(scene, who, order, strike, target, allowed=allowed)
    summary.text = _told(order, swing, strike, sent or ("open" if target else "hit"))


def _send(
    scene: Scene, who: Character, order: Order, strike: Strike, target: Character | None, *, allowed: bool
) -> Fate | None:
    """Returns how it fared, if it met a defender."""
    if target is None:
        offer_blow(scene, who, strike)
    elif "ground" in order.options and allowed:
        get_through(scene, strike, target)
    else:
        return meet(scene, target, strike, allowed=allowed)
    return None


def _told(order: Order, swing: Swing, strike: Strike | None, fate: Fate) -> str:
    """The attack in words, which shows how it was read."""
    mode, blow = swing.mode, strike and strike.blow
    foe = f" {swing.target.name}" if swing.target else ""
    place = blow.location if blow else order.location
    if place != order.location:
        place = f", just off the {order.location} and so at the torso"
    else:
        place = {"torso": "", RANDOM: ", anywhere"}.get(place, f", at the {place}")
    notes = [
        *(
            []
            if order.facing == "front"
            else ["from behind" if order.facing == "behind" else f"from the {order.facing}"]
        ),
        *([f"{amount(order.yards)} yd"] if order.yards else ["at point blank"] if mode.ranged else []),
        *(option for option in order.options if option in ("unseen", "anyway", "one-handed")),
        *([f"{strike.hits} hits"] if strike and strike.hits > 1 else []),
        *([f"lands {amount(blow.yards)} yd off"] if blow and blow.yards and blow.yards > 1 else []),
    ]
    means = "" if order.hold else f" with {mode.name}"
    verbs = ("grabs", "grabs at") if order.hold else ("hits", "attacks")
    stopped = [f"but is {_STOPPED[fate]}"] if fate in _STOPPED else []
    return ", ".join([f"{verbs[fate != 'hit'] if strike else 'misses'}{foe}{means}{place}", *notes, *stopped])


def _strike_of(
    scene: Scene, who: Character, order: Order, swing: Swing, rolled: SuccessRolled, shots: int
) -> Strike | None:
    """None for a miss."""
    mode, target, location, off = swing.mode, swing.target, order.location, 0.0
    if "ground" in order.options and not rolled.critical_failure:
        off = 1 if rolled.success else min(-rolled.margin, math.ceil((order.yards or 2) / 2))
    elif not rolled.success:
        grazes = rolled.margin == -1 and sum(rolled.faces) < 17 and part_of(location) in _NEAR_MISS_HITS_TORSO
        if not grazes or order.hold or "chinks" in order.options:
            return None
        location = "torso"
    pellets, packed = spread_of(who, order, mode)
    damage = _damage_of(scene, who, order, mode, packed)
    recoil = mode.stats.recoil.shot if mode.stats.recoil else 1
    reach = reach_of(who, mode)
    feints = (each for each in who.every(Feinting) if target and each.target == target.id)
    penalties = [
        Modifier(-order.deceptive, "deceptive attack"),
        Modifier(-sum(each.penalty for each in feints), "feint"),
        Modifier(-1 if swing.dual and len(order.targets) == 1 else 0, "two weapons"),
    ]
    hands = 1 if "one-handed" in order.options else count_of(who, "arm")
    return Strike(
        who.id,
        mode.name,
        Blow(damage, location, off, cause=mode.weapon, attacker=who.id) if damage else None,
        mode.flight,
        limb_of(mode),
        mode.swung,
        mode.flail,
        light=mode.stats.weight <= 1 if mode.stats.weight else "knife" in fold(mode.name),
        martial=mode.kin.startswith(("judo", "karate")),
        facing=order.facing,
        unseen="unseen" in order.options,
        penalties=tuple(each for each in penalties if each.value),
        hits=max(1, min(shots * pellets, 1 + max(0, rolled.margin) // recoil)),
        critical=rolled.critical_success and not off,
        half_damage=bool(reach and reach.half and (order.yards or 0) >= reach.half),
        dr=Dr(extra=order.cover or 0, times=packed, halved="down" if "chinks" in order.options else None),
        grip=Grip(location, hands) if order.hold else None,
    )


def _damage_of(scene: Scene, who: Character, order: Order, mode: Mode, packed: int) -> Damage | None:
    written = order.damage or read_damage(mode.stats.damage)
    if written is None:
        return None
    least = mode.stats.strength.st if mode.stats.strength else 0
    damage = with_dice(as_strong_as(who), written, 3 * least)
    dice, readied = with_effects(who, damage.dice), None if mode.ranged or scene.hidden else who.find(MightyBlows)
    if readied is not None:
        forget(scene, who, readied)
    if (order.style == "strong" or "mighty" in order.options or readied) and damage.type in ("cr", "cut", *STABBING):
        dice = strengthened(dice)
    if packed > 1:
        dice = Dice(tuple(replace(term, count=term.count * packed) for term in dice.terms), dice.adds * packed)
    return replace(damage, dice=dice)
