"""/hp and /fp in GURPS."""

from bot.rules.character import Character
from bot.rules.common.plain import signed_change
from bot.rules.gurps.body import missing_hp
from bot.rules.gurps.fatigue.fp import held_figures, missing_fp, restore, tire
from bot.rules.gurps.wounds.bleeding import bleed
from bot.rules.gurps.wounds.injury import heal, injure, why_unhealed
from bot.rules.procedure import Procedure
from bot.rules.scene import Scene


class ChangeHp(Procedure):
    command = "hp"

    change: str

    def apply(self, scene: Scene, who: Character) -> None:
        change = signed_change(scene, who, self.change)
        if change < 0:
            injure(scene, who, -change, wound=True)
            bleed(scene, who, -change, open_wound=False)
        elif not change:
            scene.note(who, "keeps the same HP")
        elif (gained := heal(scene, who, change)) < change and (missing_hp(who) or not gained):
            scene.note(who, why_unhealed(who).replace("no HP", "no more HP" if gained else "no HP"))


class ChangeFp(Procedure):
    command = "fp"
    elsewhere = "stress"

    change: str

    def apply(self, scene: Scene, who: Character) -> None:
        change = signed_change(scene, who, self.change)
        if change < 0:
            tire(scene, who, -change, exact=True)
        elif not change:
            scene.note(who, "keeps the same FP")
        elif not missing_fp(who):
            scene.note(who, "is already at full FP")
        elif restore(scene, who, change) < change and missing_fp(who):
            scene.note(who, "has lost FP that only their own cure restores", "B427", ", ".join(held_figures(who)))
