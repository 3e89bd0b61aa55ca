"""Dice and changes that need no game's rules."""

from bot.rules.character import Character
from bot.rules.condition import Signal
from bot.rules.dice import read_dice
from bot.rules.errors import Refusal
from bot.rules.scene import Scene
from bot.rules.text import clean


class PoolsSet(Signal):
    """A user has set these pools by hand."""

    keys: tuple[str, ...]


def signed_change(scene: Scene, who: Character, text: str) -> int:
    """A change such as -3 or +1d. The sign covers the whole, so -1d+1 is a loss of 1d+1."""
    typed = clean(text)
    if typed[:1] not in ("+", "-"):
        dice = read_dice(typed)
        raise Refusal(f"Is that a loss or a gain? Give it a sign: -{dice} or +{dice}.")
    size = max(0, scene.throw(who, read_dice(typed[1:])))
    return -size if typed[0] == "-" else size
