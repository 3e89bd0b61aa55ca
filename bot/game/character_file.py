"""A character as a JSON file, and the conditions in such a file put back on a character."""

import random
from typing import Any

import msgspec
from msgspec import structs

from bot.formats.versions import FORMAT
from bot.rules import limits, timeline
from bot.rules.alien.stats import SUPPLIES
from bot.rules.character import Character
from bot.rules.common.activity import time_lived
from bot.rules.common.conditions import known_conditions
from bot.rules.condition import Condition
from bot.rules.decisions import leave_waiting
from bot.rules.scene import Scene
from bot.rules.snapshot import Snapshot
from bot.rules.text import fold
from bot.sheets.own import Export, Level, laden_attributes
from bot.sheets.reading import Ailment, Course

_OF_THIS_TABLE = ("secret", "dose", "draws")
_FAIR_DICE = 0.2
_CYCLES = 8
_MOST_AT_ONCE = 200
_LARGEST = limits.ADVANCE_YEARS * 366 * 86_400 * 10


def export_character(scene: Scene, who: Character) -> Export:
    """Only what the caller may know: a player's holds no more of a condition than /status shows."""
    whole, state = scene.caller.is_gm, who.state
    conditions = [
        Ailment(found.title, found.secret, _state(scene, who, found if whole else _as_shown(who, found)))
        for found in known_conditions(scene, who)
    ]
    items = sorted(state.items, key=lambda item: not item.carried)
    course = Course(state.activity, state.saved_rolls, items=items)
    pools = [scene.ruleset.pool(who, key) for key in state.pools]
    supplies = [item for item in items if scene.ruleset.key == "alien" and fold(item.name) in SUPPLIES]
    if whole:
        records = [found for found in who.conditions if not (found.shown or found.chosen)]
        unseen = [_state(scene, who, found) | {"secret": found.secret} for found in records]
        course = structs.replace(course, held=state.held, bookkeeping=unseen)
    return Export(
        format=FORMAT,
        name=who.name,
        game=scene.ruleset.key,
        attributes=dict(laden_attributes(scene.ruleset.key, who.sheet, items)),
        pools={pool.key: Level(pool.current, pool.maximum) for pool in pools}
        | {fold(item.name): Level(int(item.quantity)) for item in supplies},
        skills=who.sheet.skills,
        items={item.name: item.quantity for item in items},
        conditions=conditions,
        sheet=structs.replace(who.sheet, skills={}),
        course=course,
    )


def _as_shown(who: Character, condition: Condition) -> Condition:
    """The condition with every field that makes no difference to its line in /status back at its default."""
    blank, line = type(condition)(), (condition.title, condition.describe(who))
    for field in condition.__struct_fields__:
        if field not in ("started", "due", "easing", "pace", "progress", "by_gm", "waiting"):
            plainer = structs.replace(condition, **{field: getattr(blank, field)})
            try:
                if (plainer.title, plainer.describe(who)) == line:
                    condition = plainer
            except (LookupError, ArithmeticError):
                continue
    return condition


def _state(scene: Scene, who: Character, condition: Condition) -> dict[str, Any]:
    now = time_lived(who, condition, scene.now)
    due = None if condition.due is None else max(0, condition.due - now)
    # A symptom's start could date a secret cause, and a standing condition has none.
    started = condition.started - now if scene.caller.is_gm and not condition.standing else 0
    fields: dict[str, Any] = msgspec.to_builtins(structs.replace(condition, started=started, due=due))
    return {field: value for field, value in fields.items() if field not in _OF_THIS_TABLE}


def resume(scene: Scene, who: Character, state: dict[str, Any], secret: bool) -> bool:
    """Carry a condition on from its exported state, with nothing rolled again. False if the state is unusable."""
    kind = next((kind for kind in scene.ruleset.conditions if kind.__name__ == state.get("type")), None)
    if kind is None or kind.chosen or not _is_bounded(state):
        return False
    try:
        condition = msgspec.convert({field: state[field] for field in state if field not in kind.ties}, kind)
    except msgspec.ValidationError:
        return False
    was_waiting = condition.waiting and condition.due is not None
    condition.secret, condition.waiting = secret, False
    condition.started = 0 if kind.standing else scene.now + min(0, condition.started)
    condition.due = None if condition.due is None else scene.now + max(0, condition.due)
    if not _runs(scene, who, condition):
        return False
    if not kind.stacks:
        who.drop(*(old for old in who.conditions if type(old) is kind and old.secret == secret))
    condition.dose = who.state.doses[kind.__name__] = who.state.doses.get(kind.__name__, 0) + 1
    who.add(condition)
    if was_waiting:
        leave_waiting(scene, who, condition, timeline.PendingRoll)
    scene.stir(who)
    return True


def _is_bounded(value: object) -> bool:
    if isinstance(value, dict | list):
        return len(value) <= limits.DICE and all(map(_is_bounded, value.values() if isinstance(value, dict) else value))
    if isinstance(value, str):
        return len(value) <= limits.ROLL_TEXT
    return not isinstance(value, int | float) or abs(value) <= _LARGEST


def _runs(scene: Scene, who: Character, condition: Condition) -> bool:
    """Try a condition on a copy of the character, since one edited by hand could later stop the table's clock."""
    try:
        return all(_leaves_the_second(scene, who, condition, high) for high in (True, False))
    except Exception:
        return False


def _leaves_the_second(scene: Scene, who: Character, condition: Condition, high: bool) -> bool:
    """Let it fall due a few times, with dice that are mostly high or mostly low so as to meet both kinds of outcome."""
    chance = random.Random(0)

    def roll_die(sides: int) -> int:
        face = chance.randint(1, sides)
        return face if chance.random() < _FAIR_DICE else sides if high else 1

    stage = Snapshot.of(scene.world, [Character(who.id, who.sheet, who.state, [*who.conditions, condition])]).stage(
        roll_die=roll_die
    )
    double = stage.characters[who.id]
    trial = double.conditions[-1]
    stage.note(double, trial.title, detail=trial.describe(double))
    stage.stir(double)
    stage.settle()
    stage.ruleset.summary(stage, double)
    # The other conditions' timers stand still, so that however busy they are, this one's is reached.
    seconds: set[int] = set()
    for _ in range(_MOST_AT_ONCE):
        if trial.due is None or double.state.dead or trial not in double.conditions or len(seconds) > _CYCLES:
            return True
        stage.world.now = max(stage.now, trial.due)
        seconds.add(stage.now)
        trial.perilous(stage, double)
        timeline.fire(stage, double, trial)
        stage.settle()
    return False
