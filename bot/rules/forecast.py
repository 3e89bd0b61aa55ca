"""One run of a forecast: the real rules on a copy of the table, sampled over time."""

from collections.abc import Sequence
from itertools import takewhile

from msgspec import Struct

from bot.rules import limits
from bot.rules.advance import advance
from bot.rules.character import Activity, Character
from bot.rules.common.death import Dead
from bot.rules.errors import Refusal
from bot.rules.events import ConditionChanged, PoolChanged
from bot.rules.scene import Scene
from bot.rules.timeline import STEPS_PER_BREATH
from bot.rules.travel.journey import Journey, journey_of

SAMPLES = 25


class Fate(Struct):
    collapsed: bool
    died: bool
    pools: dict[str, list[int]]
    """Each pool at evenly spaced times, from the start to the end."""
    on_arrival: dict[str, int] | None = None
    """The pools at the end of the character's journey, if they got there alive."""


def journey_ahead(scene: Scene, party: Sequence[Character]) -> Journey | None:
    """The first of the party's journeys that has an end."""
    return next((journey for who in party if (journey := journey_of(scene, who)) and journey.way.goal), None)


def run_once(
    scene: Scene, party: Sequence[Character], seconds: int, doing: Activity | None, *, to_arrival: bool = False
) -> list[Fate]:
    """A collapse is falling to 0 in a pool that counts down, or losing consciousness, at any time in the span.

    With `to_arrival`, the span ends early if the journey does.
    """
    start, collapses = scene.now, {kind.__name__ for kind in scene.ruleset.conditions if kind.collapse}
    journey, first_pools = journey_ahead(scene, party), {who.id: dict(who.state.pools) for who in party}
    travellers = [who.id for who in party if journey and journey_of(scene, who) is journey and who.is_present]
    fates = {
        who.id: Fate(
            _is_down(scene, who), who.state.dead, {key: [now] * SAMPLES for key, now in who.state.pools.items()}
        )
        for who in party
    }
    _let_time_pass(scene, seconds, doing, journey if to_arrival else None)
    arrived = journey.arrived if journey else None
    for number in travellers if arrived is not None else ():
        fates[number].on_arrival = first_pools[number]
    last = arrived if to_arrival and arrived is not None else scene.now
    for event in takewhile(lambda event: event.at <= last, scene.events):
        if event.who is None or (fate := fates.get(event.who.id)) is None:
            continue
        on_the_way = arrived is not None and event.at <= arrived
        if type(event) is PoolChanged and (pool := event.pool).key in fate.pools:
            first = max(1, -(-(event.at - start) * (SAMPLES - 1) // seconds))
            fate.pools[pool.key][first:] = [pool.current] * (SAMPLES - first)
            fate.collapsed |= pool.maximum is not None and pool.current <= 0
            if on_the_way and fate.on_arrival is not None:
                fate.on_arrival[pool.key] = pool.current
        elif type(event) is ConditionChanged:
            fate.collapsed |= event.kind in collapses
            if event.kind == Dead.__name__:
                fate.died, fate.on_arrival = event.began, None if on_the_way else fate.on_arrival
    return list(fates.values())


def _let_time_pass(scene: Scene, seconds: int, doing: Activity | None, up_to: Journey | None) -> None:
    is_journey = any(isinstance(timer, Journey) for timer in scene.world.timers)
    limit, end = limits.ADVANCE_EVENTS if is_journey else limits.FORECAST_EVENTS, scene.now + seconds
    for breaths, _ in enumerate(advance(scene, seconds, doing=doing, through=True), 1):
        if breaths * STEPS_PER_BREATH >= limit or (up_to and up_to.arrived is not None):
            break
    if scene.now < end and not (up_to and up_to.arrived is not None):
        raise Refusal(f"That is past the limit of {limit:,} events a run. Try a shorter span.")


def _is_down(scene: Scene, who: Character) -> bool:
    return any(pool.maximum is not None and pool.current <= 0 for pool in scene.ruleset.pools(who)) or any(
        condition.collapse for condition in who.conditions
    )
