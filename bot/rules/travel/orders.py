"""What /weather and /journey do. `place` is the thread of a split party, or empty for the main one."""

import math
import re

from bot.rules import gametime, limits, units
from bot.rules.common.travellers import Indoors
from bot.rules.errors import Refusal
from bot.rules.gametime import DAY, HOUR, show_duration, until
from bot.rules.scene import Scene
from bot.rules.text import clean, counted, fold, listed
from bot.rules.timeline import resolve_consequences
from bot.rules.travel import account
from bot.rules.travel.itinerary import STEPS
from bot.rules.travel.journey import Journey
from bot.rules.travel.membership import travellers
from bot.rules.travel.plan import DUSK, read_plan
from bot.rules.travel.rules import MEAL
from bot.rules.travel.surroundings import (
    Surroundings,
    end_ambient,
    own_kind,
    place_of,
    surroundings_at,
    timer_at,
    weather_at,
)
from bot.rules.travel.terrain import going, read_terrain, show_going
from bot.rules.travel.weather import Weather, read_weather
from bot.rules.units import amount

_OFF = ("off", "none", "no weather", "mild")
_AS_THE_TABLE = ("table", "same")
_IN_DAYS = re.compile(r"[\d. ]+(?:d|days?|weeks?)", re.IGNORECASE)
_METRIC = re.compile("km|kilo", re.IGNORECASE)
_NAMED = 8


def set_weather(scene: Scene, place: str, what: str) -> None:
    own, word = timer_at(scene, Surroundings, place), fold(what)
    if word in _AS_THE_TABLE or (word in _OFF and not place):
        if word in _AS_THE_TABLE and not place:
            raise Refusal(f"“{word}” gives a split party's thread the table's weather again. Type it in that thread.")
        if own is not None:
            own.remove(scene)
    else:
        kind = own_kind(scene, Surroundings)
        weather = Weather() if word in _OFF else read_weather(what, kind.scale, weather_at(scene, place))
        if own is None:
            own = kind(place=place)
            scene.world.timers.append(own)
        own.camped &= (weather.day, weather.night) == (own.weather.day, own.weather.night)
        own.weather, own.bivouac, own.doing = weather, own.bivouac and weather.shelter is False, None
        own.fall_due(scene)
    for who in scene.characters.values():
        if not surroundings_at(scene, place_of(who)):
            end_ambient(scene, who)
    scene.stir_everyone()
    show_weather(scene, place)


def show_weather(scene: Scene, place: str) -> None:
    surroundings = surroundings_at(scene, place)
    if surroundings is None:
        scene.note(None, "Weather: none is set")
        return
    camp = "; the party keeps its camp" if surroundings.camped and not timer_at(scene, Journey, place) else ""
    scene.note(None, f"Weather: {surroundings.weather.describe(surroundings.scale)}{camp}", surroundings.page)
    if caveat := surroundings.caveat():
        scene.note(None, caveat)
    here = [who for who in scene.characters.values() if who.in_party and who.is_present and place_of(who) == place]
    apart = [who for who in here if who.find(Indoors) or surroundings.is_overruled(who)][:_NAMED]
    if apart:
        names = listed(who.name for who in apart)
        scene.note(None, f"It does not reach {names}, whose own conditions win until they are removed", naming=apart)


def lacks_cover(scene: Scene, place: str) -> bool:
    """Whether the cold would reach someone even at rest, though the GM has not said that it should."""
    surroundings = surroundings_at(scene, place)
    if surroundings is None or surroundings.camped or timer_at(scene, Journey, place):
        return False
    given = (surroundings.weather.shelter, surroundings.weather.fire)
    here = (who for who in scene.characters.values() if who.in_party and place_of(who) == place)
    return None in given and False not in given and any(map(surroundings.bites, here))


def start_journey(scene: Scene, place: str, terrain: str | None, distance: str | None, day: str | None) -> None:
    """On a journey that is under way, it changes the terms that are given and keeps the rest."""
    now, journey = scene.now, timer_at(scene, Journey, place)
    is_new = journey is None
    if journey is None:
        journey = own_kind(scene, Journey)(place=place, next_meal=now + MEAL, next_dusk=now + until(now, DUSK))
        scene.world.timers.append(journey)
    if not travellers(scene, journey):
        raise Refusal("There is nobody here to travel. Make a character with /character create.")
    way = journey.way
    journey.terrain = read_terrain(terrain) if terrain else journey.terrain
    plan = read_plan(day, way.plan, scene.ruleset.time_units) if day else way.plan
    journey.check(plan)
    if is_new or (plan.start, plan.legs) != (way.plan.start, way.plan.legs):
        way.adopt(now, plan)
    way.plan, journey.doing, journey.due = plan, None, now
    if distance:
        way.goal = way.distance(now) + _read_distance(scene, journey, distance)
    if surroundings := timer_at(scene, Surroundings, place):
        surroundings.camped = False
    first = len(scene.events)
    scene.stir_everyone()
    resolve_consequences(scene)
    # The terms are known only once the party has set out, but they are read first.
    consequences = scene.events[first:]
    del scene.events[first:]
    _describe(scene, journey, "The party sets out" if is_new else "The journey goes on")
    scene.events += consequences


def _read_distance(scene: Scene, journey: Journey, text: str) -> int:
    if _IN_DAYS.fullmatch(clean(text)):
        steps = gametime.duration(text, what="distance") * account.daily_distance(scene, journey) // DAY
    else:
        steps = round(units.length(text, journey.unit, "distance") * STEPS)
        journey.shown_in = "km" if _METRIC.search(text) else "mi" if "mi" in text.lower() else None
    if not 0 < steps <= limits.JOURNEY * STEPS:
        raise Refusal(f"A journey's distance is more than 0, and at most {amount(limits.JOURNEY, journey.unit)}.")
    return steps


def _under_way(scene: Scene, place: str) -> Journey:
    if (journey := timer_at(scene, Journey, place)) is None:
        raise Refusal("No journey is under way here. The GM begins one with /journey start.")
    return journey


def show_journey(scene: Scene, place: str) -> None:
    if journey := timer_at(scene, Journey, place):
        _describe(scene, journey, "The party is travelling")
    else:
        scene.note(None, "No journey is under way here")
        show_weather(scene, place)


def end_journey(scene: Scene, place: str) -> None:
    journey = _under_way(scene, place)
    covered = account.show_distance(journey, journey.way.distance(scene.now))
    scene.note(None, f"The journey is ended, after {covered}")
    journey.finish(scene)


def _describe(scene: Scene, journey: Journey, opening: str) -> None:
    way, party, footing = journey.way, travellers(scene, journey), weather_at(scene, journey.place).footing
    ground = f"{show_going(journey.terrain, footing)} ×{amount(going(journey.terrain, footing))}"
    scene.note(None, f"{opening}: {ground}", journey.page)
    scene.note(None, account.progress(scene, journey, account.Mark()), naming=party)
    lines = [f"Each day: {way.plan.describe()}"]
    speed, breaks = (way.speed, way.breaks) if way.speed else journey.gait(scene, party)
    if daily := way.in_a_day(speed, breaks):
        pace = f"{account.show_distance(journey, speed * HOUR)} an hour, then {show_duration(breaks)} of rest"
        days = counted(math.ceil((way.goal - way.distance(scene.now)) / daily), "day")
        left = f", so {days} if nothing holds them up. /forecast over: journey has the odds" if way.goal else ""
        lines.append(f"Pace: {account.show_distance(journey, daily)} a day ({pace}){left}")
    lines.append(account.supplies(scene, journey))
    lines += [*account.history(journey, account.Mark()), *journey.remarks(scene, party)]
    for line in filter(None, lines):
        scene.note(None, line)
    if surroundings_at(scene, journey.place):
        show_weather(scene, journey.place)
