"""Whom a caller knows of."""

from bot.rules.character import Character
from bot.rules.scene import Scene


def known_characters(scene: Scene) -> list[Character]:
    return [who for who in scene.characters.values() if is_known(scene, who)]


def is_known(scene: Scene, who: Character) -> bool:
    return not who.state.unrevealed or scene.caller.is_gm
