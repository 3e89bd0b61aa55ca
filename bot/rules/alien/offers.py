"""Buttons that one action could otherwise offer twice."""

from bot.rules.character import Character
from bot.rules.procedure import Procedure
from bot.rules.scene import Scene


def is_offered(scene: Scene, who: Character, kind: type[Procedure]) -> bool:
    return any(offer.who == who.id and isinstance(offer.procedure, kind) for offer in scene.offers)
