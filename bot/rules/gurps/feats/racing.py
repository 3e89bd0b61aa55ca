"""Covering a distance at a cost in FP, and running (B354)."""

import math
from typing import ClassVar

from bot.rules import units
from bot.rules.character import Character
from bot.rules.common.together import Unable
from bot.rules.errors import Refusal
from bot.rules.gametime import MINUTE, duration, show_duration
from bot.rules.gurps import movement
from bot.rules.gurps.fatigue.fp import Exerted, tire
from bot.rules.gurps.feats.effort import Strenuous
from bot.rules.gurps.feats.feat import check_rolls, enhanced_move, is_spent, tell
from bot.rules.gurps.rolls.skills import better_of
from bot.rules.gurps.rolls.success import resist
from bot.rules.scene import Scene
from bot.rules.tags import Ability

_SPRINT = 1.2
SWIMMING_INTERVAL = 5 * MINUTE


class Race(Strenuous, kw_only=True):
    skill: ClassVar[str]
    lengthy = True

    distance: str | None = None
    time: str | None = None

    @property
    def interval(self) -> int:
        """Seconds from one roll against fatigue to the next."""
        raise NotImplementedError

    def speed(self, who: Character) -> float:
        """Yards a second."""
        raise NotImplementedError

    def lag(self, who: Character) -> float:
        """Yards lost in getting up to speed."""
        return 0

    def keeps_going(self, scene: Scene, who: Character, since: float, until: float) -> float | None:
        """The moment in this stretch, if any, at which something other than fatigue ends the feat."""
        return None

    def extent(self, who: Character) -> tuple[float, float]:
        """The seconds and yards that bound it; one of them is endless."""
        if (self.time is None) == (self.distance is None):
            raise Refusal(f"Give either the distance or the time to {self.verb}.")
        if not (speed := self.speed(who)):
            raise Unable(who, "can't move")
        seconds = duration(self.time, what="time") if self.time else math.inf
        yards = units.length(self.distance, "yd", "distance") if self.distance else math.inf
        check_rolls(min(seconds, yards / speed) / min(self.interval, SWIMMING_INTERVAL))
        return seconds, yards

    def rolls_first(self, who: Character) -> bool:
        return bool(self.effort)

    def weigh_extent(self, scene: Scene, who: Character) -> bool:
        if self.time is None and self.distance is None:
            return False
        seconds, yards = self.extent(who)
        speed, lag = self.speed(who), self.lag(who)
        seconds = min(seconds, (yards + lag) / speed)
        tell(scene, who, "Would cover", _stretch(seconds * speed - lag, seconds))
        self.weigh_effort(scene, who, self.skill)
        return True

    def carry_out(self, scene: Scene, who: Character) -> None:
        most_seconds, distance = self.extent(who)
        seconds, yards = 0.0, -self.lag(who)
        ending, first, level = "", len(scene.events), better_of(who.sheet, "ht", self.skill)
        while seconds < most_seconds and yards < distance - 1e-6 and not ending:
            spent = seconds and is_spent(who, 1 + bool(self.effort))
            speed = 0 if spent else self.speed(who) * self.strain(scene, who, self.skill, again=seconds > 0)
            if not speed:
                ending = ", then has to stop"
                break
            stint = min(self.interval, most_seconds - seconds, (distance - yards) / speed)
            if (stopped := self.keeps_going(scene, who, seconds, seconds + stint)) is not None:
                stint, ending = stopped - seconds, ", then goes under"
            seconds, yards = seconds + stint, yards + speed * stint
            if (
                stint > self.interval - 1e-6
                and not resist(scene, who, "ht", "against fatigue", level=level, page="B354").success
            ):
                tire(scene, who, 1, self.skill.lower(), "B354", exertion=True)
            scene.signal(who, Exerted(round(stint)))
        tell(scene, who, f"{self.verb}s", _stretch(yards, seconds) + ending, "B354")
        scene.events.insert(first, scene.events.pop())  # The outcome goes before its rolls.


def _stretch(yards: float, seconds: float) -> str:
    return f"{units.amount(max(0, yards), 'yd')} in {show_duration(math.ceil(round(seconds, 3)))}"


def _top_speed(who: Character) -> float:
    """Enhanced Move takes the place of the bonus for sprinting."""
    return movement.move(who) * max(_SPRINT, enhanced_move(who, "ground"))


class Run(Race):
    command = "feat run"
    verb = "run"
    needs = (Ability.MOVE, Ability.WALK)
    skill = "Running"

    paced: bool = False

    @property
    def interval(self) -> int:
        return MINUTE if self.paced else 15

    def speed(self, who: Character) -> float:
        return _top_speed(who) / (1 + self.paced)

    def lag(self, who: Character) -> float:
        """The first second of a sprint is at ordinary Move."""
        return 0 if self.paced else self.speed(who) - movement.move(who)

    def weigh(self, scene: Scene, who: Character) -> bool:
        move = movement.move(who)
        top = _top_speed(who)
        on_map = max(move + 1, int(round(top, 6))) if move else 0
        sprint, paced = units.amount(top, "yd/s"), units.amount(top / 2, "yd/s")
        tell(
            scene,
            who,
            "sprints",
            f"after the first second at {sprint} ({on_map} on a map), and paces at {paced}",
            "B354",
        )
        return self.weigh_extent(scene, who)
