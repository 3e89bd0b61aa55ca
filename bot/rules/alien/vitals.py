"""What follows from Health and from being human, however they came to change."""

from bot.rules.alien.health import CriticallyHit, collapse, health, missing_health
from bot.rules.alien.injuries import injure, roll_injury
from bot.rules.alien.nature import Bodily, is_synthetic
from bot.rules.alien.stats import SUPPLIES
from bot.rules.alien.supplies import check_empty
from bot.rules.alien.synthetics import damage_system
from bot.rules.character import Character, Seen
from bot.rules.common.plain import PoolsSet
from bot.rules.condition import Listener, Signal
from bot.rules.scene import Scene


class Vitals(Listener):
    def notice(self, scene: Scene, who: Character, signal: Signal) -> None:
        if isinstance(signal, CriticallyHit) and is_synthetic(who):
            damage_system(scene, who, signal.number)
        elif isinstance(signal, CriticallyHit) and not who.sheet.creature:
            injure(scene, who, signal.number or roll_injury(scene, who, by_killer=signal.by_killer))
        elif isinstance(signal, PoolsSet):
            for supply in SUPPLIES:
                if supply in signal.keys:
                    check_empty(scene, who, supply)

    def settle(self, scene: Scene, who: Character) -> None:
        # A value set by hand, or a changed Strength, may lie outside the pool.
        who.state.pools["health"] = max(0, health(who) + min(0, missing_health(who)))
        if is_synthetic(who):
            who.state.pools["stress"] = 0
            for condition in who.every(Bodily, Seen.ALL):
                if condition.spares(scene, who):
                    scene.end(who, condition)
        elif not health(who):
            collapse(scene, who)
