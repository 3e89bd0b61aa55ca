"""Bandaging, treating shock, resuscitation and rousing a sleeper (B424-B425)."""

from bot.rules.character import Activity, Character, Seen
from bot.rules.dice import d6
from bot.rules.errors import Refusal
from bot.rules.events import Modifier
from bot.rules.gurps.body import hp_scale, missing_hp
from bot.rules.gurps.medicine.fresh_wounds import treatable
from bot.rules.gurps.rolls.skills import find_skill
from bot.rules.gurps.wounds.bleeding import Bleeding
from bot.rules.gurps.wounds.incapacity import Roused
from bot.rules.gurps.wounds.injury import Dressing, heal, injure, why_unhealed
from bot.rules.gurps.wounds.mortality import Resuscitated
from bot.rules.gurps.wounds.treatment import Treatment, able_healer, medical_tl
from bot.rules.procedure import Procedure, Reach
from bot.rules.scene import Scene
from bot.rules.tags import Ability

# From each TL up: minutes, and what is added to 1d.
_FIRST_AID = {0: (30, -4), 2: (30, -3), 4: (30, -2), 5: (20, -2), 6: (20, -1), 8: (10, 0), 9: (10, 1)}
_RESUSCITATION_TL = 7


def _stop_bleeding(scene: Scene, who: Character) -> None:
    for bleeding in who.every(Bleeding, Seen.FELT):
        scene.end(who, bleeding)


def _nothing_to_dress(who: Character) -> str:
    if not missing_hp(who) or who.blocker(Ability.HEAL):
        return why_unhealed(who)
    return "" if treatable(who) else "has no fresh wound (from the last day); try /activity doing: rest or /treat care"


def _dress(scene: Scene, who: Character, hp: int, cause: str) -> int:
    if not (gained := heal(scene, who, min(hp, treatable(who)), cause, "B424")):
        scene.note(who, why_unhealed(who), "B424", cause)
    return gained


class Bandage(Treatment):
    command = "treat bandage"

    def objection(self, scene: Scene, who: Character) -> str:
        if who.every(Bleeding, Seen.FELT):
            return ""
        dressing = who.find(Dressing)
        return "is bandaged already" if dressing and dressing.bandaged else _nothing_to_dress(who)

    def apply(self, scene: Scene, who: Character) -> None:
        self.any_helper(scene)
        if who.every(Bleeding, Seen.FELT) and not self._staunch(scene, self.healer(scene), who):
            return
        dressing = scene.ensure(who, Dressing)
        if not dressing.bandaged and treatable(who):
            dressing.bandaged = _dress(scene, who, hp_scale(who), "bandage, 1 min")

    def _staunch(self, scene: Scene, healer: Character, who: Character) -> bool:
        """Whether the healer got as far as trying."""
        rolled = self.roll(scene, healer, "First Aid")
        if rolled and rolled.success:
            _stop_bleeding(scene, who)
        elif rolled:
            scene.note(who, "is still bleeding; another try takes 1 min")
        return rolled is not None


class FirstAid(Treatment):
    command = "treat first-aid"

    tl: int | None = None

    def objection(self, scene: Scene, who: Character) -> str:
        dressing = who.find(Dressing)
        reason = "has had first aid for these wounds" if dressing and dressing.treated else _nothing_to_dress(who)
        return (
            f"{reason}; /treat bandage can stop the bleeding" if reason and who.every(Bleeding, Seen.FELT) else reason
        )

    def apply(self, scene: Scene, who: Character) -> None:
        healer = self.healer(scene)
        tl = medical_tl(scene, healer, self.tl)
        minutes, adds = _FIRST_AID[max(level for level in _FIRST_AID if level <= max(0, tl))]
        if (rolled := self.roll(scene, healer, "First Aid")) is None:
            return
        dressing, cause = scene.ensure(who, Dressing), f"first aid at TL{tl}, {minutes} min"
        dressing.treated = True
        if rolled.success:
            dice = d6(1, adds)
            hp = max(1, dice.highest if rolled.critical_success else scene.throw(healer, dice, "HP")) * hp_scale(who)
            _dress(scene, who, hp - dressing.bandaged, cause + (", less the bandage" if dressing.bandaged else ""))
            _stop_bleeding(scene, who)
            dressing.bandaged = hp_scale(who)
        elif rolled.critical_failure:
            injure(scene, who, 2, f"botched {cause}", "B424")
        else:
            scene.note(who, f"is no better for {minutes} min of first aid", "B424")
        if not (dressing.bandaged or who.state.npc or who.state.dead):
            scene.offer(who, f"Bandage {who.name}", Bandage())


class Resuscitate(Treatment):
    command = "treat resuscitate"

    tl: int | None = None

    def objection(self, scene: Scene, who: Character) -> str:
        return "" if not who.can(Ability.ACT) else "is up and about, and needs no resuscitation"

    def apply(self, scene: Scene, who: Character) -> None:
        healer = self.healer(scene)
        if (tl := medical_tl(scene, healer, self.tl)) < _RESUSCITATION_TL:
            raise Refusal(f"Resuscitation needs TL{_RESUSCITATION_TL} medicine (B425), and this is TL{tl}.")
        physician, first_aid = find_skill(healer, "Physician"), find_skill(healer, "First Aid")
        cpr = who.blocker(Ability.BREATHE) and not first_aid.default
        penalty = Modifier(-2, "CPR") if cpr else Modifier(-4, "resuscitation")
        if physician.level >= first_aid.level + penalty.value:
            rolled = self.roll(scene, healer, physician, page="B425")
        else:
            rolled = self.roll(scene, healer, first_aid, penalty, page="B425")
        if rolled and rolled.success:
            scene.note(who, "has a pulse and is breathing, after 1 min", "B425")
            scene.signal(who, Resuscitated())
        elif rolled:
            scene.note(who, "does not respond; another try takes 1 min", "B425")


class Wake(Procedure):
    command = "treat wake"
    reach = Reach.ANYONE

    by: str | None = None

    def apply(self, scene: Scene, who: Character) -> None:
        if self.by or not scene.caller.is_gm:
            able_healer(scene, self.by, by_hands=False)
        if who.state.activity is Activity.SLEEP:
            scene.set_activity(who, Activity.ROUTINE)
        scene.signal(who, Roused())
        if blocker := who.blocker(Ability.ACT):
            scene.note(who, f"is shaken, to no avail: {blocker.title}", blocker.page, blocker.describe(who))
        else:
            scene.note(who, "is awake")
