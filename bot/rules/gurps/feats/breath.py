"""Holding your breath (B351)."""

from bot.rules.character import Character
from bot.rules.gametime import show_duration
from bot.rules.gurps.feats.feat import Feat, tell
from bot.rules.gurps.hazards.breath import Lungful, Strain, breath_seconds
from bot.rules.gurps.hazards.suffocation import HoldingBreath, breathes
from bot.rules.gurps.rolls.skills import trained
from bot.rules.gurps.rolls.success import attempt
from bot.rules.scene import Scene

_CONTROLLED = 1.5


class HoldBreath(Feat):
    command = "feat breath"
    verb = "hold breath"
    needs = ()

    exertion: Strain = "mild"
    lungful: Lungful = "normal"

    def _seconds(self, who: Character, factor: float = 1) -> int:
        return breath_seconds(who, self.exertion, self.lungful, factor)

    def apply(self, scene: Scene, who: Character) -> None:
        if breathes(who):
            super().apply(scene, who)
        else:
            scene.note(who, "needs no air", "B49")

    def weigh(self, scene: Scene, who: Character) -> bool:
        time = f"{self._seconds(who):,} s"
        if self.lungful != "surprised" and trained(who.sheet, "Breath Control"):
            time += f", or {self._seconds(who, _CONTROLLED):,} s with Breath Control"
        tell(scene, who, "can hold a breath", f"for {time}", "B351")
        return True

    def carry_out(self, scene: Scene, who: Character) -> None:
        skill = None if self.lungful == "surprised" else trained(who.sheet, "Breath Control")
        rolled = skill and attempt(scene, who, skill, page="B351")
        seconds = self._seconds(who, _CONTROLLED if rolled and rolled.success else 1)
        tell(scene, who, "has air", f"for {show_duration(seconds)}", "B351")
        scene.attach(who, HoldingBreath(seconds=seconds))
