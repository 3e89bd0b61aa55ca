"""Postures between standing and lying (B551), and how easy someone is to hit."""

from typing import ClassVar

from bot.rules.character import Character
from bot.rules.condition import Condition
from bot.rules.events import Modifier
from bot.rules.gurps.body import part_of
from bot.rules.gurps.stats import stat
from bot.rules.gurps.wounds.incapacity import Prone, is_melee
from bot.rules.scene import Scene
from bot.rules.tags import RollContext, Tag
from bot.rules.text import signed

_SHELTERED = ("torso", "vitals", "groin", "leg", "foot")


class Posture(Condition):
    page = "B551"
    melee: ClassVar[int] = -2
    defence: ClassVar[int] = -2

    def describe(self, who: Character) -> str:
        return f"melee attacks {signed(self.melee)}" + (f", defences {signed(self.defence)}" if self.defence else "")

    def modifier(self, who: Character, roll: RollContext) -> int:
        return self.melee if is_melee(roll.tags) else self.defence if Tag.DEFENSE in roll.tags else 0

    def begin(self, scene: Scene, who: Character) -> None:
        if not self.secret:
            for other in (*who.every(Posture), *who.every(Prone)):
                if other is not self:
                    scene.end(who, other)

    def settle(self, scene: Scene, who: Character) -> None:
        if who.find(Prone):
            scene.end(who, self)


class Crouching(Posture):
    name = "crouching"
    defence = 0


class Kneeling(Posture):
    name = "kneeling"


class Sitting(Posture):
    name = "sitting"


class Crawling(Posture):
    name = "crawling"
    melee, defence = -4, -3


def posture_of(who: Character) -> Condition | None:
    """None for standing."""
    return who.find(Prone) or who.find(Posture)


def as_a_target(who: Character, location: str, *, ranged: bool) -> list[Modifier]:
    """What someone's size and posture do to an attack on them."""
    low = posture_of(who) if ranged and part_of(location) in _SHELTERED else None
    return [Modifier(stat(who.sheet, "sm"), "size"), *([Modifier(-2, f"target {low.title}")] if low else [])]
