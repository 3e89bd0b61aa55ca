"""Falls and explosions (p. 108)."""

from typing import Literal

from bot.rules.alien.effort import Acted, hindrance, roll_pool
from bot.rules.alien.health import Harm, hurt, through_armour
from bot.rules.alien.pools import DicePool, count_sixes
from bot.rules.alien.skills import skill_pool
from bot.rules.alien.trial import Trial
from bot.rules.character import Character, Seen
from bot.rules.condition import Phase
from bot.rules.errors import Refusal
from bot.rules.procedure import Procedure
from bot.rules.scene import Scene
from bot.rules.units import amount, length

PAGE = "p. 108"
_LOST_BY_MEDIUM_RANGE = 6


def strike(scene: Scene, who: Character, damage: int, cause: str) -> int:
    """Damage from a fall, a blast or fire, against armour. Returns how much got through."""
    told = hurt(scene, who, through_armour(scene, who, damage), Harm.VIOLENT, cause, PAGE)
    if not told:
        scene.note(who, f"takes no damage from the {cause}", PAGE)
    return told


class Jump(Trial):
    name = "controlled jump"
    page = PAGE
    phase = Phase.CONSEQUENCE
    shown = False

    damage: int = 2

    def spares(self, scene: Scene, who: Character) -> str:
        return ""

    def go_on(self, scene: Scene, who: Character) -> None:
        self.due = scene.now

    def make_roll(self, scene: Scene, who: Character) -> DicePool | None:
        pool = skill_pool(who, "Mobility")
        pool.action, pool.needed, pool.page = True, self.damage, PAGE
        return roll_pool(scene, who, pool)

    def succeed(self, scene: Scene, who: Character) -> None:
        self._land(scene, who, 0)

    def fail(self, scene: Scene, who: Character, pool: DicePool) -> None:
        self._land(scene, who, self.damage - pool.successes)

    def _land(self, scene: Scene, who: Character, damage: int) -> None:
        scene.end(who, self)
        strike(scene, who, damage, "fall")
        if not scene.hidden:
            scene.signal(who, Acted("Mobility"))


class Fall(Procedure):
    command = "hazard fall"

    height: str
    controlled: bool = False
    onto: str = "hard"

    def apply(self, scene: Scene, who: Character) -> None:
        if self.onto != "hard":
            raise Refusal("ALIEN has a rule only for a hard surface. Give a lesser height for a softer one.")
        metres = length(self.height, "m", "height")
        damage, jumps = int(metres // 2), self.controlled and not hindrance(who)
        scene.note(who, f"{'jumps down' if jumps else 'falls'} {amount(metres, 'm')}, for {damage} damage", PAGE)
        if damage and jumps:
            if who.find(Jump, Seen.ALL):
                raise Refusal(f"{who.name} has yet to roll for the last jump.")
            scene.attach(who, Jump(damage=damage))
        elif damage:
            strike(scene, who, damage, "fall")


class Explosion(Procedure):
    command = "hazard explosion"
    elsewhere = "damage"

    power: int
    range: Literal["engaged", "short", "medium"]

    def apply(self, scene: Scene, who: Character) -> None:
        dice = self.power - _LOST_BY_MEDIUM_RANGE * (self.range == "medium")
        if dice <= 0:
            scene.note(who, f"is out of reach of Blast Power {self.power}", PAGE)
            return
        point_blank = self.range == "engaged"
        label = f"Blast Power {self.power} at {self.range.capitalize()} range{', +1 damage' * point_blank}"
        strike(scene, who, count_sixes(scene, who, label, dice, PAGE) + point_blank, "blast")
