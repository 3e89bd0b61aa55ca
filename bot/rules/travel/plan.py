"""A journey's plan for each day, and how it is read."""

import re
from collections.abc import Iterator, Mapping
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, structs

from bot.rules import gametime
from bot.rules.character import Activity
from bot.rules.errors import Refusal
from bot.rules.gametime import BEDTIME, DAY, HOUR, START, show_duration
from bot.rules.reader import Vocabulary, Words, phrase
from bot.rules.text import clean

MOST_LEGS = 12
DUSK = 18 * HOUR
BUSY = (Activity.HIKE, Activity.WORK)
Quest = Literal["forage", "hunt", "fish", "find water"]

_USUAL = 8 * HOUR
_BREAKS = 6
"""With no load, breaks add a sixth to a march."""
_SEPARATOR = re.compile(r";|,(?!\d)|\b(?:and )?then\b|\band\b(?! \d)", re.IGNORECASE)
_VERBS = Vocabulary(
    "activity",
    {
        "hik(?:e|ing)|walk(?:ing)?|march(?:ing)?|travel": Activity.HIKE,
        "rest(?:ing)?|wait|siesta|lunch|break": Activity.REST,
        "sleep(?:ing)?": Activity.SLEEP,
        "work(?:ing)?": Activity.WORK,
        "(?:make )?camp|routine": Activity.ROUTINE,
    },
)
_QUESTS: dict[Quest, str] = {
    "find water": "(?:find(?:ing)?|(?:look|search|forage) for) water",
    "forage": "forag(?:e|ing)|gather(?:ing)?",
    "hunt": "hunt(?:ing)?",
    "fish": "fish(?:ing)?",
}
_SEARCHES = Vocabulary[tuple[Quest, bool]](
    "search",
    {f"(?:no|stop) (?:{spelled})": (quest, False) for quest, spelled in _QUESTS.items()}
    | {spelled: (quest, True) for quest, spelled in _QUESTS.items()},
)
_CUSTOMS = Vocabulary[tuple[str, bool]](
    "custom",
    {
        "(?:on )?half[ -](?:rations?|food)": ("half_food", True),
        "full (?:rations?|food)": ("half_food", False),
        "(?:on )?half[ -]water": ("half_water", True),
        "full water": ("half_water", False),
        "no refills?": ("refills", False),
        "refills?(?: water)?": ("refills", True),
        "no watch(?:es)?": ("watches", False),
        "(?:keep |set )?(?:a )?watch(?:es)?": ("watches", True),
    },
)
_FROM = re.compile(r"(?:from|(?:start|set out|leave)(?: at)?) (.+)", re.IGNORECASE)
_BETWEEN = re.compile(r"(?:(?P<verb>[a-z]+) )?from (?P<begins>.+?) (?P<ends>(?:until|till|to) .+)", re.IGNORECASE)
_BY_NIGHT = phrase("(?:by|at|through the) night|night(?= march| travel)")
_UNTIL = re.compile(r"(?:until|till|to) (.+)", re.IGNORECASE)
_FILLERS = phrase("for|with breaks|a day|all day|on the way")
_SAMPLE = "hike 3h, rest until 17:00, hike 3h"

_WithinDay = Annotated[int, Meta(ge=0, le=DAY)]


class Leg(Struct, frozen=True, omit_defaults=True):
    doing: Activity = Activity.HIKE
    seconds: _WithinDay = _USUAL
    """Of a march, the time spent walking, without its breaks."""
    until: _WithinDay | None = None
    """A time of day, which takes the place of `seconds`."""

    def describe(self) -> str:
        verb = "camp" if self.doing is Activity.ROUTINE else self.doing
        return f"{verb} {show_duration(self.seconds)}" if self.until is None else f"{verb} until {clock(self.until)}"


class Plan(Struct, frozen=True, omit_defaults=True):
    start: _WithinDay = START
    legs: Annotated[tuple[Leg, ...], Meta(min_length=1, max_length=MOST_LEGS)] = (Leg(),)
    quests: tuple[Quest, ...] = ()
    half_food: bool = False
    half_water: bool = False
    refills: bool = False
    """Open water lies along the way."""
    watches: bool | None = None
    """With None, a watch is kept if it costs nobody any sleep."""

    def deadline(self, leg: Leg) -> int:
        """Seconds from the day's start to a leg's `until`."""
        return ((leg.until or 0) - self.start - 1) % DAY + 1

    def spans(self, breaks: int = 0) -> Iterator[tuple[Leg, int, int]]:
        """When each leg would begin and end, from the day's start, with so much rest to an hour's walk."""
        begins = 0
        for leg in self.legs:
            length = leg.seconds * (HOUR + breaks) // HOUR if leg.doing is Activity.HIKE else leg.seconds
            ends = begins + length if leg.until is None else max(begins, self.deadline(leg))
            yield leg, begins, ends
            begins = ends

    def curfew(self) -> int:
        """Seconds from the day's start after which nobody marches or works: bedtime, unless the plan needs longer."""
        planned = max((ends for leg, _, ends in self.spans(HOUR // _BREAKS) if leg.doing in BUSY), default=0)
        return min(DAY, max(BEDTIME - START, planned))

    def walking(self, breaks: int) -> int:
        """The seconds walked on a day with no delay."""
        curfew = self.curfew()
        spans = (span for span in self.spans(breaks) if span[0].doing is Activity.HIKE)
        return sum(max(0, min(curfew, ends) - begins) for _, begins, ends in spans) * HOUR // (HOUR + breaks)

    def describe(self) -> str:
        parts = [f"from {clock(self.start)}", *(leg.describe() for leg in self.legs), *self.quests]
        customs = {
            "half rations": self.half_food,
            "half water": self.half_water,
            "refill water": self.refills,
            "watches": self.watches,
            "no watch": self.watches is False,
        }
        return ", ".join((*parts, *(name for name, kept in customs.items() if kept)))


def clock(second: int) -> str:
    return gametime.show_time(second % DAY).partition(", ")[2]


def read_plan(text: str, before: Plan, time_units: Mapping[str, float] = gametime.UNITS) -> Plan:
    """Any legs replace those of the plan before. Its customs stay unless they are named."""
    legs: list[Leg] = []
    terms: dict[str, Any] = {}
    quests = dict.fromkeys(before.quests, True)
    clauses = [clause for part in _SEPARATOR.split(clean(text)) if (clause := part.strip(" ."))]
    if not clauses:
        raise Refusal(f"Give the day's plan, as in {_SAMPLE}.")
    is_nocturnal = False
    for clause in clauses:
        if between := _BETWEEN.fullmatch(clause):
            begins = gametime.time_of_day(between["begins"])
            if not legs:
                _set_once(terms, "start", begins)
            elif legs[-1].until != begins:
                legs.append(Leg(Activity.REST, until=begins))
        elif start := _FROM.fullmatch(clause):
            _set_once(terms, "start", gametime.time_of_day(start[1]))
            continue
        words = Words(f"{between['verb'] or ''} {between['ends']}" if between else clause)
        is_nocturnal |= bool(words.take_all(_BY_NIGHT))
        for name, kept in sorted(words.every(_CUSTOMS)):
            _set_once(terms, name, kept)
        searches = sorted(words.every(_SEARCHES))
        quests |= dict(searches)
        legs += _read_leg(words, time_units, is_search=bool(searches))
    if len(legs) > 1 and legs[0].until is not None and legs[0].doing not in BUSY and "start" not in terms:
        # A day that opens with a wait begins when the wait is over.
        terms["start"] = legs.pop(0).until
    if is_nocturnal:
        terms.setdefault("start", DUSK)
    if legs:
        terms = {"start": START, "legs": tuple(legs)} | terms
    plan = structs.replace(before, quests=tuple(quest for quest, kept in quests.items() if kept), **terms)
    _check_length(plan)
    return plan


def _set_once(terms: dict[str, Any], name: str, value: object) -> None:
    if terms.setdefault(name, value) != value:
        raise Refusal(f"The plan contradicts itself on {name.replace('half_', '')}.")


def _read_leg(words: Words, time_units: Mapping[str, float], *, is_search: bool) -> list[Leg]:
    is_custom = words.left != words.typed
    doing = words.one(_VERBS)
    words.take_all(_FILLERS)
    span = words.rest()
    if doing is None and is_custom and not span:
        return []
    if not span and doing is not None:
        return [Leg(doing)]
    until = _UNTIL.fullmatch(span)
    if (doing is None and is_custom and not is_search) or not (until or re.match(r"[\d.]|an? ", span)):
        raise Refusal(
            f"I can't place “{span or words.typed}” in the day's plan. It takes hike, rest, sleep, work and camp, each"
            " with a time, and forage, hunt, fish, find water, refill water, half rations, half water and watches."
        )
    doing = doing or (Activity.ROUTINE if is_search else Activity.HIKE)
    if until:
        return [Leg(doing, until=gametime.time_of_day(until[1]))]
    return [Leg(doing, gametime.duration(span, time_units))]


def _check_length(plan: Plan) -> None:
    if len(plan.legs) > MOST_LEGS:
        raise Refusal(f"A day's plan is limited to {MOST_LEGS} parts.")
    for leg, begins, ends in plan.spans():
        if ends > DAY:
            raise Refusal(f"That plan is longer than a day: it has run to {show_duration(ends)} by “{leg.describe()}”.")
        if leg.until is not None and plan.deadline(leg) < begins:
            raise Refusal(
                f"That plan is longer than a day: from {clock(plan.start)}, “{leg.describe()}” would not begin"
                f" until {clock(plan.start + begins)}."
            )
