"""Digging (B350)."""

import math
import re
from typing import Literal, NamedTuple

from bot.rules import units
from bot.rules.character import Character
from bot.rules.common.together import Unable
from bot.rules.errors import Refusal
from bot.rules.gametime import HOUR, MINUTE, duration, show_duration
from bot.rules.gurps import movement
from bot.rules.gurps.fatigue.fp import Exerted, tire
from bot.rules.gurps.feats.effort import Strenuous
from bot.rules.gurps.feats.feat import check_rolls, is_spent, tell
from bot.rules.scene import Scene
from bot.rules.text import clean

Soil = Literal["loose", "ordinary", "hard", "rock"]
Tools = Literal["steel", "wooden", "improvised"]


class _Ground(NamedTuple):
    """The rates are in cubic feet an hour, for each pound of Basic Lift."""

    alone: float
    with_pick: float
    shovelling: float
    fp: int


_SOILS = {
    "loose": _Ground(2, 0, 0, 1),
    "ordinary": _Ground(1, 4, 2, 2),
    "hard": _Ground(0.6, 2, 2, 3),
    "rock": _Ground(0.5, 1, 1, 4),
}
_SLOWNESS = {"steel": 1, "wooden": 2, "improvised": 4}
_CUBIC_FEET = units.unit_table(
    {"cf ft foot feet": 1, "cy yd yard": 27, "m metre meter": 35.3147, "l litre liter": 0.0353147}
)


def _volume(text: str) -> float:
    """Cubic feet, from a volume or from three lengths such as 6ft x 3ft x 6ft."""
    typed = clean(text).lower().replace("×", "x").replace(" by ", "x")
    if typed.count("x") == 2:
        sides = [side.strip() for side in typed.split("x")]
        # In 6x3x6 ft, the last unit serves for all.
        unit = re.sub(r"^.*\d", "", sides[-1])
        return math.prod(units.length(side + unit if side[-1:].isdigit() else side, "yd") * 3 for side in sides)
    typed = re.sub(r"cubic|\bcu\b\.?|(?<=[a-z])\^?3", "", typed)
    return units.measure(typed, _CUBIC_FEET, "cf", "volume")


class Dig(Strenuous):
    command = "feat dig"
    verb = "dig"
    lengthy = True

    soil: Soil
    volume: str | None = None
    time: str | None = None
    tools: Tools = "steel"

    def _power(self, who: Character) -> float:
        return movement.lift(who) / _SLOWNESS[self.tools]

    def _rate(self, who: Character) -> float:
        return _SOILS[self.soil].alone * self._power(who)

    def _extent(self, who: Character) -> tuple[float, float]:
        """The hours and cubic feet that bound the work; one of them is endless."""
        if (self.time is None) == (self.volume is None):
            raise Refusal("Give either the volume to dig or the time to dig for.")
        if not self._rate(who):
            raise Unable(who, "is too weak to dig")
        if self.time is not None:
            return duration(self.time, what="time") / HOUR, math.inf
        return math.inf, _volume(self.volume or "")

    def rolls_first(self, who: Character) -> bool:
        return bool(self.effort)

    def weigh(self, scene: Scene, who: Character) -> bool:
        ground, power = _SOILS[self.soil], self._power(who)
        rate, cost = ground.alone * power, ground.fp
        tell(scene, who, "digs", f"{units.amount(rate, 'cubic feet')} an hour, for {cost} FP", "B350")
        if breaking := ground.with_pick * power:
            shares = f"picks {units.amount(breaking)} or shovels {units.amount(ground.shovelling * power)} an hour"
            tell(scene, who, "In a team:", shares)
        if self.time is None and self.volume is None:
            return False
        hours, volume = self._extent(who)
        hours = round(min(hours, volume / rate), 6)
        total = f"{units.amount(hours * rate, 'cubic feet')} in {_shown(hours)}, for {math.ceil(hours) * cost} FP"
        tell(scene, who, "Alone:", total)
        self.weigh_effort(scene, who)
        return True

    def carry_out(self, scene: Scene, who: Character) -> None:
        most_hours, volume = self._extent(who)
        check_rolls(min(most_hours, volume / self._rate(who)))
        verdict, cost = scene.note(who, "digs", "B350"), _SOILS[self.soil].fp
        hours = dug = 0.0
        while hours < most_hours and dug < volume - 1e-6:
            if hours and is_spent(who, cost + bool(self.effort)):
                verdict.text = "digs until worn out"
                break
            rate = self._rate(who) * self.strain(scene, who, "Digging", spent=cost, again=hours > 0)
            tire(scene, who, cost, "digging", "B350", exertion=True)
            if not rate:
                verdict.text = "has to stop digging"
                break
            stint = min(1, most_hours - hours, (volume - dug) / rate)
            hours, dug = hours + stint, dug + rate * stint
            scene.signal(who, Exerted(round(stint * HOUR)))
        verdict.detail = f"{units.amount(dug, 'cubic feet')} in {_shown(hours)}"


def _shown(hours: float) -> str:
    return show_duration(math.ceil(round(hours * 60, 3)) * MINUTE)
