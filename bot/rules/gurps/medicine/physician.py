"""A physician's care over days (B424)."""

from bot.rules.character import Character
from bot.rules.condition import Condition, Phase
from bot.rules.errors import Refusal
from bot.rules.events import Modifier
from bot.rules.gametime import DAY, WEEK, show_duration
from bot.rules.gurps.body import hp_scale, missing_hp
from bot.rules.gurps.rolls.skills import find_skill, skill_or_default
from bot.rules.gurps.rolls.success import LOWEST_ATTEMPT, Skill, modifiers_for, roll_against
from bot.rules.gurps.wounds.care import COMPETENT, Care
from bot.rules.gurps.wounds.injury import could_kill, heal, healable, injure
from bot.rules.gurps.wounds.treatment import Treatment, medical_tl
from bot.rules.scene import Scene, mention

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


def _care_at(tl: int) -> tuple[int, int]:
    return _CARE[max(level for level in _CARE if level <= tl)]


class UnderCare(Care):
    name = "under care"
    page = "B424"
    phase = Phase.RECOVERY
    addable = False

    bonus: int = 0
    needed: bool = False
    """The patient has been hurt during the care, which so ends with their recovery."""
    lapsed: bool = False
    """The doctor was not giving it when the patient's conditions last settled."""

    def describe(self, who: Character) -> str:
        terms = f"TL{self.tl}: Physician every {show_duration(_care_at(self.tl)[0])}"
        return terms + ("; +1 to natural recovery" if self.skill >= COMPETENT else "")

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
            self.needed, self.lapsed = bool(missing_hp(who)), not self.is_given(scene)
            super().settle(scene, who)

    def ended(self, scene: Scene, who: Character) -> None:
        self.stir_doctor(scene)

    def stir_doctor(self, scene: Scene) -> None:
        if doctor := scene.characters.get(self.doctor or 0):
            scene.stir(doctor)

    def perilous(self, scene: Scene, who: Character) -> bool:
        return could_kill(who, 1)

    def step(self, scene: Scene, who: Character) -> None:
        if not self.is_given(scene):
            return
        doctor = scene.characters.get(self.doctor or 0)
        skill = doctor and skill_or_default(doctor.sheet, "Physician")
        modifiers = modifiers_for(
            doctor, (skill or Skill("Physician", self.skill)).context(), [Modifier(self.bonus, "modifier")]
        )
        label = "Physician" if who.state.unrevealed else f"Physician for {who.name}"
        rolled = roll_against(scene, doctor or who, label, skill.level if skill else self.skill, modifiers, self.page)
        if not who.state.unrevealed:
            mention(rolled, who)
        if rolled.success:
            heal(scene, who, hp_scale(who) * (1 + rolled.critical_success), "medical care", self.page)
        elif rolled.critical_failure:
            injure(scene, who, 1, "bad medical care", self.page)


class Tending(Condition):
    """On a doctor. It has the patients' wounds adjust in the very second that the doctor fails or recovers."""

    name = "tending"
    shown = False

    def settle(self, scene: Scene, who: Character) -> None:
        patients = _patients(scene, who)
        if not patients:
            scene.end(who, self)
        for patient, care in patients:
            if patient.is_present and care.lapsed == care.is_given(scene):
                scene.stir(patient)


def _patients(scene: Scene, doctor: Character) -> list[tuple[Character, UnderCare]]:
    return [
        (patient, care)
        for patient in scene.characters.values()
        for care in patient.every(UnderCare)
        if care.doctor == doctor.id
    ]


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
        most = _care_at(tl)[1]
        if sum(patient is not who and not patient.state.dead for patient, _ in _patients(scene, doctor)) >= most:
            raise Refusal(f"{doctor.name} can tend {most} patients at most at TL{tl} (B424).")
        scene.ensure(doctor, Tending)
        if earlier := who.find(UnderCare):
            earlier.stir_doctor(scene)
            earlier.doctor, earlier.skill, earlier.bonus, earlier.tl = doctor.id, skill.level, self.modifier, tl
            earlier.by_npc = doctor.state.npc
            scene.note(who, "stays under care", earlier.page, earlier.describe(who))
            scene.stir(who)
        else:
            care = UnderCare(doctor=doctor.id, by_npc=doctor.state.npc, skill=skill.level, bonus=self.modifier, tl=tl)
            scene.attach(who, care)
