"""Growing old, for tables that turn it on (B444)."""

from msgspec import structs

from bot.rules.character import Character
from bot.rules.common.death import kill
from bot.rules.condition import Paced, Phase
from bot.rules.events import Modifier, SuccessRolled
from bot.rules.gametime import YEAR
from bot.rules.gurps.rolls.success import resist
from bot.rules.gurps.stats import PRIMARY, stat
from bot.rules.gurps.wounds.incapacity import ForcedRoll, force
from bot.rules.gurps.wounds.lasting_loss import give_back, lower_for_good
from bot.rules.gurps.wounds.unnamed_harm import UnnamedHarm
from bot.rules.procedure import Offer, Procedure, Reach
from bot.rules.scene import Scene

_ROLLS_A_YEAR = ((90, 4), (70, 2), (50, 1))
_WORST_LOSS = 2
_POINTS = {"st": 10, "dx": 20, "iq": 20, "ht": 10}
"""What a level of each is worth (B14-B15)."""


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
            force(scene, who, AgingRolls())


class AgingRolls(ForcedRoll):
    name = "against old age"
    page = "B444"

    def roll(self, scene: Scene, who: Character) -> None:
        medicine = Modifier(scene.options.tech_level - 3, f"TL{scene.options.tech_level} medicine")
        for key in PRIMARY:
            rolled = resist(scene, who, "ht", f"to keep {key.upper()}", medicine, page=self.page)
            if levels := _levels_lost(who, rolled):
                lower_for_good(scene, who, key, levels, "age", self.page)
                SwapForTraits.offer(scene, who, key, levels)
            if stat(who.sheet, key) <= 0:
                kill(scene, who)
                scene.offers[:] = [offer for offer in scene.offers if not SwapForTraits.made(offer, who)]
                return


class SwapForTraits(Procedure):
    """The GM's choice of traits worth as many points, in place of a level that age has taken."""

    reach = Reach.NOBODY

    attribute: str
    levels: int
    """How many may still be swapped, one at each press."""

    @classmethod
    def made(cls, offer: Offer, who: Character) -> "SwapForTraits | None":
        return offer.procedure if offer.who == who.id and isinstance(offer.procedure, cls) else None

    @classmethod
    def offer(cls, scene: Scene, who: Character, attribute: str, levels: int) -> None:
        for earlier in (cls.made(offer, who) for offer in scene.offers):
            if earlier and earlier.attribute == attribute:
                earlier.levels += levels
                return
        scene.offer(who, f"{who.name}: a trait in place of {attribute.upper()} −1", cls(attribute, levels), to_gm=True)

    def apply(self, scene: Scene, who: Character) -> None:
        give_back(scene, who, self.attribute, 1, Aging.page)
        what = f"advantages lost or disadvantages gained, worth {_POINTS[self.attribute]} points, from age"
        scene.attach(who, UnnamedHarm(what=what))
        if self.levels > 1:
            self.offer(scene, who, self.attribute, self.levels - 1)
