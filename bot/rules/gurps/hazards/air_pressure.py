"""Thin and dense air, and altitude sickness (B429-B430)."""

import re
from typing import Literal

from bot.rules import units
from bot.rules.character import Character, Seen
from bot.rules.condition import Condition
from bot.rules.dice import d6
from bot.rules.errors import Refusal
from bot.rules.events import Modifier
from bot.rules.gametime import DAY, HOUR
from bot.rules.gurps.afflictions.mortal import Coma, fall_into_coma
from bot.rules.gurps.hazards.exposure import end_current, expose, show_symptom
from bot.rules.gurps.hazards.gravity_and_pressure_units import is_pressure, read_pressure
from bot.rules.gurps.hazards.pressure import Pressure, change_pressure
from bot.rules.gurps.hazards.suffocation import Airless, breathes, smother
from bot.rules.gurps.hazards.vacuum import Vacuum, enter_vacuum
from bot.rules.gurps.rolls.success import resist
from bot.rules.gurps.traits import immune
from bot.rules.gurps.wounds.treatment import Treatment
from bot.rules.procedure import Procedure
from bot.rules.scene import Scene
from bot.rules.tags import Quantity, RollContext, Tag
from bot.rules.text import clean, fold, signed

Band = Literal["trace", "very thin", "thin", "standard", "dense", "very dense", "superdense"]
BreathingGear = Literal["none", "goggles", "respirator", "suit"]
"""Each includes those before it."""

_BANDS: tuple[tuple[float, Band], ...] = (
    (0.01, "trace"),
    (0.5, "very thin"),
    (0.8, "thin"),
    (1.2, "standard"),
    (1.5, "dense"),
)
_TYPICAL = {"sea level": "1 atm", "standard": "1 atm", "trace": "0.01 atm", "very thin": "0.4 atm"} | {
    "thin": "0.7 atm",
    "dense": "1.35 atm",
    "very dense": "2 atm",
}
_SICKNESS = "altitude sickness"
_FEET_TO_HALVE = 18_000


def _band_of(atmospheres: float) -> Band:
    denser: Band = "superdense" if atmospheres >= 10 else "very dense"
    return next((band for most, band in _BANDS if atmospheres <= most), denser)


def _at_altitude(feet: float) -> tuple[float, Band]:
    atmospheres = round(0.5 ** (feet / _FEET_TO_HALVE), 4)
    if feet > 20_000:
        return atmospheres, _band_of(atmospheres)
    return atmospheres, "thin" if feet >= 6000 else "standard"


class AirPressure(Airless):
    name = "air pressure"
    aliases = ("altitude",)
    page = "B429"
    rolls = True

    atmospheres: int | float = 0.7
    band: Band = "thin"
    oxygen: int = 21
    gear: BreathingGear = "none"
    rolled: bool = False
    sick: bool = False
    acclimatised: bool = False

    @property
    def title(self) -> str:
        return f"{self.band} air"

    def _unaided(self, who: Character) -> bool:
        return self.gear in ("none", "goggles") and breathes(who)

    def _short_of_breath(self, who: Character) -> bool:
        return self.band == "thin" and self._unaided(who)

    def smothers(self, who: Character) -> bool:
        return self.band == "very thin" and self._unaided(who)

    def _effects(self, who: Character) -> list[tuple[str, tuple[Tag, ...], int]]:
        """Each modifier in force: its label, its tags and its value."""
        thin = "thin" in self.band
        bare_eyes = self.gear == "none" and not who.sheet.trait("vacuum support")
        too_rich = self.oxygen > (50 if self.band == "dense" else 10) and self._unaided(who)
        every = (
            (self._short_of_breath(who), "exertion FP", (), 1),
            (thin and bare_eyes, "Vision", (Tag.VISION,), -2 if self.band == "very thin" else -1),
            (self.sick, "altitude sickness: DX and IQ", (Tag.DX, Tag.IQ), -2),
            (not thin and self.gear != "suit", "HT", (Tag.HT, Tag.RESIST_HT), -1),
            (not thin and too_rich, "DX", (Tag.DX,), -2),
        )
        return [(label, tags, value) for holds, label, tags, value in every if holds]

    def describe(self, who: Character) -> str:
        terms = [f"{label} {signed(value)}" for label, _, value in self._effects(who)]
        if self._prone_to_sickness(who) and not self.sick:
            terms.append("HT+4 daily against altitude sickness")
        if self.smothers(who):
            terms.append("too thin to breathe")
        return f"{units.amount(self.atmospheres, 'atm')}: {', '.join(terms) or 'no effect'}"

    def adjustment(self, who: Character, quantity: Quantity) -> int:
        return int(quantity is Quantity.EXERTION_COST and self.felt and self._short_of_breath(who))

    def modifier(self, who: Character, roll: RollContext) -> int:
        if not self.felt:
            return 0
        return sum(value for _, wanted, value in self._effects(who) if not roll.tags.isdisjoint(wanted))

    def _prone_to_sickness(self, who: Character) -> bool:
        return self._short_of_breath(who) and not self.acclimatised and not immune(who.sheet, Tag.ALTITUDE_SICKNESS)

    def period(self, scene: Scene, who: Character) -> int | None:
        if not self._prone_to_sickness(who):
            self.sick = False
            return None
        return DAY if self.rolled else HOUR

    def step(self, scene: Scene, who: Character) -> None:
        given = Modifier(4, "as standard")
        rolled = resist(scene, who, "ht", f"against {_SICKNESS}", given, against=(Tag.ALTITUDE_SICKNESS,), page="B430")
        if self.sick == rolled.success:
            show_symptom(scene, who, self, "feels better" if self.sick else "is dizzy, with a splitting headache")
        self.rolled, self.sick, self.acclimatised = True, not rolled.success, rolled.critical_success
        if rolled.critical_success:
            scene.note(who, "is acclimatised", "B430")
        elif rolled.critical_failure and not who.find(AltitudeComa, Seen.ALL):
            scene.attach(who, AltitudeComa())


class AltitudeComa(Condition):
    name = "severe altitude sickness"
    page = "B430"
    addable = False
    gm_only = True

    fallen: bool = False

    def describe(self, who: Character) -> str:
        return "one Physician roll a day to revive" if self.fallen else "coma in 1d hours"

    def begin(self, scene: Scene, who: Character) -> None:
        self.due = scene.now + HOUR * scene.throw(who, d6(1), "hours")

    def fall_due(self, scene: Scene, who: Character) -> None:
        self.fallen = True
        fall_into_coma(scene, who)

    def settle(self, scene: Scene, who: Character) -> None:
        if self.fallen and not who.find(Coma, Seen.ALL):
            scene.end(who, self)


class AltitudeTreated(Condition):
    name = "treated for altitude sickness"
    shown = False

    def begin(self, scene: Scene, who: Character) -> None:
        self.due = scene.now + DAY


class TreatAltitude(Treatment):
    command = "treat altitude"

    def objection(self, scene: Scene, who: Character) -> str:
        return "has had the day's one attempt" if who.find(AltitudeTreated, Seen.ALL) else ""

    def apply(self, scene: Scene, who: Character) -> None:
        rolled = self.roll(scene, self.healer(scene), "Physician", page="B430")
        scene.attach(who, AltitudeTreated())
        if rolled and rolled.success and (sickness := who.find(AltitudeComa, Seen.ALL)) and sickness.fallen:
            for coma in who.every(Coma, Seen.ALL):
                scene.end(who, coma)
        else:
            scene.note(who, "shows no change", "B430")


def local_air(who: Character) -> float:
    """In atmospheres, as far as the table knows."""
    if who.every(Vacuum, Seen.FELT):
        return 0
    return next((air.atmospheres for air in who.every(AirPressure, Seen.FELT)), 1)


class ChangeAir(Procedure):
    command = "hazard air"

    altitude: str
    gear: BreathingGear | None = None
    oxygen: int | None = None

    def apply(self, scene: Scene, who: Character) -> None:
        typed = _TYPICAL.get(fold(self.altitude).removesuffix(" air"), clean(self.altitude))
        # Read as yards, a mountain's height in feet would suffocate the party.
        if re.fullmatch(r"[\d.,]+", typed) and units.number(typed):
            raise Refusal(f"Is that {typed} ft, m or atm? Give the altitude with its unit.")
        if is_pressure(typed):
            atmospheres = read_pressure(typed)
            band = _band_of(atmospheres)
        else:
            feet = round(3 * units.length(typed, "yd", "altitude"))
            scene.note(who, f"is at {units.amount(feet, 'ft')}")
            atmospheres, band = _at_altitude(feet)
        if band in ("standard", "trace"):
            scene.note(who, f"is in {band} air", AirPressure.page, units.amount(atmospheres, "atm"))
            end_current(scene, who, AirPressure)
        else:
            terms = {"atmospheres": atmospheres, "band": band, "gear": self.gear, "oxygen": self.oxygen}
            smother(scene, who, expose(scene, who, AirPressure, **terms))
        if band == "trace" and self.gear != "suit":
            enter_vacuum(scene, who)
        else:
            end_current(scene, who, Vacuum)
        if atmospheres > 2 or who.find(Pressure, scene.as_hidden, exactly=True):
            change_pressure(scene, who, atmospheres)
