"""Reaction rolls (B494, B560)."""

from collections.abc import Iterable

from bot.rules.character import Character
from bot.rules.dice import d6
from bot.rules.events import Modifier, net_value
from bot.rules.gurps.traits import trait_modifiers
from bot.rules.scene import Scene
from bot.rules.tags import RollContext, Tag
from bot.rules.text import signed

REACTION = "Reaction"
REACTIONS = ("Disastrous", "Very Bad", "Bad", "Poor", "Neutral", "Good", "Very Good", "Excellent")


def reaction_for(total: int) -> str:
    return REACTIONS[max(0, min(len(REACTIONS) - 1, (total + 2) // 3))]


def reaction_modifiers(who: Character | None, given: Iterable[Modifier]) -> list[Modifier]:
    return [*given, *(trait_modifiers(who, RollContext(frozenset({Tag.REACTION}))) if who else ())]


def roll_reaction(scene: Scene, who: Character | None, given: Iterable[Modifier]) -> str:
    """Roll how someone takes to a character; high is good."""
    modifiers = reaction_modifiers(who, given)
    label = ", ".join(["for reaction", *(f"{signed(each.value)} {each.source}" for each in modifiers if each.value)])
    return reaction_for(scene.throw(who, d6(3, net_value(modifiers)), label))
