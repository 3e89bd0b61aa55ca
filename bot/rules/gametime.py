"""Game time: whole seconds since midnight before day 1."""

import re
from collections.abc import Mapping

from bot.rules import limits
from bot.rules.errors import Refusal
from bot.rules.text import clean
from bot.rules.units import measure, unit_table

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR
WEEK = 7 * DAY
MONTH = 30 * DAY
YEAR = 365 * DAY
START = 8 * HOUR
BEDTIME = 22 * HOUR
DAWN = 6 * HOUR

UNITS = unit_table(
    {"s sec second": 1, "m min minute": MINUTE, "h hr hour": HOUR, "d day": DAY}
    | {"w wk week": WEEK, "mo month": MONTH, "y yr year": YEAR}
)
_TIME_OF_DAY = re.compile(r"(\d{1,2})(?:[:.h]?(\d\d))? ?(am|pm)?")
_NAMED_TIMES = {"midnight": 0, "dawn": DAWN, "morning": DAWN, "noon": 12 * HOUR, "dusk": 18 * HOUR}


def duration(text: str, units: Mapping[str, float] = UNITS, what: str = "duration") -> int:
    """Seconds in text such as "1d 6h". It is never zero."""
    seconds = round(measure(re.sub(r"(?i)^an? ", "1 ", clean(text)), units, None, what))
    if seconds < 1:
        raise Refusal(f"The {what} must be at least 1 second.")
    if seconds > limits.ADVANCE_YEARS * YEAR:
        raise Refusal(f"The {what} is past the limit of {limits.ADVANCE_YEARS} years.")
    return seconds


def time_of_day(text: str) -> int:
    """Seconds after midnight, from "06:00", "6pm" or "noon"."""
    typed = clean(text).lower()
    if typed in _NAMED_TIMES:
        return _NAMED_TIMES[typed]
    found = _TIME_OF_DAY.fullmatch(typed)
    if found is None or int(found[1]) > (12 if found[3] else 23) or int(found[2] or 0) > 59:
        raise Refusal(f"I can't read “{clean(text)}” as a time of day, such as 06:00 or 6pm.")
    hour = int(found[1]) % 12 + 12 * (found[3] == "pm") if found[3] else int(found[1])
    return hour * HOUR + int(found[2] or 0) * MINUTE


def until(now: int, second_of_day: int) -> int:
    """Seconds to the next time that the clock shows `second_of_day`; a whole day if it does now."""
    return (second_of_day - now - 1) % DAY + 1


def span(text: str, now: int, units: Mapping[str, float]) -> int:
    """Seconds in a duration, or in "until 06:00"."""
    word, _, rest = clean(text).partition(" ")
    return until(now, time_of_day(rest)) if word.lower() in ("until", "till", "to") else duration(text, units)


def is_night(now: int) -> bool:
    """Whether the second that starts at `now` is one that a routine spends asleep."""
    return not DAWN <= now % DAY < BEDTIME


def show_time(now: int) -> str:
    day, second = divmod(now, DAY)
    clock = f"day {day + 1}, {second // HOUR:02}:{second // MINUTE % 60:02}"
    return f"{clock}:{second % MINUTE:02}" if second % MINUTE else clock


def show_minute(now: int) -> str:
    """The time without the odd seconds that a fight leaves on the clock."""
    return show_time(now - now % MINUTE)


def show_duration(seconds: int) -> str:
    parts = []
    for size, unit in ((YEAR, "y"), (DAY, "d"), (HOUR, "h"), (MINUTE, "min"), (1, "s")):
        count, seconds = divmod(seconds, size)
        if count:
            parts.append(f"{count} {unit}")
    return " ".join(parts) or "0 s"
