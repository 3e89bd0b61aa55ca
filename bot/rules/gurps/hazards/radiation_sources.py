"""Lasting sources of radiation, and the drugs that lessen what gets through (B435-B436)."""

import math

from bot.rules import limits, units
from bot.rules.character import Character, Seen
from bot.rules.condition import Condition, Paced, Phase
from bot.rules.gametime import DAY, HOUR, WEEK, YEAR
from bot.rules.gurps.afflictions.incapacitating import Vomited
from bot.rules.gurps.hazards.radiation_doses import absorb, total_rads
from bot.rules.gurps.hazards.radiation_sickness import (
    TOP_ROW,
)
from bot.rules.scene import Scene


class RadiationDrug(Condition):
    name = "anti-radiation drug"
    page = "B436"
    phase = Phase.EXPIRY
    addable = False

    working: bool = False

    def describe(self, who: Character) -> str:
        return "halves doses from 1 to 3 h after it is taken"

    def begin(self, scene: Scene, who: Character) -> None:
        self.due = scene.now + HOUR

    def notice(self, scene: Scene, who: Character, signal: Vomited) -> None:
        if not self.working:
            scene.end(who, self)

    def fall_due(self, scene: Scene, who: Character) -> None:
        if self.working:
            scene.end(who, self)
        else:
            self.working, self.due = True, scene.now + 2 * HOUR
            scene.stir(who)


def own_protection(who: Character) -> float:
    drugged = any(drug.working for drug in who.every(RadiationDrug, Seen.ALL))
    tolerance = who.sheet.level("radiation tolerance")
    return (max(2, tolerance) if tolerance else 1) * (2 if drugged else 1)


class RadiationSource(Paced):
    name = "radiation"
    page = "B435"
    # A secret source runs beside one that the table knows of.
    stacks = True

    rate: int | float = 1
    """Rads an hour, before any protection."""
    shield: int | float = 1
    fallout: bool = False
    taking: int | float = 0
    """Rads an hour that have got through since `mark`, which is in seconds from `started`."""
    mark: int = 0
    gathered: int | float = 0
    """Rads up to `mark` that have not been rolled for."""
    rolled: int | None = None
    """When it last called for a roll, in seconds from `started`."""

    def _getting_through(self, who: Character) -> float:
        chelated = self.fallout and any(drug.halved for drug in who.every(Chelation, Seen.ALL))
        return self.rate / self.shield / own_protection(who) / (2 if chelated else 1)

    def describe(self, who: Character) -> str:
        hourly = self._getting_through(who)
        rate = units.amount(hourly, "rads an hour") if hourly >= 1 else units.amount(hourly * 168, "rads a week")
        return f"{rate}; HT once a day"

    def _gather(self, scene: Scene) -> None:
        elapsed = scene.now - self.started
        self.gathered += self.taking * (elapsed - self.mark) / HOUR
        self.mark = elapsed

    def period(self, scene: Scene, who: Character) -> int:
        if (hourly := self._getting_through(who)) != self.taking:
            self._gather(scene)
            self.taking = hourly
        # The first roll comes early if the dose passes the table's top.
        if self.rolled is None and self.gathered + hourly * (DAY - self.mark) / HOUR > TOP_ROW:
            return self.mark + math.ceil(max(0, TOP_ROW + 1 - self.gathered) * HOUR / hourly)
        return min(limits.ADVANCE_YEARS * YEAR, DAY * max(1, math.ceil(round(1 / (24 * hourly), 6))))

    def perilous(self, scene: Scene, who: Character) -> bool:
        if not who.sheet.trait("electrical"):
            return False
        before = total_rads(who, secrets=True)
        coming = self.gathered + self.taking * (scene.now - self.started - self.mark) / HOUR
        return round(before + coming, 6) // 100 > before // 100

    def step(self, scene: Scene, who: Character) -> None:
        self._gather(scene)
        wait = 0 if self.rolled is None else max(0, self.rolled + DAY - self.mark)
        rads, self.gathered, self.rolled = round(self.gathered, 6), 0, self.mark
        if rads and not who.state.dead:
            absorb(scene, who, rads, wait)

    def ended(self, scene: Scene, who: Character) -> None:
        self.step(scene, who)


class Chelation(Condition):
    name = "chelation"
    page = "B436"
    phase = Phase.EXPIRY
    addable = False

    quick: bool = False
    halved: bool = False

    def describe(self, who: Character) -> str:
        return "ends fallout exposure in 12 h" if self.quick else "halves fallout exposure in 3 days, ends it in 7"

    def begin(self, scene: Scene, who: Character) -> None:
        self.due = scene.now + (12 * HOUR if self.quick else 3 * DAY)

    def fall_due(self, scene: Scene, who: Character) -> None:
        if not (self.quick or self.halved):
            self.halved, self.due = True, self.started + WEEK
            scene.stir(who)
            return
        for source in who.every(RadiationSource, Seen.ALL):
            if source.fallout:
                scene.end(who, source)
        scene.end(who, self)
