"""An advance of the clock, summed up in a line for each character."""

from collections.abc import Iterable

from msgspec import structs

from bot.render.escape import escape
from bot.render.lines import words
from bot.render.viewer import Viewer
from bot.rules.common.death import Dead
from bot.rules.events import ConditionChanged, Event, Note, PoolChanged, TimePassed
from bot.rules.gametime import show_duration, show_time

_NOTES = 3
_NOW, _PASSING, _OVER = "now", "for a time", "over"


def heading(passed: TimePassed) -> str:
    now = show_time(passed.end)
    if passed.end == passed.start:
        return f"🕗 It is still {now}"
    return f"🕗 **{show_duration(passed.end - passed.start)} later** · {now}"


def summaries(events: Iterable[Event], viewer: Viewer) -> list[str]:
    """What changed for each character, oldest character first. Rolls that changed nothing are left out."""
    by_character: dict[int, list[Event]] = {}
    for event in events:
        if isinstance(event, PoolChanged | ConditionChanged | Note) and event.who and viewer.sees(event):
            by_character.setdefault(event.who.id, []).append(event)
    return [_summary(by_character[number], viewer) for number in sorted(by_character)]


def _summary(events: list[Event], viewer: Viewer) -> str:
    changes: dict[tuple[str, bool], int] = {}
    latest: dict[str, PoolChanged] = {}
    conditions: dict[str, str] = {}
    notes: dict[str, None] = {}
    for event in events:
        if isinstance(event, PoolChanged):
            key = event.pool.key, event.change > 0
            changes[key] = changes.get(key, 0) + event.change
            latest[event.pool.key] = event
        elif isinstance(event, ConditionChanged):
            name = escape(event.name)
            conditions[name] = _NOW if event.began else _PASSING if conditions.get(name) in (_NOW, _PASSING) else _OVER
        elif isinstance(event, Note):
            notes.pop(event.text, None)
            notes[event.text] = None
    parts = []
    for name, last in latest.items():
        lost, gained = changes.get((name, False), 0), changes.get((name, True), 0)
        cause = f"lost {-lost}, regained {gained}" if lost and gained else ""
        net = structs.replace(last, change=lost + gained, cause=cause, cause_secret=False)
        parts.append(words(net, viewer, True))
    if conditions.get(Dead.name) == _NOW:
        conditions, notes = {Dead.name: _NOW}, {}
    for label in (_NOW, _PASSING, _OVER):
        if names := [name for name, state in conditions.items() if state == label]:
            parts.append(f"{label}: {', '.join(names)}")
    parts += [escape(text) for text in list(notes)[-_NOTES:]]
    who = events[-1].who
    return f"**{escape(who.name if who else '')}** {' · '.join(parts)}"
