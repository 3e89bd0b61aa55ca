"""Meals, eaten and missed (B426-B427)."""

from typing import ClassVar

from bot.rules.character import Character
from bot.rules.common.activity import TimeWentBy, offer_rest
from bot.rules.condition import Condition, Paced, Phase, Signal
from bot.rules.gametime import DAY, HOUR
from bot.rules.gurps.fatigue.fp import AT_REST, could_kill_by_fatigue, is_veiled, restore, tire
from bot.rules.scene import Scene
from bot.rules.tags import Ability, Tag
from bot.rules.text import counted

_CAUSE = "starvation"
MEALS_A_DAY = 3


class Ate(Signal):
    """The character has had a decent meal."""


class LostMeals(Signal):
    """The character has brought up meals that had been counted."""

    meals: int


def has_needs(who: Character) -> bool:
    return not who.sheet.trait("doesnt eat or drink")


class Want(Condition):
    """Going short of food or water, which costs FP every 8 hours."""

    page = "B426"
    phase = Phase.NEED

    def spares(self, scene: Scene, who: Character) -> str:
        return "" if has_needs(who) else "needs no food or water"

    def begin(self, scene: Scene, who: Character) -> None:
        self.due = scene.now + 8 * HOUR


class Starving(Want):
    name = "starving"
    aliases = ("starvation", "hungry")

    in_hand: int = 0
    """Meals eaten ahead, each of which stands for one that would be missed."""
    eaten: int = 0
    """Meals since the last that was missed."""

    def describe(self, who: Character) -> str:
        return "1 FP for each missed meal" + (f"; {counted(self.in_hand, 'meal')} eaten ahead" if self.in_hand else "")

    def blocks(self, who: Character, what: Ability | Tag) -> bool:
        return what == Ability.FEED and self.felt and self.eaten < MEALS_A_DAY

    def notice(self, scene: Scene, who: Character, signal: Signal) -> None:
        if isinstance(signal, Ate):
            self.in_hand, self.eaten = min(MEALS_A_DAY, self.in_hand + 1), self.eaten + 1
        elif isinstance(signal, LostMeals):
            self.in_hand, self.eaten = max(0, self.in_hand - signal.meals), max(0, self.eaten - signal.meals)

    def perilous(self, scene: Scene, who: Character) -> bool:
        return not self.in_hand and could_kill_by_fatigue(who, 1)

    def fall_due(self, scene: Scene, who: Character) -> None:
        if self.in_hand:
            self.in_hand -= 1
        else:
            self.eaten = 0
            tire(scene, who, 1, "missed meal", self.page, held_by=_CAUSE)
        scene.stir(who)
        self.begin(scene, who)


class DayOfRest(Paced):
    """The cure for the FP that a want has taken."""

    phase = Phase.RECOVERY
    shown = False
    standing = True
    cause: ClassVar[str]

    def finished(self, who: Character) -> bool:
        return self.cause not in who.state.held

    def is_supplied(self, who: Character) -> bool:
        """Whether the want is being met."""
        raise NotImplementedError

    def period(self, scene: Scene, who: Character) -> int | None:
        return DAY if who.state.activity in AT_REST and self.is_supplied(who) else None

    def notice(self, scene: Scene, who: Character, signal: TimeWentBy) -> None:
        if self.finished(who) or is_veiled(who, self.cause):
            return
        if signal.seconds >= DAY and who.state.activity not in AT_REST and self.is_supplied(who):
            scene.note(who, f"needs whole days of rest to regain the FP lost to {self.cause}", "B426")
            offer_rest(scene, who)

    @property
    def title(self) -> str:
        # /status shows it, and the want may be a secret.
        return "FP from a day's rest"


class Refeeding(DayOfRest):
    name = "recovery from hunger"
    cause = _CAUSE

    def is_supplied(self, who: Character) -> bool:
        return who.can(Ability.FEED)

    def step(self, scene: Scene, who: Character) -> None:
        restore(scene, who, MEALS_A_DAY, "a day of rest and meals", "B426", held_by=_CAUSE)
