"""What may come between an action and its result: overwatch, a free attack, Personal Safety and Bodyguard."""

from bot.rules.alien.actions import Cost, spend, why_unaffordable
from bot.rules.alien.combat.arms import usable_weapons, weapon_named
from bot.rules.alien.combat.declaring import band_of, close_order, declare, why_no_signature
from bot.rules.alien.combat.deed import Clash, Cue, Deed, Kind, Pause, Stage, is_asked, pause
from bot.rules.alien.combat.order import Order
from bot.rules.alien.combat.ranges import range_between
from bot.rules.alien.combat.stance import RANGED, Overwatch, Prone, enemies_at_hand, holder_of, is_down
from bot.rules.alien.effort import roll_pool
from bot.rules.alien.skills import skill_pool, unstressed
from bot.rules.alien.stress import change_stress
from bot.rules.alien.talents import PAGE as TALENTS
from bot.rules.alien_arms import Band
from bot.rules.character import Character
from bot.rules.combat import are_foes
from bot.rules.decisions import MENU_SIZE, Option
from bot.rules.scene import Scene
from bot.rules.turns import in_fight


def chance_of(who: Character, target: Character, cue: Cue) -> Deed:
    """An attack that someone may make out of turn, or forgo."""
    return Deed(Kind.ATTACK, who.id, Order(), target.id, cue=cue, stage=Stage.OFFER)


def _shot_from_overwatch(scene: Scene, who: Character, target: Character) -> Order | None:
    watch = who.find(Overwatch)
    if watch is None or not (target.id in watch.watched if watch.watched else are_foes(who, target)):
        return None
    weapon = weapon_named(who, watch.weapon)
    order = Order(weapon=weapon.name, targets=(target.id,))
    ready = weapon.ranged and weapon in usable_weapons(who) and band_of(who, target, weapon, order) <= weapon.range
    return order if ready and not (why_unaffordable(scene, who, Cost.SLOW) or enemies_at_hand(scene, who)) else None


def _offered(scene: Scene, clash: Clash) -> Order | None:
    deed, who, target, _ = clash
    if target is None or is_down(who) or target.state.dead or holder_of(scene, who):
        return None
    if deed.cue is Cue.OVERWATCH:
        return _shot_from_overwatch(scene, who, target)
    return None if who.find(Prone) or why_no_signature(who) else close_order(scene, who, target)


def _take_chance(scene: Scene, clash: Clash, order: Order | None) -> None:
    deed, who, _, queue = clash
    if order is None:
        deed.stage = Stage.DONE
        return
    if deed.cue is Cue.OVERWATCH:
        spend(scene, who, Cost.SLOW, shoots=True)
    queue[0] = declare(scene, who, order, deed.cue)


def offer(scene: Scene, clash: Clash) -> bool:
    order = _offered(scene, clash)
    if order is not None and is_asked(scene, clash.actor):
        return pause(scene, clash.actor, Chance, clash)
    _take_chance(scene, clash, order)
    return False


class Chance(Pause):
    name = "chance to attack"

    def choices(self, scene: Scene, who: Character, clash: Clash) -> list[Option]:
        take, forgo = ("Fire", "Hold fire") if clash.deed.cue is Cue.OVERWATCH else ("Free attack", "Let them go")
        return [*([Option("take", take, main=True)] if _offered(scene, clash) else []), Option("none", forgo)]

    def prompt(self, scene: Scene, who: Character, clash: Clash) -> None:
        if target := clash.target:
            chance = "may fire from overwatch at" if clash.deed.cue is Cue.OVERWATCH else "may make a free attack on"
            scene.note(who, f"{chance} {target.name}", naming=[target])

    def answer(self, scene: Scene, who: Character, clash: Clash, option: str | None) -> None:
        if option == "none":
            scene.note(who, "lets the chance go by")
        _take_chance(scene, clash, None if option == "none" else _offered(scene, clash))


def _outdraws(scene: Scene, who: Character, rival: Character) -> bool:
    """Two on overwatch settle who fires first by a free opposed roll."""
    pools = [unstressed(skill_pool(each, "Ranged Combat")) for each in (who, rival)]
    for each, pool in zip((who, rival), pools, strict=True):
        pool.label, pool.page, pool.opposed = "Ranged Combat, to fire first", RANGED, True
        pool.throw(scene, each)
    return pools[0].successes > pools[1].successes


def watch(scene: Scene, clash: Clash) -> bool:
    """Put the shot of the next one on overwatch ahead of the deed."""
    deed, who, _, queue = clash
    if deed.cue is Cue.RETREAT:
        return False
    for other in scene.characters.values():
        if other.id not in deed.asked and other.is_present and _shot_from_overwatch(scene, other, who):
            deed.asked = [*deed.asked, other.id]
            if deed.cue is not Cue.OVERWATCH or _outdraws(scene, other, who):
                queue.insert(0, chance_of(other, who, Cue.OVERWATCH))
                break
            queue.insert(1, chance_of(other, who, Cue.OVERWATCH))
    return False


def _bystanders(scene: Scene, clash: Clash, who: Character) -> list[Character]:
    return [
        other
        for other in scene.characters.values()
        if other not in (who, clash.actor) and other.is_present and not other.state.unrevealed
        if in_fight(scene, other) == in_fight(scene, who) and other.state.thread == who.state.thread
        if range_between(who, other) <= Band.SHORT
    ]


def divert(scene: Scene, clash: Clash) -> bool:
    deed, _, target, _ = clash
    if deed.kind is not Kind.ATTACK or target is None or not target.sheet.trait("personal safety"):
        return False
    may = is_asked(scene, target) and not is_down(target) and _bystanders(scene, clash, target)
    return bool(may) and pause(scene, target, Diversion, clash)


class Diversion(Pause):
    name = "personal safety"

    def choices(self, scene: Scene, who: Character, clash: Clash) -> list[Option]:
        menu, others = "Personal Safety: +1 stress to pass it to…", _bystanders(scene, clash, who)[:MENU_SIZE]
        return [Option("none", "Face it"), *(Option(str(other.id), other.name, menu=menu) for other in others)]

    def prompt(self, scene: Scene, who: Character, clash: Clash) -> None:
        scene.note(who, "may pass the attack to someone nearby", TALENTS)

    def answer(self, scene: Scene, who: Character, clash: Clash, option: str | None) -> None:
        clash.deed.go_on()
        if option is None or option == "none" or is_down(who):
            return
        change_stress(scene, who, 1, "Personal Safety")
        if _succeeds(scene, who, "Manipulation"):
            other = scene.characters[int(option)]
            clash.deed.target = other.id
            scene.note(who, f"ducks behind {other.name}", TALENTS, naming=[other])


def _succeeds(scene: Scene, who: Character, skill: str) -> bool:
    pool = skill_pool(who, skill)
    pool.action, pool.page = True, TALENTS
    return roll_pool(scene, who, pool).succeeded


def guard(scene: Scene, clash: Clash) -> bool:
    deed, _, target, _ = clash
    if target is None or not deed.hits or deed.weapon.is_grenade or target.state.dead:
        return False
    for other in scene.characters.values():
        willing = other.sheet.trait("bodyguard") and not are_foes(other, target) and is_asked(scene, other)
        if willing and not (is_down(other) or holder_of(scene, other)) and other in _bystanders(scene, clash, target):
            return pause(scene, other, Guarding, clash)
    return False


class Guarding(Pause):
    name = "bodyguard"

    def choices(self, scene: Scene, who: Character, clash: Clash) -> list[Option]:
        return [*([] if is_down(who) else [Option("take", "Take the hit")]), Option("none", "Stay clear")]

    def prompt(self, scene: Scene, who: Character, clash: Clash) -> None:
        if target := clash.target:
            scene.note(who, f"may take the hit for {target.name}, as a Bodyguard", TALENTS, naming=[target])

    def answer(self, scene: Scene, who: Character, clash: Clash, option: str | None) -> None:
        clash.deed.go_on()
        if option == "take" and _succeeds(scene, who, "Mobility"):
            clash.deed.hits[0].target = who.id
            scene.note(who, "dives in the way", TALENTS)
