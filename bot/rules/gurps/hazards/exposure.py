"""What lasting hazards share: starting one, correcting its terms, and reading its figures."""

from typing import TypeVar

from bot.rules import limits
from bot.rules.character import Character
from bot.rules.condition import Condition
from bot.rules.errors import Refusal
from bot.rules.events import Modifier
from bot.rules.gurps.rolls.success import modifiers_for
from bot.rules.gurps.stats import stat
from bot.rules.scene import Scene
from bot.rules.text import clean
from bot.rules.units import measure, unit_table

C = TypeVar("C", bound=Condition)
_GRAVITIES = unit_table({"g gs gee": 1})
_ATMOSPHERES = unit_table({"atm atmosphere": 1, "bar": 1 / 1.01325, "kpa": 1 / 101.325, "psi": 1 / 14.696})


def current(scene: Scene, who: Character, kind: type[C]) -> C | None:
    """The character's condition of exactly this kind that is as secret as the scene."""
    return next((each for each in who.every(kind) if type(each) is kind and each.secret == scene.hidden), None)


def known(scene: Scene, who: Character, kind: type[C]) -> C | None:
    """A condition of this kind on which the scene's results may turn without betraying it."""
    return next((each for each in who.every(kind) if scene.hidden or not each.secret), None)


def expose(scene: Scene, who: Character, kind: type[C], /, **terms: object) -> C:
    """Start a hazard, or correct a running one. Terms that are None keep their value, and the timer its progress."""
    given = {name: value for name, value in terms.items() if value is not None}
    running = current(scene, who, kind)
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


def end_known(scene: Scene, who: Character, kind: type[Condition]) -> None:
    if running := current(scene, who, kind):
        scene.end(who, running)


def show_symptom(scene: Scene, who: Character, condition: Condition, text: str, detail: str = "") -> None:
    """Tell the table how the character feels, without saying why."""
    with scene.openly():
        scene.note(who, text, detail=detail)
    if condition.secret:
        scene.symptom(who, condition)


def worst_margin(who: Character, *given: Modifier, against: tuple[str, ...] = ()) -> int:
    """The most by which a forced HT roll could fail. For `Condition.perilous`."""
    modifiers = modifiers_for(who, {"resist", "resist ht", *against}, given)
    return max(1, 18 - stat(who.sheet, "ht") - sum(modifier.value for modifier in modifiers))


def _bounded(value: float, what: str) -> float:
    if value > limits.NUMBER:
        raise Refusal(f"The {what} is past the limit of {limits.NUMBER:,}.")
    return round(value, 6)


def read_gravity(text: str, what: str = "gravity") -> float:
    return _bounded(measure(text, _GRAVITIES, "g", what), what)


def read_pressure(text: str, what: str = "pressure") -> float:
    """In atmospheres."""
    return _bounded(measure(text, _ATMOSPHERES, "atm", what), what)


def is_pressure(text: str) -> bool:
    """Whether the text ends in a unit of pressure, where a length would also do."""
    return clean(text).lower().rstrip("s.").endswith(tuple(_ATMOSPHERES))
