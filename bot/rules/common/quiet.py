"""Conditions that come and go in a fight, without their usual lines."""

from bot.rules.character import Character
from bot.rules.condition import Condition
from bot.rules.scene import Scene


def forget(scene: Scene, who: Character, condition: Condition) -> None:
    """End what everyone knows to last only so long, with no line about it."""
    who.drop(condition)
    if not condition.inert:
        scene.stir(who)


def attach_quietly(scene: Scene, who: Character, condition: Condition) -> None:
    """For a rule that tells of it in its own words."""
    first = len(scene.events)
    scene.attach(who, condition)
    del scene.events[first:]
