"""A meal while resting (B427)."""

from bot.rules.character import Character
from bot.rules.condition import Condition, Phase
from bot.rules.gametime import HOUR
from bot.rules.gurps.afflictions.nausea import Queasy
from bot.rules.gurps.fatigue.fp import is_resting, restore
from bot.rules.gurps.needs.starvation import Ate
from bot.rules.procedure import Procedure
from bot.rules.scene import Scene
from bot.rules.tags import Ability

_BETWEEN_MEALS = 4 * HOUR


class Fed(Condition):
    """A meal has restored its FP, and another so soon would not."""

    name = "fed"
    phase = Phase.EXPIRY
    shown = False

    def begin(self, scene: Scene, who: Character) -> None:
        self.due = scene.now + _BETWEEN_MEALS


class EatMeal(Procedure):
    command = "treat meal"
    elsewhere = "condition remove"

    rich: bool = False

    def apply(self, scene: Scene, who: Character) -> None:
        if who.can(Ability.ACT):
            scene.signal(who, Queasy(-2 if self.rich else 0))
        if not who.can(Ability.ACT) or not who.can(Ability.EAT):
            scene.note(who, "is in no state to eat")
            return
        scene.signal(who, Ate())
        if not is_resting(scene, who):
            scene.note(who, "eats, but must be resting to regain FP by it", "B427")
        elif who.find(Fed):
            scene.note(who, "eats, too soon after the last meal to regain FP", "B427")
        elif who.can(Ability.REST) and restore(scene, who, 1, "a meal while resting", "B427"):
            scene.attach(who, Fed())
        else:
            scene.note(who, "eats a meal")
