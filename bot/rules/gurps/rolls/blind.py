"""Rolls whose result the character could not know (B344)."""

from bot.rules.character import Character
from bot.rules.gurps.rolls.catalogue import family
from bot.rules.scene import Scene
from bot.rules.text import fold


def is_blind(scene: Scene, who: Character | None, name: str) -> bool:
    """Whether the table's list holds this roll. A skill on the list covers its specialisations."""
    listed = scene.ruleset.blind_rolls(scene.options)
    return who is not None and not {fold(name), family(name)}.isdisjoint(map(fold, listed))
