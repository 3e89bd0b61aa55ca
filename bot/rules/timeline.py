"""The clock: it jumps from one due condition to the next, so its cost follows the events and not the span."""

import heapq
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from enum import Enum

from bot.rules import limits
from bot.rules.character import Character
from bot.rules.condition import Condition, Signal
from bot.rules.decisions import AboutCondition, Option, leave_waiting, waiting
from bot.rules.events import Audience
from bot.rules.scene import Scene
from bot.rules.world import Timer

STEPS_PER_BREATH = 100
_CHARACTERS_A_STEP = 8
"""A timer may deal with everyone, so at a crowded table it counts as several steps."""


class Stops(Enum):
    """What makes the clock wait."""

    NEVER = 0
    FOR_ROLLS = 1
    AT_TURNING_POINTS = 2


class Imperilled(Signal):
    """The clock has stopped before something that could Break or kill the character."""


def is_overdue(scene: Scene) -> bool:
    """Whether anything is due now, or holds the clock."""
    present = [who for who in scene.characters.values() if who.is_present]
    due = (each.due for who in present for each in who.conditions if each.due is not None)
    return bool(waiting(scene)) or any(moment <= scene.now for moment in due)


def by_the_gm(scene: Scene) -> bool:
    """Whether the GM is moving the clock, as opposed to a scheduled tick."""
    return hasattr(scene, "caller") and scene.caller.is_gm


def fire(scene: Scene, who: Character, condition: Condition, *, attended: bool = False) -> None:
    """Resolve one due condition, with its own dice and as secretly as it is kept."""
    condition.due, condition.waiting = None, False
    outside, scene.running = scene.running, (who, condition)
    if condition.secret:
        first = len(scene.events)
        with scene.as_secret_as(condition):
            condition.fall_due(scene, who)
        if any(event.audience is Audience.TABLE for event in scene.events[first:]):
            scene.symptom(who, condition)
    elif attended:
        condition.attend(scene, who)
    else:
        condition.fall_due(scene, who)
    scene.running = outside


class _Errand(Condition):
    """Stands in for the condition that would key the dice, where a timer acts."""

    purpose: str = ""

    @property
    def dice_key(self) -> str:
        return f"{self.purpose}|{self.started}"


@contextmanager
def by_the_clock(scene: Scene, who: Character, purpose: str = "") -> Iterator[None]:
    """For what a timer does to a character: it is never refused, and its dice are keyed by purpose and time."""
    outside, scene.running = scene.running, (who, _Errand(purpose=purpose, started=scene.now))
    yield
    scene.running = outside


class PendingRoll(AboutCondition):
    name = "pending roll"

    def options(self, scene: Scene, who: Character) -> list[Option]:
        return [Option("roll", f"{who.name}: {self.condition(who).title}")]

    def announce(self, scene: Scene, who: Character) -> None:
        condition = self.condition(who)
        scene.note(who, f"has a roll to make: {condition.title}", condition.page)

    def choose(self, scene: Scene, who: Character, option: str) -> None:
        fire(scene, who, self.condition(who), attended=True)

    def take_default(self, scene: Scene, who: Character) -> None:
        fire(scene, who, self.condition(who))


def _next_due(who: Character) -> Condition | None:
    first, first_due = None, 0
    if who.is_present:
        for condition in who.conditions:
            due = condition.due
            if due is None or condition.waiting:
                continue
            if first is None or due < first_due or (due == first_due and condition.phase < first.phase):
                first, first_due = condition, due
    return first


def _must_wait(scene: Scene, who: Character, condition: Condition, stops: Stops) -> bool:
    if stops is Stops.NEVER or not who.in_party:
        return False
    # What a command has just begun is resolved with it. An older danger that it has brought to a head is not.
    watchful = stops is Stops.AT_TURNING_POINTS or condition.started < scene.now
    if watchful and condition.perilous(scene, who):
        scene.turning_point(who, f"in grave danger from {condition.title}")
        scene.signal(who, Imperilled())
        return True
    return condition.rolls and scene.options.rolls == "players" and not (condition.secret or who.state.npc)


def _next_timer(scene: Scene, before: int) -> Timer | None:
    """The first that comes ahead of a condition due at `before`."""
    first, first_rank = None, (before, True)
    for timer in scene.world.timers:
        if timer.due is not None and timer.due <= before and (rank := (timer.due, timer.goes_last)) < first_rank:
            first, first_rank = timer, rank
    return first


def run(scene: Scene, end: int, stops: Stops, among: Sequence[Character] | None = None) -> Iterator[None]:
    """Resolve all that is due up to and including `end`, in order of time, phase, character and condition.

    It yields now and then, so that the caller can let other work run. The clock is short of `end` if it stopped.
    """
    world = scene.world
    queue: list[tuple[int, int, int]] = []

    def enqueue(party: Iterable[Character]) -> None:
        for who in party:
            condition = _next_due(who)
            if condition is not None and condition.due is not None and condition.due <= end:
                heapq.heappush(queue, (condition.due, condition.phase, who.id))

    enqueue((*scene.settle(), *(scene.characters.values() if among is None else among)))
    steps, next_breath = 0, STEPS_PER_BREATH
    while True:
        is_queued = queue and queue[0][0] <= end
        timer = _next_timer(scene, queue[0][0] if is_queued else end + 1) if world.timers else None
        if timer is not None and (timer.due or 0) <= end:
            world.now, timer.due = max(world.now, timer.due or 0), None
            timer.fall_due(scene)
            enqueue(scene.settle())
            steps += len(scene.characters) // _CHARACTERS_A_STEP
        elif is_queued:
            due, phase, number = heapq.heappop(queue)
            who = scene.characters[number]
            condition = _next_due(who)
            if condition is None or condition.due != due or condition.phase != phase:
                continue
            world.now = max(world.now, due)
            if _must_wait(scene, who, condition, stops):
                leave_waiting(scene, who, condition, PendingRoll)
                end = world.now
            else:
                fire(scene, who, condition)
            enqueue({who: None, **dict.fromkeys(scene.settle())} if scene.stirred else [who])
        else:
            break
        steps += 1
        if scene.full or steps >= limits.ADVANCE_EVENTS:
            # Whatever else is due in this second stays due.
            return
        if scene.turning_points and stops is Stops.AT_TURNING_POINTS:
            end = world.now
        if steps >= next_breath:
            next_breath += STEPS_PER_BREATH
            yield
    world.now = end


def run_whole(scene: Scene, end: int, stops: Stops, among: Sequence[Character] | None = None) -> None:
    for _ in run(scene, end, stops, among):
        pass


def run_timers(scene: Scene) -> None:
    """Let the timers answer what has changed since the clock stopped."""
    if not scene.full and _next_timer(scene, scene.now + 1):
        run_whole(scene, scene.now, Stops.FOR_ROLLS, ())


def resolve_consequences(scene: Scene) -> None:
    """Resolve what an action has made due at once, such as a knockdown roll."""
    if scene.stirred:
        run_whole(scene, scene.now, Stops.FOR_ROLLS, ())
