"""What a fight tells the conditions of those in it."""

from bot.rules.character import Character
from bot.rules.condition import Signal
from bot.rules.scene import Scene


class FightBegan(Signal):
    """The character has joined a fight."""


class TurnBegan(Signal):
    """It is the character's turn. Whatever the clock had due for them has been resolved."""

    routine = True


class TurnEnded(Signal):
    """The character's turn is over."""

    routine = True


class FightEnded(Signal):
    seconds: int


def in_fight(scene: Scene, who: Character) -> bool:
    return scene.world.fight is not None and who.id in scene.world.fight.order


def has_the_turn(scene: Scene, who: Character) -> bool:
    fight = scene.world.fight
    return fight is not None and fight.order[fight.turn] == who.id
