"""Radiation: doses, their history, sources and protection (B435-B436)."""

import math
import re
from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from bot.rules import gametime, limits, units
from bot.rules.character import Character, Seen
from bot.rules.condition import Condition, Paced, Phase, Signal
from bot.rules.errors import Refusal
from bot.rules.gametime import DAY, HOUR, WEEK, YEAR, show_duration
from bot.rules.gurps.afflictions.incapacitating import Vomited
from bot.rules.gurps.hazards.exposure import expose
from bot.rules.gurps.hazards.radiation_machines import irradiate_machine
from bot.rules.gurps.hazards.radiation_sickness import (
    TOP_ROW,
    RadiationHarm,
    flash,
    is_machine,
    roll_for_sickness,
)
from bot.rules.gurps.wounds.incapacity import ForcedRoll, force
from bot.rules.gurps.wounds.treatment import require_able_caller
from bot.rules.procedure import Procedure, Reach
from bot.rules.scene import Scene
from bot.rules.tags import Tag
from bot.rules.text import clean, fold, matches

_HEALING_BEGINS = 30 * DAY
_HEALED_DAILY = 10
_RADS = units.unit_table({"rad r rem": 1, "gy gray sv sievert": 100})
_SOURCES = {"cosmic rays": "1/week", "fresh fallout": "3/min", "reactor accident": "1000/h", "megaton blast": "6600"}
_RATE = re.compile(r"(.*?) ?(?:/| per | an? | each | every )(.*[a-z].*)")
_DOUBLINGS_PER_YARD = {"lead": 72, "steel": 24, "air": 1 / 750, "water": 3, "earth": math.log2(27), "concrete": 6}
_SHIELDING_FACTORS = {"flare": 20, "cosmic": 0.01}


class Dose(Struct, array_like=True):
    size: int | float
    left: int | float
    heals: int
    """When it next heals, in seconds from the `started` of its record."""


class Irradiated(Condition):
    """Secret doses have a record of their own."""

    name = "irradiated"
    page = "B436"
    phase = Phase.RECOVERY
    addable = False
    gm_only = True
    stacks = True

    doses: list[Dose] = []
    lasting: int | float = 0
    """What is left of the doses that have healed as far as they can."""

    @property
    def rads(self) -> float:
        return round(self.lasting + sum(dose.left for dose in self.doses), 6)

    def describe(self, who: Character) -> str:
        return units.amount(self.rads, "rads")

    def add(self, scene: Scene, rads: float) -> None:
        self.doses.append(Dose(rads, rads, scene.now - self.started + _HEALING_BEGINS + DAY))
        self._schedule()

    def _schedule(self) -> None:
        self.due = min((self.started + dose.heals for dose in self.doses), default=None)

    def begin(self, scene: Scene, who: Character) -> None:
        self._schedule()

    def fall_due(self, scene: Scene, who: Character) -> None:
        healing = []
        for dose in self.doses:
            if self.started + dose.heals <= scene.now:
                dose.left, dose.heals = dose.left - _HEALED_DAILY, dose.heals + DAY
            if dose.left > dose.size / 10:
                healing.append(dose)
            else:
                self.lasting += dose.size / 10
        self.doses = healing
        self._schedule()


def _total(who: Character, *, secrets: bool) -> float:
    return sum(record.rads for record in who.every(Irradiated, Seen.ALL) if secrets or not record.secret)


class OwedRoll(ForcedRoll):
    """For a dose. The last rads of a source that ends wait for it until a day after the latest roll."""

    name = "radiation exposure"
    page = "B436"
    phase = Phase.HAZARD

    def begin(self, scene: Scene, who: Character) -> None:
        if self.due is None:
            self.due = scene.now

    def roll(self, scene: Scene, who: Character) -> None:
        if rads := _total(who, secrets=scene.hidden):
            roll_for_sickness(scene, who, rads, _total(who, secrets=True))


def absorb(scene: Scene, who: Character, rads: float, wait: int = 0) -> None:
    """Take a dose that has already passed every protection, and roll for its effect after `wait` seconds."""
    before = _total(who, secrets=True)
    if record := who.find(Irradiated, scene.as_hidden, exactly=True):
        record.add(scene, rads)
        scene.note(who, "absorbs radiation", record.page, f"{units.amount(rads)} more, now {record.describe(who)}")
    else:
        scene.attach(who, Irradiated(doses=[Dose(rads, rads, _HEALING_BEGINS + DAY)]))
    scene.stir(who)
    after = _total(who, secrets=scene.hidden)
    if is_machine(who):
        # A roll that only secret doses bring on is a secret too.
        with scene.secretly(before + rads > after + 1e-6):
            irradiate_machine(scene, who, before, round(before + rads, 6))
    elif rads >= 1 or int(after) > int(round(after - rads, 6)):
        if not wait:
            force(scene, who, OwedRoll())
        elif not who.find(OwedRoll, scene.as_hidden, exactly=True):
            scene.note(who, "has had the day's roll against radiation", OwedRoll.page, f"next in {show_duration(wait)}")
            scene.attach(who, OwedRoll(due=scene.now + wait))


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

    def notice(self, scene: Scene, who: Character, signal: Signal) -> None:
        if isinstance(signal, Vomited) and not self.working:
            scene.end(who, self)

    def fall_due(self, scene: Scene, who: Character) -> None:
        if self.working:
            scene.end(who, self)
        else:
            self.working, self.due = True, scene.now + 2 * HOUR
            scene.stir(who)


def _own_protection(who: Character) -> float:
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
    """When it last did, in seconds from `started`. The first roll comes early if the dose passes the table's top."""

    def _getting_through(self, who: Character) -> float:
        chelated = self.fallout and any(drug.halved for drug in who.every(Chelation, Seen.ALL))
        return self.rate / self.shield / _own_protection(who) / (2 if chelated else 1)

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
        if self.rolled is None and self.gathered + hourly * (DAY - self.mark) / HOUR > TOP_ROW:
            return self.mark + math.ceil(max(0, TOP_ROW + 1 - self.gathered) * HOUR / hourly)
        return min(limits.ADVANCE_YEARS * YEAR, DAY * max(1, math.ceil(round(1 / (24 * hourly), 6))))

    def perilous(self, scene: Scene, who: Character) -> bool:
        if not who.sheet.trait("electrical"):
            return False
        before = _total(who, secrets=True)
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
            rads = round(rads / (shield or 1) / _own_protection(who), 6)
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
