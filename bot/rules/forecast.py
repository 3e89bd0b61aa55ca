"""One run of a forecast: the real rules on a copy of the table, sampled over time."""

from collections.abc import Sequence

from msgspec import Struct

from bot.rules import limits
from bot.rules.advance import advance
from bot.rules.character import Activity, Character
from bot.rules.errors import Refusal
from bot.rules.events import ConditionChanged, PoolChanged
from bot.rules.scene import Scene
from bot.rules.timeline import STEPS_PER_BREATH

SAMPLES = 25


class Fate(Struct):
    collapsed: bool
    died: bool
    pools: dict[str, list[int]]
    """Each pool at evenly spaced times, from the start to the end."""


def run_once(scene: Scene, party: Sequence[Character], seconds: int, doing: Activity | None) -> list[Fate]:
    """A collapse is falling to 0 in a pool that counts down, or losing consciousness, at any time in the span."""
    start, collapses = scene.now, {kind.__name__ for kind in scene.ruleset.conditions if kind.collapse}
    fates = {
        who.id: Fate(_is_down(scene, who), False, {key: [value] * SAMPLES for key, value in who.state.pools.items()})
        for who in party
    }
    for breaths, _ in enumerate(advance(scene, seconds, doing=doing, through=True), 1):
        if breaths * STEPS_PER_BREATH >= limits.FORECAST_EVENTS:
            raise Refusal(f"That is past the limit of {limits.FORECAST_EVENTS:,} events a run. Try a shorter span.")
    for event in scene.events:
        if type(event) is PoolChanged:
            if event.who and (fate := fates.get(event.who.id)) and event.pool.key in fate.pools:
                pool = event.pool
                first = max(1, -(-(event.at - start) * (SAMPLES - 1) // seconds))
                fate.pools[pool.key][first:] = [pool.current] * (SAMPLES - first)
                fate.collapsed |= pool.maximum is not None and pool.current <= 0
        elif type(event) is ConditionChanged and event.kind in collapses and event.who and event.who.id in fates:
            fates[event.who.id].collapsed = True
    for who in party:
        fates[who.id].died = who.state.dead
    return list(fates.values())


def _is_down(scene: Scene, who: Character) -> bool:
    return any(pool.maximum is not None and pool.current <= 0 for pool in scene.ruleset.pools(who)) or any(
        condition.collapse for condition in who.conditions
    )
