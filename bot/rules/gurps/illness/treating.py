"""Diagnosing and treating illness (B439, B443-B444).

A healer is told the same whether or not there is anything to treat. What really came of it is told as secretly as
the illness is kept.
"""

from collections.abc import Iterable, Iterator
from typing import TypeVar

from bot.rules.character import Character, Seen
from bot.rules.common.conditions import RevealCondition
from bot.rules.condition import Condition
from bot.rules.dice import d6
from bot.rules.errors import Refusal
from bot.rules.events import Modifier
from bot.rules.gurps.afflictions.incapacitating import Vomited
from bot.rules.gurps.hazards.choking import Choking
from bot.rules.gurps.hazards.exposure import Purged, Soaked
from bot.rules.gurps.illness.course import Course
from bot.rules.gurps.illness.disease import Diseased
from bot.rules.gurps.illness.infection import Disinfected, Infected
from bot.rules.gurps.illness.poison import Poisoned
from bot.rules.gurps.rolls.skills import best_skill, find_skill, trained
from bot.rules.gurps.rolls.success import Skill
from bot.rules.gurps.wounds.care import COMPETENT
from bot.rules.gurps.wounds.injury import injure
from bot.rules.gurps.wounds.treatment import Treatment, medical_tl
from bot.rules.scene import Scene
from bot.rules.text import listed, signed

C = TypeVar("C", bound=Course)
_IDENTIFIES: dict[str, tuple[type[Condition], ...]] = {
    "Diagnosis": (Condition,),
    "Veterinary": (Condition,),
    "Poisons": (Poisoned,),
    "Epidemiology": (Diseased, Infected),
}
_FIRST_AID = {
    "suck wound": (-2, "follow-up", "a venom in that wound", "1 min"),
    "induce vomiting": (0, "digestive", "a swallowed poison", "10 s"),
}
_ANTIBIOTICS_TL = 6


def _running(who: Character, kind: type[C]) -> Iterator[C]:
    return (each for each in who.every(kind, Seen.ALL) if not each.easing)


def _aid(scene: Scene, who: Character, courses: Iterable[Course], source: str, bonus: int) -> None:
    for course in courses:
        course.aids = course.aids | {source: max(bonus, course.aids.get(source, bonus))}
        with scene.as_secret_as(course):
            scene.note(who, f"is helped against {course.title}", detail=f"{signed(bonus)} {source}")


def _cure(scene: Scene, who: Character, courses: Iterable[Course]) -> None:
    for course in list(courses):
        with scene.as_secret_as(course):
            course.finish(scene, who)


def _first_aid(healer: Character) -> Skill:
    return best_skill(healer.sheet, "First Aid", "Physician")


def _gm_gives(scene: Scene, what: str) -> None:
    if not scene.caller.is_gm:
        raise Refusal(f"Only the GM can give {what}, since only the GM knows whether it is the right one.")


def _need_antibiotics(scene: Scene, healer: Character) -> None:
    if medical_tl(scene, healer) < _ANTIBIOTICS_TL:
        raise Refusal(f"There are no antibiotics before TL{_ANTIBIOTICS_TL} (B443).")


def _give_antibiotics(scene: Scene, who: Character) -> None:
    scene.note(who, "is given antibiotics: +3 to HT against a bacterial disease or an infection", "B443")
    courses = (each for each in _running(who, Course) if "bacterial" in each.agent.qualities)
    _aid(scene, who, (each for each in courses if "drug-resistant" not in each.agent.qualities), "antibiotics", 3)


class Diagnose(Treatment):
    command = "treat diagnose"
    by_hands = False

    skill: str = "Diagnosis"
    sample: bool = False

    def apply(self, scene: Scene, who: Character) -> None:
        healer = self.healer(scene)
        if self.skill != "Epidemiology":
            skill = find_skill(healer, self.skill)
        elif expert := trained(healer.sheet, "Expert Skill (Epidemiology)") or trained(healer.sheet, self.skill):
            skill = expert
        else:
            raise Refusal(f"{healer.name} lacks Expert Skill (Epidemiology), which has no default.")
        with scene.blindly():
            rolled = self.roll(scene, healer, skill, page="B443")
        if rolled is None:
            return
        plain = [each for each in who.conditions if self._is_plain(each)]
        found = [each for each in plain if rolled.success and isinstance(each, _IDENTIFIES[self.skill])]
        with scene.secretly():
            if found:
                scene.note(who, f"is found to have {listed(dict.fromkeys(each.title for each in found))}")
            elif rolled.critical_failure:
                scene.note(who, "is misdiagnosed: give a wrong answer")
            else:
                scene.note(who, "shows nothing to find" if rolled.success else "can't be diagnosed")
        for illness in found:
            if isinstance(illness, Course):
                illness.diagnosed = True
            if illness.secret:
                RevealCondition.offer(scene, who, illness)

    def _is_plain(self, condition: Condition) -> bool:
        if isinstance(condition, Course):
            return condition.noticed or (self.sample and isinstance(condition, Poisoned))
        return condition.secret and condition.shown and condition.noticed


class TreatPoison(Treatment):
    command = "treat poison"

    method: str = "care"

    def apply(self, scene: Scene, who: Character) -> None:
        if self.method == "antidote":
            self._antidote(scene, who)
        elif self.method == "wash":
            self.any_helper(scene)
            scene.note(who, "is washed clean of anything on the skin or clothes", "B438")
            scene.signal(who, Soaked())
        elif self.method == "care":
            self._care(scene, who, self.healer(scene))
        else:
            self._get_it_out(scene, who, self.healer(scene))

    def _antidote(self, scene: Scene, who: Character) -> None:
        _gm_gives(scene, "an antidote")
        scene.note(who, "is given an antidote", "B439")
        if self.modifier:
            _aid(scene, who, _running(who, Poisoned), "antidote", self.modifier)
        else:
            _cure(scene, who, _running(who, Poisoned))

    def _care(self, scene: Scene, who: Character, healer: Character) -> None:
        rolled = self.roll(scene, healer, "Physician", page="B439")
        if rolled is None or not rolled.success:
            scene.note(who, "is not helped")
            return
        bonus = max(1, (medical_tl(scene, healer) + 1) // 2)
        scene.note(who, f"is treated: {signed(bonus)} to HT against any poison that has been identified", "B439")
        for course in _running(who, Poisoned):
            if course.diagnosed or not course.secret:
                _aid(scene, who, [course], "medical care", bonus)
            else:
                with scene.secretly():
                    scene.note(who, f"is not helped against {course.title}, which has not been diagnosed")

    def _get_it_out(self, scene: Scene, who: Character, healer: Character) -> None:
        penalty, delivery, what, takes = _FIRST_AID[self.method]
        rolled = self.roll(scene, healer, _first_aid(healer), Modifier(penalty, self.method), page="B439")
        if rolled is None or not rolled.success:
            scene.note(who, "is not helped")
            return
        scene.note(who, f"is treated in {takes}: +2 to HT against {what}", "B439")
        helped = (each for each in _running(who, Poisoned) if delivery in each.agent.delivery and not each.is_caustic)
        _aid(scene, who, helped, self.method, 2)
        if delivery == "digestive":
            scene.signal(who, Purged())
            scene.signal(who, Vomited())


class TreatDisease(Treatment):
    command = "treat disease"

    method: str = "care"

    def apply(self, scene: Scene, who: Character) -> None:
        bouts = [*_running(who, Diseased), *_running(who, Infected)]
        if self.method == "care":
            healer = self.healer(scene)
            physician = trained(healer.sheet, "Physician")
            if physician is None or physician.level < COMPETENT:
                raise Refusal(f"That takes Physician {COMPETENT} or better, which {healer.name} lacks (B424).")
            scene.note(who, "is nursed: +1 to HT against a disease or an infection", "B443")
            _aid(scene, who, bouts, "physician's care", 1)
        elif self.method == "antibiotics":
            _need_antibiotics(scene, self.healer(scene))
            _give_antibiotics(scene, who)
        elif self.method == "remedy":
            _gm_gives(scene, "a remedy")
            scene.note(who, "is given a remedy", "B443")
            _aid(scene, who, bouts, "remedy", self.modifier or 1)
        elif self.method == "relief":
            self.any_helper(scene)
            scene.note(who, "is given something to hold off the symptoms of a disease, for now", "B443")
            for bout in bouts:
                bout.relieved = True
            scene.stir(who)
        else:
            self.any_helper(scene)
            scene.note(who, "is kept apart for as long as any present disease lasts", "B443")
            for disease in _running(who, Diseased):
                disease.quarantined = True


class TreatInfection(Treatment):
    command = "treat infection"

    method: str = "antibiotics"

    def apply(self, scene: Scene, who: Character) -> None:
        healer = self.healer(scene)
        if self.method == "surgery":
            self._cut(scene, who, healer)
            return
        _need_antibiotics(scene, healer)
        rolled = self.roll(scene, healer, _first_aid(healer), page="B444")
        if rolled is None or rolled.critical_failure:
            scene.note(who, "is not helped")
            return
        _give_antibiotics(scene, who)
        scene.attach(who, Disinfected())

    def _cut(self, scene: Scene, who: Character, healer: Character) -> None:
        rolled = self.roll(scene, healer, "Surgery", page="B444")
        if rolled is None:
            return
        scene.note(who, "is rid of any infection" if rolled.success else "is cut to no purpose", "B444")
        injure(scene, who, scene.throw(who, d6(2), "surgery", "B444"), "surgery", "B444")
        if rolled.success:
            _cure(scene, who, _running(who, Infected))


class TreatChoking(Treatment):
    command = "treat choking"

    def apply(self, scene: Scene, who: Character) -> None:
        healer = self.healer(scene)
        old_ways = Modifier(-2 * (medical_tl(scene, healer) < 7), "before TL7")
        rolled = self.roll(scene, healer, "First Aid", old_ways, page="B428")
        if rolled is None or not rolled.success:
            scene.note(who, "is not helped; each try takes 2 s")
            return
        scene.note(who, "has a clear airway after 2 s", "B428")
        for choking in who.every(Choking, Seen.ALL):
            scene.end(who, choking)
