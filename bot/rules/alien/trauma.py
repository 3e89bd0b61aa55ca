"""/panic: a Panic Roll at the GM's call, and the roll for lasting trauma (pp. 104-105)."""

from bot.rules.alien.health import is_broken
from bot.rules.alien.nature import feels_stress
from bot.rules.alien.panic import PAGE, Shaken, roll_panic
from bot.rules.alien.skills import attribute_pool
from bot.rules.character import Character
from bot.rules.condition import Condition
from bot.rules.dice import d6
from bot.rules.events import Modifier
from bot.rules.procedure import Procedure
from bot.rules.scene import Scene

_TRAUMAS = ("phobia", "alcoholism", "nightmares", "depression", "drug habit", "amnesia")


class Trauma(Condition):
    name = "trauma"
    page = PAGE
    stacks = True
    addable = False

    kind: str = _TRAUMAS[0]

    @property
    def title(self) -> str:
        return f"trauma: {self.kind}"


def traumatise(scene: Scene, who: Character) -> None:
    kind = _TRAUMAS[scene.throw(who, d6(1), "trauma", PAGE) - 1]
    if any(older.kind == kind for older in who.every(Trauma)):
        scene.note(who, f"sinks deeper into an old trauma: {kind}", PAGE)
    else:
        scene.attach(who, Trauma(kind=kind))


class MakePanicRoll(Procedure):
    command = "panic"
    elsewhere = "fright"

    modifier: int = 0
    trauma: bool = False

    def apply(self, scene: Scene, who: Character) -> None:
        if not feels_stress(who):
            scene.note(who, "has no stress level, and never rolls for panic", "p. 111")
        elif self.trauma:
            self._after_the_game(scene, who)
        elif is_broken(who):
            scene.note(who, "is Broken, and past panic")
        else:
            roll_panic(scene, who, self.modifier)

    def _after_the_game(self, scene: Scene, who: Character) -> None:
        shaken = who.find(Shaken)
        if shaken is None:
            scene.note(who, "has had no panic of 13 or more, and risks no trauma", PAGE)
            return
        pool = attribute_pool(who, "empathy", [Modifier(self.modifier, "modifier")] if self.modifier else [])
        pool.label, pool.page = "Empathy against trauma", PAGE
        pool.throw(scene, who)
        scene.end(who, shaken)
        if not pool.succeeded:
            traumatise(scene, who)
