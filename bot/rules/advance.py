"""One advance of the clock, by hand or by a scheduled tick."""

from collections.abc import Iterator

from bot.rules import timeline
from bot.rules.character import Activity, Character
from bot.rules.common.activity import TimeWentBy
from bot.rules.decisions import take_defaults
from bot.rules.events import Audience, PoolChanged, Roll, TimePassed
from bot.rules.scene import Scene
from bot.rules.timeline import Stops


def advance(scene: Scene, seconds: int, *, doing: Activity | None = None, through: bool = False) -> Iterator[None]:
    """Make any pending rolls, then let time pass. Player characters take up `doing` for this advance only."""
    passed = scene.emit(None, TimePassed(scene.now, scene.now))
    take_defaults(scene)
    before = _take_up(scene, doing)
    end = scene.now if scene.turning_points and not through else scene.now + seconds
    yield from timeline.run(scene, end, Stops.NEVER if through else Stops.AT_TURNING_POINTS)
    passed.end = scene.now
    _account(scene, passed)
    for who, activity in before:
        scene.set_activity(who, activity)
    scene.settle()


def _players(scene: Scene) -> list[Character]:
    return [who for who in scene.characters.values() if who.is_present and not who.state.npc]


def _take_up(scene: Scene, doing: Activity | None) -> list[tuple[Character, Activity]]:
    if doing is None:
        return []
    before = [(who, who.state.activity) for who in _players(scene)]
    for who, _ in before:
        scene.set_activity(who, doing)
    return before


def _account(scene: Scene, passed: TimePassed) -> None:
    """Have the rules say why anyone is no better. A tick, which has no GM behind it, stays quiet if it has no news."""
    by_hand = hasattr(scene, "caller") and scene.caller.is_gm
    news = (e for e in scene.events if e.audience is Audience.TABLE and not isinstance(e, TimePassed | Roll))
    if not (by_hand or any(news)):
        return
    gains = {(e.who.id, e.pool.key) for e in scene.events if type(e) is PoolChanged and e.who and e.change > 0}
    for who in _players(scene):
        regained = frozenset(key for key in who.state.pools if (who.id, key) in gains)
        scene.signal(who, TimeWentBy(passed.end - passed.start, regained))
