"""Jumping (B352)."""

import math

from bot.rules import units
from bot.rules.character import Character
from bot.rules.events import Modifier
from bot.rules.gurps import movement
from bot.rules.gurps.checks.odds import chance_of
from bot.rules.gurps.feats.effort import Strenuous
from bot.rules.gurps.feats.feat import doubled, gravity_factor, skill_or_dx, tell
from bot.rules.gurps.rolls.skills import trained
from bot.rules.gurps.rolls.success import attempt
from bot.rules.scene import Scene
from bot.rules.tags import Ability
from bot.rules.turns import in_fight


class Jump(Strenuous):
    command = "feat jump"
    verb = "jump"
    needs = (Ability.MOVE, Ability.WALK)

    run_up: str | None = None
    unprepared: bool = False
    modifier: int = 0

    def _reach(self, who: Character, yards: float, factor: float = 1) -> str:
        """A run adds its yards to Move, and at most doubles the standing jump."""
        skill = trained(who.sheet, "Jumping")
        move = max(movement.basic_move(who), skill.level // 2 if skill else 0)
        factor *= (1 - movement.encumbrance(who) / 5) * (0.5 if self.unprepared else 1) / gravity_factor(who)
        factor *= doubled(who.sheet.level("super jump"))
        high, broad = (
            factor * max(0, min(times * (move + yards) - less, 2 * (times * move - less)))
            for times, less in ((6, 10), (2, 3))
        )
        return f"{units.amount(high, 'in')} high or {units.amount(broad, 'ft')} across"

    @property
    def _yards(self) -> float:
        return units.length(self.run_up, "yd", "run-up") if self.run_up else 0

    def weigh(self, scene: Scene, who: Character) -> bool:
        tell(scene, who, "can jump", self._reach(who, self._yards), "B352")
        if self.run_up is None:
            tell(scene, who, "With a full run:", self._reach(who, math.inf))
        tell(scene, who, "If it is tricky, roll", chance_of(who, skill_or_dx(who, "Jumping"), self._modifiers))
        if in_fight(scene, who):
            scene.note(who, "Jumping an obstacle costs one extra movement point")
        self.weigh_effort(scene, who, "Jumping")
        return True

    @property
    def _modifiers(self) -> list[Modifier]:
        return [Modifier(self.modifier, "tricky jump" if self.modifier < 0 else "modifier")]

    def carry_out(self, scene: Scene, who: Character) -> None:
        yards, factor = self._yards, self.strain(scene, who, "Jumping")
        rolled = attempt(scene, who, skill_or_dx(who, "Jumping"), *self._modifiers, page="B352") if factor else None
        if rolled and rolled.success:
            tell(scene, who, "clears", self._reach(who, yards, factor))
        else:
            scene.note(who, "misses the jump")
