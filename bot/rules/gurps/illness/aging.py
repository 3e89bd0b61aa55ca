"""Growing old, for tables that turn it on (B444)."""

from msgspec import structs

from bot.rules.character import Character
from bot.rules.common.death import kill
from bot.rules.condition import Paced, Phase
from bot.rules.events import Modifier, SuccessRolled
from bot.rules.gametime import YEAR
from bot.rules.gurps.rolls.success import resist
from bot.rules.gurps.stats import PRIMARY, stat
from bot.rules.gurps.wounds.lasting_loss import lower_for_good
from bot.rules.scene import Scene

_ROLLS_A_YEAR = ((90, 4), (70, 2), (50, 1))
_WORST_LOSS = 2


def _rolls_a_year(who: Character) -> int:
    sheet = who.sheet
    if sheet.trait("unaging"):
        return 0
    lifespan = 2.0 ** max(-20, min(20, sheet.level("extended lifespan") - sheet.level("short lifespan")))
    return next((rolls for age, rolls in _ROLLS_A_YEAR if sheet.attributes["age"] >= age * lifespan), 0)


def _levels_lost(who: Character, rolled: SuccessRolled) -> int:
    total = sum(rolled.faces)
    if who.sheet.trait("longevity"):
        return max(0, total - (17 if rolled.target >= 17 else 16))
    return _WORST_LOSS if rolled.critical_failure or total >= 17 else int(not rolled.success)


class Aging(Paced):
    name = "aging"
    page = "B444"
    phase = Phase.NEED
    shown = False
    standing = True

    since_birthday: int = 0

    def period(self, scene: Scene, who: Character) -> int | None:
        if not scene.options.aging or "age" not in who.sheet.attributes:
            return None
        return YEAR // max(1, _rolls_a_year(who))

    def perilous(self, scene: Scene, who: Character) -> bool:
        return _rolls_a_year(who) > 0 and any(stat(who.sheet, key) <= _WORST_LOSS for key in PRIMARY)

    def step(self, scene: Scene, who: Character) -> None:
        period = self.period(scene, who)
        if period is None:
            return
        self.since_birthday += period
        if self.since_birthday >= YEAR:
            self.since_birthday = 0
            older = who.sheet.attributes | {"age": who.sheet.attributes["age"] + 1}
            scene.ruleset.change_sheet(scene, who, structs.replace(who.sheet, attributes=older))
            scene.note(who, "is a year older", self.page, f"now {stat(who.sheet, 'age')}")
        if _rolls_a_year(who):
            self._decline(scene, who)

    def _decline(self, scene: Scene, who: Character) -> None:
        medicine = Modifier(scene.options.tech_level - 3, f"TL{scene.options.tech_level} medicine")
        for key in PRIMARY:
            rolled = resist(scene, who, "ht", f"to keep {key.upper()}", medicine, page=self.page)
            if levels := _levels_lost(who, rolled):
                lower_for_good(scene, who, key, levels, "age", self.page)
            if stat(who.sheet, key) <= 0:
                kill(scene, who)
                return
