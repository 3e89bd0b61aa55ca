"""The rads that a character has taken, how they heal, and the roll that each dose brings (B436)."""

from msgspec import Struct

from bot.rules import units
from bot.rules.character import Character, Seen
from bot.rules.condition import Condition, Phase
from bot.rules.gametime import DAY, show_duration
from bot.rules.gurps.hazards.radiation_machines import irradiate_machine
from bot.rules.gurps.hazards.radiation_sickness import (
    is_machine,
    roll_for_sickness,
)
from bot.rules.gurps.wounds.incapacity import ForcedRoll, force
from bot.rules.scene import Scene

_HEALING_BEGINS = 30 * DAY
_HEALED_DAILY = 10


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


def total_rads(who: Character, *, secrets: bool) -> float:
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
        if rads := total_rads(who, secrets=scene.hidden):
            roll_for_sickness(scene, who, rads, total_rads(who, secrets=True))


def absorb(scene: Scene, who: Character, rads: float, wait: int = 0) -> None:
    """Take a dose that has already passed every protection, and roll for its effect after `wait` seconds."""
    before = total_rads(who, secrets=True)
    if record := who.find(Irradiated, scene.as_hidden, exactly=True):
        record.add(scene, rads)
        scene.note(who, "absorbs radiation", record.page, f"{units.amount(rads)} more, now {record.describe(who)}")
    else:
        scene.attach(who, Irradiated(doses=[Dose(rads, rads, _HEALING_BEGINS + DAY)]))
    scene.stir(who)
    after = total_rads(who, secrets=scene.hidden)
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
