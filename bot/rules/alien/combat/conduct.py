"""Carrying out an order: whether it is allowed, what comes before it, and what it all costs."""

from enum import Enum, auto

from msgspec.structs import replace

from bot.rules.alien.actions import Cost, spend, why_unaffordable
from bot.rules.alien.combat.attacks import Attack
from bot.rules.alien.combat.close_quarters import CLOSE_DEEDS
from bot.rules.alien.combat.deed import Pause
from bot.rules.alien.combat.gambits import GAMBITS
from bot.rules.alien.combat.handling import CHORES, HANDLING
from bot.rules.alien.combat.last_gasp import Throes
from bot.rules.alien.combat.manoeuvre import Manoeuvre, is_resourceful
from bot.rules.alien.combat.moving import MOVES
from bot.rules.alien.combat.order import Order, Way
from bot.rules.alien.combat.sneaking import SNEAKS
from bot.rules.alien.combat.stance import Unseen, busy_holding, drop_all, held_by, holder_of
from bot.rules.alien.combat.support import AIDS, TEAMWORK
from bot.rules.alien.effort import hindrance
from bot.rules.character import Character
from bot.rules.common.together import Unable
from bot.rules.fight import fighters, spend_turn
from bot.rules.scene import Scene
from bot.rules.turns import in_fight

MANOEUVRES: dict[str, Manoeuvre] = {
    each.key: each for each in (Attack(), *CLOSE_DEEDS, *AIDS, *HANDLING, *GAMBITS, *MOVES, *SNEAKS, *CHORES, *TEAMWORK)
}
"""In the order of the turn's menu."""


class Right(Enum):
    """By what right someone acts."""

    OWN = auto()
    """It takes the Round's actions."""
    GRANTED = auto()
    """The GM says so. It takes such actions as are left."""
    AMBUSH = auto()
    """One action, before any card."""


def complete(scene: Scene, who: Character, order: Order) -> Order:
    return MANOEUVRES[order.deed].complete(scene, who, order)


def _costs(who: Character, step: Order, right: Right) -> list[Cost]:
    # Someone who lies in wait has the weapon out and the aim taken.
    if right is Right.AMBUSH and step.deed in ("draw", "aim"):
        return []
    return [cost for cost in MANOEUVRES[step.deed].costs(who, step) if cost is not Cost.FREE]


def _why_too_much(scene: Scene, who: Character, costs: list[Cost], right: Right) -> str:
    if right is Right.AMBUSH:
        return "has only one action from the ambush" if len(costs) > 1 else ""
    return why_unaffordable(scene, who, *costs) if right is Right.OWN else ""


def _why_hampered(scene: Scene, who: Character, manoeuvre: Manoeuvre, right: Right) -> str:
    if who.find(Throes):
        return "is in its death throes, and attacks by itself"
    if not manoeuvre.while_held and (holder := holder_of(scene, who)):
        return f"is held by {holder.name}, and can only break free"
    if not (manoeuvre.while_holding or who.sheet.creature) and (victim := held_by(scene, who)):
        return busy_holding(victim)
    fight = scene.world.fight
    if fight and not fight.passes and right is Right.OWN and in_fight(scene, who) and not manoeuvre.any_time:
        return next(
            (
                f"must wait for {each.name}'s ambush"
                for each in fighters(scene, fight)
                if each.find(Unseen) and each.is_present
            ),
            "",
        )
    return ""


def obstacle(scene: Scene, who: Character, order: Order, right: Right) -> str:
    """Why a complete order can't be carried out now, as a phrase."""
    manoeuvre, overruled = MANOEUVRES[order.deed], Way.ANYWAY in order.ways
    if reason := "" if manoeuvre.while_down else hindrance(who):
        return reason
    if who.find(Pause) and manoeuvre.cost is not Cost.FREE:
        return "has a choice to make first. /clock show has its buttons"
    if overruled:
        return "" if manoeuvre.key == Attack.key else manoeuvre.obstacle(scene, who, order)
    if reason := _why_hampered(scene, who, manoeuvre, right) or manoeuvre.obstacle(scene, who, order):
        return reason
    first = manoeuvre.preparations(scene, who, order)
    for step in first:
        if Way.PREPARED in step.ways and (reason := MANOEUVRES[step.deed].obstacle(scene, who, step)):
            return reason
    steps = [*first, order]
    needed = steps[:1] if is_resourceful(who, order) else steps
    reason = _why_too_much(scene, who, [cost for step in needed for cost in _costs(who, step, right)], right)
    if reason and len(needed) > 1:
        return f"{reason}, which takes {' and '.join(step.deed for step in steps)}"
    return reason


class Permits:
    """What a fighter may do on their turn. A card asks this of many orders, so what they share is worked out once."""

    def __init__(self, scene: Scene, who: Character) -> None:
        self._scene, self._who = scene, who
        # Whatever hampers anything hampers a manoeuvre that makes no exceptions.
        self._is_free = not (hindrance(who) or who.find(Pause) or _why_hampered(scene, who, Manoeuvre(), Right.OWN))
        self._spent = [cost for cost in (Cost.FAST, Cost.SLOW) if why_unaffordable(scene, who, cost)]

    def cost_of(self, order: Order) -> Cost | None:
        """The kind of action that it takes, or None if it can't be done."""
        scene, who, manoeuvre = self._scene, self._who, MANOEUVRES[order.deed]
        first, *others = manoeuvre.costs(who, order)
        if first in self._spent and not manoeuvre.is_attack:
            return None
        try:
            order = manoeuvre.complete(scene, who, order)
        except Unable:
            return None
        if self._is_free and not (others or first in self._spent or manoeuvre.preparations(scene, who, order)):
            return None if manoeuvre.obstacle(scene, who, order) else first
        return None if obstacle(scene, who, order, Right.OWN) else first


def require(scene: Scene, who: Character, order: Order, right: Right) -> None:
    if reason := obstacle(scene, who, order, right):
        raise Unable(who, reason)


def carry_out(scene: Scene, who: Character, order: Order, right: Right) -> None:
    """A complete order, after whatever it needs. An NPC that runs out of actions stops part of the way."""
    require(scene, who, order, right)
    scene.exchange = scene.exchange or scene.serial
    if Way.ANYWAY in order.ways:
        steps, right = [order], Right.GRANTED if right is Right.OWN else right
    else:
        steps = [*MANOEUVRES[order.deed].preparations(scene, who, order), order]
    paid: list[Cost] = []
    for step in steps:
        manoeuvre, costs = MANOEUVRES[step.deed], _costs(who, step, right)
        if _why_too_much(scene, who, [*paid, *costs] if right is Right.AMBUSH else costs, right) or who.state.dead:
            if right is Right.OWN:
                spend_turn(scene, who)
            break
        paid += costs
        if right is Right.AMBUSH:
            step = replace(step, ways=(*step.ways, Way.UNAWARE))
        else:
            spend(scene, who, *costs, shoots=manoeuvre.shoots(who, step))
        manoeuvre.perform(scene, who, step)
    if right is Right.AMBUSH and (paid or order.deed == "end turn"):
        drop_all(scene, who, Unseen)
