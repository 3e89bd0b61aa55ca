"""A meal while resting (B427)."""

from bot.rules.character import Character
from bot.rules.condition import Condition, Phase
from bot.rules.gametime import HOUR
from bot.rules.gurps.afflictions.incapacitating import Vomited
from bot.rules.gurps.afflictions.nausea import Queasy
from bot.rules.gurps.fatigue.fp import is_resting, restore, tire
from bot.rules.gurps.needs.starvation import Ate, LostMeals
from bot.rules.procedure import Procedure
from bot.rules.scene import Scene
from bot.rules.tags import Ability

_BETWEEN_MEALS = 4 * HOUR
_DIGESTION = 2 * HOUR


class Fed(Condition):
    """A meal has restored its FP, and another so soon would not."""

    name = "fed"
    phase = Phase.EXPIRY
    shown = False

    def begin(self, scene: Scene, who: Character) -> None:
        self.due = scene.now + _BETWEEN_MEALS


class Digesting(Condition):
    """What recent meals have given, which vomiting takes back (B429)."""

    name = "digesting"
    phase = Phase.EXPIRY
    shown = False

    meals: int = 0
    fp: int = 0

    def notice(self, scene: Scene, who: Character, signal: Vomited) -> None:
        scene.end(who, self)
        scene.note(who, "loses the last meal", "B429")
        scene.signal(who, LostMeals(self.meals))
        tire(scene, who, self.fp, "a lost meal", "B429", exact=True, harmless=True)
        if self.fp and (fed := who.find(Fed)):
            scene.end(who, fed)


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
        stomach = scene.ensure(who, Digesting)
        stomach.meals, stomach.due = stomach.meals + 1, scene.now + _DIGESTION
        if not is_resting(scene, who):
            scene.note(who, "eats, but must be resting to regain FP by it", "B427")
        elif who.find(Fed):
            scene.note(who, "eats, too soon after the last meal to regain FP", "B427")
        elif who.can(Ability.REST) and restore(scene, who, 1, "a meal while resting", "B427"):
            scene.attach(who, Fed())
            stomach.fp += 1
        else:
            scene.note(who, "eats a meal")
