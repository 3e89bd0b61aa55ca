"""Fire (p. 108)."""

from bot.rules.alien.dying import start_dying
from bot.rules.alien.effort import hindrance, roll_pool
from bot.rules.alien.hazards.impacts import PAGE, strike
from bot.rules.alien.health import health
from bot.rules.alien.pools import DicePool, count_sixes
from bot.rules.alien.skills import skill_pool
from bot.rules.alien.stats import ROUND
from bot.rules.alien.synthetics import shutdown
from bot.rules.alien.trial import Trial
from bot.rules.character import Character, Seen
from bot.rules.condition import Condition, Phase
from bot.rules.procedure import Procedure
from bot.rules.scene import Scene
from bot.rules.turns import in_fight

_USUAL_INTENSITY = 8


def _burns(scene: Scene, who: Character, intensity: int) -> bool:
    """One attack by fire. Whether it leaves the character alight."""
    damage = count_sixes(scene, who, f"Fire, Intensity {intensity}", intensity, PAGE)
    return bool(strike(scene, who, damage, "fire", fire=True)) and not who.state.dead and not shutdown(who)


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

    def settle(self, scene: Scene, who: Character) -> None:
        if self.felt and _can_beat_flames(scene, who):
            scene.ensure(who, BeatingFlames)
        # A roll to put it out that waits for its player still comes before this Round's attack.
        if any(beating.waiting for beating in who.every(BeatingFlames)):
            self.due = None if self.due == scene.now and not self.waiting else self.due
        elif self.due is None:
            self.due = scene.now

    def perilous(self, scene: Scene, who: Character) -> bool:
        return self.intensity >= health(who)

    def fall_due(self, scene: Scene, who: Character) -> None:
        if not _burns(scene, who, self.intensity):
            scene.end(who, self)
            return
        self.intensity += 1
        self.begin(scene, who)
        start_dying(scene, who, "burns", ROUND)


def ignite(scene: Scene, who: Character, intensity: int) -> None:
    """Set alight someone whom fire has just hurt, unless they burn more fiercely already."""
    if all(fire.intensity < intensity for fire in who.every(Burning, scene.in_view)):
        scene.attach(who, Burning(intensity=intensity, noticed=True))
    start_dying(scene, who, "burns", ROUND)


def _can_beat_flames(scene: Scene, who: Character) -> bool:
    return not (in_fight(scene, who) or hindrance(who))


class BeatingFlames(Trial):
    """Outside a fight, where it would cost an action, anyone who is alight tries to put it out before each attack."""

    name = "beating out the flames"
    page = PAGE
    phase = Phase.CONSEQUENCE
    shown = False

    def spares(self, scene: Scene, who: Character) -> str:
        return ""

    def perilous(self, scene: Scene, who: Character) -> bool:
        return False

    def go_on(self, scene: Scene, who: Character) -> None:
        attacks = (fire.due for fire in who.every(Burning, Seen.FELT) if fire.due is not None and fire.due > scene.now)
        self.due = min(attacks, default=scene.now + ROUND)

    def settle(self, scene: Scene, who: Character) -> None:
        if self.held is None and not (who.find(Burning, Seen.FELT) and _can_beat_flames(scene, who)):
            scene.end(who, self)

    def make_roll(self, scene: Scene, who: Character) -> DicePool | None:
        pool = skill_pool(who, "Mobility")
        pool.label, pool.action, pool.page = "Mobility to beat out the flames", True, PAGE
        return roll_pool(scene, who, pool)

    def succeed(self, scene: Scene, who: Character) -> None:
        scene.note(who, "beats out the flames", PAGE)
        for fire in who.every(Burning, Seen.FELT):
            scene.end(who, fire)


class Fire(Procedure):
    command = "hazard fire"

    intensity: int = _USUAL_INTENSITY

    def apply(self, scene: Scene, who: Character) -> None:
        if _burns(scene, who, self.intensity):
            ignite(scene, who, self.intensity + 1)
