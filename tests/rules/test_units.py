import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.rules import gametime, units
from bot.rules.errors import Refusal
from bot.rules.games import RULESETS


@pytest.mark.parametrize("text", ["5", "5 yd", "5 Yards", "15ft", "4.572 m", "457,2 cm", "4 yd 3 ft", "15'"])
def test_a_length_reads_alike_in_any_unit(text):
    assert units.length(text, "yd") == 5


@pytest.mark.parametrize(("text", "pounds"), [("1,000", 1000), ("1,5", 1.5), ("1½ lbs.", 1.5), ("45.359237kg", 100)])
def test_numbers_as_people_write_them(text, pounds):
    assert units.weight(text, "lb") == pounds


@pytest.mark.parametrize("text", ["14", "14F", "14 °f", "−10 C", "-10°C", "- 10 celsius", "-10ºC"])
def test_a_temperature_reads_alike_on_either_scale(text):
    assert units.temperature(text, "f") == 14


@pytest.mark.parametrize(
    ("text", "cause"),
    [("-3", "negative"), ("3 cubits", "cubits"), ("", "can't read"), ("5 ft 8", "unit"), ("nan", "read")],
)
def test_a_bad_length_names_the_cause(text, cause):
    with pytest.raises(Refusal, match=cause):
        units.length(text, "yd")


@pytest.mark.parametrize(
    ("game", "text", "seconds"),
    [
        ("gurps", "8h", 28_800),
        ("gurps", "1d 6h", 108_000),
        ("gurps", "1h30m", 5_400),
        ("gurps", "1 day, 2 Hours and 30 mins", 95_400),
        ("gurps", "1.5 h", 5_400),
        ("gurps", "an hour", 3_600),
        ("gurps", "3 turns", 3),
        ("gurps", "until 06:00", 79_200),
        ("gurps", "Until 6 PM", 36_000),
        ("gurps", "until 8:00", 86_400),
        ("alien", "2 shifts", 43_200),
        ("alien", "3 Turns", 1_800),
        ("alien", "1 round", 10),
    ],
)
def test_spans_from_eight_in_the_morning(game, text, seconds):
    assert gametime.span(text, 8 * 3600, RULESETS[game].time_units) == seconds


@pytest.mark.parametrize(
    ("text", "cause"),
    [("8", "needs a unit"), ("0h", "at least"), ("101 years", "100 years"), ("until 25:00", "time of day")],
)
def test_a_bad_span_names_the_cause(text, cause):
    with pytest.raises(Refusal, match=cause):
        gametime.span(text, 0, gametime.UNITS)


@given(st.integers(1, 100 * gametime.YEAR))
def test_a_duration_reads_back_as_it_is_shown(seconds):
    assert gametime.duration(gametime.show_duration(seconds)) == seconds
