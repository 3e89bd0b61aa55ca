"""Reading a poison or disease from one line, such as "digestive, 1 hour delay, HT-2, 1d toxic hourly for 8 cycles"."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from bot.rules import gametime
from bot.rules.dice import Dice, bounded, read_dice
from bot.rules.errors import Refusal
from bot.rules.gametime import DAY, HOUR, WEEK
from bot.rules.gurps.illness.agent import EFFECT_NAMES, TIMED, Agent, Effect, Symptom
from bot.rules.gurps.illness.phrasing import ATTRIBUTE, DELIVERY, ILL, UNIT, plain_wording
from bot.rules.text import clean, listed

EXAMPLE = "digestive, 1 hour delay, HT-2, 1d toxic hourly for 8 cycles"
LINE_LIMIT = 500
SETS_LIMIT = 4
_CYCLES_LIMIT = 1_000
_DICE_LIMIT = 100

_TERMS = {
    "resist": "roll to resist",
    "disease": "kind",
    "cycles": "number of cycles",
    "delay_dice": "delay",
    "fatigue": "damage",
    "legality": "Legality Class",
}
_PERIODS = {"hourly": HOUR, "daily": DAY, "weekly": WEEK}
_DISEASE_QUALITIES = ("highly contagious", "contagious", "bacterial", "drug-resistant", "recurring")
_POISON_QUALITIES = ("cumulative", "persistent", "taste", "caustic")
_SPAN = (
    r"(?:-?\d+(?:\.\d+)?[ -]?"
    r"(?:seconds?|secs?|s|minutes?|mins?|m|hours?|hrs?|h|days?|d|weeks?|w|months?|years?|y)\b ?)+"
    r"(?<! )"
)
_THROWN = rf"(?P<throw>\d+d6?(?:[+-]\d+)?) (?P<unit>{UNIT}|sec|min|hr)s?\b"
_TIME = rf"(?:{_THROWN}|(?P<span>{_SPAN}|no|0))"
_LASTING = rf"(?: for {_TIME}(?P<margin> ?x margin)?)?"
_AT = r" at (?P<above>\d+)/(?P<below>\d+)"
_FILLER = (
    r"(?:and|also|plus|then|with|an?|as|it|is|has|causes?|inflicts?|does|agent|area[- ]effect|repeating|repeats"
    r"|cyclic|viral|any form|once|respectively)\b|tl ?\d+|[,;.:/()]"
)


class _Reader:
    """Takes one phrase after another off the front of a line, in any order."""

    def __init__(self) -> None:
        self.given: dict[str, Any] = {}
        self.lists: dict[str, list[Any]] = {"delivery": [], "effects": [], "symptoms": [], "qualities": []}

    def put(self, key: str, value: object) -> None:
        if self.given.setdefault(key, value) != value:
            what = _TERMS.get(key, key)
            raise Refusal(f"That gives the {what} twice. Put | between separate sets of effects.")

    def add(self, key: str, value: object) -> None:
        if value not in self.lists[key]:
            self.lists[key].append(value)

    def delay(self, found: re.Match[str]) -> None:
        seconds, dice = (0, None) if re.fullmatch(r"no|0[ -]?[a-z]*", found["span"] or "") else _time(found, "delay")
        self.put("delay", seconds)
        self.put("delay_dice", dice)
        if "incubat" in found[0]:
            self.put("disease", True)

    def resist(self, found: re.Match[str]) -> None:
        self.put("resist", bounded((found["by"] or "0").replace(" ", "")))

    def damage(self, found: re.Match[str]) -> None:
        dice = read_dice(found["dice"])
        if dice.highest < 1:
            raise Refusal("The damage must be at least 1.")
        if sum(term.count for term in dice.terms) > _DICE_LIMIT:
            raise Refusal(f"The damage is past the limit of {_DICE_LIMIT} dice.")
        self.put("damage", dice)
        self.put("fatigue", found["pool"].startswith("f"))

    def price(self, found: re.Match[str]) -> None:
        self.put("price", bounded(found["price"].replace(",", "")))

    def interval(self, found: re.Match[str]) -> None:
        if span := found["span"]:
            self.put("interval", _PERIODS.get(span) or _seconds(f"1 {span}" if span.isalpha() else span, "interval"))

    def cycles(self, found: re.Match[str]) -> None:
        self._count(bounded(found["count"]))
        self.interval(found)

    def _count(self, cycles: int) -> None:
        if not 1 <= cycles <= _CYCLES_LIMIT:
            raise Refusal(f"The number of cycles must be from 1 to {_CYCLES_LIMIT:,}.")
        self.put("cycles", cycles)

    def symptom(self, found: re.Match[str]) -> None:
        above, below = bounded(found["above"]), bounded(found["below"])
        if not 0 < above <= below:
            raise Refusal("A symptom starts at a fraction above 0 and up to 1, such as 1/3.")
        self.add("symptoms", Symptom(found["name"], above, below, _penalty(found)))

    def effect(self, found: re.Match[str]) -> None:
        name, penalty = found["name"], _penalty(found)
        if (found["span"] or found["throw"]) and (penalty or name in TIMED):
            seconds, dice = _time(found, "duration")
            self.add("effects", Effect(name, seconds, bool(found["margin"]), dice, penalty))
        else:
            self.add("effects", Effect(name, penalty=penalty))

    def agent(self, name: str) -> Agent:
        given, qualities = self.given, self.lists["qualities"]
        if "damage" not in given and not self.lists["effects"]:
            raise Refusal(f"That does no harm. Give it damage or an effect, as in “{EXAMPLE}”.")
        if "damage" not in given and self.lists["symptoms"]:
            raise Refusal("A symptom at a fraction of HP needs damage, such as 1 toxic.")
        disease = given.setdefault("disease", any(quality in _DISEASE_QUALITIES for quality in qualities))
        if foreign := [each for each in qualities if (each in _DISEASE_QUALITIES) != disease]:
            raise Refusal(f"A {'disease' if disease else 'poison'} can't be marked “{foreign[0]}”.")
        if disease:
            given.setdefault("delay", DAY)
            if given.get("cycles") != 1:
                given.setdefault("interval", DAY)
        if "duration" in given:
            if "interval" not in given:
                raise Refusal("How often does it harm in that time? Add an interval, such as “hourly”.")
            self._count(given.pop("duration") // given["interval"])
        if "interval" in given and "cycles" not in given:
            raise Refusal("For how many cycles? Add, say, “for 6 cycles” or “until resisted”.")
        if "interval" not in given and given.get("cycles", 1) != 1:
            raise Refusal("How often is a cycle? Add an interval, such as “hourly” or “every 10 min”.")
        if given.get("cycles", 1) is None and given.get("resist", 0) is None:
            raise Refusal("With no roll to resist, it needs a number of cycles.")
        return Agent(name, **given, **{key: tuple(values) for key, values in self.lists.items()})  # type: ignore[arg-type]


def _penalty(found: re.Match[str]) -> int:
    penalty = bounded(found.groupdict().get("by", "0"))
    if found["name"] not in EFFECT_NAMES and not penalty:
        raise Refusal("A penalty must be at least -1.")
    return penalty


def _seconds(span: str, what: str) -> int:
    return gametime.duration(re.sub(r"(?<=\d)-", " ", span), what=what)


def _time(found: re.Match[str], what: str) -> tuple[int, Dice | None]:
    """Seconds, and any dice that multiply them."""
    if not found["throw"]:
        return _seconds(found["span"], what), None
    dice = read_dice(found["throw"])
    if dice.highest < 1 or dice.terms[0].count > _DICE_LIMIT:
        raise Refusal(f"The {what} takes up to {_DICE_LIMIT} dice, which must be able to come to 1 or more.")
    _seconds(f"{dice.highest} {found['unit']}", what)
    return _seconds(f"1 {found['unit']}", what), dice


def _no_choice(reader: _Reader, found: re.Match[str]) -> None:
    raise Refusal("“or” leaves a choice open. Define one poison or disease for each alternative.")


_Take = Callable[[_Reader, re.Match[str]], None]
_PHRASES: list[tuple[str, _Take]] = [
    (rf"{_TIME}(?:'s?)? (?:delay|incubation(?: period)?)", _Reader.delay),
    (rf"(?:delay|incubation(?: period)?):? (?:of )?{_TIME}", _Reader.delay),
    (r"immediate|instant", lambda reader, _: reader.put("delay", 0)),
    (rf"(?P<by>-\d+) (?:to )?(?P<name>{ATTRIBUTE}){_AT}", _Reader.symptom),
    (rf"(?P<name>{ATTRIBUTE}) ?(?P<by>-\d+){_AT}", _Reader.symptom),
    (rf"(?P<name>{ILL}){_AT}", _Reader.symptom),
    (rf"(?P<by>-\d+) (?:to )?(?P<name>st|dx|iq){_LASTING}", _Reader.effect),
    (rf"(?P<name>st|dx|iq) ?(?P<by>-\d+){_LASTING}", _Reader.effect),
    # With no duration, HT-2 is the roll to resist.
    (rf"(?P<by>-\d+) (?:to )?(?P<name>ht)(?= for ){_LASTING}", _Reader.effect),
    (rf"(?P<name>ht) ?(?P<by>-\d+)(?= for (?!\d+ (?:\w+ )?cycle)){_LASTING}", _Reader.effect),
    (r"no (?:ht |resistance )?(?:roll(?: to resist)?|resist(?:ance)?)", lambda reader, _: reader.put("resist", None)),
    (
        r"(?:roll )?(?:resist(?:ed by| with| at|ible|ance)?:? |vs\.? )?ht(?: ?(?P<by>[+-] ?\d+))?(?: roll)?"
        r"(?: (?:to )?resist(?:ance(?: roll)?)?)?(?: or\b)?",
        _Reader.resist,
    ),
    (
        r"(?P<dice>-?\d+(?:d\d*)?(?: ?[x×*] ?\d+)?(?: ?[+-] ?\d+)?) ?(?:points? )?(?:of )?"
        r"(?P<pool>toxic|tox|hp|injury|fatigue|fat|fp|damage)(?: damage)?",
        _Reader.damage,
    ),
    (rf"(?:for )?(?P<count>-?\d+) (?:(?P<span>{_SPAN}|{'|'.join(_PERIODS)}) )?cycles?", _Reader.cycles),
    (r"until resisted", lambda reader, _: reader.put("cycles", None)),
    (rf"(?:every|each|per|(?:an? )?interval:?(?: of)?) (?P<span>{_SPAN}|{UNIT}|0)", _Reader.interval),
    (rf"(?:at )?(?P<span>{_SPAN}|{'|'.join(_PERIODS)}|0) (?:intervals?|cycles?)", _Reader.interval),
    (rf"for (?P<span>{_SPAN})", lambda reader, found: reader.put("duration", _seconds(found["span"], "duration"))),
    (rf"(?P<span>{'|'.join(_PERIODS)})", _Reader.interval),
    (rf"(?P<name>{ILL}){_LASTING}", _Reader.effect),
    (DELIVERY, lambda reader, found: reader.add("delivery", found[0].replace(" ", "-"))),
    (r"or", _no_choice),
    (r"\$ ?(?P<price>\d+(?:,\d{3})*)(?: ?/ ?dose| (?:per|a) dose)?", _Reader.price),
    (r"lc ?(?P<legality>[0-4])", lambda reader, found: reader.put("legality", int(found["legality"]))),
    (r"drug resistant", lambda reader, _: reader.add("qualities", "drug-resistant")),
    ("|".join(_DISEASE_QUALITIES + _POISON_QUALITIES), lambda reader, found: reader.add("qualities", found[0])),
    (r"disease|poison|venom", lambda reader, found: reader.put("disease", found[0] == "disease")),
]
_GRAMMAR = [(re.compile(rf"(?:{pattern})(?![a-z\d])"), take) for pattern, take in _PHRASES]
_GRAMMAR.append((re.compile(rf"{_FILLER}| "), lambda *_: None))


def _read_set(name: str, text: str) -> Agent:
    reader, position = _Reader(), 0
    while position < len(text):
        for pattern, take in _GRAMMAR:
            if found := pattern.match(text, position):
                take(reader, found)
                position = found.end()
                break
        else:
            raise Refusal(
                f"I can't read “{re.split(r'[,;]|[.] ', text[position:])[0].strip()}”. Write it like “{EXAMPLE}”."
                f" Effects, alone or as in “coughing at 1/3 HP”: {listed(EFFECT_NAMES, 'or')}."
            )
    return reader.agent(name)


@lru_cache(maxsize=256)
def read_agents(name: str, line: str) -> tuple[Agent, ...]:
    """The sets of effects in a line, where | parts one from the next."""
    line = clean(line)
    if len(line) > LINE_LIMIT:
        raise Refusal(f"That is past the limit of {LINE_LIMIT} characters.")
    sets = plain_wording(name, line).split("|")
    if len(sets) > SETS_LIMIT:
        raise Refusal(f"That is past the limit of {SETS_LIMIT} sets of effects.")
    agents = tuple(_read_set(name, each) for each in sets)
    if len(agents) > 1 and any(agent.disease for agent in agents):
        raise Refusal("A disease has one set of effects, so it takes no |.")
    return agents
