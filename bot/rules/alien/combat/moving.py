"""Running, crawling, retreating and getting up, and what a load or an injury makes of them (pp. 34-35, 87-93)."""

from msgspec.structs import replace

from bot.rules.alien.actions import PAGE, Cost
from bot.rules.alien.carrying import is_encumbered, is_overloaded
from bot.rules.alien.combat.arms import armed
from bot.rules.alien.combat.deed import Clash, Cue, Deed, Kind, Pause, is_asked, launch, pause
from bot.rules.alien.combat.interrupts import chance_of
from bot.rules.alien.combat.manoeuvre import ROLLED, Manoeuvre, Offers, is_resourceful, target_of, with_one_target
from bot.rules.alien.combat.order import Order
from bot.rules.alien.combat.ranges import (
    disengage,
    known_range,
    known_ranges,
    named_range,
    range_between,
    set_range,
    shifted,
)
from bot.rules.alien.combat.stance import CLOSE, InCover, Prone, drop_all, enemies_at_hand, is_down, knock_down
from bot.rules.alien.effort import hindrance
from bot.rules.alien.health import is_broken
from bot.rules.alien.injuries import Injury
from bot.rules.alien.injury_table import Gait
from bot.rules.alien.synthetics import IMMOBILE, LAME, Fault
from bot.rules.alien_arms import Band
from bot.rules.belongings import store_item
from bot.rules.character import Character
from bot.rules.combat import are_foes
from bot.rules.common.targets import bring_into_view, foes_of
from bot.rules.common.together import Unable
from bot.rules.decisions import Option
from bot.rules.scene import Scene
from bot.rules.text import listed

_FOES_OFFERED = 5
_FAULTY_GAITS = {LAME: Gait.CRAWL, IMMOBILE: Gait.NONE}


def gait_of(who: Character) -> Gait:
    gait = Gait.RUN
    for injury in who.every(Injury):
        gait = max(gait, injury.wound.gait)
    for fault in who.every(Fault):
        gait = max(gait, _FAULTY_GAITS.get(fault.result, Gait.RUN))
    return gait


class Move(Manoeuvre):
    """Each step changes the range by one band. Leaving an Engaged enemy is a retreat, whatever it is called."""

    takes = ROLLED | {"targets"}

    def __init__(self, key: str, words: str, steps: int, cost: Cost = Cost.FAST) -> None:
        self.key, self.words, self.steps, self.cost = key, words, steps, cost
        self.while_down = self.crawls = key.startswith("crawl")

    def complete(self, scene: Scene, who: Character, order: Order) -> Order:
        if len(order.targets) > 1 and self.steps > 0:
            raise Unable(who, "can move towards only one character")
        return with_one_target(scene, who, replace(order, targets=order.targets[:1])) if order.targets else order

    def costs(self, who: Character, order: Order) -> tuple[Cost, ...]:
        return (Cost.SLOW if gait_of(who) is Gait.SLOW_RUN else self.cost,)

    def obstacle(self, scene: Scene, who: Character, order: Order) -> str:
        if self.crawls and is_down(who) and not is_broken(who):
            return hindrance(who)
        if (gait := gait_of(who)) is Gait.NONE:
            return "can't move"
        if is_overloaded(who):
            return "carries too much to move"
        if not self.crawls and (gait is Gait.CRAWL or (who.find(Prone) and not is_resourceful(who, order))):
            return "can only crawl" if gait is Gait.CRAWL else "can only crawl, or stand up"
        if abs(self.steps) > 1 and not (who.sheet.creature and who.sheet.creature.sprints):
            return "is no creature that sprints"
        if self.steps > 0 and order.targets and known_range(who, target_of(scene, order)) is Band.ENGAGED:
            return f"is Engaged with {target_of(scene, order).name} already"
        return ""

    def preparations(self, scene: Scene, who: Character, order: Order) -> list[Order]:
        return [Order("stand")] if who.find(Prone) and not self.crawls else []

    def perform(self, scene: Scene, who: Character, order: Order) -> None:
        bring_into_view(scene, *(scene.characters[number] for number in order.targets))
        target = order.targets[0] if order.targets else None
        launch(scene, who, Deed(Kind.MOVE, who.id, order, target, steps=self.steps, is_crawl=self.crawls))

    def offers(self, scene: Scene, who: Character) -> Offers:
        if self.crawls and not (who.find(Prone) or gait_of(who) is Gait.CRAWL):
            return
        if abs(self.steps) > 1 and not who.sheet.creature:
            return
        if self.steps < 0:
            yield self.key.capitalize(), Order(self.key)
        else:
            for foe in foes_of(scene, who)[:_FOES_OFFERED]:
                yield f"{self.key.capitalize()} to {foe.name}", Order(self.key, targets=(foe.id,))


class Retreat(Move):
    def complete(self, scene: Scene, who: Character, order: Order) -> Order:
        if enemies_at_hand(scene, who) and not order.targets:
            return order
        return with_one_target(scene, who, order, armed(who).target, foe=True)

    def obstacle(self, scene: Scene, who: Character, order: Order) -> str:
        if order.targets and known_range(who, target_of(scene, order)) not in (None, Band.ENGAGED):
            return f"is not Engaged with {target_of(scene, order).name}"
        return super().obstacle(scene, who, order)

    def perform(self, scene: Scene, who: Character, order: Order) -> None:
        if order.targets:
            set_range(scene, who, target_of(scene, order), Band.ENGAGED)
        super().perform(scene, who, order)

    def offers(self, scene: Scene, who: Character) -> Offers:
        return [("Retreat to Short range", Order(self.key))] if enemies_at_hand(scene, who) else []


def land_move(scene: Scene, clash: Clash) -> bool:
    deed, who, _, queue = clash
    enemies, failed = enemies_at_hand(scene, who), deed.pool is not None and not deed.pool.succeeded
    if deed.pool and deed.pool.cancelled:
        return False
    if failed and not enemies:
        if is_asked(scene, who):
            return pause(scene, who, LoadOrStay, clash)
        _drop_load(scene, who)
    _move(scene, clash)
    queue[1:1] = [chance_of(enemy, who, Cue.RETREAT) for enemy in enemies if failed]
    return False


def _move(scene: Scene, clash: Clash) -> None:
    deed, who, target, _ = clash
    before = {each: range_between(who, each) for each in foes_of(scene, who)} | known_ranges(scene, who)
    was_engaged = Band.ENGAGED in before.values()
    verb = "crawls" if deed.is_crawl else "runs"
    if target and deed.steps > 0:
        start = range_between(who, target)
        disengage(scene, who)
        # Those who were with the target come as near, though not Engaged.
        for other, band in before.items():
            if band is start and not are_foes(other, target):
                set_range(scene, who, other, max(shifted(start, -deed.steps), Band.SHORT))
        set_range(scene, who, target, shifted(start, -deed.steps))
        where = named_range(range_between(who, target))
        scene.note(who, f"{verb} to {where} of {target.name}", PAGE, naming=[target])
    elif deed.steps < 0 and not (was_engaged and deed.steps == -1):
        for other, band in (before | ({target: range_between(who, target)} if target else {})).items():
            set_range(scene, who, other, shifted(band, -deed.steps))
        nearest = min(known_ranges(scene, who).values(), default=None)
        scene.note(who, f"{verb} away, to {named_range(nearest)}" if nearest else f"{verb} away", PAGE)
    else:
        disengage(scene, who)
        scene.note(who, "retreats to Short range" if was_engaged else verb, CLOSE if was_engaged else PAGE)
    drop_all(scene, who, InCover)


def _drop_load(scene: Scene, who: Character) -> None:
    """The heaviest things go first, and weapons last."""
    weapons, dropped = {weapon.name for weapon in who.sheet.weapons}, []
    carried = [item for item in who.state.items if item.carried and item.quantity]
    for item in sorted(carried, key=lambda item: (not item.weight, item.name in weapons, -item.weight * item.quantity)):
        if is_encumbered(who):
            store_item(scene, who, replace(item, carried=False))
            dropped.append(item.name)
    scene.note(who, "drops the load", "pp. 34-35", listed(dropped))


class LoadOrStay(Pause):
    name = "drop the load or stay"

    def choices(self, scene: Scene, who: Character, clash: Clash) -> list[Option]:
        return [Option("none", "Stay", main=True), Option("drop", "Drop the load")]

    def prompt(self, scene: Scene, who: Character, clash: Clash) -> None:
        scene.note(who, "must drop the load or stay", "pp. 34-35")

    def answer(self, scene: Scene, who: Character, clash: Clash, option: str | None) -> None:
        clash.deed.go_on()
        if option == "drop":
            _drop_load(scene, who)
            _move(scene, clash)
        else:
            scene.note(who, "stays, and keeps the load")


class Stand(Manoeuvre):
    key, words = "stand", "stand(?: up)?|get up"

    def obstacle(self, scene: Scene, who: Character, order: Order) -> str:
        return "is standing already" if not who.find(Prone) else "can't move" if gait_of(who) is Gait.NONE else ""

    def perform(self, scene: Scene, who: Character, order: Order) -> None:
        drop_all(scene, who, Prone)
        scene.note(who, "stands up", PAGE)

    def offers(self, scene: Scene, who: Character) -> Offers:
        return [("Stand up", Order(self.key))] if who.find(Prone) else []


class LieDown(Manoeuvre):
    key, words = "lie down", "lie(?: down)?|(?:go |drop |fall )?prone"

    def obstacle(self, scene: Scene, who: Character, order: Order) -> str:
        return "is prone already" if who.find(Prone) else ""

    def perform(self, scene: Scene, who: Character, order: Order) -> None:
        knock_down(scene, who)


class Place(Manoeuvre):
    """No action: it only says how far apart people are."""

    key, words = "range", "position"
    cost = Cost.FREE
    takes = frozenset({"targets", "band"})
    any_time = while_down = while_held = while_holding = True

    def complete(self, scene: Scene, who: Character, order: Order) -> Order:
        named = order.targets or tuple(foe.id for foe in foes_of(scene, who))
        if order.band is None or not (targets := tuple(number for number in named if number != who.id)):
            raise Unable(who, "needs a range and someone to measure it from")
        return replace(order, targets=targets)

    def obstacle(self, scene: Scene, who: Character, order: Order) -> str:
        leaves = order.band is not Band.ENGAGED and any(
            each.id in order.targets for each in enemies_at_hand(scene, who)
        )
        return "is Engaged, and must retreat" if leaves and not scene.caller.is_gm else ""

    def perform(self, scene: Scene, who: Character, order: Order) -> None:
        others, band = [scene.characters[number] for number in order.targets], order.band or Band.SHORT
        bring_into_view(scene, who, *others)
        for other in others:
            set_range(scene, who, other, band)
        scene.note(who, f"is at {named_range(band)} of {listed(each.name for each in others)}", naming=others)


MOVES = (
    Retreat("retreat", "retreat|disengage|withdraw", -1),
    Move("run away", "(?:run|move|back|get) (?:away|off|from|to (?:the )?next zone)|fall back|flee", -1),
    Move("run", "run|move|engage|approach|close in|charge", 1),
    Move("crawl away", "crawl (?:away|off|from)", -1, Cost.SLOW),
    Move("crawl", "crawl", 1, Cost.SLOW),
    Move("sprint away", "sprint (?:away|off|from)", -2, Cost.SLOW),
    Move("sprint", "sprint", 2, Cost.SLOW),
    Stand(),
    LieDown(),
    Place(),
)
