"""Swimming and lifesaving (B354-B355)."""

import math

from bot.rules import units
from bot.rules.character import Character, Seen
from bot.rules.errors import Refusal
from bot.rules.events import Modifier, Secrecy
from bot.rules.gametime import MINUTE
from bot.rules.gurps import movement
from bot.rules.gurps.checks.odds import chance_of
from bot.rules.gurps.fatigue.fp import tire
from bot.rules.gurps.feats.feat import Feat, enhanced_move, tell
from bot.rules.gurps.feats.racing import SWIMMING_INTERVAL, Race
from bot.rules.gurps.hazards.exposure import Soaked
from bot.rules.gurps.hazards.suffocation import Drowning, breathes, buoyancy
from bot.rules.gurps.rolls.skills import find_skill
from bot.rules.gurps.rolls.success import attempt, roll_skill
from bot.rules.scene import Scene


def _is_at_home(who: Character) -> bool:
    return bool(who.sheet.trait("amphibious") or who.sheet.trait("aquatic"))


def _can_drown(who: Character) -> bool:
    return breathes(who) and not _is_at_home(who)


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
        if not movement.move(who):
            return 0
        water_move = max(1, movement.basic_move(who) // (1 if _is_at_home(who) else 5)) * enhanced_move(who, "water")
        return water_move * (1 - movement.encumbrance(who) / 5) / (1 + self.slow)

    @property
    def _given(self) -> tuple[Modifier, ...]:
        return Modifier(3 * (not self.fell_in), "entered on purpose"), Modifier(self.modifier, "modifier")

    def _modifiers(self, who: Character) -> list[Modifier]:
        return [*self._given, *buoyancy(who)]

    def collapse(self, scene: Scene, who: Character) -> None:
        if _can_drown(who):
            scene.attach(who, Drowning())

    def _stays_up(self, scene: Scene, who: Character) -> bool:
        if not _can_drown(who):
            return True
        if roll_skill(scene, who, find_skill(who, "Swimming"), *self._modifiers(who), page="B354").success:
            return True
        scene.attach(who, Drowning(given=self._given))
        return False

    def keeps_going(self, scene: Scene, who: Character, since: float, until: float) -> float | None:
        first = math.ceil(since / SWIMMING_INTERVAL) * SWIMMING_INTERVAL
        return next(
            (at for at in range(first, math.ceil(until), SWIMMING_INTERVAL) if not self._stays_up(scene, who)), None
        )

    def weigh(self, scene: Scene, who: Character) -> bool:
        tell(scene, who, "swims", f"at {units.amount(self.speed(who), 'yd/s')}", "B354")
        if _can_drown(who):
            odds = chance_of(who, find_skill(who, "Swimming"), self._modifiers(who))
            tell(scene, who, "On entering and every 5 min:", odds)
        self.weigh_extent(scene, who)
        return True

    def carry_out(self, scene: Scene, who: Character) -> None:
        scene.signal(who, Soaked())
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
        return victim, [Modifier(-5, "lifesaving"), stronger, Modifier(self.modifier, "modifier"), *buoyancy(who)]

    def weigh(self, scene: Scene, who: Character) -> bool:
        victim, modifiers = self._victim(scene, who)
        odds = chance_of(who, find_skill(who, "Swimming"), modifiers)
        scene.note(who, f"could go in after {victim.name}", "B355", odds, naming=[victim])
        return True

    def carry_out(self, scene: Scene, who: Character) -> None:
        victim, modifiers = self._victim(scene, who)
        rolled = attempt(scene, who, find_skill(who, "Swimming"), *modifiers, page="B355")
        if rolled is None:
            return
        if rolled.success:
            scene.note(who, f"brings {victim.name} to the surface", naming=[victim])
            for drowning in victim.every(Drowning, Seen.ALL):
                scene.end(victim, drowning)
        elif rolled.critical_failure:
            scene.note(who, "is dragged under, and has to break off the rescue")
            tire(scene, who, 6, "inhaled water", "B355")
        else:
            scene.note(who, "loses hold, and may try again in 1 min")
            tire(scene, who, 1, "inhaled water", "B355")
