"""Falls (B431)."""

from bot.rules.character import Character
from bot.rules.dice import d6
from bot.rules.gurps.injury import injure
from bot.rules.gurps.stats import stat
from bot.rules.procedure import Procedure
from bot.rules.scene import Scene
from bot.rules.units import length


class Fall(Procedure):
    command = "hazard fall"

    height: str

    def apply(self, scene: Scene, who: Character) -> None:
        velocity = round((21.4 * length(self.height, "yd", "height")) ** 0.5)
        dice = d6(max(1, (2 * stat(who.sheet, "hp") * velocity + 50) // 100))
        injure(scene, who, scene.throw(who, dice, "cr"), "fall", "B431", wound=True)
