"""Extra effort (B356-B357)."""

from typing import Literal

from bot.rules.character import Character
from bot.rules.common.together import Unable
from bot.rules.errors import Refusal
from bot.rules.events import Modifier
from bot.rules.gurps.body import crippling_injury
from bot.rules.gurps.checks.odds import chance_of
from bot.rules.gurps.combat.loose_damage import MightyBlows
from bot.rules.gurps.fatigue.fp import tire
from bot.rules.gurps.feats.feat import Feat, require
from bot.rules.gurps.rolls.skills import action_tags, based_on, find_skill, trained
from bot.rules.gurps.rolls.success import WORST_ROLL, Skill, attempt, can_attempt, require_able, resist
from bot.rules.gurps.stats import stat
from bot.rules.gurps.wounds.crippling import cripple
from bot.rules.gurps.wounds.injury import injure
from bot.rules.gurps.wounds.unnamed_harm import UnnamedHarm
from bot.rules.scene import Scene
from bot.rules.tags import Ability

InCombat = Literal["feverish dodge", "feverish parry", "feverish block", "flurry of blows", "mighty blows"]

_LEGWORK = ("Jumping", "Running")


def _require_living(who: Character) -> None:
    if who.sheet.trait("machine"):
        raise Unable(who, "is a machine, and can't use extra effort (B356)")


def _overstrain(scene: Scene, who: Character, skill_name: str, injury: int, *, gravely: bool) -> None:
    in_leg = skill_name in _LEGWORK
    injure(scene, who, injury, "overstrain, to a leg" if in_leg else "overstrain", "B357")
    lasting = gravely and not resist(scene, who, "ht", "against lasting harm", page="B357").success
    if in_leg and (lasting or injury >= (crippling_injury(who, "leg") or 0)):
        cripple(scene, who, "leg")
    elif lasting:
        harm = "Bad Back" if skill_name in ("Lifting", "Digging") else "a disadvantage"
        scene.attach(who, UnnamedHarm(what=f"{harm} for a time, from overstrain"))


class Strenuous(Feat, kw_only=True):
    """A feat that extra effort can improve."""

    effort: int = 0
    """The gain that is aimed for, in percent."""
    driven: bool = False

    def _will(self, who: Character, skill_name: str) -> tuple[Skill, list[Modifier]]:
        sheet = who.sheet
        _require_living(who)
        label, level, step = "Will", stat(sheet, "will"), 5
        if skill := trained(sheet, skill_name):
            step = 10 if skill_name == "Lifting" else step
            if step == 10 or based_on(sheet, skill, "will") > level:
                label, level = f"Will-based {skill.name}", based_on(sheet, skill, "will")
        return Skill(f"{label} for extra effort", level, action_tags("will")), [
            Modifier(-self.effort // step, f"for {self.effort}% more"),
            Modifier(who.state.pools["fp"] - stat(sheet, "fp"), "missing FP"),
            Modifier(5 * self.driven, "fear, anger or love"),
        ]

    def weigh_effort(self, scene: Scene, who: Character, skill_name: str = "") -> None:
        if self.effort:
            scene.note(
                who, f"could strain for {self.effort}% more", "B356", chance_of(who, *self._will(who, skill_name))
            )

    def strain(
        self, scene: Scene, who: Character, skill_name: str = "", *, spent: int = 0, cost: int = 1, again: bool = False
    ) -> float:
        """Roll for any extra effort, and return the factor on the feat: 0 if it fails altogether.

        `spent` is the FP that the feat itself has cost. A roll made `again` is left out once it is hopeless.
        """
        if not self.effort:
            return 1
        skill, given = self._will(who, skill_name)
        if again and not can_attempt(who, skill, given):
            return 1
        rolled = attempt(scene, who, skill, *given, page="B356")
        if rolled is None:
            return 0
        if not rolled.critical_success:
            tire(scene, who, cost, "extra effort", "B356", exertion=True)
        if not rolled.critical_failure:
            return 1 + self.effort / 100 * rolled.success
        _overstrain(scene, who, skill_name, cost + spent, gravely=sum(rolled.faces) == WORST_ROLL)
        return 0


class ExtraEffort(Strenuous):
    command = "feat effort"
    verb = "strain"
    needs = (Ability.MOVE,)

    combat: InCombat | None = None

    def weigh(self, scene: Scene, who: Character) -> bool:
        self.weigh_effort(scene, who)
        return True

    def carry_out(self, scene: Scene, who: Character) -> None:
        factor = self.strain(scene, who)
        outcome = "does no better than usual" if factor else "fails at the task"
        scene.note(who, f"does {self.effort}% better than usual" if factor > 1 else outcome)

    def apply(self, scene: Scene, who: Character) -> None:
        if bool(self.effort) == bool(self.combat):
            raise Refusal("Give either the effort, as a gain in percent, or a combat option.")
        if self.combat is None:
            super().apply(scene, who)
            return
        _require_living(who)
        require(who, self.verb, *self.needs)
        if self.combat == "mighty blows":
            require_able(who)
            scene.attach(who, MightyBlows())
        elif self.combat == "flurry of blows":
            require_able(who)
            scene.note(who, "makes one attack of a Rapid Strike at −3 in place of −6", "B357")
        else:
            defence = find_skill(who, self.combat.removeprefix("feverish "))
            attempt(scene, who, defence, Modifier(2, "feverish defense"), page="B357")
        tire(scene, who, 1, "extra effort", "B357", exertion=True)
