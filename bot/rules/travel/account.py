"""A journey in a few lines: for a digest, and for /journey show."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from bot.rules.character import Activity, Character
from bot.rules.common.travellers import party_of
from bot.rules.gametime import show_minute
from bot.rules.scene import Scene
from bot.rules.text import counted, listed
from bot.rules.timeline import by_the_gm
from bot.rules.travel.itinerary import STEPS
from bot.rules.travel.membership import obstacle, travellers
from bot.rules.travel.setbacks import AFTER_DAYS, HALTS, Setback
from bot.rules.units import amount

if TYPE_CHECKING:
    from bot.rules.travel.journey import Journey

_KILOMETRES = {"km": 1, "mi": 1.609344}
_STATES = {
    Activity.HIKE: "on the march",
    Activity.REST: "resting",
    Activity.WORK: "at work",
    Activity.ROUTINE: "in camp",
    Activity.SLEEP: "asleep",
}


class Mark(NamedTuple):
    """How things stood when an advance began."""

    distance: int = 0
    setbacks: dict[Setback, int] = {}
    found: dict[str, int] = {}
    warned: tuple[str, ...] = ()


def mark(scene: Scene, journey: Journey) -> Mark:
    return Mark(journey.way.distance(scene.now), dict(journey.setbacks), dict(journey.found), tuple(journey.warned))


def show_distance(journey: Journey, steps: float) -> str:
    unit = journey.shown_in or journey.unit
    length = steps / STEPS * _KILOMETRES[journey.unit] / _KILOMETRES[unit]
    figure = round(length, 2 if length < 1 else 1)
    return amount(figure, "km" if unit == "km" else "mile" if figure == 1 else "miles")


def daily_distance(scene: Scene, journey: Journey) -> int:
    """What the plan would cover in a day with no halts, as the party is now."""
    return journey.way.in_a_day(*journey.gait(scene, travellers(scene, journey)))


def state(scene: Scene, journey: Journey, party: Sequence[Character]) -> str:
    if journey.halt is not None:
        return HALTS.get(journey.halt) or f"halted because {obstacle(journey, party)}"
    words = _STATES[journey.way.doing]
    if journey.way.doing is Activity.SLEEP and not journey.doing:
        sentry = _sentry(scene, journey, party)
        return f"{words}, with {sentry.name if sentry else 'nobody'} on watch"
    return words


def _sentry(scene: Scene, journey: Journey, party: Sequence[Character]) -> Character | None:
    """With n sharing one post, each sleeps (n − 1)/n of the time in camp."""
    sentries, watches = journey.sentries(party), journey.way.plan.watches
    if len(sentries) < 2 or watches is False:
        return None
    free = journey.way.free_time()
    if not watches and free - free // len(sentries) < max(map(journey.sleep_needed, sentries)):
        return None
    bedtime, rises = journey.night(party)
    return sentries[(scene.now - bedtime) * len(sentries) // max(1, rises - bedtime) % len(sentries)]


def progress(scene: Scene, journey: Journey, since: Mark) -> str:
    way = journey.way
    covered = way.distance(scene.now)
    text = f"{show_distance(journey, covered - since.distance)} covered"
    text += f", {show_distance(journey, covered)} in all" if since.distance else ""
    if journey.arrived is not None:
        return f"Arrived on {show_minute(journey.arrived)}: {text}"
    if way.goal:
        text += f", {show_distance(journey, way.goal - covered)} to go"
    party = travellers(scene, journey)
    return f"Journey: {text} · now {state(scene, journey, party)}" if party else f"Journey: {text}"


def supplies(scene: Scene, journey: Journey) -> str:
    about, none = ("", "left") if journey.is_exact else ("about ", "to spare")
    parts = []
    for supply, days in journey.days_left(scene, travellers(scene, journey)).items():
        tenths = math.floor(round(days * 10, 3))
        short = f"{'almost ' if days else ''}no {supply} {none}"
        parts.append(f"{supply} for {about}{counted(tenths / 10, 'day')}" if tenths else short)
    return f"Supplies: {', '.join(parts)}" if parts else ""


def history(journey: Journey, since: Mark) -> list[str]:
    days = {setback: count - since.setbacks.get(setback, 0) for setback, count in journey.setbacks.items()}
    finds = {unit: count - since.found.get(unit, 0) for unit, count in journey.found.items()}
    lines = {
        "Setbacks": [f"{counted(count, 'day')} {AFTER_DAYS[setback]}" for setback, count in days.items() if count],
        "Foraged": [counted(count, unit) for unit, count in finds.items() if count],
    }
    return [f"{title}: {listed(parts)}" for title, parts in lines.items() if parts]


def sum_up(scene: Scene, journey: Journey, since: Mark) -> None:
    """A tick in which the party got no further, and nothing went wrong, has nothing to tell."""
    party, news = travellers(scene, journey), history(journey, since)
    moved, ran_low = journey.way.distance(scene.now) > since.distance, set(journey.warned) - set(since.warned)
    if not party or not (by_the_gm(scene) or news or moved or ran_low):
        return
    is_split = any(who.state.thread for who in scene.characters.values() if who.in_party)
    whose = f"With {party[0].name} · " if is_split else ""
    scene.note(None, whose + progress(scene, journey, since), naming=party).who = party_of(party[0])
    for line in filter(None, (supplies(scene, journey), *news)):
        scene.note(None, line).who = party_of(party[0])
