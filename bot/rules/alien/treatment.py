"""/treat in ALIEN: one character's roll for the sake of another (pp. 99-111)."""

from typing import ClassVar

from bot.rules.alien.actions import Cost, spend_or_refuse
from bot.rules.alien.effort import Effort, require_able
from bot.rules.alien.hazards.fire import Burning
from bot.rules.alien.health import heal, missing_health
from bot.rules.alien.nature import is_synthetic
from bot.rules.alien.panic import Panic
from bot.rules.alien.pools import DicePool
from bot.rules.alien.skills import skill_pool
from bot.rules.alien.synthetics import Fault, shutdown
from bot.rules.alien.trauma import traumatise
from bot.rules.character import Character, Seen
from bot.rules.events import Modifier
from bot.rules.procedure import Procedure, Reach
from bot.rules.scene import Scene


class Aid(Effort):
    """The roll of a treatment, and its Push."""

    skill: ClassVar[str]
    is_an_action: ClassVar[bool] = True
    """It is quick enough for a fight, where it is a slow action."""

    patient: int = 0
    bonus: int = 0

    def obstacle(self, helper: Character, patient: Character) -> str:
        """Why there is no roll to make, as a phrase about the patient. It never turns on a secret."""
        raise NotImplementedError

    def modifiers(self, helper: Character, patient: Character) -> list[Modifier]:
        return []

    def work(self, scene: Scene, patient: Character, successes: int) -> None:
        raise NotImplementedError

    def give(self, scene: Scene, helper: Character, patient: Character) -> None:
        pool = skill_pool(helper, self.skill, [Modifier(self.bonus, "modifier"), *self.modifiers(helper, patient)])
        pool.page = self.page
        self.attempt(scene, helper, pool)

    def stands(self, scene: Scene, who: Character) -> bool:
        patient = scene.characters.get(self.patient)
        treatable = patient is not None and not patient.state.dead and not self.obstacle(who, patient)
        return treatable and super().stands(scene, who)

    def conclude(self, scene: Scene, who: Character, pool: DicePool) -> None:
        if pool.succeeded:
            self.work(scene, scene.characters[self.patient], pool.successes)


class Treat(Procedure):
    reach = Reach.ANYONE
    aid: ClassVar[type[Aid]]

    by: str | None = None
    modifier: int = 0

    def apply(self, scene: Scene, who: Character) -> None:
        helper = scene.caller.acting(self.by)
        require_able(helper)
        aid = self.aid(patient=who.id, bonus=self.modifier)
        if aid.is_an_action and not aid.obstacle(helper, who):
            spend_or_refuse(scene, helper, Cost.SLOW)
        self.treat(scene, helper, who, aid)

    def treat(self, scene: Scene, helper: Character, who: Character, aid: Aid) -> None:
        if obstacle := aid.obstacle(helper, who):
            scene.note(who, obstacle, aid.page)
        else:
            aid.give(scene, helper, who)


class Calming(Aid):
    name = "calming"
    skill = "Command"
    page = "p. 104"

    def obstacle(self, helper: Character, patient: Character) -> str:
        if patient.find(Panic) is None:
            return "is not panicking"
        return "needs someone else to calm them" if helper is patient else ""

    def work(self, scene: Scene, patient: Character, successes: int) -> None:
        if panic := patient.find(Panic):
            scene.end(patient, panic)


class Calm(Treat):
    command = "treat calm"
    aid = Calming


class Extinguishing(Aid):
    name = "putting out a fire"
    skill = "Mobility"
    page = "p. 108"

    def obstacle(self, helper: Character, patient: Character) -> str:
        return "" if patient.find(Burning, Seen.FELT) else "is not on fire"

    def work(self, scene: Scene, patient: Character, successes: int) -> None:
        for fire in patient.every(Burning, Seen.FELT):
            scene.end(patient, fire)


class Extinguish(Treat):
    command = "treat extinguish"
    aid = Extinguishing


class Repairing(Aid):
    name = "repairing"
    is_an_action = False
    skill = "Comtech"
    page = "p. 111"

    def obstacle(self, helper: Character, patient: Character) -> str:
        if not is_synthetic(patient):
            return "is flesh and blood, and needs /treat first-aid or care"
        return "" if missing_health(patient) or patient.find(Fault, Seen.ALL) else "needs no repair"

    def work(self, scene: Scene, patient: Character, successes: int) -> None:
        if fault := shutdown(patient):
            scene.note(patient, "wakes after a Turn on a power source, and can now be repaired", self.page)
            scene.end(patient, fault)
            traumatise(scene, patient)
            return
        scene.note(patient, "is repaired, after a Shift of work", self.page)
        heal(scene, patient, missing_health(patient))
        for fault in patient.every(Fault, Seen.ALL):
            scene.end(patient, fault)


class Repair(Treat):
    command = "treat repair"
    aid = Repairing
