"""What radiation does to machines (B436)."""

from bot.rules.character import Character
from bot.rules.common.death import kill
from bot.rules.events import Modifier
from bot.rules.gurps.hazards.exposure import show_symptom
from bot.rules.gurps.hazards.radiation_harm import RadiationHarm, suffer_once
from bot.rules.gurps.rolls.success import resist
from bot.rules.scene import Scene
from bot.rules.tags import Ability, Tag


class Disabled(RadiationHarm):
    name = "circuits disabled"

    def describe(self, who: Character) -> str:
        return "can't act until repaired"

    def delay(self, scene: Scene, who: Character) -> None:
        return None

    def blocks(self, who: Character, what: Ability | Tag) -> bool:
        return what == Ability.ACT and self.felt

    def begin(self, scene: Scene, who: Character) -> None:
        show_symptom(scene, who, self, "shuts down")
        scene.turning_point(who, self.name)


def irradiate_machine(scene: Scene, who: Character, before: float, after: float) -> None:
    """A machine that is Electrical rolls at each 100 rads, and any other is unharmed."""
    if not who.sheet.trait("electrical"):
        return
    for hundreds in range(int(before // 100) + 1, int(after // 100) + 1):
        given = Modifier(4, "machine"), Modifier(-hundreds, "accumulated dose")
        rolled = resist(scene, who, "ht", "against radiation", *given, page=Disabled.page)
        if rolled.critical_failure:
            kill(scene, who)
        elif not rolled.success:
            suffer_once(scene, who, Disabled())
        if not rolled.success:
            return
