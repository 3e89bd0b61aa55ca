"""Death, which stops the clock for a character."""

from bot.rules.character import Character
from bot.rules.condition import ACTING, HEALING, Condition
from bot.rules.scene import Scene


class Dead(Condition):
    name = "dead"
    gm_only = True
    blocked = frozenset({ACTING, HEALING})

    def begin(self, scene: Scene, who: Character) -> None:
        who.state.dead = True
        scene.turning_point(who, "died")
        scene.stir_everyone()

    def ended(self, scene: Scene, who: Character) -> None:
        who.state.dead = False


def kill(scene: Scene, who: Character) -> None:
    """Death shows even when its cause is secret."""
    if not who.state.dead:
        with scene.openly():
            scene.attach(who, Dead())
