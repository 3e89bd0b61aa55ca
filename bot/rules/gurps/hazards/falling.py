"""Falls and falling objects (B431)."""

import math
from bisect import bisect_left
from typing import Literal

from msgspec import structs

from bot.rules import units
from bot.rules.character import Character
from bot.rules.condition import Condition, Phase, Signal
from bot.rules.dice import d6
from bot.rules.events import Modifier
from bot.rules.gurps.body import crippling_injury, part_struck, random_location
from bot.rules.gurps.damage.hit import hit
from bot.rules.gurps.damage.wounding import Dr
from bot.rules.gurps.hazards.air_pressure import local_air
from bot.rules.gurps.hazards.exposure import Soaked, is_nimble
from bot.rules.gurps.hazards.gravity import local_gravity
from bot.rules.gurps.hazards.gravity_and_pressure_units import read_gravity, read_pressure
from bot.rules.gurps.hazards.impact import Shape, collision_dice, roll_collision
from bot.rules.gurps.rolls.senses import range_penalty
from bot.rules.gurps.rolls.skills import find_skill
from bot.rules.gurps.rolls.success import roll_skill
from bot.rules.gurps.stats import stat
from bot.rules.gurps.wounds.crippling import cripple
from bot.rules.gurps.wounds.incapacity import ForcedRoll, after_turns, force
from bot.rules.procedure import Procedure
from bot.rules.scene import Scene
from bot.rules.tags import Quantity, Tag
from bot.rules.turns import TurnBegan, TurnEnded

Surface = Literal["hard", "soft", "water", "mattress", "net"]

_PAGE = "B431"
_SHORT_FALLS = (5, 7, 8, 9, 10, 11, 12, 13, 14)
# The greatest height in yards for each velocity from 15 to 49.
_LONG_FALLS = (
    *(11, 12, 14, 15, 17, 19, 21, 23, 25, 27, 29, 32, 34, 37, 39, 42, 45, 48),
    *(51, 54, 57, 61, 64, 67, 71, 75, 79, 82, 86, 90, 95, 99, 103, 108, 112),
)
_SPREAD_EAGLED, _DIVING, _DENSE = 60, 100, 200
_CUSHIONS = {"mattress": 2, "net": 10}
_YARDS_SAVED = 5


def falling_velocity(yards: float, gravity: float = 1, air: float = 1, terminal: int = _SPREAD_EAGLED) -> int:
    """In yards a second. The formula does not quite give the table, so it serves only where the table can't."""
    whole = int(yards + 0.5)
    if gravity != 1 or yards < 1 or whole > _LONG_FALLS[-1]:
        velocity = math.sqrt(21.4 * gravity * yards)
    else:
        velocity = _SHORT_FALLS[whole - 1] if whole < 10 else 15 + bisect_left(_LONG_FALLS, whole)
    return int((min(velocity, terminal * math.sqrt(gravity / air)) if air else velocity) + 0.5)


def _is_catlike(who: Character) -> bool:
    return who.sheet.trait("catfall") is not None and is_nimble(who)


def _reacts(scene: Scene, who: Character, name: str, reason: str, *given: Modifier) -> bool:
    """A roll made in mid-air, at any level, by someone who is able to."""
    if not is_nimble(who):
        return False
    skill = structs.replace(find_skill(who, name), name=f"{name} {reason}")
    return roll_skill(scene, who, skill, *given, page=_PAGE).success


def land(scene: Scene, who: Character, damage: int, cause: str, *, cushion: int = 0, location: str = "torso") -> int:
    """Take the damage of a fall, against which all worn armour is flexible."""
    dr = Dr(flexible=True, extra=cushion)
    return hit(scene, who, damage, "cr", location=location, dr=dr, cause=cause, page=_PAGE, capped=False)


class Landing(ForcedRoll):
    """The end of a fall, with any roll to make the best of it."""

    name = "to land well"
    page = _PAGE

    yards: int | float = 5
    gravity: int | float = 1
    air: int | float = 1
    controlled: bool = False
    onto: Surface = "hard"
    diving: bool = False
    locate: bool = False

    def allows_a_roll(self, who: Character) -> bool:
        return is_nimble(who) and (self.controlled or self.onto == "water" or _is_catlike(who))

    def roll(self, scene: Scene, who: Character) -> None:
        counted, catlike = self.yards, _is_catlike(who)
        if catlike or (self.controlled and _reacts(scene, who, "Acrobatics", "to land well")):
            counted = max(0, self.yards - _YARDS_SAVED)
        velocity = falling_velocity(counted, self.gravity, self.air, _DIVING if self.diving else _SPREAD_EAGLED)
        terms = [f"counts as {units.amount(counted, 'yd')}"] if counted != self.yards else []
        terms += [units.amount(self.gravity, "G")] if self.gravity != 1 else []
        surface = {"water": "into water", "net": "into a net", "mattress": "onto a mattress"}
        where = surface.get(self.onto, f"onto {self.onto} ground")
        detail = ", ".join([*terms, f"velocity {velocity} yd/s"])
        scene.note(who, f"falls {units.amount(self.yards, 'yd')} {where}", _PAGE, detail)
        if self.onto == "water":
            scene.signal(who, Soaked())
        if not velocity or self._dives_cleanly(scene, who, velocity):
            scene.note(who, "is not hurt")
            return
        dice = collision_dice(stat(who.sheet, "hp") * (2 if self.onto == "hard" else 1), velocity)
        damage, _ = roll_collision(scene, who, dice)
        if catlike and _reacts(scene, who, "DX", "to halve the damage"):
            damage //= 2
        self._land(scene, who, damage)

    def _dives_cleanly(self, scene: Scene, who: Character, velocity: int) -> bool:
        if self.onto != "water" or self.controlled:
            return False
        return _reacts(scene, who, "Swimming", "to dive cleanly", Modifier(range_penalty(velocity), "velocity"))

    def _land(self, scene: Scene, who: Character, damage: int) -> None:
        location = random_location(scene, who) if self.locate else "torso"
        injury = land(scene, who, damage, "fall", cushion=_CUSHIONS.get(self.onto, 0), location=location)
        part = part_struck(who, location)
        least = crippling_injury(who, part)
        if least and injury >= least and scene.throw(who, d6(1), f"5 or 6 cripples the other {part}") >= 5:
            cripple(scene, who, f"{'left' if location.startswith('right') else 'right'} {part}")


class Fall(Procedure):
    command = "hazard fall"

    height: str
    controlled: bool = False
    onto: Surface = "hard"
    gravity: str | None = None
    air: str | None = None
    diving: bool = False
    locate: bool = False

    def apply(self, scene: Scene, who: Character) -> None:
        yards = units.length(self.height, "yd", "height")
        gravity = read_gravity(self.gravity) if self.gravity else local_gravity(who)
        air = read_pressure(self.air) if self.air else local_air(who)
        landing = Landing(yards, gravity, air, self.controlled, self.onto, self.diving, self.locate)
        if landing.allows_a_roll(who):
            force(scene, who, landing)
        else:
            landing.roll(scene, who)


class Hampered(Condition):
    name = "hampered"
    page = _PAGE
    phase = Phase.EXPIRY
    addable = False
    penalties = {Tag.DEFENSE: -3}

    turn_begun: bool = False

    def describe(self, who: Character) -> str:
        return "Move 1 and defences −3 for the next turn"

    def begin(self, scene: Scene, who: Character) -> None:
        self.due = after_turns(scene, who, 1)

    def adjustment(self, who: Character, quantity: Quantity) -> int:
        return min(0, 1 - stat(who.sheet, "basic_move")) if quantity is Quantity.MOVE else 0

    def notice(self, scene: Scene, who: Character, signal: Signal) -> None:
        self.turn_begun |= isinstance(signal, TurnBegan)
        if self.turn_begun and isinstance(signal, TurnEnded):
            scene.end(who, self)


class DropObject(Procedure):
    command = "hazard object"

    height: str
    hp: int
    sm: int | None = None
    shape: Shape = "blunt"

    def apply(self, scene: Scene, who: Character) -> None:
        yards = units.length(self.height, "yd", "height")
        velocity = falling_velocity(yards, local_gravity(who), local_air(who), _DENSE)
        text = f"is hit by something that fell {units.amount(yards, 'yd')}"
        scene.note(who, text, _PAGE, f"{self.hp:,} HP at velocity {velocity} yd/s")
        damage, damage_type = roll_collision(scene, who, collision_dice(self.hp, velocity), self.shape)
        hit(scene, who, damage, damage_type, cause="falling object", page=_PAGE)
        if self.sm is not None and self.sm >= stat(who.sheet, "sm") and not who.state.dead:
            scene.attach(who, Hampered())
