"""Attacks as manoeuvres: which weapon, what it costs, and when the rules forbid it (pp. 91-99)."""

from msgspec.structs import replace

from bot.rules.alien.actions import Cost
from bot.rules.alien.carrying import is_encumbered
from bot.rules.alien.combat.arms import (
    UNARMED,
    armed,
    by_promise,
    is_at_hand,
    is_dropped,
    is_empty,
    weapon_named,
    why_unready,
    why_useless,
)
from bot.rules.alien.combat.declaring import SIGNATURE, band_of, declare, uses_signature, why_no_signature
from bot.rules.alien.combat.deed import launch
from bot.rules.alien.combat.manoeuvre import ROLLED, Manoeuvre, is_resourceful, target_of, with_one_target
from bot.rules.alien.combat.moving import gait_of
from bot.rules.alien.combat.order import SIGHT, Order, Stunt, Way
from bot.rules.alien.combat.ranges import known_range, named_range
from bot.rules.alien.combat.stance import Aiming, Prone, busy_holding, enemies_at_hand, held_by
from bot.rules.alien.combat.stunts import stunts_against
from bot.rules.alien.injury_table import Gait
from bot.rules.alien.nature import is_synthetic
from bot.rules.alien.panic import FLEE, panic_level
from bot.rules.alien.talents import why_no_talent
from bot.rules.alien_arms import AlienWeapon, Band
from bot.rules.character import Character
from bot.rules.common.attacking import usual_target
from bot.rules.common.together import Unable
from bot.rules.scene import Scene
from bot.rules.text import listed

_FOR_SHOTS = frozenset({*SIGHT, Way.AIMED, Way.SINGLE, Way.FULL_AUTO, Way.RAPID})
_FOR_BLOWS = frozenset({Way.HARD, Way.SUBDUE, Way.CHARGE, Way.BLOCKED})
WAY_TALENTS = {Way.RAPID: "Rapid Fire", Way.HARD: "Hard Hitter", Way.SUBDUE: "Subdue"}


def _suits(weapon: AlienWeapon, way: Way) -> bool:
    if way in (_FOR_BLOWS if weapon.ranged else _FOR_SHOTS):
        return False
    if way is Way.RAPID:
        return not (weapon.is_grenade or weapon.fire)
    return way is not Way.FULL_AUTO or weapon.full_auto


def why_unfit(weapon: AlienWeapon, order: Order) -> str:
    """Why an order's words do not go with a weapon, as a phrase."""
    ways, means = order.ways, "unarmed" if weapon is UNARMED else f"with {weapon.name}"
    for way in ways:
        if not _suits(weapon, way) or (way is Way.RAPID and Way.FULL_AUTO in ways):
            return f"can't use “{way}” {means}"
    if order.cover is not None and not weapon.ranged:
        return f"can't use “cover” {means}"
    if order.band and order.band > weapon.range:
        return f"can't attack beyond {named_range(weapon.range)} {means}"
    if len(order.targets) > 1 and not (weapon.is_grenade or Way.FULL_AUTO in ways):
        return "can attack several at once only with full auto or a grenade"
    return ""


def _why_untalented(who: Character, order: Order) -> str:
    for way in order.ways:
        if way in WAY_TALENTS and (reason := why_no_talent(who, WAY_TALENTS[way])):
            return reason
    return ""


def _usual_weapon(scene: Scene, who: Character, order: Order) -> AlienWeapon:
    if held_by(scene, who) or Stunt.GRAPPLE in order.stunts or Way.SUBDUE in order.ways:
        return UNARMED
    weapons = by_promise(who)
    if is_resourceful(who, order):
        weapons = [each for each in weapons if not why_useless(who, each)]
    return next((each for each in weapons if not why_unfit(each, order)), weapons[0])


def why_no_blow(who: Character) -> str:
    if panic_level(who) == FLEE:
        return "is fleeing in panic, and won't attack"
    return "is paralysed" if gait_of(who) is Gait.NONE and not is_synthetic(who) else ""


class Attack(Manoeuvre):
    key, words = "attack", "attack"
    takes = (
        ROLLED | _FOR_SHOTS | _FOR_BLOWS | {"weapon", "targets", "band", "stunts", "cover", Way.UNAWARE, Way.PREPARED}
    )
    is_attack = while_holding = True

    def complete(self, scene: Scene, who: Character, order: Order) -> Order:
        if not order.targets:
            victim = held_by(scene, who)
            order = replace(order, targets=(victim.id,) if victim else usual_target(scene, who, armed(who).target))
        for target in (scene.characters[number] for number in order.targets):
            # A creature may only seem dead.
            if target is who or not (target.is_present or (target.state.dead and target.sheet.creature)):
                raise Unable(
                    who,
                    "can't attack themself" if target is who else f"can't attack {target.name}, who is dead or away",
                )
        if uses_signature(who, order):
            stray = [*order.stunts, *(way for way in order.ways if way in _FOR_SHOTS | WAY_TALENTS.keys())]
            if reason := why_no_signature(who) or (stray and f"can't use “{stray[0]}” in a signature attack"):
                raise Unable(who, reason)
            return with_one_target(scene, who, replace(order, weapon=order.weapon or SIGNATURE))
        order = replace(order, weapon=order.weapon or _usual_weapon(scene, who, order).name)
        if reason := why_unfit(weapon_named(who, order.weapon), order):
            raise Unable(who, reason)
        return replace(order, ways=(*order.ways, Way.HOLDING)) if held_by(scene, who) else order

    def costs(self, who: Character, order: Order) -> tuple[Cost, ...]:
        if Way.HARD in order.ways:
            return Cost.SLOW, Cost.FAST
        return (Cost.FAST if Way.RAPID in order.ways or Way.HOLDING in order.ways else Cost.SLOW,)

    def shoots(self, who: Character, order: Order) -> bool:
        return weapon_named(who, order.weapon).ranged

    def obstacle(self, scene: Scene, who: Character, order: Order) -> str:
        weapon, victim = weapon_named(who, order.weapon), None if who.sheet.creature else held_by(scene, who)
        target = target_of(scene, order) if order.targets else None
        if reason := why_no_blow(who) or _why_untalented(who, order) or why_useless(who, weapon):
            return reason
        if victim and (target is not victim or weapon is not UNARMED):
            return busy_holding(victim)
        if target and order.stunts:
            possible = stunts_against(scene, who, target, ranged=weapon.ranged)
            if stunts := sorted(set(order.stunts).difference(possible)):
                return f"can't use the stunt {listed(stunts, 'or')} on {target.name} with that attack"
        if Way.SUBDUE in order.ways and target and target.sheet.creature:
            return "can't subdue a creature"
        return "" if is_resourceful(who, order) else self._why_unprepared(scene, who, order)

    def _why_unprepared(self, scene: Scene, who: Character, order: Order) -> str:
        weapon, runs = weapon_named(who, order.weapon), self._runs(scene, who, order)
        if reason := why_unready(who, weapon):
            return reason
        if not weapon.ranged and who.find(Prone) and not held_by(scene, who):
            return "is prone, and must stand up for a close attack"
        if runs > 1 or (runs and (weapon.ranged or enemies_at_hand(scene, who) or is_encumbered(who))):
            target = target_of(scene, order)
            band = named_range(band_of(who, target, weapon, order))
            return f"is at {band} of {target.name}, and must first /maneuver run to {target.name}, or state the range"
        return ""

    def _runs(self, scene: Scene, who: Character, order: Order) -> int:
        """How many it would take to come within range."""
        weapon = weapon_named(who, order.weapon)
        known = known_range(who, target_of(scene, order)) if order.targets and not order.band else None
        known = known or (Band.SHORT if Way.CHARGE in order.ways and order.targets else None)
        return max(0, known - weapon.range) if known else 0

    def preparations(self, scene: Scene, who: Character, order: Order) -> list[Order]:
        weapon, runs = weapon_named(who, order.weapon), self._runs(scene, who, order)
        steps = []
        if not is_at_hand(scene, who, weapon):
            steps.append(Order("pick up" if is_dropped(who, weapon) else "draw", weapon.name))
        if is_empty(who, weapon):
            steps.append(Order("reload", weapon.name))
        if (runs or not weapon.ranged) and who.find(Prone) and not held_by(scene, who):
            steps.append(Order("stand", weapon.name))
        sprints = runs > 2 and who.sheet.creature is not None and who.sheet.creature.sprints
        for move in ["run", "sprint", *["run"] * (runs - 3)] if sprints else ["run"] * runs:
            steps.append(Order(move, targets=order.targets[:1], ways=(Way.PREPARED,)))
        if Way.AIMED in order.ways and (steps or not who.find(Aiming)):
            steps.append(Order("aim", weapon.name))
        return steps

    def perform(self, scene: Scene, who: Character, order: Order) -> None:
        deed = declare(scene, who, order)
        deed.unblockable |= Way.UNAWARE in order.ways or Way.HOLDING in order.ways
        launch(scene, who, deed)
