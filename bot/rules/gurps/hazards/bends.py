"""The bends (B435)."""

from typing import Literal

from bot.rules.character import Character, Seen
from bot.rules.common.death import kill
from bot.rules.condition import Paced
from bot.rules.dice import d6
from bot.rules.events import Modifier
from bot.rules.gametime import HOUR, MINUTE
from bot.rules.gurps.afflictions.affliction import impose, lift
from bot.rules.gurps.afflictions.incapacitating import Agony, Paralysis
from bot.rules.gurps.rolls.success import resist
from bot.rules.gurps.traits import immune
from bot.rules.gurps.wounds.injury import could_kill, injure
from bot.rules.gurps.wounds.treatment import require_able_caller
from bot.rules.procedure import Procedure, Reach
from bot.rules.scene import Scene
from bot.rules.tags import Tag

_AGAINST = (Tag.BENDS,)
_STAGES = {
    "onset": "an HT roll, from no effect to death",
    "agony": "agony; HT hourly to recover",
    "paralysis": "paralysed; HT hourly to recover, or 1d injury",
}


class Bends(Paced):
    name = "the bends"
    page = "B435"
    rolls = True
    gm_only = True

    stage: Literal["onset", "agony", "paralysis"] = "onset"
    recompressed: bool = False

    @property
    def title(self) -> str:
        return "risk of the bends" if self.stage == "onset" else self.name

    def describe(self, who: Character) -> str:
        return "recompressed: HT+4 every 5 min to recover" if self.recompressed else _STAGES[self.stage]

    def period(self, scene: Scene, who: Character) -> int:
        return 0 if self.stage == "onset" else 5 * MINUTE if self.recompressed else HOUR

    def perilous(self, scene: Scene, who: Character) -> bool:
        return self.stage == "onset" or (self.stage == "paralysis" and not self.recompressed and could_kill(who, 6))

    def step(self, scene: Scene, who: Character) -> None:
        chamber = Modifier(4 * (self.recompressed and self.stage != "onset"), "recompression")
        rolled = resist(scene, who, "ht", "against the bends", chamber, against=_AGAINST, page=self.page)
        if self.stage == "onset":
            if rolled.critical_success:
                scene.end(who, self)
            elif rolled.critical_failure:
                kill(scene, who)
            else:
                self.stage = "agony" if rolled.success else "paralysis"
                impose(scene, who, Agony if rolled.success else Paralysis, self.name)
        elif rolled.success and (self.recompressed or self.stage == "agony"):
            scene.end(who, self)
        elif rolled.success:
            self.stage = "agony"
            lift(scene, who, Paralysis, self.name)
            impose(scene, who, Agony, self.name)
        elif self.stage == "paralysis" and not self.recompressed:
            injure(scene, who, scene.throw(who, d6(1), "injury"), self.name, self.page)

    def ended(self, scene: Scene, who: Character) -> None:
        lift(scene, who, Paralysis, self.name)
        lift(scene, who, Agony, self.name)


def risk_bends(scene: Scene, who: Character) -> None:
    if who.sheet.level("pressure support") >= 2 or immune(who.sheet, *_AGAINST):
        scene.note(who, "is safe from the bends", Bends.page)
    elif who.find(Bends, scene.as_hidden, exactly=True):
        scene.note(who, "already has the bends", Bends.page)
    else:
        scene.attach(who, Bends())


class AscendFast(Procedure):
    command = "hazard bends"

    def apply(self, scene: Scene, who: Character) -> None:
        risk_bends(scene, who)


class Recompress(Procedure):
    command = "treat recompress"
    reach = Reach.ANYONE

    def apply(self, scene: Scene, who: Character) -> None:
        require_able_caller(scene)
        scene.note(who, "is recompressed: against any bends, HT+4 every 5 min", Bends.page)
        for bends in who.every(Bends, Seen.ALL):
            bends.recompressed, bends.pace, bends.progress = True, None, 0
        scene.stir(who)
