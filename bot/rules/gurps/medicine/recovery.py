"""Healing that comes with time: rest, Regeneration and a physician's care (B424)."""

from collections.abc import Set

from bot.rules.character import Character
from bot.rules.common.lookups import ensure
from bot.rules.condition import ACTING, HEALING, Paced, Phase
from bot.rules.errors import Refusal
from bot.rules.events import Modifier
from bot.rules.gametime import DAY, HOUR, MINUTE, WEEK, show_duration
from bot.rules.gurps.body import hp_scale, missing_hp
from bot.rules.gurps.fatigue.fp import AT_REST
from bot.rules.gurps.medicine.treatment import COMPETENT, Treatment, medical_tl
from bot.rules.gurps.needs.starvation import NOURISHMENT
from bot.rules.gurps.rolls.skills import find_skill, skill_or_default
from bot.rules.gurps.rolls.success import LOWEST_ATTEMPT, modifiers_for, resist, roll_against
from bot.rules.gurps.wounds.crippling import MONTHS_SAVED
from bot.rules.gurps.wounds.injury import could_kill, heal, healable, injure
from bot.rules.gurps.wounds.mortality import NPC_CARE, TRAUMA_CARE
from bot.rules.scene import Scene
from bot.rules.text import fold

_NATURAL = "natural recovery"
# Seconds and HP. "Very fast" must be tried before "fast".
_REGENERATION = {"extreme": (1, 10), "very fast": (1, 1), "fast": (MINUTE, 1), "slow": (12 * HOUR, 1)}
# From each TL up: seconds between rolls, and patients for each doctor.
_CARE = {
    1: (WEEK, 10),
    4: (3 * DAY, 10),
    5: (2 * DAY, 15),
    6: (DAY, 20),
    7: (DAY, 25),
    8: (DAY, 50),
    9: (DAY // 2, 50),
    10: (DAY // 3, 50),
    11: (DAY // 4, 100),
    12: (DAY // 5, 200),
}


class NaturalRecovery(Paced):
    name = _NATURAL
    page = "B424"
    phase = Phase.RECOVERY
    rolls = True
    shown = False
    standing = True

    def finished(self, who: Character) -> bool:
        return not healable(who)

    def period(self, scene: Scene, who: Character) -> int | None:
        if who.state.activity not in AT_REST or who.blocker(NOURISHMENT):
            return None
        return DAY << min(3, max(0, who.sheet.level("slow healing")))

    def settle(self, scene: Scene, who: Character) -> None:
        super().settle(scene, who)
        if who.sheet.trait("regeneration") and missing_hp(who):
            ensure(scene, who, Regenerating)

    def step(self, scene: Scene, who: Character) -> None:
        if who.blocker(HEALING) or not resist(scene, who, "ht", "to heal", against=(_NATURAL,), page=self.page).success:
            return
        heal(scene, who, hp_scale(who) * (2 if who.sheet.trait("very rapid healing") else 1), _NATURAL, self.page)


def _regeneration(who: Character) -> tuple[int, int] | None:
    if (trait := who.sheet.trait("regeneration")) is None:
        return None
    return next((rate for grade, rate in _REGENERATION.items() if grade in fold(trait.detail)), (HOUR, 1))


class Regenerating(Paced):
    name = "regeneration"
    page = "B80"
    phase = Phase.RECOVERY
    shown = False

    def finished(self, who: Character) -> bool:
        return not healable(who)

    def period(self, scene: Scene, who: Character) -> int | None:
        rate = _regeneration(who)
        return rate[0] if rate and not who.blocker(HEALING) else None

    def step(self, scene: Scene, who: Character) -> None:
        if rate := _regeneration(who):
            heal(scene, who, rate[1] * hp_scale(who), self.name, self.page)


def _care_at(tl: int) -> tuple[int, int]:
    return _CARE[max(level for level in _CARE if level <= tl)]


class UnderCare(Paced):
    name = "under care"
    page = "B424"
    phase = Phase.RECOVERY
    addable = False
    ties = ("doctor",)

    doctor: int | None = None
    """None for a doctor who is not at this table."""
    by_npc: bool = False
    skill: int = COMPETENT
    """The doctor's Physician skill when the care began."""
    bonus: int = 0
    tl: int = 8
    needed: bool = False
    """The patient has been hurt during the care, which so ends with their recovery."""

    def describe(self, who: Character) -> str:
        terms = f"TL{self.tl}: Physician every {show_duration(_care_at(self.tl)[0])}"
        return terms + ("; +1 to natural recovery" if self.skill >= COMPETENT else "")

    def modifier(self, who: Character, tags: Set[str]) -> int:
        if _NATURAL in tags:
            return int(self.skill >= COMPETENT)
        if NPC_CARE in tags:
            return self.by_npc
        if TRAUMA_CARE in tags:
            return self.skill if self.tl >= 6 else 0
        return min(3, max(0, self.tl - 4)) if MONTHS_SAVED in tags else 0

    def finished(self, who: Character) -> bool:
        return not healable(who)

    def period(self, scene: Scene, who: Character) -> int | None:
        return _care_at(self.tl)[0]

    def settle(self, scene: Scene, who: Character) -> None:
        doctor = scene.characters.get(self.doctor or 0)
        gone = self.doctor is not None and (doctor is None or doctor.state.dead)
        if gone or (self.needed and not missing_hp(who)):
            scene.end(who, self)
        else:
            self.needed = bool(missing_hp(who))
            super().settle(scene, who)

    def perilous(self, scene: Scene, who: Character) -> bool:
        return could_kill(who, 1)

    def step(self, scene: Scene, who: Character) -> None:
        doctor = scene.characters.get(self.doctor or 0)
        if self.doctor is not None and (not doctor or doctor.blocker(ACTING) or doctor.state.away_since is not None):
            return
        skill = doctor and skill_or_default(doctor.sheet, "Physician")
        modifiers = modifiers_for(doctor, skill.tags if skill else set(), [Modifier(self.bonus, "modifier")])
        label = "Physician" if who.state.unrevealed else f"Physician for {who.name}"
        rolled = roll_against(scene, doctor or who, label, skill.level if skill else self.skill, modifiers, self.page)
        if rolled.success:
            heal(scene, who, hp_scale(who) * (1 + rolled.critical_success), "medical care", self.page)
        elif rolled.critical_failure:
            injure(scene, who, 1, "bad medical care", self.page)


class GiveCare(Treatment):
    command = "treat care"

    tl: int | None = None

    def apply(self, scene: Scene, who: Character) -> None:
        doctor = self.healer(scene)
        tl, skill = medical_tl(scene, doctor, self.tl), find_skill(doctor, "Physician")
        if tl < 1:
            raise Refusal("TL0 has no physicians (B424). Rest and /treat first-aid still help.")
        if skill.level + self.modifier < LOWEST_ATTEMPT:
            raise Refusal(f"{doctor.name}'s Physician would be below {LOWEST_ATTEMPT}, which allows no attempt (B345).")
        others = (patient for patient in scene.characters.values() if patient is not who and not patient.state.dead)
        most = _care_at(tl)[1]
        if sum(care.doctor == doctor.id for patient in others for care in patient.every(UnderCare)) >= most:
            raise Refusal(f"{doctor.name} can tend {most} patients at most at TL{tl} (B424).")
        if earlier := who.find(UnderCare):
            earlier.doctor, earlier.skill, earlier.bonus, earlier.tl = doctor.id, skill.level, self.modifier, tl
            earlier.by_npc = doctor.state.npc
            scene.note(who, "stays under care", earlier.page, earlier.describe(who))
            scene.stir(who)
        else:
            care = UnderCare(doctor=doctor.id, by_npc=doctor.state.npc, skill=skill.level, bonus=self.modifier, tl=tl)
            scene.attach(who, care)
