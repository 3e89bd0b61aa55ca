"""Medical Aid: getting someone up, saving a life, and care (pp. 99-101, 109)."""

from bot.rules.alien.dying import Dying
from bot.rules.alien.hazards.disease import InCare
from bot.rules.alien.health import heal, is_broken
from bot.rules.alien.injuries import Injury
from bot.rules.alien.nature import is_synthetic
from bot.rules.alien.pools import DicePool
from bot.rules.alien.treatment import Aid, Treat
from bot.rules.character import Character
from bot.rules.events import Modifier
from bot.rules.gametime import DAY, show_duration
from bot.rules.scene import Scene
from bot.rules.tags import Ability

_MACHINE = "is a synthetic, and needs /treat repair"


class Medical(Aid):
    skill = "Medical Aid"
    page = "p. 99"


def _tend(scene: Scene, who: Character) -> None:
    for injury in who.every(Injury):
        if injury.awaits_aid:
            injury.tend(scene, who)


def _held_down(who: Character) -> str:
    return who.why_not(Ability.HEAL, "can't recover Health")


class GivingFirstAid(Medical):
    name = "giving first aid"

    def obstacle(self, helper: Character, patient: Character) -> str:
        if is_synthetic(patient):
            return _MACHINE
        if any(injury.awaits_aid for injury in patient.every(Injury)):
            return ""
        return _held_down(patient) if is_broken(patient) else "is not Broken, so first aid restores nothing"

    def work(self, scene: Scene, patient: Character, successes: int) -> None:
        _tend(scene, patient)
        if not is_broken(patient):
            return
        if reason := _held_down(patient):
            scene.note(patient, reason)
        else:
            heal(scene, patient, successes, "first aid", self.page)
        if any(not dying.hazard for dying in _dangers(patient)):
            scene.note(patient, "is still dying: that takes /treat save-life")


class FirstAid(Treat):
    command = "treat first-aid"
    aid = GivingFirstAid


def _dangers(who: Character) -> list[Dying]:
    """Most urgent first."""
    return sorted(who.every(Dying), key=lambda dying: dying.due or 0)


class SavingLife(Medical):
    name = "saving a life"

    danger: int = 0
    """The dose of the Death Rolls being treated, once the roll is made."""

    def _danger(self, patient: Character) -> Dying | None:
        return next((dying for dying in _dangers(patient) if dying.dose == self.danger), None)

    def _untried(self, helper: Character, patient: Character) -> list[Dying]:
        return [each for each in _dangers(patient) if helper.id not in each.tried or each.tried[helper.id] < self.bonus]

    def obstacle(self, helper: Character, patient: Character) -> str:
        if is_synthetic(patient):
            return _MACHINE
        if self.danger:
            return "" if self._danger(patient) else "has been saved already"
        if not patient.find(Dying):
            blocker = patient.blocker(Ability.HEAL) if is_broken(patient) else None
            cause = f"; {blocker.title} has to end instead" if blocker else ""
            return f"has no Death Rolls that Medical Aid can stop{cause}"
        if not self._untried(helper, patient):
            return "needs another healer: the same one may try again only with better gear, as a higher modifier"
        return ""

    def give(self, scene: Scene, helper: Character, patient: Character) -> None:
        self.danger = self._untried(helper, patient)[0].dose
        super().give(scene, helper, patient)

    def conclude(self, scene: Scene, who: Character, pool: DicePool) -> None:
        if dying := self._danger(scene.characters[self.patient]):
            dying.tried = dying.tried | {who.id: self.bonus}
        super().conclude(scene, who, pool)

    def modifiers(self, helper: Character, patient: Character) -> list[Modifier]:
        dying = self._danger(patient)
        return [
            Modifier(dying.aid if dying else 0, dying.cause if dying else ""),
            Modifier(-2 if helper is patient else 0, "own wound"),
            Modifier(2 if helper.sheet.trait("field surgeon") else 0, "Field Surgeon"),
        ]

    def work(self, scene: Scene, patient: Character, successes: int) -> None:
        if dying := self._danger(patient):
            scene.end(patient, dying)


class SaveLife(Treat):
    command = "treat save-life"
    aid = SavingLife


def _nursable(who: Character) -> list[Injury]:
    return [each for each in who.every(Injury) if each.awaits_aid or (each.due is not None and not each.nursed)]


class Nursing(Medical):
    name = "nursing"
    is_an_action = False

    def obstacle(self, helper: Character, patient: Character) -> str:
        return "" if _nursable(patient) else "has no injury that care would speed"

    def work(self, scene: Scene, patient: Character, successes: int) -> None:
        for injury in _nursable(patient):
            if injury.due is not None and not injury.nursed:
                injury.nursed, injury.due = True, scene.now + (injury.due - scene.now) // 2
                left = show_duration(injury.due - scene.now)
                scene.note(patient, f"will heal in half the time, with daily care: {injury.title}", self.page, left)
        _tend(scene, patient)
        scene.stir(patient)


class Care(Treat):
    """It is the same with or without a secret disease: the carer's Sickness Rolls come later, on the clock."""

    command = "treat care"
    aid = Nursing

    def treat(self, scene: Scene, helper: Character, who: Character, aid: Aid) -> None:
        if is_synthetic(who) or helper is who:
            scene.note(who, _MACHINE if is_synthetic(who) else "needs someone else to give care; name them with by")
            return
        care = who.find(InCare) or scene.attach(who, InCare())
        care.carer, care.bonus = helper.id, self.modifier
        if helper.state.unrevealed:
            scene.note(who, "is looked after by someone")
        else:
            scene.note(who, f"is looked after by {helper.name}", naming=[helper])
        if not _nursable(who):
            return
        if care.rolled and scene.now < care.started + care.rolled:
            scene.note(who, "has had today's care for injuries already", aid.page)
            return
        care.rolled = scene.now - care.started + DAY
        aid.give(scene, helper, who)
