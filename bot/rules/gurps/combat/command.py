"""/attack: who attacks whom."""

from collections.abc import Callable, Iterable, Sequence

from msgspec.structs import replace

from bot.rules.character import Character
from bot.rules.common.targets import foes_of
from bot.rules.common.visibility import is_known, known_characters
from bot.rules.errors import Refusal
from bot.rules.events import Heading
from bot.rules.gurps.combat.arms import modes_of
from bot.rules.gurps.combat.attack import attack, choose_mode
from bot.rules.gurps.combat.grappling import Grappled, held_by
from bot.rules.gurps.combat.manoeuvres import rearm
from bot.rules.gurps.combat.order import Order, read_order
from bot.rules.gurps.combat.readiness import (
    armed,
)
from bot.rules.gurps.combat.together import act_together
from bot.rules.gurps.rolls.success import Unable, each_able
from bot.rules.notation import split_roll
from bot.rules.procedure import Procedure
from bot.rules.scene import Scene
from bot.rules.turns import in_fight


def _aimed(scene: Scene, who: Character, order: Order, place: int, *, several: bool) -> Order:
    """The order with its target settled. A group spreads itself over those who are named."""
    state = armed(who)
    if order.targets:
        standing = [each for each in order.targets if not scene.ruleset.combat.is_down(scene.characters[each])]
        named = standing if len(order.targets) > 1 and standing else order.targets
        order = replace(order, targets=(named[place % len(named)],) if several else tuple(named))
    elif order.hold == "break free":
        order = replace(order, targets=tuple(each.holder for each in who.every(Grappled) if each.holder)[:1])
        if not order.targets:
            raise Unable(who, "is not held by anyone")
    elif order.hold in ("takedown", "pin") and (held := held_by(scene, who)):
        order = replace(order, targets=(held[0].id,))
    else:
        last, foes = scene.characters.get(state.target or 0), foes_of(scene, who)
        if last is not None and is_known(scene, last) and not scene.ruleset.combat.is_down(last):
            order = replace(order, targets=(last.id,))
        elif len(foes) == 1:
            order = replace(order, targets=(foes[0].id,))
        elif foes and in_fight(scene, who):
            raise Unable(who, f"needs a target, such as at {foes[0].name}")
    same = order.targets == (state.target,) and order.yards is None and state.yards
    ranged = same and choose_mode(who, order, order.weapons[0] if order.weapons else None).ranged
    return replace(order, yards=state.yards) if ranged else order


def attack_together(scene: Scene, party: Sequence[Character], order_of: Callable[[Character], Order]) -> None:
    def act(who: Character, place: int, on_turn: bool) -> None:
        order = _aimed(scene, who, order_of(who), place, several=len(party) > 1)
        # The GM need not remember which of a band has dropped or emptied its weapon.
        if not (who.state.npc and on_turn and not (order.weapons or order.hold) and rearm(scene, who)):
            attack(scene, who, order, on_turn=on_turn)

    act_together(scene, party, act)


def roll_attack(scene: Scene, party: Sequence[Character], text: str) -> None:
    """For /roll: the same as /attack if a target is named, and otherwise only the roll to hit."""
    if read_order(scene, party[0], text).targets and not scene.hidden:
        attack_together(scene, party, lambda who: read_order(scene, who, text))
    else:
        each_able(scene, party, lambda who: attack(scene, who, read_order(scene, who, text), on_turn=False))


class MakeAttack(Procedure):
    command = "attack"
    in_turn = True

    what: str
    target: str | None = None

    @classmethod
    def suggest(cls, option: str, scene: Scene, who: Character | None) -> Iterable[str]:
        others = [
            each.name for each in (foes_of(scene, who) if who else []) or known_characters(scene) if each is not who
        ]
        if option == "target" or who is None:
            return others
        names = list(dict.fromkeys(mode.weapon for mode in sorted(modes_of(who), key=lambda mode: -mode.promise)))
        return [
            "again",
            *(f"{names[0]} at {name}" for name in others),
            *names,
            "grapple",
            "break free",
            "takedown",
            "pin",
        ]

    def run(self, scene: Scene, party: Sequence[Character]) -> None:
        typed = split_roll(self.what)
        if typed.versus:
            raise Refusal("An attack has a target, as in Broadsword at Ogre. For a contest, use /contest.")
        if typed.comment:
            scene.emit(None, Heading(typed.comment))
        text = typed.body + "".join(f", at {name}" for name in (self.target or "").split(",") if name.strip())
        attack_together(scene, party, lambda who: read_order(scene, who, text))
