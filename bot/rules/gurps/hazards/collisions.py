"""Collisions at each angle, obstacles, overruns and whiplash (B430-B432)."""

from typing import Literal

from bot.rules import units
from bot.rules.character import Character
from bot.rules.errors import Refusal
from bot.rules.gurps.damage.hit import hit, roll_damage
from bot.rules.gurps.damage.wounding import Dr
from bot.rules.gurps.hazards.impact import Shape, collision_dice, roll_collision
from bot.rules.gurps.stats import stat
from bot.rules.gurps.strength import damage_for
from bot.rules.procedure import Procedure
from bot.rules.scene import Scene
from bot.rules.text import listed

_PAGE = "B432"
_RESTRAINTS = {"seatbelt": 5, "airbag": 10}
_MOVING = ("hp", "shape", "sm", "st")
_OPTIONS = {
    "side-on": _MOVING,
    "head-on": (*_MOVING, "own_speed"),
    "rear-end": (*_MOVING, "own_speed"),
    "hard": ("hp", "shape"),
    "soft": ("hp", "shape"),
    "whiplash": ("restraint",),
}


def _velocity(yards_a_second: float) -> str:
    return f"velocity {units.amount(yards_a_second, 'yd/s')}"


def hit_obstacle(
    scene: Scene,
    who: Character,
    velocity: float,
    *,
    hard: bool = True,
    shape: Shape = "blunt",
    most: int | None = None,
) -> None:
    """Run into something immovable. One that can break does no more than `most`, its HP + DR."""
    scene.note(who, f"hits a {'hard' if hard else 'soft'} obstacle", "B431", _velocity(velocity))
    damage, damage_type = roll_collision(
        scene, who, collision_dice(stat(who.sheet, "hp") * (1 + hard), velocity), shape
    )
    if most is not None and damage >= most:
        damage = most
        scene.note(who, "breaks it")
    hit(scene, who, damage, damage_type, cause="collision", page="B431")


class Collide(Procedure):
    command = "hazard collision"

    speed: str
    hp: int | None = None
    kind: Literal["side-on", "head-on", "rear-end", "hard", "soft", "whiplash"] | None = None
    own_speed: str | None = None
    shape: Shape | None = None
    sm: int | None = None
    st: int | None = None
    restraint: Literal["seatbelt", "airbag", "open vehicle"] | None = None

    def apply(self, scene: Scene, who: Character) -> None:
        kind = self.kind or ("whiplash" if self.restraint else "side-on" if self.hp else "hard")
        given = [name for name in (*_MOVING, "own_speed", "restraint") if getattr(self, name) is not None]
        if idle := [name for name in given if name not in _OPTIONS[kind]]:
            raise Refusal(f"A collision of the kind “{kind}” has no use for {listed(idle)}.")
        speed = units.speed(self.speed, "yd/s")
        if kind == "whiplash":
            self._whiplash(scene, who, speed)
        elif kind in ("hard", "soft"):
            hit_obstacle(scene, who, speed, hard=kind == "hard", shape=self.shape or "blunt", most=self.hp)
        elif self.hp is None:
            raise Refusal(f"A {kind} collision needs the object's hp.")
        else:
            self._meet(scene, who, kind, speed, self.hp)

    def _whiplash(self, scene: Scene, who: Character, speed: float) -> None:
        scene.note(who, "is flung about in the crash", _PAGE, _velocity(speed))
        damage, _ = roll_collision(scene, who, collision_dice(2 * stat(who.sheet, "hp"), speed))
        dr = Dr(flexible=True, extra=_RESTRAINTS.get(self.restraint or "", 0))
        hit(scene, who, damage, "cr", dr=dr, cause="whiplash", page=_PAGE, knockback=self.restraint == "open vehicle")

    def _meet(self, scene: Scene, who: Character, kind: str, speed: float, hp: int) -> None:
        own_speed = units.speed(self.own_speed or "0", "yd/s", "own speed")
        velocity = speed + own_speed if kind == "head-on" else abs(speed - own_speed)
        own_hp = stat(who.sheet, "hp")
        # The slower of the two inflicts no more dice than the faster.
        taken = collision_dice(min(hp, own_hp) if speed < own_speed else hp, velocity)
        dealt = collision_dice(min(hp, own_hp) if own_speed < speed else own_hp, velocity)
        scene.note(who, f"is in a {kind} collision", _PAGE, f"{_velocity(velocity)}: takes {taken}, inflicts {dealt}")
        damage, damage_type = roll_collision(scene, who, taken, self.shape or "blunt")
        if dealt.terms:
            scene.throw(who, dealt, "cr to the object")
        hit(scene, who, damage, damage_type, cause="collision", page=_PAGE, knockback=speed >= own_speed)
        if speed > own_speed and self.sm is not None and self.sm >= stat(who.sheet, "sm") + 2 and not who.state.dead:
            crushed = roll_damage(scene, who, damage_for(max(1, (self.st or hp) // 2), "thrust"), "cr")
            hit(scene, who, crushed, "cr", cause="overrun", page=_PAGE)
