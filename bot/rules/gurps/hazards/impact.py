"""Damage that hazards do through armour: by covering the body (B400), or by collision (B430)."""

from typing import Literal

from bot.rules import limits
from bot.rules.character import Character
from bot.rules.dice import Dice, d6
from bot.rules.errors import Refusal
from bot.rules.gurps.body import AREA
from bot.rules.gurps.damage.hit import hit
from bot.rules.scene import Scene

Shape = Literal["blunt", "bullet", "sharp", "spiked"]
_DAMAGE_TYPES = {"blunt": "cr", "bullet": "pi", "sharp": "cut", "spiked": "imp"}


def engulf(scene: Scene, who: Character, dice: Dice, damage_type: str, cause: str, page: str) -> None:
    """Large-area damage. Unlike an attack it has no minimum, so a small fire may do nothing."""
    damage = scene.throw(who, dice, damage_type, page)
    hit(scene, who, damage, damage_type, location=AREA, cause=cause, page=page)


def collision_dice(hp: int, velocity: float) -> Dice:
    """What a body of `hp` inflicts at a velocity in yards a second."""
    force = round(hp * velocity, 6)
    if not force:
        return Dice()
    if force < 100:
        return d6(1, -3 if force <= 25 else -2 if force <= 50 else -1)
    count = int(force + 50) // 100
    if count > limits.DICE:
        raise Refusal(f"That comes to {count:,} dice, past the limit of {limits.DICE:,}.")
    return d6(count)


def roll_collision(scene: Scene, who: Character, dice: Dice, shape: Shape = "blunt") -> tuple[int, str]:
    """Basic damage and its type. Any shape but a blunt one does half."""
    damage_type = _DAMAGE_TYPES[shape]
    if shape == "blunt":
        return max(0, scene.throw(who, dice, damage_type)), damage_type
    return max(int(bool(dice.terms)), scene.throw(who, dice, f"halved, {damage_type}") // 2), damage_type
