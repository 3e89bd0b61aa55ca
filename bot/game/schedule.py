"""When a table's ticks fall in real time. Real times are Unix seconds."""

import re
from datetime import UTC, datetime, timedelta
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from msgspec import Struct

from bot.rules import gametime
from bot.rules.errors import Refusal
from bot.rules.gametime import DAY
from bot.rules.text import choose, clean, matches

_NO_PLACE = re.compile(r"\+|(?:^|UTC|GMT) ?-|^[A-Z]{1,3}T$", re.IGNORECASE)
"""An offset, or an abbreviation such as CEST."""


class Schedule(Struct, omit_defaults=True):
    every: int
    advance: int
    channel_id: int
    next_at: int
    local_time: int | None = None
    """For ticks whole days apart, the second of the local day, which holds through daylight-saving changes."""
    zone: str = "UTC"
    paused: bool = False
    quietly: bool = False
    """The table was not told of the pause, which may have a secret cause."""
    reminded: bool = False
    """A tick has been lost since the last one that passed time, and whoever holds the clock has been told."""

    def pause(self, *, quietly: bool) -> None:
        self.quietly = quietly and (self.quietly or not self.paused)
        self.paused, self.reminded = True, self.reminded and self.paused

    def take_due(self, now: int) -> int:
        """How many ticks have fallen due by `now`. The schedule moves past them."""
        if now < self.next_at:
            return 0
        if self.local_time is None:
            count = (now - self.next_at) // self.every + 1
            self.next_at += count * self.every
            return count
        count = 0
        while self.next_at <= now:
            count += 1
            self.next_at = _on_day(self.next_at, self.every // DAY, self.local_time, self.zone)
        return count


def _on_day(moment: int, days_later: int, second: int, zone: str) -> int:
    midnight = datetime.fromtimestamp(moment, ZoneInfo(zone)).replace(hour=0, minute=0, second=0, fold=0)
    return int((midnight + timedelta(days=days_later, seconds=second)).astimezone(UTC).timestamp())


@cache
def _zones() -> list[str]:
    # An abbreviation would ignore daylight saving, as EST does, and many zones share one.
    return sorted(zone for zone in available_timezones() if "/" in zone and not zone.startswith("Etc/"))


def plan(every: int, advance: int, at: str | None, channel_id: int, now: int) -> Schedule:
    """A new schedule. `at`, such as "20:00 Europe/Berlin", is a time at which a tick falls."""
    if every < gametime.MINUTE:
        raise Refusal("Ticks must be at least 1 minute apart.")
    if at is None:
        return Schedule(every, advance, channel_id, now + every)
    words = clean(at).split(" ")
    length = 2 if len(words) > 1 and words[1].lower() in ("am", "pm") else 1
    second = gametime.time_of_day(" ".join(words[:length]))
    zone = _zone(" ".join(words[length:]))
    today = _on_day(now, 0, second, zone)
    if every % DAY == 0:
        first = today if today > now else _on_day(now, 1, second, zone)
        return Schedule(every, advance, channel_id, first, second, zone)
    return Schedule(every, advance, channel_id, now + (today - now - 1) % min(every, DAY) + 1)


def _zone(typed: str) -> str:
    if typed.upper() in ("", "UTC", "GMT", "Z", "ETC/UTC"):
        return "UTC"
    if _NO_PLACE.search(typed):
        raise Refusal("Name the time zone by its city, such as Europe/Berlin, so that daylight saving is followed.")
    found = matches(typed, _zones())
    # A city may be listed under two names, as Istanbul is.
    if len({zone.rpartition("/")[2] for zone in found}) == 1:
        return found[0]
    return choose(typed, _zones(), "time zone")
