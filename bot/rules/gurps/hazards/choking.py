"""Choking, which is suffocation until the airway is cleared (B428)."""

from typing import Self

from bot.rules.character import Character, Seen
from bot.rules.gurps.afflictions.incapacitating import Incapacitating
from bot.rules.gurps.hazards.suffocation import Suffocating, breathes
from bot.rules.scene import Scene


class Choking(Incapacitating):
    name = "choking"

    suffocation: int | None = None
    """Which dose of `Suffocating` is its own."""

    @classmethod
    def by_hand(cls, scene: Scene, who: Character, lasting: int | None) -> Self:
        choking = super().by_hand(scene, who, lasting)
        if older := who.find(Choking, Seen.ALL):
            choking.suffocation = older.suffocation
        return choking

    def spares(self, scene: Scene, who: Character) -> str:
        return "" if breathes(who) else "needs no air"

    def strike(self, scene: Scene, who: Character) -> None:
        super().strike(scene, who)
        if not who.find(Suffocating, Seen.ALL):
            self.suffocation = scene.attach(who, Suffocating()).dose

    def ended(self, scene: Scene, who: Character) -> None:
        for each in who.every(Suffocating, Seen.ALL):
            if type(each) is Suffocating and each.dose == self.suffocation:
                scene.end(who, each)
