"""/attack: who attacks whom."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from bot.rules.character import Character
from bot.rules.common.attacking import Attacking, share_of, usual_target
from bot.rules.common.together import Unable, act_together, each_able
from bot.rules.gurps.combat.arms import by_promise, modes_of
from bot.rules.gurps.combat.attack import attack, choose_mode
from bot.rules.gurps.combat.grappling import Grappled, held_by
from bot.rules.gurps.combat.manoeuvres import rearm
from bot.rules.gurps.combat.order import Order, read_order
from bot.rules.gurps.combat.readiness import (
    armed,
    present_mode,
)
from bot.rules.gurps.combat.to_hit import is_too_long
from bot.rules.scene import Scene


def _aimed(scene: Scene, who: Character, order: Order, place: int, *, several: bool) -> Order:
    """The order with its target settled. A group spreads itself over those who are named."""
    state = armed(who)
    if order.targets:
        order = replace(order, targets=share_of(scene, order.targets, place, several=several))
    elif order.hold == "break free":
        order = replace(order, targets=tuple(each.holder for each in who.every(Grappled) if each.holder)[:1])
        if not order.targets:
            raise Unable(who, "is not held by anyone")
    elif order.hold in ("takedown", "pin") and (held := held_by(scene, who)):
        order = replace(order, targets=(held[0].id,))
    else:
        order = replace(order, targets=usual_target(scene, who, state.target, place if several else None))
    same = order.targets == (state.target,) and order.yards is None and state.yards
    ranged = same and choose_mode(who, order, order.weapons[0] if order.weapons else None).ranged
    return replace(order, yards=state.yards) if ranged else order


def attack_together(scene: Scene, party: Sequence[Character], order_of: Callable[[Character], Order]) -> None:
    def act(who: Character, place: int, on_turn: bool) -> None:
        order = order_of(who)
        # The GM need not remember which of a band is held, or has dropped or emptied its weapon.
        left_open = who.state.npc and on_turn and not (order.weapons or order.hold)
        if left_open and is_too_long(who, present_mode(who)):
            order, left_open = Order(hold="break free"), False
        order = _aimed(scene, who, order, place, several=len(party) > 1)
        if not (left_open and rearm(scene, who)):
            attack(scene, who, order, on_turn=on_turn)

    act_together(scene, party, act)


def roll_attack(scene: Scene, party: Sequence[Character], text: str) -> None:
    """For /roll: the same as /attack if a target is named, and otherwise only the roll to hit."""
    if read_order(scene, party[0], text).targets and not scene.hidden:
        attack_together(scene, party, lambda who: read_order(scene, who, text))
    else:
        each_able(scene, party, lambda who: attack(scene, who, read_order(scene, who, text), on_turn=False))


class MakeAttack(Attacking):
    command = "attack"

    @classmethod
    def usual_attacks(cls, who: Character) -> list[str]:
        weapons = dict.fromkeys(mode.weapon for mode in by_promise(modes_of(who)))
        return [*weapons, "grapple", "break free", "takedown", "pin"]

    def attack(self, scene: Scene, party: Sequence[Character], text: str) -> None:
        attack_together(scene, party, lambda who: read_order(scene, who, text))
