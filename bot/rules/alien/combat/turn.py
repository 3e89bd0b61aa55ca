"""A turn by taps: the menus of the fight's card, and those of an ambush."""

from collections.abc import Iterator

from msgspec.structs import replace

from bot.rules.alien.actions import Cost, actions_left, has_slow_action, why_unaffordable
from bot.rules.alien.combat.arms import UNARMED, at_hand, by_promise, usable_weapons, weapon_named
from bot.rules.alien.combat.attacks import why_unfit, why_untalented
from bot.rules.alien.combat.commands import act, act_for
from bot.rules.alien.combat.conduct import MANOEUVRES, Permits
from bot.rules.alien.combat.declaring import SIGNATURE
from bot.rules.alien.combat.deed import Pause
from bot.rules.alien.combat.order import RANGE_DICE, SIGHT, Order, Way
from bot.rules.alien.combat.ranges import known_range, named_range
from bot.rules.alien.combat.sneaking import PAGE, Sprung
from bot.rules.alien.combat.stance import Aiming, Unseen, drop_all, held_by
from bot.rules.alien_arms import Band
from bot.rules.character import Character
from bot.rules.combat import Turn
from bot.rules.common.npc_turn import NPC_PICKS, npc_options, npc_pick
from bot.rules.common.targets import foes_of
from bot.rules.condition import Listener, Signal
from bot.rules.decisions import MENU_SIZE, Decision, Hold, Option, ask, remind
from bot.rules.events import Audience
from bot.rules.fight import spend_turn
from bot.rules.scene import Scene
from bot.rules.text import signed
from bot.rules.turns import in_fight

_WAYS = {
    Way.AIMED: "+2, for the fast action",
    Way.FULL_AUTO: "+2 and +1 stress; may hit several",
    Way.RAPID: "−2, as a fast action",
    Way.HARD: "+2, for the fast action",
    Way.SUBDUE: "+2, and only grapples",
} | {way: signed(dice) for way, dice in SIGHT.items()}
_OPPOSITES = {Way.LARGE: Way.SMALL, Way.SMALL: Way.LARGE, Way.DIM: Way.DARK, Way.DARK: Way.DIM}


def _about(scene: Scene, who: Character, foe: Character) -> str:
    band = known_range(who, foe)
    return ", ".join([*([named_range(band)] if band else []), *scene.ruleset.combat.glance(foe)])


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

    def options(self, scene: Scene, who: Character) -> list[Option]:
        if who.find(Pause) or is_ambushed(scene):
            return []
        if who.state.npc:
            return [each for each in npc_options(scene, who) if has_slow_action(who) or not each.key.startswith("npc")]
        return list(self._menus(scene, who))

    def private_options(self, scene: Scene, who: Character) -> list[Option]:
        return list(self._menus(scene, who)) if who.state.npc else []

    def _menus(self, scene: Scene, who: Character) -> Iterator[Option]:
        plan, foes, permits = self._plan(scene, who), foes_of(scene, who)[:MENU_SIZE], Permits(scene, who)
        parts = (plan.weapon, *plan.ways, *([named_range(plan.band)] if plan.band else []))
        menu = f"Target? Attack with {', '.join(parts)}"
        for foe in foes:
            if replace(plan, targets=(foe.id,)) in permits:
                yield Option(f"at-{foe.id}", foe.name, menu=menu, detail=_about(scene, who, foe))
        if foes and (has_slow_action(who) or Way.RAPID in plan.ways):
            yield from self._weapons(who, plan)
            yield from () if who.sheet.creature else self._ways(scene, who, plan)
        left = "slow and fast" if actions_left(who) > 1 else "one"
        for key, (label, order) in self._others(scene, who, permits).items():
            cost = MANOEUVRES[order.deed].costs(who, order)[0].value
            yield Option(
                key, label, menu=f"Other actions ({left if has_slow_action(who) else 'fast only'} left)", detail=cost
            )

    def _weapons(self, who: Character, plan: Order) -> Iterator[Option]:
        if who.sheet.creature:
            for place, row in enumerate(who.sheet.creature.attacks):
                yield Option(f"row-{place}", row.name, menu="Choose the signature attack", detail=str(row))
            return
        for weapon in [each for each in usable_weapons(who) if each.name != plan.weapon][:MENU_SIZE]:
            place = (*who.sheet.weapons, UNARMED).index(weapon)
            yield Option(
                f"arm-{place}",
                weapon.name,
                menu="Change weapon",
                detail=str(weapon).removeprefix(weapon.name).strip(" ()"),
            )

    def _ways(self, scene: Scene, who: Character, plan: Order) -> Iterator[Option]:
        weapon, menu = weapon_named(who, plan.weapon), "Change the attack"
        spare = not why_unaffordable(scene, who, Cost.SLOW, Cost.FAST) and weapon in at_hand(scene, who)
        affordable = {Way.AIMED: spare and not who.find(Aiming), Way.HARD: spare, Way.FULL_AUTO: has_slow_action(who)}
        for way, detail in _WAYS.items():
            trial = Order(ways=(way,))
            if way in plan.ways:
                yield Option(f"way-{way.name}", f"Not {way}", menu=menu)
            elif affordable.get(way, True) and not (why_untalented(who, trial) or why_unfit(weapon, trial)):
                yield Option(f"way-{way.name}", way.capitalize(), menu=menu, detail=detail)
        for band in Band if weapon.ranged else ():
            if band <= weapon.range and band is not plan.band:
                yield Option(f"band-{band.name}", named_range(band), menu=menu, detail=signed(RANGE_DICE[band]))

    def _others(self, scene: Scene, who: Character, permits: Permits) -> dict[str, tuple[str, Order]]:
        found: dict[str, tuple[str, Order]] = {}
        for number, manoeuvre in enumerate(MANOEUVRES.values()):
            for label, order in manoeuvre.offers(scene, who):
                if len(found) < MENU_SIZE and order in permits:
                    arm = (*who.sheet.weapons, UNARMED).index(weapon_named(who, order.weapon))
                    found[f"do-{number}-{arm}-{order.cover or 0}-{sum(order.targets)}"] = label, order
        return found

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
                _, order = self._others(scene, who, Permits(scene, who))[option]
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


def is_ambushed(scene: Scene) -> bool:
    return any(
        each.stands(scene, who) for who in scene.characters.values() for each in who.every(Ambush) if who.is_present
    )


class Ambush(Decision):
    """The free action of a player character, or those of all the NPCs, before the first card."""

    name = "ambush"
    holds = Hold.TURN
    shown_later = True
    ties = ("members",)

    members: list[int] = []

    def _unseen(self, scene: Scene) -> list[Character]:
        party = (scene.characters.get(number) for number in self.members)
        return [each for each in party if each and each.is_present and each.find(Unseen) and in_fight(scene, each)]

    def stands(self, scene: Scene, who: Character) -> bool:
        return bool(self._unseen(scene))

    def shown_to(self, scene: Scene, who: Character) -> Audience:
        return Audience.TABLE

    def could_kill(self, scene: Scene, who: Character) -> bool:
        """Its default is no attack. But the NPCs' ambush waits for the GM, as their turns do."""
        return who.state.npc

    def options(self, scene: Scene, who: Character) -> list[Option]:
        menu = "GM: the ambush falls on…" if who.state.npc else f"{who.name}: ambush with {by_promise(who)[0].name}…"
        foes = foes_of(scene, who)[: MENU_SIZE - 2]
        spread = [Option("0", "Spread over everyone", menu=menu)] if len(self.members) > 1 and len(foes) > 1 else []
        return [
            *spread,
            *(Option(str(foe.id), foe.name, menu=menu) for foe in foes),
            Option("none", "Nobody", menu=menu),
        ]

    def announce(self, scene: Scene, who: Character) -> None:
        for each in self._unseen(scene):
            scene.note(each, "has one action before the first card, which can't be blocked", PAGE)

    def choose(self, scene: Scene, who: Character, option: str) -> None:
        # The action is an exchange of its own, apart from the start of the fight.
        scene.exchange, party = 0, self._unseen(scene)
        if option == "none":
            scene.note(who, "lets the chance go by")
        else:
            targets = tuple(foe.id for foe in foes_of(scene, who) if option in ("0", str(foe.id)))
            act_for(scene, party, lambda _: Order(targets=targets))
        self.take_default(scene, who)

    def take_default(self, scene: Scene, who: Character) -> None:
        for each in self._unseen(scene):
            drop_all(scene, each, Unseen)


class Ambushes(Listener):
    def notice(self, scene: Scene, who: Character, signal: Signal) -> None:
        if isinstance(signal, Sprung):
            npcs = [number for number in signal.ambushers if scene.characters[number].state.npc]
            for members in filter(None, (npcs, *([number] for number in signal.ambushers if number not in npcs))):
                ask(scene, scene.characters[members[0]], Ambush(members=members)).exchange = scene.serial
