"""A turn by taps: the menus of the fight's card."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import islice

from msgspec.structs import replace

from bot.rules.alien.actions import Cost, actions_left, has_slow_action, why_unaffordable
from bot.rules.alien.combat.ambush import is_ambushed
from bot.rules.alien.combat.arms import UNARMED, is_at_hand, usable_weapons, weapon_named
from bot.rules.alien.combat.attacks import WAY_TALENTS, why_unfit
from bot.rules.alien.combat.commands import act, act_for
from bot.rules.alien.combat.conduct import MANOEUVRES, Permits
from bot.rules.alien.combat.declaring import SIGNATURE
from bot.rules.alien.combat.deed import Pause
from bot.rules.alien.combat.manoeuvre import Offers
from bot.rules.alien.combat.order import RANGE_DICE, SIGHT, Order, Way
from bot.rules.alien.combat.ranges import known_range, named_range
from bot.rules.alien.combat.stance import Aiming, held_by
from bot.rules.alien.talents import why_no_talent
from bot.rules.alien_arms import AlienWeapon, Band
from bot.rules.character import Character
from bot.rules.combat import Turn
from bot.rules.common.npc_turn import NPC_PICKS, npc_options, npc_pick
from bot.rules.common.targets import foes_of
from bot.rules.decisions import MENU_SIZE, Option, ask, remind
from bot.rules.fight import spend_turn
from bot.rules.scene import Scene
from bot.rules.text import signed

_WAYS = {
    Way.AIMED: "+2, for the fast action",
    Way.FULL_AUTO: "+2 and +1 stress; may hit several",
    Way.RAPID: "−2, as a fast action",
    Way.HARD: "+2, for the fast action",
    Way.SUBDUE: "+2, and only grapples",
} | {way: signed(dice) for way, dice in SIGHT.items()}
_NUMBERS = {key: number for number, key in enumerate(MANOEUVRES)}
_OPPOSITES = {Way.LARGE: Way.SMALL, Way.SMALL: Way.LARGE, Way.DIM: Way.DARK, Way.DARK: Way.DIM}


def _about(scene: Scene, who: Character, foe: Character) -> str:
    band = known_range(who, foe)
    return ", ".join([*([named_range(band)] if band else []), *scene.ruleset.combat.glance(foe)])


def _place(who: Character, weapon: AlienWeapon) -> int:
    """Its number in a button's id."""
    return len(who.sheet.weapons) if weapon is UNARMED else who.sheet.weapons.index(weapon)


def _weapons(who: Character, plan: Order) -> Iterator[Option]:
    if who.sheet.creature:
        for place, row in enumerate(who.sheet.creature.attacks):
            yield Option(f"row-{place}", row.name, menu="Choose the signature attack", detail=str(row))
        return
    for weapon in [each for each in usable_weapons(who) if each.name != plan.weapon][:MENU_SIZE]:
        yield Option(f"arm-{_place(who, weapon)}", weapon.name, menu="Change weapon", detail=weapon.statistics)


def _barred_ways(scene: Scene, who: Character, weapon: AlienWeapon) -> frozenset[Way]:
    """Those for which the fighter lacks the talent or the actions."""
    barred = {way for way, talent in WAY_TALENTS.items() if why_no_talent(who, talent)}
    if why_unaffordable(scene, who, Cost.SLOW, Cost.FAST) or not is_at_hand(scene, who, weapon):
        barred |= {Way.AIMED, Way.HARD}
    if who.find(Aiming):
        barred.add(Way.AIMED)
    if not has_slow_action(who):
        barred.add(Way.FULL_AUTO)
    return frozenset(barred)


@lru_cache(maxsize=256)
def _changes(weapon: AlienWeapon, plan: Order, barred: frozenset[Way]) -> tuple[Option, ...]:
    """The menu of ways and ranges, which is much the same from turn to turn."""
    menu, options = "Change the attack", []
    for way, detail in _WAYS.items():
        if way in plan.ways:
            options.append(Option(f"way-{way.name}", f"Not {way}", menu=menu))
        elif way not in barred and not why_unfit(weapon, Order(ways=(way,))):
            options.append(Option(f"way-{way.name}", way.capitalize(), menu=menu, detail=detail))
    for band in Band if weapon.ranged else ():
        if band <= weapon.range and band is not plan.band:
            options.append(Option(f"band-{band.name}", named_range(band), menu=menu, detail=signed(RANGE_DICE[band])))
    return tuple(options)


def _offers(scene: Scene, who: Character) -> Offers:
    for manoeuvre in MANOEUVRES.values():
        yield from manoeuvre.offers(scene, who)


def _key(who: Character, order: Order) -> str:
    arm = _place(who, weapon_named(who, order.weapon))
    return f"do-{_NUMBERS[order.deed]}-{arm}-{order.cover or 0}-{sum(order.targets)}"


class AlienTurn(Turn):
    """Picking a target carries out the plan, which two other menus change. The last menu has the other actions."""

    name = "turn by taps"

    plan: Order = Order()

    def _plan(self, scene: Scene, who: Character) -> Order:
        """The plan with its weapon, which is given up if it has become unusable."""
        if who.sheet.creature:
            return replace(self.plan, weapon=self.plan.weapon or SIGNATURE)
        usable = [UNARMED] if held_by(scene, who) else usable_weapons(who)
        weapon = next((each for each in usable if each.name == self.plan.weapon), usable[0])
        plan = replace(self.plan, weapon=weapon.name)
        if not has_slow_action(who) and weapon.ranged and who.sheet.trait("rapid fire"):
            plan = replace(plan, ways=(*(way for way in plan.ways if way in SIGHT), Way.RAPID))
        return Order(weapon=weapon.name) if why_unfit(weapon, plan) else plan

    def options(self, scene: Scene, who: Character) -> Iterable[Option]:
        if who.find(Pause) or is_ambushed(scene):
            return []
        if who.state.npc:
            return [each for each in npc_options(scene, who) if has_slow_action(who) or not each.key.startswith("npc")]
        return self._menus(scene, who)

    def private_options(self, scene: Scene, who: Character) -> Iterable[Option]:
        return self._menus(scene, who) if who.state.npc else []

    def _menus(self, scene: Scene, who: Character) -> Iterator[Option]:
        plan, foes, permits = self._plan(scene, who), foes_of(scene, who)[:MENU_SIZE], Permits(scene, who)
        parts = (plan.weapon, *plan.ways, *([named_range(plan.band)] if plan.band else []))
        menu, has_slow = f"Target? Attack with {', '.join(parts)}", has_slow_action(who)
        for foe in foes:
            if permits.cost_of(replace(plan, targets=(foe.id,))):
                yield Option(f"at-{foe.id}", foe.name, menu=menu, detail=_about(scene, who, foe))
        if foes and (has_slow or Way.RAPID in plan.ways):
            yield from _weapons(who, plan)
            if not who.sheet.creature:
                weapon = weapon_named(who, plan.weapon)
                yield from _changes(weapon, plan, _barred_ways(scene, who, weapon))
        left = "fast only" if not has_slow else "slow and fast" if actions_left(who) > 1 else "one"
        menu = f"Other actions ({left} left)"
        others = (
            Option(_key(who, order), label, menu=menu, detail=cost.value)
            for label, order in _offers(scene, who)
            if (cost := permits.cost_of(order))
        )
        yield from islice(others, MENU_SIZE)

    def choose(self, scene: Scene, who: Character, option: str) -> None:
        kind, _, value = option.partition("-")
        scene.exchange, plan = scene.exchange or scene.serial, self._plan(scene, who)
        if kind in NPC_PICKS:
            party, targets = npc_pick(scene, who, option)
            act_for(scene, party, lambda _: Order(targets=targets))
            spend_turn(scene, who)
        elif kind in ("at", "do"):
            if kind == "at":
                order = replace(plan, targets=(int(value),))
            else:
                order = next(each for _, each in _offers(scene, who) if _key(who, each) == option)
            act(scene, who, order, on_turn=True)
            if self.stands(scene, who) and not who.find(Turn):
                ask(scene, who, AlienTurn(plan=self.plan if kind == "do" else Order())).exchange = 0
        else:
            remind(scene, who, ask(scene, who, AlienTurn(plan=_replanned(who, plan, kind, value))))


def _replanned(who: Character, plan: Order, kind: str, value: str) -> Order:
    if kind == "row" and who.sheet.creature:
        return Order(weapon=who.sheet.creature.attacks[int(value)].name)
    if kind == "arm":
        return Order(weapon=(*who.sheet.weapons, UNARMED)[int(value)].name)
    if kind == "band":
        return replace(plan, band=Band[value])
    way = Way[value]
    kept = tuple(each for each in plan.ways if each not in (way, _OPPOSITES.get(way)))
    return replace(plan, ways=kept if way in plan.ways else (*kept, way))
