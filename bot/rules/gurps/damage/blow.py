"""A blow, as it is carried from the attack to the wound."""

from msgspec import Struct

from bot.rules.character import Character
from bot.rules.dice import Dice
from bot.rules.gurps.body import random_location
from bot.rules.gurps.damage.hit import hit, roll_damage
from bot.rules.gurps.damage.wounding import Dr
from bot.rules.procedure import Procedure
from bot.rules.scene import Scene

RANDOM = "random"


class Blow(Struct, frozen=True, omit_defaults=True):
    dice: Dice
    damage_type: str
    location: str = "torso"
    divisor: float | None = 1
    """None ignores armour."""
    knockback: int = 1
    tight_beam: bool = False
    female: bool = False
    cause: str = ""
    """The weapon, or whatever else the wound is to be put down to."""
    attacker: int | None = None

    def __str__(self) -> str:
        divisor = "" if self.divisor == 1 else "(∞)" if self.divisor is None else f"({self.divisor:g})"
        knockback = {0: "nkb", 2: "dkb"}.get(self.knockback, "")
        place = "" if self.location == "torso" else f"to {self.location}"
        return " ".join(filter(None, (str(self.dice), self.damage_type, divisor, knockback, place)))

    def land(self, scene: Scene, who: Character) -> int:
        """Roll whatever dice are left, and return the injury."""
        amount = roll_damage(scene, who, self.dice, self.damage_type)
        return hit(
            scene,
            who,
            amount,
            self.damage_type,
            location=random_location(scene, who) if self.location == RANDOM else self.location,
            divisor=self.divisor or 1,
            dr=Dr(ignored=self.divisor is None),
            cause=self.cause,
            knockback=self.knockback,
            tight_beam=self.tight_beam,
            female=self.female,
        )


class ApplyBlow(Procedure):
    """The button after a damage roll."""

    blow: Blow

    def apply(self, scene: Scene, who: Character) -> None:
        self.blow.land(scene, who)
