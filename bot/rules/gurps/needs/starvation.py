"""Meals, eaten and missed (B426-B427)."""

from bot.rules.character import Character
from bot.rules.condition import Condition, Paced, Phase, Signal
from bot.rules.gametime import DAY, HOUR
from bot.rules.gurps.fatigue.fp import AT_REST, could_kill_by_fatigue, restore, tire
from bot.rules.scene import Scene
from bot.rules.tags import Ability, Tag

_CAUSE = "starvation"
_MEALS_A_DAY = 3


class Ate(Signal):
    """The character has had a decent meal."""


class Want(Condition):
    """Going short of food or water, which costs FP every 8 hours."""

    page = "B426"
    phase = Phase.NEED

    def spares(self, scene: Scene, who: Character) -> str:
        return "needs no food or water" if who.sheet.trait("doesnt eat or drink") else ""

    def begin(self, scene: Scene, who: Character) -> None:
        self.due = scene.now + 8 * HOUR


class Starving(Want):
    name = "starving"
    aliases = ("starvation", "hungry")

    def describe(self, who: Character) -> str:
        return "1 FP for each missed meal"

    def blocks(self, who: Character, what: Ability | Tag) -> bool:
        return what == Ability.FEED and self.felt

    def notice(self, scene: Scene, who: Character, signal: Signal) -> None:
        if isinstance(signal, Ate) and not self.waiting:
            self.begin(scene, who)

    def perilous(self, scene: Scene, who: Character) -> bool:
        return could_kill_by_fatigue(who, 1)

    def fall_due(self, scene: Scene, who: Character) -> None:
        tire(scene, who, 1, "missed meal", self.page, held_by=_CAUSE)
        self.begin(scene, who)


class DayOfRest(Paced):
    """The cure for the FP that a want has taken."""

    phase = Phase.RECOVERY
    shown = False
    standing = True

    @property
    def title(self) -> str:
        # /status shows it, and the want may be a secret.
        return "FP from a day's rest"


class Refeeding(DayOfRest):
    name = "recovery from hunger"

    def finished(self, who: Character) -> bool:
        return _CAUSE not in who.state.held

    def period(self, scene: Scene, who: Character) -> int | None:
        return DAY if who.state.activity in AT_REST and who.can(Ability.FEED) else None

    def step(self, scene: Scene, who: Character) -> None:
        restore(scene, who, _MEALS_A_DAY, "a day of rest and meals", "B426", held_by=_CAUSE)
