"""Falls and explosions (p. 108)."""

from typing import Literal

from bot.rules.alien.effort import Acted, hindrance, roll_pool
from bot.rules.alien.health import Harm, hurt, through_armour
from bot.rules.alien.pools import DicePool, count_sixes
from bot.rules.alien.skills import skill_pool
from bot.rules.alien.trial import Trial
from bot.rules.alien_arms import Band
from bot.rules.character import Character, Seen
from bot.rules.condition import Phase
from bot.rules.errors import Refusal
from bot.rules.procedure import Procedure
from bot.rules.scene import Scene
from bot.rules.units import amount, length

PAGE = "p. 108"
_LOST_BY_MEDIUM_RANGE = 6


def strike(scene: Scene, who: Character, damage: int, cause: str, *, cover: int = 0, fire: bool = False) -> int:
    """Damage from a fall, a blast or fire, against armour. Returns how much got through."""
    damage = through_armour(scene, who, damage, cover=cover, fire=fire)
    told = hurt(scene, who, damage, Harm.VIOLENT, cause, PAGE, fire=fire)
    if not told:
        scene.note(who, f"takes no damage from the {cause}", PAGE)
    return told


def blast_dice(power: int, band: Band) -> int:
    return 0 if band > Band.MEDIUM else max(0, power - _LOST_BY_MEDIUM_RANGE * (band is Band.MEDIUM))


def blast(scene: Scene, who: Character, power: int, band: Band, cover: int = 0) -> None:
    if not (dice := blast_dice(power, band)):
        scene.note(who, f"is out of reach of Blast Power {power}", PAGE)
        return
    point_blank = band is Band.ENGAGED
    label = f"Blast Power {power} at {band.name.title()} range{', +1 damage' if point_blank else ''}"
    strike(scene, who, count_sixes(scene, who, label, dice, PAGE) + point_blank, "blast", cover=cover)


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
        blast(scene, who, self.power, Band[self.range.upper()])
