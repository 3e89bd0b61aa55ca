"""Throwing and catching (B355)."""

from collections.abc import Sequence

from msgspec import structs

from bot.rules import units
from bot.rules.character import Character
from bot.rules.common.together import Unable, each_able
from bot.rules.dice import Dice
from bot.rules.events import Modifier
from bot.rules.gurps import movement
from bot.rules.gurps.checks.odds import chance_of
from bot.rules.gurps.combat.loose_damage import offer_damage
from bot.rules.gurps.feats.effort import Strenuous
from bot.rules.gurps.feats.feat import gravity_factor, require, tell
from bot.rules.gurps.rolls.senses import range_penalty
from bot.rules.gurps.rolls.skills import find_skill, trained
from bot.rules.gurps.rolls.success import Skill, attempt
from bot.rules.gurps.stats import stat
from bot.rules.gurps.strength import as_strong_as, basic_damage, damage_for
from bot.rules.procedure import Procedure
from bot.rules.scene import Scene
from bot.rules.tags import Ability, Tag

# Up to each ratio of weight to Basic Lift: the yards for each point of ST, and the damage added for each die.
_DISTANCES = (
    *((0.05, 3.5), (0.1, 2.5), (0.15, 2), (0.2, 1.5), (0.25, 1.2), (0.3, 1.1), (0.4, 1), (0.5, 0.8), (0.75, 0.7)),
    *((1, 0.6), (1.5, 0.4), (2, 0.3), (2.5, 0.25), (3, 0.2), (4, 0.15), (5, 0.12), (6, 0.1), (7, 0.09), (8, 0.08)),
)
_DAMAGES = ((0.125, -2), (0.25, -1), (0.5, 0), (1, 1), (2, 0), (4, -0.5), (8, -1))
_HEAVIEST = 8


class Throw(Strenuous):
    command = "feat throw"
    verb = "throw"

    weight: str
    range: str | None = None
    area: bool = False
    modifier: int = 0

    def _result(self, who: Character, factor: float = 1) -> tuple[float, str]:
        """The yards and the damage."""
        sheet, pounds, lift = as_strong_as(who), units.weight(self.weight, "lb"), movement.lift(who)
        if not lift or pounds > _HEAVIEST * lift:
            raise Unable(who, f"can't throw {units.amount(pounds, 'lb')}, which is more than a two-handed lift (B355)")
        ratio = round(pounds / lift, 9)
        skill = trained(sheet, "Throwing")
        knack = max(0, min(2, skill.level - stat(sheet, "dx"))) if skill else 0
        yards = (movement.strength(who) * factor + knack) * next(each for most, each in _DISTANCES if ratio <= most)
        yards /= gravity_factor(who)
        thrust = damage_for(int(stat(sheet, "st") * factor), "thrust") if factor > 1 else basic_damage(sheet, "thrust")
        per_die = next(each for most, each in _DAMAGES if ratio <= most)
        return yards, f"{Dice(thrust.terms, thrust.adds + int(per_die * thrust.terms[0].count))} cr"

    @property
    def _yards(self) -> float:
        return units.length(self.range, "yd", "range") if self.range else 0

    def _aim(self, who: Character) -> tuple[Skill, list[Modifier]]:
        skill = find_skill(who, "Throwing")
        if self.area and (dexterity := find_skill(who, "DX")).level > skill.level:
            skill = dexterity
        distance = Modifier(range_penalty(self._yards), "range")
        return structs.replace(skill, tags=skill.tags | {Tag.ATTACK, Tag.RANGED}), [
            distance,
            Modifier(self.modifier, "modifier"),
        ]

    def weigh(self, scene: Scene, who: Character) -> bool:
        yards, damage = self._result(who)
        tell(scene, who, "can throw it", f"{units.amount(yards, 'yd')}, for {damage}", "B355")
        tell(scene, who, "To hit the area:" if self.area else "To hit:", chance_of(who, *self._aim(who)))
        self.weigh_effort(scene, who, "Throwing")
        return True

    def carry_out(self, scene: Scene, who: Character) -> None:
        yards, damage = self._result(who)
        factor = self.strain(scene, who, "Throwing")
        if not factor:
            scene.note(who, "fails to throw it")
            return
        if factor > 1:
            yards, damage = self._result(who, factor)
        if yards < self._yards:
            tell(scene, who, "throws short", f"at {units.amount(yards, 'yd')}", "B355")
            return
        skill, modifiers = self._aim(who)
        rolled = attempt(scene, who, skill, *modifiers, page="B355")
        if rolled and rolled.success:
            tell(scene, who, "is on target", f"up to {units.amount(yards, 'yd')} away")
            offer_damage(scene, who, damage)


class Catch(Procedure):
    command = "feat catch"

    margin: int = 0
    unready: bool = False
    modifier: int = 0

    def run(self, scene: Scene, party: Sequence[Character]) -> None:
        each_able(scene, party, lambda who: self.apply(scene, who))

    def apply(self, scene: Scene, who: Character) -> None:
        require(who, "catch", Ability.HANDLE)
        modifiers = (
            Modifier(self.margin // 2, "a good throw"),
            Modifier(-4 * self.unready, "not waiting for it"),
            Modifier(self.modifier, "modifier"),
        )
        if rolled := attempt(scene, who, find_skill(who, "DX"), *modifiers, page="B355"):
            scene.note(who, f"{'catches' if rolled.success else 'misses'} it; that counts as the hand's parry")
