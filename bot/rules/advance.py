"""One advance of the clock, by hand or by a scheduled tick."""

from collections.abc import Iterator

from bot.rules import timeline
from bot.rules.character import Activity, Character
from bot.rules.decisions import take_defaults
from bot.rules.events import TimePassed
from bot.rules.scene import Scene
from bot.rules.timeline import Stops


def advance(scene: Scene, seconds: int, *, doing: Activity | None = None, through: bool = False) -> Iterator[None]:
    """Make any pending rolls, then let time pass. Player characters take up `doing` for this advance only."""
    passed = scene.emit(None, TimePassed(scene.now, scene.now))
    take_defaults(scene)
    before = _take_up(scene, doing)
    end = scene.now if scene.turning_points and not through else scene.now + seconds
    yield from timeline.run(scene, end, Stops.NEVER if through else Stops.AT_TURNING_POINTS)
    for who, activity in before:
        scene.set_activity(who, Activity.ROUTINE if activity is who.state.spent else activity)
    if doing is None:
        for who in scene.characters.values():
            who.state.spent = None
    scene.settle()
    passed.end = scene.now


def _take_up(scene: Scene, doing: Activity | None) -> list[tuple[Character, Activity]]:
    before = []
    for who in scene.characters.values():
        if doing is None or who.state.npc or not who.is_present:
            continue
        before.append((who, who.state.activity))
        if doing is who.state.spent:
            scene.set_activity(who, Activity.ROUTINE)
            scene.note(who, f"gave up on the {doing}; /activity starts it again")
        else:
            who.state.spent = None
            scene.set_activity(who, doing)
    return before
