"""Other gravities (B350) and space sickness (B434)."""

import re

from bot.rules import units
from bot.rules.character import Character, Seen
from bot.rules.condition import Condition, Paced
from bot.rules.events import Modifier
from bot.rules.gametime import HOUR
from bot.rules.gurps.afflictions.affliction import impose, lift
from bot.rules.gurps.afflictions.nausea import Nauseated
from bot.rules.gurps.fatigue.fp import restore, tire
from bot.rules.gurps.hazards.exposure import end_current, expose, show_symptom
from bot.rules.gurps.hazards.gravity_and_pressure_units import read_gravity
from bot.rules.gurps.hazards.motion import start_motion, stop_motion
from bot.rules.gurps.movement import weighed_load
from bot.rules.gurps.rolls.skills import skill_or_default, trained
from bot.rules.gurps.rolls.success import resist
from bot.rules.gurps.stats import stat
from bot.rules.gurps.traits import immune
from bot.rules.procedure import Procedure
from bot.rules.scene import Scene
from bot.rules.tags import Quantity, RollContext, Tag
from bot.rules.text import fold, signed

_INCREMENTS = (0.2, 0.3, 0.5, 1, 5, 10)
"""By level of Improved G-Tolerance."""
_NAMED_INCREMENT = re.compile(r"(\d*\.?\d+) ?g\b", re.IGNORECASE)
_SPACE_SICKNESS = "space sickness"
_HOURS_TO_ADAPT = 8
_WEIGHTLESS = ("zero", "zero g", "free fall", "freefall", "weightless", "microgravity")


def _increment(who: Character) -> float:
    trait = who.sheet.trait("improved g tolerance")
    if trait and (named := _NAMED_INCREMENT.search(trait.detail)) and float(named[1]):
        return float(named[1])
    return _INCREMENTS[min(max(0, trait.level), 5) if trait else 0]


class Gravity(Condition):
    name = "gravity"
    page = "B350"

    g: int | float = 1.5
    home: int | float = 1
    weight: int | float = 150
    """Of the body, in pounds."""
    sapped: int = 0
    """FP taken, which come back with lighter gravity."""

    @property
    def title(self) -> str:
        return self.name if self.g else "free fall"

    def _increments(self, who: Character) -> int:
        return int(round(abs(self.g - self.home) / _increment(who), 6))

    def _clumsiness(self, who: Character) -> int:
        return self._increments(who) // (2 if who.sheet.trait("g experience") else 1)

    def _strain(self, who: Character) -> int:
        return self._increments(who) // 2 if self.g > self.home else 0

    def _extra_load(self, who: Character) -> int:
        return round((weighed_load(who) + self.weight * (self.g > 1)) * (self.g - 1))

    def describe(self, who: Character) -> str:
        if not self.g:
            return "DX and its skills are no better than Free Fall"
        terms = [f"DX −{by}"] if (by := self._clumsiness(who)) else []
        terms += [f"IQ, HT and FP −{by}"] if (by := self._strain(who)) else []
        terms += [f"load {signed(pounds)} lb"] if (pounds := self._extra_load(who)) else []
        return f"{units.amount(self.g, 'G')}: {', '.join(terms) or 'no penalty'}"

    def adjustment(self, who: Character, quantity: Quantity) -> int:
        return self._extra_load(who) if quantity is Quantity.LOAD and self.felt else 0

    def modifier(self, who: Character, roll: RollContext) -> int:
        if not self.felt:
            return 0
        if Tag.DX in roll.tags:
            return -self._clumsiness(who) if self.g else _free_fall_penalty(who, roll)
        return -self._strain(who) if roll.has(Tag.IQ, Tag.HT) else 0

    def take_hold(self, scene: Scene, who: Character) -> None:
        if self.secret and not self.noticed:
            show_symptom(scene, who, self, "feels heavy" if self.g > self.home else "feels light")
        # It lowers the most FP that one can have, so it never spills into injury.
        change = min(self._strain(who), stat(who.sheet, "fp") - 1) - self.sapped
        change = min(change, max(0, who.state.pools["fp"]))
        self.sapped += change
        tire(scene, who, change, self.name, self.page, held_by=self.name, exact=True)
        if change < 0:
            restore(scene, who, -change, "lighter gravity", self.page, held_by=self.name)
        if self.g:
            self._land(scene, who)

    def _land(self, scene: Scene, who: Character) -> None:
        end_current(scene, who, SpaceSickness)
        stop_motion(scene, who, self.name)

    def begin(self, scene: Scene, who: Character) -> None:
        self.take_hold(scene, who)

    def ended(self, scene: Scene, who: Character) -> None:
        restore(scene, who, who.state.held.get(self.name, 0), "normal gravity", self.page, held_by=self.name)
        self._land(scene, who)


def _free_fall_penalty(who: Character, roll: RollContext) -> int:
    """What brings a DX-based roll down to the character's Free Fall."""
    free_fall = skill_or_default(who.sheet, "Free Fall")
    return min(0, free_fall.level - roll.level) if free_fall and roll.level is not None else 0


def local_gravity(who: Character) -> float:
    """In G, as far as the table knows."""
    return next((gravity.g for gravity in who.every(Gravity, Seen.FELT)), 1)


class SpaceSickness(Paced):
    name = _SPACE_SICKNESS
    page = "B434"
    rolls = True

    sick: bool = False

    @property
    def title(self) -> str:
        return self.name if self.sick else "risk of space sickness"

    def describe(self, who: Character) -> str:
        return "HT or Free Fall, else nausea; " + ("never adapts" if self._lifelong(who) else "again every 8 h")

    def _lifelong(self, who: Character) -> bool:
        return who.sheet.trait(_SPACE_SICKNESS) is not None

    def period(self, scene: Scene, who: Character) -> int | None:
        if not self.sick:
            return 0
        return None if self._lifelong(who) else _HOURS_TO_ADAPT * HOUR

    def step(self, scene: Scene, who: Character) -> None:
        if self._adapts(scene, who):
            scene.end(who, self)
        else:
            self.sick = True
            impose(scene, who, Nauseated, self.name)

    def _adapts(self, scene: Scene, who: Character) -> bool:
        weakness = Modifier(-4 * self._lifelong(who), "Space Sickness")
        skill = trained(who.sheet, "Free Fall")
        level = max(stat(who.sheet, "ht"), skill.level if skill else 0)
        reason = f"against {self.name}"
        return resist(
            scene, who, "ht", reason, weakness, against=(Tag.SPACE_SICKNESS,), level=level, page=self.page
        ).success

    def ended(self, scene: Scene, who: Character) -> None:
        lift(scene, who, Nauseated, self.name)


class ChangeGravity(Procedure):
    command = "hazard gravity"

    g: str
    home: str | None = None
    weight: str | None = None
    suited: bool | None = None

    def apply(self, scene: Scene, who: Character) -> None:
        g = 0 if fold(self.g) in _WEIGHTLESS else read_gravity(self.g)
        home = read_gravity(self.home, "home gravity") if self.home else None
        weight = units.weight(self.weight, "lb") if self.weight else None
        before = who.find(Gravity, scene.as_hidden, exactly=True)
        if g == 1 == (home if home is not None else before.home if before else 1):
            scene.note(who, "is in normal gravity", Gravity.page)
            end_current(scene, who, Gravity)
            return
        was_weightless = before is not None and not before.g
        gravity = expose(scene, who, Gravity, g=g, home=home, weight=weight)
        if before:
            gravity.take_hold(scene, who)
        if not g and gravity.home:
            motion = start_motion(scene, who, Gravity.name)
            motion.suited = motion.suited if self.suited is None else self.suited
            if not was_weightless and not immune(who.sheet, Tag.SPACE_SICKNESS):
                scene.attach(who, SpaceSickness())
