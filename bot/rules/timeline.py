"""The clock: it jumps from one due condition to the next, so its cost follows the events and not the span."""

import heapq
from collections.abc import Container, Iterator, Sequence
from enum import Enum

from bot.rules import limits
from bot.rules.character import Character
from bot.rules.condition import Condition, Signal
from bot.rules.errors import Refusal
from bot.rules.events import Audience
from bot.rules.procedure import Procedure
from bot.rules.scene import Scene

STEPS_PER_BREATH = 100


class Stops(Enum):
    """What makes the clock wait."""

    NEVER = 0
    FOR_ROLLS = 1
    AT_TURNING_POINTS = 2


class Imperilled(Signal):
    """The clock has stopped before something that could Break or kill the character."""


def is_present(who: Character) -> bool:
    return not who.state.dead and who.state.away_since is None


def pending(scene: Scene) -> list[tuple[Character, Condition]]:
    """The rolls that the clock is waiting for."""
    return [
        (who, condition)
        for who in scene.characters.values()
        for condition in who.conditions
        if condition.waiting and is_present(who)
    ]


def is_overdue(scene: Scene) -> bool:
    """Whether anything is due now, or waits for a roll."""
    present = filter(is_present, scene.characters.values())
    return any(each.due is not None and each.due <= scene.now for who in present for each in who.conditions)


def fire(scene: Scene, who: Character, condition: Condition) -> None:
    """Resolve one due condition, with its own dice and as secretly as it is kept."""
    condition.due, condition.waiting = None, False
    scene.running = who, condition
    if condition.secret:
        first = len(scene.events)
        with scene.as_secret_as(condition):
            condition.fall_due(scene, who)
        if any(event.audience is Audience.TABLE for event in scene.events[first:]):
            scene.symptom(who, condition)
    else:
        condition.fall_due(scene, who)
    scene.running = None


def hold(scene: Scene, who: Character, condition: Condition) -> None:
    """Make a due condition a pending roll."""
    condition.waiting = True
    with scene.as_secret_as(condition):
        announce(scene, who, condition)


def announce(scene: Scene, who: Character, condition: Condition) -> None:
    """Tell of a pending roll. Its owner gets a button, unless it is secret."""
    scene.note(who, f"has a roll to make: {condition.title}", condition.page)
    if not condition.secret:
        scene.offer(who, f"{who.name}: {condition.title}", Resolve.of(condition))


def announce_pending(scene: Scene, but: Container[tuple[int, "Resolve"]] = ()) -> None:
    for who, condition in pending(scene):
        if (who.id, Resolve.of(condition)) not in but:
            with scene.as_secret_as(condition):
                announce(scene, who, condition)


class Resolve(Procedure):
    """The button of a pending roll."""

    kind: str
    dose: int
    due: int | None

    @classmethod
    def of(cls, condition: Condition) -> "Resolve":
        return cls(type(condition).__name__, condition.dose, condition.due)

    def apply(self, scene: Scene, who: Character) -> None:
        condition = next((each for each in who.conditions if each.waiting and Resolve.of(each) == self), None)
        if condition is None:
            raise Refusal("That roll is no longer waiting.")
        scene.attended = True
        fire(scene, who, condition)
        scene.attended = False
        scene.stir(who)


def _next_due(who: Character) -> Condition | None:
    first, first_due = None, 0
    if is_present(who):
        for condition in who.conditions:
            due = condition.due
            if due is None or condition.waiting:
                continue
            if first is None or due < first_due or (due == first_due and condition.phase < first.phase):
                first, first_due = condition, due
    return first


def _must_wait(scene: Scene, who: Character, condition: Condition, stops: Stops) -> bool:
    if stops is Stops.NEVER or who.state.npc:
        return False
    if stops is Stops.AT_TURNING_POINTS and condition.perilous(scene, who):
        scene.turning_point(who, f"in grave danger from {condition.title}")
        scene.signal(who, Imperilled())
        return True
    return condition.rolls and scene.options.rolls == "players" and not condition.secret


def run(scene: Scene, end: int, stops: Stops, among: Sequence[Character] | None = None) -> Iterator[None]:
    """Resolve all that is due up to and including `end`, in order of time, phase, character and condition.

    It yields now and then, so that the caller can let other work run. The clock is short of `end` if it stopped.
    """
    world = scene.world
    queue: list[tuple[int, int, int]] = []

    def enqueue(who: Character) -> None:
        condition = _next_due(who)
        if condition is not None and condition.due is not None and condition.due <= end:
            heapq.heappush(queue, (condition.due, condition.phase, who.id))

    for who in (*scene.settle(), *(scene.characters.values() if among is None else among)):
        enqueue(who)
    steps = 0
    while queue and queue[0][0] <= end:
        due, phase, number = heapq.heappop(queue)
        who = scene.characters[number]
        condition = _next_due(who)
        if condition is None or condition.due != due or condition.phase != phase:
            continue
        if due > world.now:
            world.now = due
        if _must_wait(scene, who, condition, stops):
            hold(scene, who, condition)
        else:
            fire(scene, who, condition)
        if scene.stirred:
            for other in scene.settle():
                if other is not who:
                    enqueue(other)
        enqueue(who)
        steps += 1
        if scene.full or steps >= limits.ADVANCE_EVENTS:
            # Whatever else is due in this second stays due.
            return
        if condition.waiting or (scene.turning_points and stops is Stops.AT_TURNING_POINTS):
            end = world.now
        if not steps % STEPS_PER_BREATH:
            yield
    world.now = end


def run_whole(scene: Scene, end: int, stops: Stops, among: Sequence[Character] | None = None) -> None:
    for _ in run(scene, end, stops, among):
        pass


def make_pending_rolls(scene: Scene, among: Sequence[Character] | None = None) -> None:
    """Roll for those who have not."""
    for who, condition in pending(scene):
        if (among is None or who in among) and condition in who.conditions and is_present(who):
            fire(scene, who, condition)
            scene.stir(who)


def resolve_consequences(scene: Scene) -> None:
    """Resolve what an action has made due at once, such as a knockdown roll."""
    if scene.stirred:
        run_whole(scene, scene.now, Stops.FOR_ROLLS, ())
