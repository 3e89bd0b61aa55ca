"""An advance of the clock, summed up in a line for each character."""

from collections.abc import Iterable

from msgspec import structs

from bot.render.escape import escape
from bot.render.lines import words
from bot.render.viewer import Viewer
from bot.rules.common.death import Dead
from bot.rules.events import Audience, ConditionChanged, Event, Note, PoolChanged, TimePassed
from bot.rules.gametime import MINUTE, show_duration, show_minute, show_time

_NOTES = 3
_NOW, _PASSING, _OVER = "now", "for a time", "over"


def heading(passed: TimePassed) -> str:
    now = show_time(passed.end) if (passed.end - passed.start) % MINUTE else show_minute(passed.end)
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


def condensed(events: Iterable[Event]) -> list[Event]:
    """The events about characters, with a change that only repeats, such as an FP of rest, summed up at its last."""
    kept: list[Event | None] = []
    runs: dict[int, tuple[PoolChanged, int, int]] = {}
    for event in events:
        if event.who is None:
            continue
        first, place, times = runs.pop(event.who.id, (None, 0, 0))
        if type(event) is PoolChanged:
            if first is not None and _repeats(event, first):
                kept[place] = None
            else:
                first, times = event, 0
            runs[event.who.id] = first, len(kept), times + 1
            if times:
                cause = f"{event.cause}, {times + 1:,} times".removeprefix(", ")
                kept.append(structs.replace(event, change=event.change * (times + 1), cause=cause))
                continue
        kept.append(event)
    return [event for event in kept if event is not None]


def _repeats(one: PoolChanged, other: PoolChanged) -> bool:
    alike = one.pool.key == other.pool.key and one.audience is other.audience
    return alike and one.change == other.change and one.cause == other.cause


def _marked(text: str, event: Event) -> str:
    return escape(text) if event.audience is Audience.TABLE else f"🔒 {escape(text)}"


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
            name = _marked(event.name, event)
            conditions[name] = _NOW if event.began else _PASSING if conditions.get(name) in (_NOW, _PASSING) else _OVER
        elif isinstance(event, Note):
            text = _marked(event.text, event)
            notes.pop(text, None)
            notes[text] = None
    parts = []
    for name, last in latest.items():
        lost, gained = changes.get((name, False), 0), changes.get((name, True), 0)
        cause = f"lost {-lost}, regained {gained}" if lost and gained else ""
        net = structs.replace(last, change=lost + gained, cause=cause, cause_secret=False)
        parts.append(words(net, viewer, True))
    deaths = [event.began for event in events if isinstance(event, ConditionChanged) and event.kind == Dead.__name__]
    if deaths and deaths[-1]:
        conditions, notes = {Dead.name: _NOW}, {}
    for label in (_NOW, _PASSING, _OVER):
        if names := [name for name, state in conditions.items() if state == label]:
            parts.append(f"{label}: {', '.join(names)}")
    parts += list(notes)[-_NOTES:]
    who = events[-1].who
    return f"**{escape(who.name if who else '')}** {' · '.join(parts)}"
