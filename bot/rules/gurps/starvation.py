"""Missed meals (B426)."""

from bot.rules.character import Activity, Character
from bot.rules.condition import Condition, Paced, Phase
from bot.rules.gametime import DAY
from bot.rules.gurps.fatigue import could_kill_by_fatigue, restore, tire
from bot.rules.scene import Scene

_CAUSE = "starvation"
_MEALS_A_DAY = 3


class Starving(Condition):
    name = "starving"
    page = "B426"
    phase = Phase.NEED

    def describe(self, who: Character) -> str:
        return "1 FP for each missed meal"

    def begin(self, scene: Scene, who: Character) -> None:
        self.due = scene.now + DAY // _MEALS_A_DAY

    def perilous(self, scene: Scene, who: Character) -> bool:
        return could_kill_by_fatigue(who, 1)

    def fall_due(self, scene: Scene, who: Character) -> None:
        if not who.sheet.trait("doesnt eat or drink"):
            tire(scene, who, 1, "missed meal", self.page, held_by=_CAUSE)
        self.begin(scene, who)


class Refeeding(Paced):
    name = "recovery from hunger"
    phase = Phase.RECOVERY
    shown = False
    standing = True

    def finished(self, who: Character) -> bool:
        return _CAUSE not in who.state.held

    def period(self, scene: Scene, who: Character) -> int | None:
        return DAY if who.state.activity in (Activity.REST, Activity.SLEEP) and not who.find(Starving) else None

    def step(self, scene: Scene, who: Character) -> None:
        restore(scene, who, _MEALS_A_DAY, "a day of rest and meals", "B426", held_by=_CAUSE)
