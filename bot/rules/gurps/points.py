"""/hp and /fp in GURPS."""

from bot.rules.character import Character
from bot.rules.common.plain import signed_change
from bot.rules.gurps.fatigue import restore, tire
from bot.rules.gurps.injury import heal, injure
from bot.rules.procedure import Procedure
from bot.rules.scene import Scene


class ChangeHp(Procedure):
    command = "hp"

    change: str

    def apply(self, scene: Scene, who: Character) -> None:
        change = signed_change(scene, who, self.change)
        if change < 0:
            injure(scene, who, -change, wound=True)
        elif not heal(scene, who, change):
            scene.note(who, "regains no HP")


class ChangeFp(Procedure):
    command = "fp"

    change: str

    def apply(self, scene: Scene, who: Character) -> None:
        change = signed_change(scene, who, self.change)
        if change < 0:
            tire(scene, who, -change)
        elif not restore(scene, who, change):
            scene.note(who, "regains no FP")
