"""What lasting hazards share: starting one, correcting its terms, and showing its symptoms."""

from typing import TypeVar

from bot.rules.character import Character
from bot.rules.condition import Condition, Signal
from bot.rules.errors import Refusal
from bot.rules.events import Modifier, net_value
from bot.rules.gurps.rolls.success import WORST_ROLL, modifiers_for, resisting
from bot.rules.gurps.stats import stat
from bot.rules.scene import Scene
from bot.rules.tags import Ability, Tag

C = TypeVar("C", bound=Condition)


class Purged(Signal):
    """A healer has made the character vomit."""


class Soaked(Signal):
    """The character has gone into water, or been drenched."""


def expose(scene: Scene, who: Character, kind: type[C], /, **terms: object) -> C:
    """Start a hazard, or correct a running one. Terms that are None keep their value, and the timer its progress."""
    given = {name: value for name, value in terms.items() if value is not None}
    running = who.find(kind, scene.as_hidden, exactly=True)
    if running is None and scene.hidden and not kind.stacks and any(type(each) is kind for each in who.conditions):
        raise Refusal(f"The table already knows of “{kind.name}” for {who.name}. Change it without secret.")
    if running is None:
        return scene.attach(who, kind(**given))  # type: ignore[arg-type]
    for name, value in given.items():
        setattr(running, name, value)
    running.easing = False
    scene.stir(who)
    scene.note(who, f"still: {running.title}", running.page, running.describe(who))
    return running


def end_current(scene: Scene, who: Character, kind: type[Condition]) -> None:
    if running := who.find(kind, scene.as_hidden, exactly=True):
        scene.end(who, running)


def is_nimble(who: Character) -> bool:
    """Whether the character can do anything to save themselves."""
    return who.can(Ability.ACT) and who.can(Ability.MOVE)


def show_symptom(scene: Scene, who: Character, condition: Condition, text: str, detail: str = "") -> None:
    """Tell the table how the character feels, without saying why."""
    with scene.openly():
        scene.note(who, text, detail=detail)
    if condition.secret:
        scene.symptom(who, condition)


def worst_margin(who: Character, *given: Modifier, against: tuple[Tag, ...] = ()) -> int:
    """The most by which a forced HT roll could fail. For `Condition.perilous`."""
    modifiers = modifiers_for(who, resisting("ht", against), given)
    return max(1, WORST_ROLL - stat(who.sheet, "ht") - net_value(modifiers))
