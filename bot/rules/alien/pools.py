"""Pools of Base and Stress dice, and pushing them (pp. 58-64)."""

from collections.abc import Iterable

from msgspec import Struct

from bot.rules import limits
from bot.rules.character import Character
from bot.rules.events import DiceRolled, Modifier, PoolRolled, net_value
from bot.rules.scene import Scene


class DicePool(Struct, omit_defaults=True):
    """A roll: what it is made of and, once it is thrown, how it stands."""

    label: str = ""
    size: int = 0
    """Base dice before modifiers."""
    stress_level: int = 0
    modifiers: list[Modifier] = []
    page: str = "p. 58"
    pushes_allowed: int = 0
    action: bool = False
    """The character chose to make it, so a bad panic cancels it."""
    opposed: bool = False
    needed: int = 1
    base: list[int] = []
    stress: list[int] = []
    pushes: int = 0
    bought: int = 0
    """Successes that came from a Story Point or a friend's stunt."""
    cancelled: bool = False
    skill: str = ""
    """One of the twelve, if it is a skill roll."""
    deadly: bool = False
    """It is a Death Roll."""
    panic_modifier: int = 0
    """How far typed Stress dice are from the stored level, so that a Panic Roll follows the dice."""
    gun: str = ""
    """The weapon that a bane empties."""
    steady: bool = False
    """Its banes are ignored."""

    @property
    def dice(self) -> tuple[int, int]:
        """How many Base and Stress dice. A penalty takes Base dice first, and then Stress dice."""
        base = self.size + net_value(self.modifiers)
        return max(0, base), max(0, self.stress_level + min(0, base))

    @property
    def successes(self) -> int:
        return 0 if self.cancelled else self.base.count(6) + self.stress.count(6) + self.bought

    @property
    def succeeded(self) -> bool:
        return self.successes >= self.needed

    @property
    def bane(self) -> bool:
        return 1 in self.stress and not self.steady

    @property
    def pushable(self) -> bool:
        return self.pushes < self.pushes_allowed and bool(self.base or self.stress) and not self.bane

    def throw(self, scene: Scene, who: Character | None) -> None:
        base, stress = self.dice
        self.base, self.stress = scene.roll(base), scene.roll(stress)
        self._report(scene, who)

    def push(self, scene: Scene, who: Character | None) -> None:
        """Keep the sixes, and roll the rest again with one more Stress die."""
        self.pushes += 1
        self.stress_level += 1
        self.base, self.stress = _again(scene, self.base), _again(scene, [*self.stress, 0])
        self._report(scene, who)

    def cancel(self, scene: Scene) -> None:
        """Panic has undone the roll that was last reported with these dice."""
        self.cancelled = True
        for event in scene.events:
            if isinstance(event, PoolRolled) and event.base is self.base:
                event.cancelled = True

    def _report(self, scene: Scene, who: Character | None) -> None:
        plain = not self.opposed
        rolled = PoolRolled(self.label, self.base, self.stress, self.size, self.modifiers, self.pushes, plain)
        rolled.page, rolled.bought = self.page, self.bought
        scene.emit(who, rolled)


def _again(scene: Scene, faces: Iterable[int]) -> list[int]:
    return [face if face == 6 else scene.roll(1)[0] for face in faces]


def roll_d66(scene: Scene, who: Character | None, label: str = "", page: str = "") -> int:
    tens, units = scene.roll(2)
    return scene.emit(who, DiceRolled("D66", [[tens, units]], 10 * tens + units, label, page=page)).total


def count_sixes(scene: Scene, who: Character | None, label: str, dice: int, page: str) -> int:
    """Roll Base dice alone, as for armour or a blast."""
    if dice <= 0:
        return 0
    faces = scene.roll(min(dice, limits.DICE))
    return scene.emit(who, PoolRolled(label, faces, [], dice, test=False, page=page)).sixes


def count_ones(scene: Scene, who: Character, label: str, dice: int, page: str) -> int:
    """Roll Stress dice alone, as for a supply. They never cause panic."""
    faces = scene.roll(dice)
    scene.emit(who, PoolRolled(label, [], faces, dice, test=False, page=page))
    return faces.count(1)
