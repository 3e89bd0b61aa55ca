"""High acceleration (B434)."""

import math
from typing import Literal

from bot.rules import units
from bot.rules.character import Character
from bot.rules.events import Modifier
from bot.rules.gurps.fatigue.fp import tire
from bot.rules.gurps.hazards.collisions import hit_obstacle
from bot.rules.gurps.hazards.gravity_and_pressure_units import read_gravity
from bot.rules.gurps.rolls.success import resist
from bot.rules.gurps.traits import immune
from bot.rules.gurps.wounds.incapacity import ForcedRoll
from bot.rules.gurps.wounds.unconsciousness import knock_out
from bot.rules.procedure import Procedure
from bot.rules.scene import Scene
from bot.rules.tags import Tag

Posture = Literal["standing", "seated", "prone", "upside down"]
_POSTURES = {"standing": 0, "seated": 2, "prone": 2, "upside down": -2}
_THRESHOLD = 2.5


class AccelerationRoll(ForcedRoll):
    name = "acceleration"
    page = "B434"

    doublings: int = 0
    posture: Posture = "standing"

    def roll(self, scene: Scene, who: Character) -> None:
        given = Modifier(-2 * self.doublings, self.name), Modifier(_POSTURES[self.posture], self.posture)
        rolled = resist(scene, who, "ht", "against acceleration", *given, against=(Tag.ACCELERATION,), page=self.page)
        tire(scene, who, -rolled.margin, self.name, self.page)
        if rolled.critical_failure:
            knock_out(scene, who, -10 * rolled.margin)


class Accelerate(Procedure):
    command = "hazard acceleration"

    g: str
    posture: Posture = "standing"
    home: str = "1"
    thrown: bool = False

    def apply(self, scene: Scene, who: Character) -> None:
        g, home = read_gravity(self.g, "acceleration"), max(0.1, read_gravity(self.home, "home gravity"))
        excess = round(g / home / _THRESHOLD, 6)
        if excess < 1 or immune(who.sheet, Tag.ACCELERATION):
            scene.note(who, f"bears {units.amount(g, 'G')} with no roll", AccelerationRoll.page)
        else:
            scene.note(who, f"is pressed by {units.amount(g, 'G')}")
            scene.attach(who, AccelerationRoll(doublings=int(math.log2(excess)), posture=self.posture))
        if self.thrown:
            hit_obstacle(scene, who, 10 * g)
