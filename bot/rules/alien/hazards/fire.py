"""Fire (p. 108)."""

from bot.rules.alien.dying import start_dying
from bot.rules.alien.hazards.impacts import PAGE, strike
from bot.rules.alien.health import health
from bot.rules.alien.pools import count_sixes
from bot.rules.alien.stats import ROUND
from bot.rules.alien.synthetics import shutdown
from bot.rules.character import Character
from bot.rules.condition import Condition
from bot.rules.procedure import Procedure
from bot.rules.scene import Scene

_USUAL_INTENSITY = 8


def _burns(scene: Scene, who: Character, intensity: int) -> bool:
    """One attack by fire. Whether it leaves the character alight."""
    damage = count_sixes(scene, who, f"Fire, Intensity {intensity}", intensity, PAGE)
    return bool(strike(scene, who, damage, "fire")) and not who.state.dead and not shutdown(who)


class Burning(Condition):
    name = "burning"
    aliases = ("fire", "on fire")
    page = PAGE

    intensity: int = _USUAL_INTENSITY
    """Of the next attack."""

    def describe(self, who: Character) -> str:
        return f"Intensity {self.intensity} next Round; /treat extinguish"

    def begin(self, scene: Scene, who: Character) -> None:
        self.due = scene.now + ROUND

    def perilous(self, scene: Scene, who: Character) -> bool:
        return self.intensity >= health(who)

    def fall_due(self, scene: Scene, who: Character) -> None:
        if not _burns(scene, who, self.intensity):
            scene.end(who, self)
            return
        self.intensity += 1
        self.begin(scene, who)
        start_dying(scene, who, "burns", ROUND)


class Fire(Procedure):
    command = "hazard fire"

    intensity: int = _USUAL_INTENSITY

    def apply(self, scene: Scene, who: Character) -> None:
        if not _burns(scene, who, self.intensity):
            return
        if all(fire.intensity <= self.intensity for fire in who.every(Burning, scene.in_view)):
            scene.attach(who, Burning(intensity=self.intensity + 1, noticed=True))
        start_dying(scene, who, "burns", ROUND)
