"""Events as lines of a message."""

from collections.abc import Callable, Iterable
from typing import Any

from msgspec import Struct

from bot.render import rolls
from bot.render.escape import escape
from bot.render.phrases import condition_phrase, for_several
from bot.render.viewer import Viewer
from bot.rules import events as ev
from bot.rules.gametime import show_time
from bot.rules.text import listed, signed
from bot.rules.units import amount

_BAR = 10
_LOCK = "🔒 "
_NAMES_A_LINE = 12


def level(pool: ev.Pool) -> str:
    current = str(pool.current).replace("-", "−")
    return current if pool.maximum is None else f"{current}/{pool.maximum}"


def _tail(text: str, detail: str, event: ev.Event, viewer: Viewer, brief: bool) -> str:
    if detail and viewer.sees_numbers(event.who):
        text += f" ({escape(detail)})"
    return f"{text} · {event.page}" if event.page and not brief else text


def _note(note: ev.Note, viewer: Viewer, brief: bool) -> str:
    user = f" <@{note.user}>" if note.user else ""
    moment = f" <t:{note.moment}:f> (<t:{note.moment}:R>)" if note.moment else ""
    text = f"• **{escape(note.text[2:])}**" if note.text.startswith("• ") and note.page else escape(note.text)
    return _tail(f"{text}{user}{moment}", note.detail, note, viewer, brief)


def _pool_changed(change: ev.PoolChanged, viewer: Viewer, brief: bool) -> str:
    label = change.pool.label
    if not viewer.sees_numbers(change.who):
        return f"{'gains' if change.change > 0 else 'loses'} {label}"
    text = f"**{signed(change.change)} {label}** → {level(change.pool)}"
    if change.cause_secret and not viewer.is_gm:
        return text
    return _tail(text, change.cause, change, viewer, brief)


def _item_changed(event: ev.ItemChanged, viewer: Viewer, brief: bool) -> str:
    item, name = event.item, escape(event.item.name)
    if event.of_uses:
        change, left = f"{amount(abs(event.change))} {item.charges} of {name}", f"{item.uses}/{item.max_uses}"
    else:
        change, left = f"{amount(abs(event.change), item.unit)} {name}", amount(item.quantity, item.unit)
    text = f"**{'+' if event.change > 0 else '−'}{change}** → {left}" if event.change else f"has **{name}** {left}"
    return text if event.cause_secret and not viewer.is_gm else _tail(text, event.cause, event, viewer, brief)


def _condition(change: ev.ConditionChanged, viewer: Viewer, brief: bool) -> str:
    if change.began:
        return _tail(condition_phrase(change, f"**{escape(change.name)}**"), change.detail, change, viewer, brief)
    return condition_phrase(change, escape(change.name))


def _gauge(pool: ev.Pool) -> str:
    if pool.maximum is None:
        return f"{'▰' * min(pool.current, _BAR)} {pool.label} {level(pool)}".lstrip()
    # Any loss shows, and so does any point left.
    full = max(int(pool.current > 0), min(_BAR, pool.current * _BAR // max(1, pool.maximum)))
    return f"{'▰' * full}{'▱' * (_BAR - full)} {pool.label} {level(pool)}"


def _gauges(gauges: ev.Gauges, viewer: Viewer, brief: bool) -> str:
    if not viewer.sees_numbers(gauges.who):
        return "(NPC)"
    figures = f"\n-# {escape(' · '.join(gauges.figures))}" if gauges.figures else ""
    return "".join(f"\n{_gauge(pool)}" for pool in gauges.pools) + figures


def _heading(heading: ev.Heading, viewer: Viewer, brief: bool) -> str:
    return f"**{escape(heading.text)}**"


_WORDING: dict[type[ev.Event], Callable[[Any, Viewer, bool], str]] = {
    ev.SuccessRolled: rolls.success,
    ev.PoolRolled: rolls.pool,
    ev.DiceRolled: rolls.dice,
    ev.Note: _note,
    ev.Heading: _heading,
    ev.PoolChanged: _pool_changed,
    ev.ItemChanged: _item_changed,
    ev.ConditionChanged: _condition,
    ev.Gauges: _gauges,
}


def words(event: ev.Event, viewer: Viewer, brief: bool) -> str:
    wording = _WORDING.get(type(event))
    return wording(event, viewer, brief) if wording else ""


class Run(Struct):
    """Consecutive lines about the same characters, who are named once."""

    names: list[str]
    texts: list[str]
    wordy: bool = True
    """It holds no roll or figure, so it may be told once for everyone of whom it is true."""

    def named(self) -> list[str]:
        first, *rest = map(for_several, self.texts) if len(self.names) > 1 else self.texts
        if self.names:
            lock = _LOCK if first.startswith(_LOCK) else ""
            first = f"{lock}**{escape(listed(self.names))}** {first.removeprefix(lock)}"
        return [text.removeprefix("\n") for text in (first, *rest)]


def _runs(events: Iterable[ev.Event], viewer: Viewer, brief: bool, timed: bool) -> list[Run]:
    runs: list[Run] = []
    subject, time, audience, page = None, None, ev.Audience.TABLE, ""
    for event in events:
        if not (viewer.is_gm or viewer.sees(event)) or not (text := words(event, viewer, brief)):
            continue
        if timed and event.at != time:
            time, subject = event.at, None
            runs.append(Run([], [f"🕗 {show_time(time)}"]))
        who, kind = event.who, type(event)
        if event.audience > ev.Audience.TABLE and not text.startswith("\n"):
            text = _LOCK + text
        if who is None or who.id != subject or (event.audience < audience and text[0] != "•"):
            runs.append(Run([who.name] if who else [], []))
        elif page and event.page == page:
            text = text.removesuffix(f" · {page}")
        page = event.page or (page if runs[-1].texts else "")
        runs[-1].texts.append(text)
        runs[-1].wordy &= kind is ev.Note or kind is ev.ConditionChanged
        subject, audience = who.id if who else None, event.audience
    return runs


def merged(runs: Iterable[Run]) -> list[Run]:
    """The same words about several characters are told once."""
    kept: list[Run] = []
    for run in runs:
        last = kept[-1] if kept else None
        if last and run.wordy and run.names and 0 < len(last.names) < _NAMES_A_LINE and run.texts == last.texts:
            last.names += run.names
        else:
            kept.append(run)
    return kept


def lines(events: Iterable[ev.Event], viewer: Viewer, *, brief: bool, timed: bool = False) -> list[str]:
    """What the viewer sees of the events. A timed account is in small print, a line for each character at each time."""
    runs = merged(_runs(events, viewer, brief, timed))
    if timed:
        return [f"-# {' · '.join(run.named())}" for run in runs]
    return [line for run in runs for line in run.named()]
