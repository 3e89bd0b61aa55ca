"""An advance of the clock, summed up in a line for each character."""

from collections import Counter
from collections.abc import Iterable

from msgspec import structs

from bot.render.escape import escape
from bot.render.lines import Run, merged, words
from bot.render.phrases import condition_phrase
from bot.render.viewer import Viewer
from bot.rules.common.death import Dead
from bot.rules.common.travellers import is_party
from bot.rules.events import Audience, ConditionChanged, Event, Note, PoolChanged, TimePassed
from bot.rules.gametime import MINUTE, show_duration, show_minute, show_time
from bot.rules.text import signed

_CHANGES = (PoolChanged, ConditionChanged, Note)
_NOTES = 3
_CAUSES = 3
_UNEXPLAINED = "unexplained"
_TO_THE_SECOND = 10 * MINUTE


def show_span(start: int, end: int) -> str:
    """A long one is told in the minutes that the clock shows, since odd seconds mean nothing in it."""
    return show_duration(end - start if end - start < _TO_THE_SECOND else (end // MINUTE - start // MINUTE) * MINUTE)


def heading(passed: TimePassed) -> str:
    seconds = passed.end - passed.start
    now = show_time(passed.end) if seconds % MINUTE and seconds < _TO_THE_SECOND else show_minute(passed.end)
    return f"🕗 **{show_span(passed.start, passed.end)} later** · {now}" if seconds else f"🕗 It is still {now}"


def summaries(events: Iterable[Event], viewer: Viewer) -> list[str]:
    """A party's news, and then what changed for each character. Rolls, and whatever came and went, are left out."""
    of_parties = []
    by_character: dict[int, list[Event]] = {}
    for event in events:
        if (who := event.who) is None or not isinstance(event, _CHANGES) or not viewer.sees(event):
            continue
        if is_party(who):
            of_parties.append(words(event, viewer, True))
        else:
            by_character.setdefault(who.id, []).append(event)
    runs = (_summary(by_character[number], viewer) for number in sorted(by_character))
    return [*of_parties, *(" · ".join(run.named()) for run in merged(run for run in runs if run.texts))]


def condensed(events: Iterable[Event]) -> list[Event]:
    """The events about characters, with a change that only repeats, such as an FP of rest, summed up at its last."""
    kept: list[Event | None] = []
    runs: dict[int, tuple[PoolChanged, int, int]] = {}
    for event in events:
        if event.who is None or is_party(event.who):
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
    return text if event.audience is Audience.TABLE else f"🔒 {text}"


def _causes(changes: list[PoolChanged], viewer: Viewer) -> str:
    """One cause by itself, or the largest few with the share of each."""
    shares: dict[str, int] = {}
    for change in changes:
        cause = _UNEXPLAINED if change.cause_secret and not viewer.is_gm else change.cause
        shares[cause] = shares.get(cause, 0) + change.change
    if len(shares) == 1:
        return next(iter(shares)).removeprefix(_UNEXPLAINED)
    # What follows a comma is detail, which in a list would read as another cause.
    brief: Counter[str] = Counter()
    for cause, share in shares.items():
        brief[cause.partition(", ")[0]] += share
    named = sorted((cause for cause in brief if cause and brief[cause]), key=lambda cause: -abs(brief[cause]))
    return ", ".join(f"{signed(brief[cause])} {cause}" for cause in named[:_CAUSES])


def _pools(events: list[Event], viewer: Viewer) -> list[str]:
    by_pool: dict[str, list[PoolChanged]] = {}
    for event in events:
        if isinstance(event, PoolChanged):
            by_pool.setdefault(event.pool.key, []).append(event)
    totals = [
        structs.replace(changes[-1], change=net, cause=_causes(changes, viewer), cause_secret=False)
        for changes in by_pool.values()
        if (net := sum(change.change for change in changes))
    ]
    return [words(total, viewer, True) for total in totals]


def _conditions(events: list[Event]) -> list[ConditionChanged]:
    """Those that are not as they were at first."""
    lasting: dict[tuple[str, Audience], ConditionChanged] = {}
    for event in events:
        if isinstance(event, ConditionChanged):
            earlier = lasting.pop(key := (event.name, event.audience), None)
            if earlier is None or earlier.began == event.began:
                lasting[key] = event
    return list(lasting.values())


def _summary(events: list[Event], viewer: Viewer) -> Run:
    pools, conditions = _pools(events, viewer), _conditions(events)
    latest_first = (_marked(escape(event.text), event) for event in reversed(events) if isinstance(event, Note))
    notes = list(dict.fromkeys(latest_first))[:_NOTES]
    if deaths := [change for change in conditions if change.began and change.kind == Dead.__name__]:
        conditions, notes = deaths, []
    phrases = [_marked(condition_phrase(change, escape(change.name)), change) for change in conditions]
    who = events[-1].who
    return Run([who.name if who else ""], [*pools, *phrases, *reversed(notes)], wordy=not pools)
