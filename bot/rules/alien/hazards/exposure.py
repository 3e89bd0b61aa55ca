"""What the commands for lasting hazards share."""

from typing import TypeVar

from bot.rules.character import Character
from bot.rules.condition import Condition
from bot.rules.procedure import Procedure
from bot.rules.scene import Scene

C = TypeVar("C", bound=Condition)


class Expose(Procedure):
    def expose(self, scene: Scene, who: Character, condition: C) -> C | None:
        """Start a hazard. If it is running already, return that one, so that repeating a command resets no count."""
        if older := who.find(type(condition), scene.as_hidden, exactly=True):
            scene.stir(who)
            return older
        scene.attach(who, condition)
        return None

    def expose_once(self, scene: Scene, who: Character, condition: Condition) -> None:
        if self.expose(scene, who, condition) is not None:
            scene.note(who, f"already has this condition: {condition.name}")
