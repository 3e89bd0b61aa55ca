"""Running and swimming, which cost FP at intervals (B354)."""

import math
from typing import ClassVar

from bot.rules import units
from bot.rules.character import Character
from bot.rules.errors import Refusal
from bot.rules.events import Modifier, Secrecy
from bot.rules.gametime import MINUTE, duration, show_duration
from bot.rules.gurps import movement
from bot.rules.gurps.fatigue.fp import tire
from bot.rules.gurps.feats.effort import Strenuous
from bot.rules.gurps.feats.feat import Feat, check_rolls, is_spent, tell
from bot.rules.gurps.hazards.suffocation import Drowning, breathes
from bot.rules.gurps.rolls.odds import chance_of
from bot.rules.gurps.rolls.skills import better_of, find_skill
from bot.rules.gurps.rolls.success import Unable, attempt, resist, roll_skill
from bot.rules.scene import Scene

_SPRINT = 1.2
_AFLOAT = 5 * MINUTE
_BUOYANCY = {"overweight": 1, "fat": 3, "very fat": 5}


class Race(Strenuous, kw_only=True):
    skill: ClassVar[str]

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
        if not self.speed(who):
            raise Unable(who, "can't move")
        seconds = duration(self.time, what="time") if self.time else math.inf
        yards = units.length(self.distance, "yd", "distance") if self.distance else math.inf
        check_rolls(min(seconds, yards / self.speed(who)) / min(self.interval, _AFLOAT))
        return seconds, yards

    def rolls_first(self, who: Character) -> bool:
        return bool(self.effort)

    def weigh_extent(self, scene: Scene, who: Character) -> bool:
        if self.time is None and self.distance is None:
            return False
        seconds, yards = self.extent(who)
        seconds = min(seconds, (yards + self.lag(who)) / self.speed(who))
        tell(scene, who, "Would cover", _stretch(seconds * self.speed(who) - self.lag(who), seconds))
        self.weigh_effort(scene, who, self.skill)
        return True

    def carry_out(self, scene: Scene, who: Character) -> None:
        most_seconds, distance = self.extent(who)
        seconds, yards = 0.0, -self.lag(who)
        ending, first = "", len(scene.events)
        while seconds < most_seconds and yards < distance - 1e-6 and not ending:
            speed = self.speed(who) * self.strain(scene, who, self.skill, again=seconds > 0)
            if not speed or (seconds and is_spent(who)):
                ending = ", then has to stop"
                break
            stint = min(self.interval, most_seconds - seconds, (distance - yards) / speed)
            if (stopped := self.keeps_going(scene, who, seconds, seconds + stint)) is not None:
                stint, ending = stopped - seconds, ", then goes under"
            seconds, yards = seconds + stint, yards + speed * stint
            level = better_of(who.sheet, "ht", self.skill)
            if (
                stint > self.interval - 1e-6
                and not resist(scene, who, "ht", "against fatigue", level=level, page="B354").success
            ):
                tire(scene, who, 1, self.skill.lower(), "B354", exertion=True)
        tell(scene, who, f"{self.verb}s", _stretch(yards, seconds) + ending, "B354")
        scene.events.insert(first, scene.events.pop())  # The outcome goes before its rolls.


def _stretch(yards: float, seconds: float) -> str:
    return f"{units.amount(max(0, yards), 'yd')} in {show_duration(math.ceil(round(seconds, 3)))}"


class Run(Race):
    command = "feat run"
    verb = "run"
    on_foot = True
    skill = "Running"

    paced: bool = False

    @property
    def interval(self) -> int:
        return MINUTE if self.paced else 15

    def speed(self, who: Character) -> float:
        return movement.move(who) * _SPRINT / (1 + self.paced)

    def lag(self, who: Character) -> float:
        """The first second of a sprint is at ordinary Move."""
        return 0 if self.paced else self.speed(who) - movement.move(who)

    def weigh(self, scene: Scene, who: Character) -> bool:
        move = movement.move(who)
        on_map = max(move + 1, move * 6 // 5) if move else 0
        sprint, paced = units.amount(move * _SPRINT, "yd/s"), units.amount(move * _SPRINT / 2, "yd/s")
        tell(
            scene,
            who,
            "sprints",
            f"after the first second at {sprint} ({on_map} on a map), and paces at {paced}",
            "B354",
        )
        return self.weigh_extent(scene, who)


def _buoyancy(who: Character) -> list[Modifier]:
    return [Modifier(bonus, trait.name) for name, bonus in _BUOYANCY.items() if (trait := who.sheet.trait(name))]


def _can_drown(who: Character) -> bool:
    return breathes(who) and not (who.sheet.trait("amphibious") or who.sheet.trait("aquatic"))


class Swim(Race):
    command = "feat swim"
    verb = "swim"
    skill = "Swimming"

    slow: bool = False
    fell_in: bool = False
    modifier: int = 0

    @property
    def interval(self) -> int:
        return 30 * MINUTE if self.slow else MINUTE

    def speed(self, who: Character) -> float:
        water_move = max(1, movement.basic_move(who) // 5) if movement.move(who) else 0
        return water_move * (1 - movement.encumbrance(who) / 5) / (1 + self.slow)

    def _modifiers(self, who: Character) -> list[Modifier]:
        return [
            Modifier(3 * (not self.fell_in), "entered on purpose"),
            Modifier(self.modifier, "modifier"),
            *_buoyancy(who),
        ]

    def collapse(self, scene: Scene, who: Character) -> None:
        if _can_drown(who):
            scene.attach(who, Drowning())

    def _stays_up(self, scene: Scene, who: Character) -> bool:
        if not _can_drown(who):
            return True
        if roll_skill(scene, who, find_skill(who, "Swimming"), *self._modifiers(who), page="B354").success:
            return True
        scene.attach(who, Drowning())
        return False

    def keeps_going(self, scene: Scene, who: Character, since: float, until: float) -> float | None:
        first = math.ceil(since / _AFLOAT) * _AFLOAT
        return next((at for at in range(first, math.ceil(until), _AFLOAT) if not self._stays_up(scene, who)), None)

    def weigh(self, scene: Scene, who: Character) -> bool:
        tell(scene, who, "swims", f"at {units.amount(self.speed(who), 'yd/s')}", "B354")
        tell(
            scene,
            who,
            "On entering and every 5 min:",
            chance_of(who, find_skill(who, "Swimming"), self._modifiers(who)),
        )
        self.weigh_extent(scene, who)
        return True

    def carry_out(self, scene: Scene, who: Character) -> None:
        if self.time or self.distance:
            super().carry_out(scene, who)
        elif self._stays_up(scene, who):
            scene.note(who, "stays afloat, and rolls again in 5 min")


class Rescue(Feat):
    command = "feat rescue"
    verb = "rescue"

    victim: str
    modifier: int = 0

    def _victim(self, scene: Scene, who: Character) -> tuple[Character, list[Modifier]]:
        victim = scene.caller.named(self.victim)
        if victim is who:
            raise Refusal("Name someone other than the rescuer as the victim.")
        secrecy = Secrecy.WHOLE if victim.state.npc else Secrecy.NONE
        stronger = Modifier(movement.strength(who) - movement.strength(victim), "difference in ST", secrecy)
        return victim, [Modifier(-5, "lifesaving"), stronger, Modifier(self.modifier, "modifier"), *_buoyancy(who)]

    def weigh(self, scene: Scene, who: Character) -> bool:
        victim, modifiers = self._victim(scene, who)
        odds = chance_of(who, find_skill(who, "Swimming"), modifiers)
        scene.note(who, f"could go in after {victim.name}", "B355", odds)
        return True

    def carry_out(self, scene: Scene, who: Character) -> None:
        victim, modifiers = self._victim(scene, who)
        rolled = attempt(scene, who, find_skill(who, "Swimming"), *modifiers, page="B355")
        if rolled is None:
            return
        if rolled.success:
            scene.note(who, f"brings {victim.name} to the surface")
            for drowning in victim.every(Drowning):
                scene.end(victim, drowning)
        elif rolled.critical_failure:
            scene.note(who, "is dragged under, and has to break off the rescue")
            tire(scene, who, 6, "inhaled water", "B355")
        else:
            scene.note(who, "loses hold, and may try again in 1 min")
            tire(scene, who, 1, "inhaled water", "B355")
