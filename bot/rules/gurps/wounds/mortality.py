"""Rolls against death, and mortal wounds (B419, B423)."""

from bot.rules.character import Character, Seen
from bot.rules.common.death import kill
from bot.rules.condition import Condition, Phase, Signal
from bot.rules.events import Modifier, Secrecy, SuccessRolled
from bot.rules.gametime import HOUR, MINUTE
from bot.rules.gurps.rolls.success import LOWEST_ATTEMPT, resist
from bot.rules.gurps.stats import stat
from bot.rules.gurps.wounds.care import trauma_care
from bot.rules.gurps.wounds.incapacity import ForcedRoll
from bot.rules.gurps.wounds.lasting_loss import lower_for_good
from bot.rules.gurps.wounds.unconsciousness import Stabilised, knock_out
from bot.rules.scene import Scene
from bot.rules.tags import Ability, Tag

_MORTAL_MARGIN = -2


class Resuscitated(Signal):
    """Someone has restarted the character's heart and breath (B425)."""


def _against_death(scene: Scene, who: Character, page: str, *given: Modifier) -> SuccessRolled:
    level, frailty = stat(who.sheet, "ht"), who.sheet.level("easy to kill")
    floor = Modifier(max(0, min(frailty, LOWEST_ATTEMPT - level + frailty)), "never below 3")
    return resist(scene, who, "ht", "against death", *given, floor, against=(Tag.DEATH,), page=page)


class DeathRoll(ForcedRoll):
    name = "against death"
    page = "B419"

    def roll(self, scene: Scene, who: Character) -> None:
        rolled = _against_death(scene, who, self.page)
        if rolled.success:
            if rolled.margin < who.sheet.level("hard to kill") and not rolled.critical_success:
                scene.note(who, "collapses and seems dead", "B58")
                knock_out(scene, who)
        elif rolled.margin >= _MORTAL_MARGIN and not who.find(MortalWound, Seen.ALL):
            scene.attach(who, MortalWound())
        else:
            kill(scene, who)


class MortalWound(Condition):
    name = "mortal wound"
    aliases = ("mortally wounded",)
    page = "B423"
    phase = Phase.HAZARD
    blocked = frozenset({Ability.ACT, Ability.DEFEND, Ability.WAKE})
    rolls = True
    gm_only = True

    tended: bool = False

    def describe(self, who: Character) -> str:
        return f"helpless; HT every {'hour' if self.tended else '30 min'} or die, until surgery"

    def begin(self, scene: Scene, who: Character) -> None:
        self.due = scene.now + 30 * MINUTE
        scene.turning_point(who, "mortally wounded")

    def settle(self, scene: Scene, who: Character) -> None:
        tended = trauma_care(scene, who) is not None
        if tended != self.tended and self.due is not None and not self.waiting:
            self.due = max(scene.now, self.due + (30 if tended else -30) * MINUTE)
        self.tended = tended

    def perilous(self, scene: Scene, who: Character) -> bool:
        return True

    def fall_due(self, scene: Scene, who: Character) -> None:
        care = trauma_care(scene, who)
        self.tended = care is not None
        self.due = scene.now + (HOUR if self.tended else 30 * MINUTE)
        secrecy = Secrecy.WHOLE if care and care.by_npc else Secrecy.NONE
        skill = Modifier(max(0, care.skill - stat(who.sheet, "ht")) if care else 0, "the doctor's Physician", secrecy)
        rolled = _against_death(scene, who, self.page, skill)
        if rolled.critical_success:
            self._pull_through(scene, who)
        elif not rolled.success:
            kill(scene, who)

    def notice(self, scene: Scene, who: Character, signal: Stabilised) -> None:
        self._pull_through(scene, who)

    def _pull_through(self, scene: Scene, who: Character) -> None:
        scene.end(who, self)
        knock_out(scene, who)
        scene.attach(who, LastingHarm())


class LastingHarm(ForcedRoll):
    name = "against lasting harm"
    page = "B423"

    def roll(self, scene: Scene, who: Character) -> None:
        if not resist(scene, who, "ht", self.name, page=self.page).success:
            lower_for_good(scene, who, "ht", 1, "the mortal wound", self.page)
