"""/hazard radiation and /treat radiation (B435-B436)."""

import math
import re
from collections.abc import Iterable
from typing import Literal

from bot.rules import gametime, limits, units
from bot.rules.character import Character, Seen
from bot.rules.condition import Condition, Phase
from bot.rules.errors import Refusal
from bot.rules.gametime import HOUR, WEEK
from bot.rules.gurps.hazards.exposure import expose
from bot.rules.gurps.hazards.radiation_doses import Irradiated, absorb
from bot.rules.gurps.hazards.radiation_harm import RadiationHarm
from bot.rules.gurps.hazards.radiation_sickness import (
    flash,
)
from bot.rules.gurps.hazards.radiation_sources import Chelation, RadiationDrug, RadiationSource, own_protection
from bot.rules.gurps.wounds.treatment import require_able_caller
from bot.rules.procedure import Procedure, Reach
from bot.rules.scene import Scene
from bot.rules.tags import Tag
from bot.rules.text import clean, fold, matches

_RADS = units.unit_table({"rad r rem": 1, "gy gray sv sievert": 100})
_SOURCES = {"cosmic rays": "1/week", "fresh fallout": "3/min", "reactor accident": "1000/h", "megaton blast": "6600"}
_RATE = re.compile(r"(.*?) ?(?:/| per | an? | each | every )(.*[a-z].*)")
_DOUBLINGS_PER_YARD = {"lead": 72, "steel": 24, "air": 1 / 750, "water": 3, "earth": math.log2(27), "concrete": 6}
_SHIELDING_FACTORS = {"flare": 20, "cosmic": 0.01}


class RadiationTherapy(Condition):
    name = "radiation therapy"
    page = "B436"
    phase = Phase.EXPIRY
    penalties = {Tag.RADIATION: 3}
    addable = False

    def describe(self, who: Character) -> str:
        return "HT +3 against radiation"

    def begin(self, scene: Scene, who: Character) -> None:
        self.due = scene.now + 2 * WEEK


def _read_dose(text: str) -> tuple[float, int | None]:
    """Rads, and the seconds in which they arrive if it is a rate."""
    typed, seconds = clean(text).lower(), None
    if rate := _RATE.fullmatch(typed):
        typed, per = rate[1], rate[2].strip()
        seconds = gametime.duration(per if per[0].isdigit() else f"1 {per}", what="interval")
    rads = units.measure(typed, _RADS, "rad", "dose in rads")
    if not 0.001 <= rads <= limits.NUMBER:
        raise Refusal(f"A dose lies between 0.001 and {limits.NUMBER:,} rads.")
    return rads, seconds


def _read_shield(text: str) -> float:
    """A protection factor, from itself or from a thickness such as "1 in lead"."""
    typed = clean(text).lower().removeprefix("pf").strip()
    thickness, _, material = typed.rpartition(" ")
    if material in _DOUBLINGS_PER_YARD:
        yards = units.length(thickness.removesuffix(" of"), "yd", "thickness")
        return round(math.pow(2, min(30, yards * _DOUBLINGS_PER_YARD[material])), 3)
    if not re.fullmatch(r"[\d.,]{1,12}", typed) or units.number(typed) < 1:
        raise Refusal(f"A shield is a PF of 1 or more, or a thickness of {', '.join(_DOUBLINGS_PER_YARD)}: 1 in lead.")
    return units.number(typed)


class Irradiate(Procedure):
    command = "hazard radiation"

    dose: str
    shield: str | None = None
    kind: Literal["ordinary", "fallout", "flare", "cosmic"] | None = None

    @classmethod
    def suggest(cls, option: str, scene: Scene, who: Character | None) -> Iterable[str]:
        return _SOURCES

    def apply(self, scene: Scene, who: Character) -> None:
        named = matches(self.dose, _SOURCES)[:1] if fold(self.dose)[:1].isalpha() else []
        rads, seconds = _read_dose(_SOURCES[named[0]] if named else self.dose)
        kind = self.kind or next((word for word in ("fallout", "cosmic") if word in "".join(named)), "ordinary")
        shield = max(1, _read_shield(self.shield) * _SHIELDING_FACTORS.get(kind, 1)) if self.shield else None
        if seconds:
            fallout = kind == "fallout" if self.kind or named else None
            expose(scene, who, RadiationSource, rate=rads * HOUR / seconds, shield=shield, fallout=fallout)
        else:
            rads = round(rads / (shield or 1) / own_protection(who), 6)
            absorb(scene, who, rads)
            flash(scene, who, rads)


class TreatRadiation(Procedure):
    command = "treat radiation"
    reach = Reach.ANYONE

    kind: Literal["drug", "chelation", "therapy", "repair"]

    def apply(self, scene: Scene, who: Character) -> None:
        require_able_caller(scene)
        needed, level = {"therapy": 9, "repair": 10}.get(self.kind, 7), scene.options.tech_level
        if level < needed:
            raise Refusal(f"That treatment needs TL{needed}, and this table is at TL{level}.")
        if self.kind == "repair":
            scene.note(who, "has any radiation damage repaired", Irradiated.page)
            for condition in (*who.every(Irradiated, Seen.ALL), *who.every(RadiationHarm, Seen.ALL)):
                scene.end(who, condition)
        elif self.kind == "therapy":
            scene.attach(who, RadiationTherapy())
        elif self.kind == "drug":
            expose(scene, who, RadiationDrug)
        else:
            expose(scene, who, Chelation, quick=level >= 8)
