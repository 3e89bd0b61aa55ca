"""Asking about a character's conditions without giving a secret one away."""

from typing import TypeVar

from bot.rules.character import Character
from bot.rules.condition import Condition
from bot.rules.events import net_value
from bot.rules.scene import Scene

C = TypeVar("C", bound=Condition)


def is_felt(condition: Condition) -> bool:
    """Whether it may alter rolls: a secret does not before its first symptom."""
    return condition.noticed or not condition.secret


def showing(who: Character, kind: type[C]) -> C | None:
    """The oldest condition of a kind that is no secret."""
    for condition in who.conditions:
        if isinstance(condition, kind) and not condition.secret:
            return condition
    return None


def ensure(scene: Scene, who: Character, kind: type[C]) -> C:
    """The open condition of a kind, attached now if need be."""
    if present := showing(who, kind):
        return present
    with scene.openly():
        return scene.attach(who, kind())


def current(scene: Scene, who: Character, kind: type[C]) -> C | None:
    """The character's condition of exactly this kind that is as secret as the scene."""
    return next((each for each in who.every(kind) if type(each) is kind and each.secret == scene.hidden), None)


def mentionable(scene: Scene, who: Character, kind: type[C]) -> list[C]:
    """The conditions of a kind on which the scene's results may turn without betraying them."""
    return [condition for condition in who.every(kind) if scene.hidden or not condition.secret]


def all_showing(who: Character, kind: type[C]) -> list[C]:
    return [condition for condition in who.every(kind) if not condition.secret]


def all_felt(who: Character, kind: type[C]) -> list[C]:
    return [condition for condition in who.conditions if isinstance(condition, kind) and is_felt(condition)]


def open_blocker(who: Character, what: str) -> Condition | None:
    """A condition that prevents `what` and is no secret."""
    blocker = who.blocker(what)
    return blocker if blocker and not blocker.secret else None


def blaming(phrase: str, condition: Condition) -> str:
    """A phrase such as "can't act", followed by its cause unless that is a secret."""
    return phrase if condition.secret else f"{phrase}: {condition.title}"


def net_modifier(who: Character, tag: str) -> int:
    """The sum of what the character's conditions add to one tag."""
    return net_value(who.modifiers({tag}))
