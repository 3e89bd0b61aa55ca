"""Hallucinating: a Will roll before each action (B429)."""

from bot.rules.character import Character
from bot.rules.dice import d6
from bot.rules.gametime import MINUTE, show_duration
from bot.rules.gurps.afflictions.affliction import Affliction
from bot.rules.gurps.rolls.success import Attempting, resist
from bot.rules.scene import Scene
from bot.rules.tags import Ability, RollContext, Tag

_TO_DEFEND = -4


class Hallucinating(Affliction):
    name = "hallucinating"
    aliases = ("hallucinations", "hallucination")
    page = "B429"

    grip: int = 0
    """The penalty of the present episode."""
    freaking: bool = False
    clears: int = 0
    """When the episode is over, in seconds from `started`."""

    def describe(self, who: Character) -> str:
        return "Will before each roll: −2 on a success, −5 on a failure; defences −4"

    def notice(self, scene: Scene, who: Character, signal: Attempting) -> None:
        if self.grip:
            return
        rolled = resist(scene, who, "will", "against visions", page=self.page)
        if rolled.success:
            self.grip, text, seconds = -2, "is disoriented", scene.throw(who, d6(2), "seconds")
        elif rolled.critical_failure:
            self.grip, text, seconds = -5, "freaks out", scene.throw(who, d6(3), "minutes") * MINUTE
        else:
            self.grip, text, seconds = -5, "is lost in visions", scene.throw(who, d6(1), "minutes") * MINUTE
        self.freaking, self.clears = rolled.critical_failure, scene.now - self.started + seconds
        scene.note(who, text, self.page, show_duration(seconds))
        self.schedule(scene, who)

    def schedule(self, scene: Scene, who: Character) -> None:
        super().schedule(scene, who)
        if self.grip and (self.due is None or self.started + self.clears < self.due):
            self.due, self.easing = self.started + self.clears, False

    def fall_due(self, scene: Scene, who: Character) -> None:
        self.grip, self.freaking = 0, False
        super().fall_due(scene, who)

    def modifier(self, who: Character, roll: RollContext) -> int:
        if Tag.DEFENSE in roll.tags:
            return self.grip + _TO_DEFEND
        return self.grip if Tag.ACTION in roll.tags else 0

    def blocks(self, who: Character, what: Ability | Tag) -> bool:
        return self.freaking and what == Ability.ACT
