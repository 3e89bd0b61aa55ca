"""Death, which stops the clock for a character."""

from bot.rules.character import Character
from bot.rules.condition import Condition
from bot.rules.scene import Scene
from bot.rules.tags import Ability


class Dead(Condition):
    name = "dead"
    gm_only = collapse = True
    blocked = frozenset({Ability.ACT, Ability.HEAL})

    def begin(self, scene: Scene, who: Character) -> None:
        who.state.dead = True
        scene.turning_point(who, "died")
        scene.stir_everyone()

    def ended(self, scene: Scene, who: Character) -> None:
        who.state.dead = False
        # No time has passed for them since they died.
        for condition in who.conditions:
            condition.postpone(max(0, who.time_for(condition, scene.now) - max(self.started, condition.started)))


def kill(scene: Scene, who: Character) -> None:
    """Death shows even when its cause is secret."""
    if not who.state.dead:
        with scene.openly():
            scene.attach(who, Dead())
