"""A Round's actions: one slow and one fast, or two fast (pp. 87-89). Outside a fight they are not counted."""

from collections.abc import Iterable
from enum import Enum

from bot.rules.alien.nature import LosesSlowAction
from bot.rules.alien.stats import ROUND
from bot.rules.alien.synthetics import LAG, has_fault
from bot.rules.character import Character
from bot.rules.common.quiet import forget
from bot.rules.condition import Condition, Listener, Phase, Signal
from bot.rules.errors import Refusal
from bot.rules.fight import spend_turn
from bot.rules.scene import Scene
from bot.rules.turns import FightBegan, FightEnded, TurnBegan, has_the_turn, in_fight

PAGE = "pp. 87-89"
_EACH_ROUND = 2


class Cost(Enum):
    FREE = "free"
    FAST = "fast"
    SLOW = "slow"


class TookAction(Signal):
    shoots: bool


class Spent(Condition):
    """What has been used of this Round's actions or, for a creature, of this card's."""

    name = "actions spent"
    shown = False

    actions: int = 0
    slow: bool = False


class Faltering(Condition):
    name = "loses the next slow action"
    shown = False


class Stunned(Condition):
    name = "stunned"
    page = "pp. 118-127"
    phase = Phase.EXPIRY

    def describe(self, who: Character) -> str:
        return "loses a Round"

    def begin(self, scene: Scene, who: Character) -> None:
        self.due = self.due or (None if in_fight(scene, who) else scene.now + ROUND)

    def notice(self, scene: Scene, who: Character, signal: FightEnded) -> None:
        scene.end(who, self)


_NOTHING = Spent()


def actions_left(who: Character) -> int:
    return 0 if who.find(Stunned) else max(0, _EACH_ROUND - (who.find(Spent) or _NOTHING).actions)


def has_slow_action(who: Character) -> bool:
    return not (who.find(Spent) or _NOTHING).slow and not who.find(Faltering) and actions_left(who) > 0


def _charged(who: Character, costs: Iterable[Cost]) -> list[Cost]:
    charged: list[Cost] = [cost for cost in costs if cost is not Cost.FREE]
    return [Cost.SLOW] * len(charged) if has_fault(who, LAG) else charged


def why_unaffordable(scene: Scene, who: Character, *costs: Cost) -> str:
    """Why the character lacks the actions for all of these, as a phrase."""
    if not (charged := _charged(who, costs)):
        return ""
    if who.find(Stunned):
        return "is stunned"
    if not in_fight(scene, who):
        return ""
    left, slow = actions_left(who), charged.count(Cost.SLOW)
    if not left:
        return "has no action left in this Round"
    if slow and not has_slow_action(who):
        return "has no slow action left in this Round"
    return "has too few actions left for that" if len(charged) > left or slow > 1 else ""


def spend(scene: Scene, who: Character, *costs: Cost, shoots: bool = False) -> None:
    """Use up actions, as far as there are any. The turn passes with the last."""
    if charged := _charged(who, costs):
        scene.signal(who, TookAction(shoots))
        _use_up(scene, who, charged)


def spend_or_refuse(scene: Scene, who: Character, cost: Cost) -> None:
    """For a command that is no manoeuvre, but takes an action in a fight. The GM is never refused."""
    if not scene.caller.is_gm and (reason := why_unaffordable(scene, who, cost)):
        raise Refusal(f"{who.name} {reason}.")
    if not scene.hidden:
        spend(scene, who, cost)


def _use_up(scene: Scene, who: Character, costs: list[Cost]) -> None:
    if in_fight(scene, who):
        spent = scene.ensure(who, Spent)
        spent.actions, spent.slow = spent.actions + len(costs), spent.slow or Cost.SLOW in costs
        _pass_if_spent(scene, who)


def _pass_if_spent(scene: Scene, who: Character) -> None:
    if why_unaffordable(scene, who, Cost.FAST):
        spend_turn(scene, who)


def refresh(who: Character) -> None:
    for spent in who.every(Spent):
        who.drop(spent)


def _falter(scene: Scene, who: Character) -> None:
    """Take the slow action that is owed, if the character has one."""
    spent = who.find(Spent) or _NOTHING
    if (faltering := who.find(Faltering)) and actions_left(who) and not spent.slow:
        forget(scene, who, faltering)
        scene.note(who, "loses this Round's slow action", PAGE)
        _use_up(scene, who, [Cost.SLOW])


def steady(scene: Scene, who: Character) -> None:
    for faltering in who.every(Faltering):
        forget(scene, who, faltering)


class Actions(Listener):
    def notice(self, scene: Scene, who: Character, signal: Signal) -> None:
        if isinstance(signal, TurnBegan):
            self._begin_turn(scene, who)
        elif isinstance(signal, LosesSlowAction) and in_fight(scene, who):
            scene.ensure(who, Faltering)
            if has_the_turn(scene, who):
                _falter(scene, who)
        elif isinstance(signal, FightBegan | FightEnded):
            refresh(who)
            steady(scene, who)

    def _begin_turn(self, scene: Scene, who: Character) -> None:
        if who.sheet.creature:
            refresh(who)
        if stunned := who.find(Stunned):
            forget(scene, who, stunned)
            scene.note(who, "is stunned, and loses this Round", stunned.page)
            _use_up(scene, who, [Cost.SLOW, Cost.FAST])
        _falter(scene, who)
        _pass_if_spent(scene, who)
