"""Climbing (B349)."""

import math
from typing import Literal

from bot.rules import units
from bot.rules.character import Character
from bot.rules.common.together import Unable
from bot.rules.errors import Refusal
from bot.rules.events import Modifier
from bot.rules.gametime import MINUTE, show_duration
from bot.rules.gurps.checks.odds import chance_of
from bot.rules.gurps.fatigue.fp import Exerted, tire
from bot.rules.gurps.feats.feat import Feat, check_rolls
from bot.rules.gurps.hazards.falling import Fall
from bot.rules.gurps.rolls.skills import find_skill
from bot.rules.gurps.rolls.success import attempt
from bot.rules.scene import Scene

Surface = Literal[
    "ladder up", "ladder down", "tree", "mountain", "stone wall", "building", "rope up", "rope down", "rappel"
]

# The modifier (None for no roll), then seconds for each foot at combat and at regular speed. A rung is a foot.
_SURFACES: dict[str, tuple[int | None, float, float]] = {
    "ladder up": (None, 1 / 3, 1),
    "ladder down": (None, 1 / 2, 1),
    "tree": (5, 1, 3),
    "mountain": (0, 2, 6),
    "stone wall": (-3, 5, 15),
    "building": (-3, 10, 30),
    "rope up": (-2, 1, 3),
    "rope down": (-1, 1 / 2, 2),
    "rappel": (-1, 1 / 12, 1 / 12),
}
_DOWNWARDS = ("ladder down", "rope down", "rappel")
_STAGE = 5 * MINUTE


def _holds_on(scene: Scene, who: Character, modifiers: list[Modifier], *, again: bool) -> bool:
    """One who becomes unable part of the way up falls."""
    try:
        rolled = attempt(scene, who, find_skill(who, "Climbing"), *modifiers, page="B349")
    except Unable:
        if again:
            return False
        raise
    return rolled is not None and rolled.success


class Climb(Feat):
    command = "feat climb"
    verb = "climb"
    lengthy = True

    surface: Surface
    height: str | None = None
    fast: bool = False
    gear: bool = False
    modifier: int = 0

    @property
    def _seconds_a_foot(self) -> float:
        _, fast, regular = _SURFACES[self.surface]
        return fast if self.fast else regular

    def _extent(self) -> tuple[float, int, int]:
        """Yards, seconds, and the rolls: one at the start and one after each five minutes."""
        if self.height is None:
            raise Refusal("Give the height to climb, such as 10 yd.")
        yards = units.length(self.height, "yd", "height")
        seconds = max(1, math.ceil(round(yards * 3 * self._seconds_a_foot, 3)))
        check_rolls(seconds / _STAGE)
        return yards, seconds, math.ceil(seconds / _STAGE)

    def _modifiers(self) -> list[Modifier] | None:
        surface = _SURFACES[self.surface][0]
        if surface is None:
            return None
        return [
            Modifier(surface, self.surface),
            Modifier(+self.gear, "climbing gear"),
            Modifier(self.modifier, "modifier"),
        ]

    def rolls_first(self, who: Character) -> bool:
        return self._modifiers() is not None

    def weigh(self, scene: Scene, who: Character) -> bool:
        modifiers = self._modifiers()
        odds = "no roll" if modifiers is None else chance_of(who, find_skill(who, "Climbing"), modifiers)
        if self.height is None:
            scene.note(who, f"would climb {units.amount(MINUTE / self._seconds_a_foot, 'ft')} a minute", "B349", odds)
            return False
        yards, seconds, stages = self._extent()
        rolls = f", with {stages} rolls" if stages > 1 and modifiers else ""
        cost = f", for {stages} FP" if self.fast else ""
        scene.note(
            who, f"would climb {units.amount(yards, 'yd')} in {show_duration(seconds)}{rolls}{cost}", "B349", odds
        )
        return modifiers is not None or self.fast

    def carry_out(self, scene: Scene, who: Character) -> None:
        yards, seconds, stages = self._extent()
        modifiers = self._modifiers()
        verdict = scene.note(who, f"climbs {units.amount(yards, 'yd')} in {show_duration(seconds)}")
        for stage in range(stages):
            holds = modifiers is None or _holds_on(scene, who, modifiers, again=stage > 0)
            if self.fast:
                tire(scene, who, 1, "climbing at speed", "B349", exertion=True)
            if not holds:
                covered = yards * (stage * _STAGE + min(seconds, (stage + 1) * _STAGE)) / 2 / seconds
                drop = units.amount(yards - covered if self.surface in _DOWNWARDS else covered, "yd")
                verdict.text = f"slips, {drop} above the ground"
                scene.offer(who, f"{who.name}: fall {drop}", Fall(height=drop))
                return
        scene.signal(who, Exerted(seconds))
