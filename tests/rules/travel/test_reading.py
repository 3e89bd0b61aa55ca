"""The words of /weather and of a day's plan."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.rules.character import Activity
from bot.rules.errors import Refusal
from bot.rules.gametime import DAY, HOUR
from bot.rules.travel.plan import Leg, Plan, read_plan
from bot.rules.travel.terrain import read_terrain
from bot.rules.travel.weather import Weather, read_weather

REST = Activity.REST
DESERT = Weather(105, 30, "strong")


@pytest.mark.parametrize(
    ("text", "weather"),
    [
        ("105 F by day, 30 F at night, strong wind", DESERT),
        ("STRONG WINDS, nights 30°f and days 105", DESERT),
        ("day 105 night 30 wind 35 mph", DESERT),
        ("105 day 30 night, 50 km/h wind", DESERT),
        ("high of 105, low of 30, gale", DESERT),
        ("105 F, 30 at night, strong wind", DESERT),
        ("30-105 F, strong wind", DESERT),
        ("105/30 with a strong wind", DESERT),
        ("\ufeff−10 °C,  snow", Weather(14, 14, footing="snow")),
        ("minus 10 celsius and snowing", Weather(14, 14, footing="snow")),
        ("20 below zero, blizzard", Weather(-20, -20, "strong", "snow")),
        ("40 C by day, 5 at night", Weather(104, 41)),
        ("-20 to -5 C", Weather(23, -4)),
        ("2,5 C", Weather(36.5, 36.5)),
        ("90 day and night, light rain", Weather(90, 90, footing="rain")),
        ("it's hot, about 105 by day and 30 at night, sandstorm", DESERT),
        ("bitterly cold and overcast, -10 C", Weather(14, 14)),
        ("20 F at night", Weather(20, 20)),
        ("deep snow, tents, no fire, arctic gear", Weather(None, None, "no", "deep snow", "arctic", True, False)),
    ],
)
def test_weather_as_people_type_it(text, weather):
    assert read_weather(text, "f", Weather()) == weather


def test_a_new_temperature_clears_the_sky_and_keeps_the_camp():
    before = Weather(10, 0, "strong", "snow", "arctic", fire=False)
    assert read_weather("60", "f", before) == Weather(60, 60, clothing="arctic", fire=False)
    assert read_weather("-5 at night, calm", "f", before) == Weather(10, -5, "no", "snow", "arctic", fire=False)
    assert read_weather("10", "c", Weather()).day == 50


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("very hot", "figure for “very hot”"),
        ("50 F, foggy", "no rule for “foggy”"),
        ("100 K", "“K”"),
        ("60 F, rain at night", "at night"),
        ("60 F by day, 70 F by day", "more than one"),
        ("10, 20, 30", "one temperature"),
        ("rain, snow", "more than one"),
        ("calm, 40 mph", "more than one"),
        ("fire, no fire", "more than one"),
        ("-300 C", "absolute zero"),
        ("snwo", "snwo"),
        (", and", "Give a temperature"),
    ],
)
def test_weather_that_cannot_be_read_is_refused_by_name(text, named):
    with pytest.raises(Refusal, match=named):
        read_weather(text, "f", Weather())


THREE = Leg(seconds=3 * HOUR)


@pytest.mark.parametrize(
    ("text", "plan"),
    [
        ("hike 3h, rest until 17:00, hike 3h", Plan(legs=(THREE, Leg(REST, until=17 * HOUR), THREE))),
        ("Walk for 3 hours then rest till 5pm; march 3 h.", Plan(legs=(THREE, Leg(REST, until=17 * HOUR), THREE))),
        *((f"3h, {pause} 1h, 3h", Plan(legs=(THREE, Leg(REST, HOUR), THREE))) for pause in ("lunch", "break")),
        ("10h", Plan(legs=(Leg(seconds=10 * HOUR),))),
        ("hike 2h and 30 min and forage", Plan(legs=(Leg(seconds=9000),), quests=("forage",))),
        ("rest until 20:00, hike", Plan(20 * HOUR)),
        ("start at dawn, hike until noon", Plan(6 * HOUR, (Leg(until=12 * HOUR),))),
        ("hike 3h on half rations, no watch", Plan(legs=(THREE,), half_food=True, watches=False)),
        ("look for water, half water", Plan(quests=("find water",), half_water=True)),
        ("travel by night", Plan(18 * HOUR)),
        ("night march 3h, from 22:00", Plan(22 * HOUR, (THREE,))),
        ("hike from 18:00 to 02:00", Plan(18 * HOUR, (Leg(until=2 * HOUR),))),
        (
            "walk from 7am to noon, from 1pm till 5pm",
            Plan(7 * HOUR, (Leg(until=12 * HOUR), Leg(REST, until=13 * HOUR), Leg(until=17 * HOUR))),
        ),
        ("hunt 4h", Plan(legs=(Leg(Activity.ROUTINE, 4 * HOUR),), quests=("hunt",))),
    ],
)
def test_a_plan_as_people_type_it(text, plan):
    assert read_plan(text, Plan()) == plan
    assert read_plan(plan.describe(), Plan()) == plan


def test_a_custom_changes_only_itself():
    before = Plan(6 * HOUR, (THREE,), ("forage", "hunt"), half_food=True)
    assert read_plan("no hunting, full rations", before) == Plan(6 * HOUR, (THREE,), ("forage",))


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("hike 20h, sleep 8h", "longer than a day"),
        ("hike 10h, rest until 17:00, hike 1h", "would not begin until 18:00"),
        ("dance 3h", "dance 3h"),
        ("hike 3", "needs a unit"),
        ("hike 3h quickly", "quickly"),
        ("half rations 3h", "3h"),
        ("rest until teatime", "teatime"),
        ("watches, no watch", "contradicts"),
        ("hike 1h," * 13, "12 parts"),
        (",", "Give the day"),
    ],
)
def test_a_plan_that_cannot_be_read_is_refused_by_name(text, named):
    with pytest.raises(Refusal, match=named):
        read_plan(text, Plan())


@pytest.mark.parametrize(
    ("text", "terrain"), [("Sand Dunes", "soft sand"), ("the woodland", "woods"), ("bad terrain", "bad")]
)
def test_terrain_as_people_type_it(text, terrain):
    assert read_terrain(text) == terrain


def test_an_unknown_terrain_is_refused_with_the_grades_of_going():
    with pytest.raises(Refusal, match="very bad, bad, average or good"):
        read_terrain("lava")


WORDS = "hike rest sleep until from 3h 17:00 0 -5 105 F C by day night at no fire wind 30 mph , and to half rations /"


@given(st.lists(st.sampled_from(WORDS.split()), max_size=8).map(" ".join) | st.text(max_size=20))
def test_any_text_is_read_or_refused(text):
    for read in (lambda: read_weather(text, "f", Weather()), lambda: read_plan(text, Plan())):
        try:
            terms = read()
        except Refusal:
            continue
        assert terms.curfew() <= DAY if isinstance(terms, Plan) else (terms.day is None) == (terms.night is None)
