"""Healing that comes with time: rest and Regeneration (B424)."""

import math

from bot.rules.character import Character
from bot.rules.common.activity import TimeWentBy, offer_rest
from bot.rules.condition import Paced, Phase
from bot.rules.events import Modifier
from bot.rules.gametime import DAY, HOUR, MINUTE, show_duration
from bot.rules.gurps.body import hp_scale, missing_hp, sleep_period
from bot.rules.gurps.fatigue.fp import AT_REST, BUSY
from bot.rules.gurps.medicine.fresh_wounds import FreshWounds, treatable
from bot.rules.gurps.rolls.success import resist
from bot.rules.gurps.wounds.care import COMPETENT, care_given
from bot.rules.gurps.wounds.injury import heal, healable, why_unhealed
from bot.rules.scene import Scene
from bot.rules.tags import Ability, Tag
from bot.rules.text import fold

_NATURAL = "natural recovery"
# Seconds and HP. "Very fast" must be tried before "fast".
_REGENERATION = {"extreme": (1, 10), "very fast": (1, 1), "fast": (MINUTE, 1), "slow": (12 * HOUR, 1)}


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
        if who.state.activity not in AT_REST or not who.can(Ability.FEED):
            return None
        return DAY << min(3, max(0, who.sheet.level("slow healing")))

    def settle(self, scene: Scene, who: Character) -> None:
        super().settle(scene, who)
        if not missing_hp(who):
            return
        if who.sheet.trait("regeneration"):
            scene.ensure(who, Regenerating)
        if not who.find(FreshWounds) and treatable(who):
            scene.ensure(who, FreshWounds)

    def notice(self, scene: Scene, who: Character, signal: TimeWentBy) -> None:
        if "hp" in signal.regained or not missing_hp(who):
            return
        # Nobody looks to heal in a few hours, or on a day's march.
        if signal.seconds >= (DAY if who.state.activity in BUSY else sleep_period(who)):
            self._explain(scene, who)

    def _explain(self, scene: Scene, who: Character) -> None:
        """Say why no HP came back, naming no secret."""
        if not (who.can(Ability.HEAL) and healable(who)):
            scene.note(who, why_unhealed(who), self.page)
        elif reason := who.why_not(Ability.FEED, "regains no HP without proper meals"):
            scene.note(who, reason, self.page)
        elif who.state.activity not in AT_REST:
            scene.note(who, "regains no HP: healing takes whole days of rest", self.page)
            offer_rest(scene, who)
        elif self.due is not None and not self.waiting:
            left = show_duration(math.ceil((self.due - scene.now) / MINUTE) * MINUTE)
            scene.note(who, f"regains no HP yet: the next HT roll to heal is {left} of rest away", self.page)

    def step(self, scene: Scene, who: Character) -> None:
        if not who.can(Ability.HEAL):
            return
        care = care_given(scene, who)
        nursing = [Modifier(1, care.title)] if care and care.skill >= COMPETENT and not care.secret else []
        if resist(scene, who, "ht", "to heal", *nursing, against=(Tag.NATURAL_RECOVERY,), page=self.page).success:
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
        return rate[0] if rate and who.can(Ability.HEAL) else None

    def step(self, scene: Scene, who: Character) -> None:
        if rate := _regeneration(who):
            heal(scene, who, rate[1] * hp_scale(who), self.name, self.page)
