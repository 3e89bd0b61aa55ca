"""One advance of the clock, by hand or by a scheduled tick."""

from collections.abc import Iterator
from contextlib import ExitStack

from bot.rules import timeline
from bot.rules.character import Activity, Character
from bot.rules.common.activity import TimeWentBy
from bot.rules.decisions import take_defaults
from bot.rules.events import Audience, PoolChanged, Roll, TimePassed
from bot.rules.scene import Scene
from bot.rules.timeline import Stops
from bot.rules.travel.journey import drop_strays, journey_of


def advance(scene: Scene, seconds: int, *, doing: Activity | None = None, through: bool = False) -> Iterator[None]:
    """Make any pending rolls, then let time pass. The party takes up `doing` for this advance only."""
    passed = scene.emit(None, TimePassed(scene.now, scene.now))
    take_defaults(scene)
    drop_strays(scene)
    with ExitStack() as timers:
        for timer in tuple(scene.world.timers):
            timers.enter_context(timer.during(scene, seconds, doing))
        before = _take_up(scene, doing)
        end = scene.now if scene.turning_points and not through else scene.now + seconds
        yield from timeline.run(scene, end, Stops.NEVER if through else Stops.AT_TURNING_POINTS)
    passed.end = scene.now
    _account(scene, passed)
    for who, activity in before:
        scene.set_activity(who, activity)
    scene.settle()
    timeline.run_timers(scene)


def _party(scene: Scene) -> list[Character]:
    return [who for who in scene.characters.values() if who.is_present and who.in_party]


def _take_up(scene: Scene, doing: Activity | None) -> list[tuple[Character, Activity]]:
    """A journey passes the order on to its own people."""
    if doing is None:
        return []
    before = [(who, who.state.activity) for who in _party(scene) if not journey_of(scene, who)]
    for who, _ in before:
        scene.set_activity(who, doing)
    return before


def _account(scene: Scene, passed: TimePassed) -> None:
    """Have the rules say why anyone is no better. A tick, which has no GM behind it, stays quiet if it has no news."""
    news = (e for e in scene.events if e.audience is Audience.TABLE and not isinstance(e, TimePassed | Roll))
    if not (timeline.by_the_gm(scene) or any(news)):
        return
    gains = {(e.who.id, e.pool.key) for e in scene.events if type(e) is PoolChanged and e.who and e.change > 0}
    for who in _party(scene):
        # An explanation would give away a companion's numbers.
        if not who.state.npc:
            regained = frozenset(key for key in who.state.pools if (who.id, key) in gains)
            scene.signal(who, TimeWentBy(passed.end - passed.start, regained))
