"""The terms of /weather, and how they are read."""

import re
from typing import Any, Literal, TypeVar

from msgspec import Struct, structs

from bot.rules import units
from bot.rules.errors import Refusal
from bot.rules.items import tidy
from bot.rules.reader import Vocabulary, Words, phrase
from bot.rules.text import listed, matches
from bot.rules.travel.terrain import Footing

Clothing = Literal["light", "winter", "arctic", "heated"]
Wind = Literal["no", "light", "strong"]
Scale = Literal["f", "c"]
T = TypeVar("T")

_SPACE = -454
_WIND_SPEED = phrase(r"(?:winds? (?:of |at )?)?(\d[\d.,]* ?(?:mph|km/h|kph|kmh|m/s|knots?|kn))(?: winds?)?")
_WINDS = Vocabulary[Wind](
    "wind",
    {
        "no winds?|calm|windless": "no",
        "(?:strong|high|heavy) winds?|gales?": "strong",
        "light (?:winds?|breeze)|breezy?e?|windy|winds?": "light",
    },
)
_STORMS = Vocabulary[Footing]("storm", {"blizzard|snow ?storm": "snow", "(?:rain|thunder)? ?storm": "rain"})
_FOOTINGS = Vocabulary[Footing](
    "kind of rain or snow",
    {
        "clear(?: sky| skies)?|dry|sunny|no (?:rain|snow|ice)": "clear",
        "(?:deep|heavy) snow": "deep snow",
        "(?:light )?snow(?:y|ing)?": "snow",
        "(?:light |heavy )?rain(?:y|ing)?|drizzle|sleet": "rain",
        "ice|icy": "ice",
    },
)
_WORN = "(?:clothing|clothes|gear)"
_CLOTHES = Vocabulary[Clothing](
    "kind of clothing",
    {
        f"(?:light|summer) {_WORN}": "light",
        f"(?:winter|warm) {_WORN}": "winter",
        f"arctic {_WORN}": "arctic",
        f"heated (?:{_WORN}|suits?)": "heated",
    },
)
_COMFORTS = {
    name: Vocabulary(f"word on {name}", {f"(?:no|without(?: a)?) (?:{spelled})": False, spelled: True})
    for name, spelled in (("shelter", "shelter(?:ed)?|tents?"), ("fire", "(?:camp ?)?fires?"), ("shade", "shaded?"))
}
_TEMPERATURE = re.compile(
    r"(?:(?<![\w.])minus |(?:^|(?<=, ))[+-] |(?<![\w.])[+-]|(?<![\w.]))\d+(?:[.,]\d+)?"
    r"(?: ?(?:°|degrees?|deg))?(?: ?(?P<scale>celsius|fahrenheit|c|f))?(?: below(?: zero)?)?(?!\w)"
    r"|(?P<space>\b(?:(?:the )?cold of )?space\b)",
    re.IGNORECASE,
)
_WHEN = phrase(
    r"(?:(?:by|at|in the|during the|all) )?"
    r"(?:(?P<both>day and night|night and day)|(?P<day>days?|daytime|highs?)|nights?|night-?time|overnight|lows?)"
)
_BESIDE = re.compile(r"[ :=(]*(?:of )?")
_RANGE = re.compile(r"(?<=\0) ?(?:to|/|-) ?(?=\0)", re.IGNORECASE)
_FILLERS = phrase("and|with|but|an?|in|of")
_KNOWN = ("light wind", "strong wind", "rain", "snow", "deep snow", "ice", "shelter", "fire", "shade", "off")


class Weather(Struct, frozen=True, omit_defaults=True):
    day: int | float | None = None
    night: int | float | None = None
    """Both are in °F, and neither is given without the other."""
    wind: Wind = "no"
    footing: Footing = "clear"
    clothing: Clothing = "winter"
    """Of those whose items name none."""
    shelter: bool | None = None
    fire: bool | None = None
    shade: bool | None = None
    """For these three, None means that a camp has it, and nobody else."""

    def describe(self, scale: Scale) -> str:
        parts = []
        if self.day is not None and self.night is not None:
            day, night = show_degrees(self.day, scale), show_degrees(self.night, scale)
            parts = [f"{day} day and night"] if self.day == self.night else [f"{day} by day", f"{night} at night"]
        parts += [f"{self.wind} wind"] if self.wind != "no" else []
        parts += [self.footing] if self.footing != "clear" else []
        parts += [f"{self.clothing} clothing"] if self.clothing != "winter" else []
        comforts = ((name, getattr(self, name)) for name in _COMFORTS)
        parts += [name if given else f"no {name}" for name, given in comforts if given is not None]
        return ", ".join(parts) or "mild"


def celsius(fahrenheit: float) -> float:
    return round((fahrenheit - 32) / 1.8, 2)


def show_degrees(fahrenheit: float, scale: Scale) -> str:
    both = [units.amount(round(fahrenheit), "°F"), units.amount(round(celsius(fahrenheit)), "°C")]
    return " / ".join(both) if scale == "f" else both[1]


def wind_of(speed: str) -> Wind:
    """B430."""
    mph = units.speed(speed, "mph", "wind speed")
    return "strong" if mph >= 30 else "light" if mph >= 10 else "no"


def read_weather(text: str, scale: Scale, before: Weather) -> Weather:
    """Temperatures for the whole day begin a new sky. Anything else changes only what it names."""
    words = Words(text)
    speed, storm = words.take(_WIND_SPEED, "wind"), words.one(_STORMS)
    terms: dict[str, Any] = {
        "clothing": words.one(_CLOTHES),
        "wind": _agreed("wind", words.one(_WINDS), wind_of(speed[1]) if speed else None) or (storm and "strong"),
        "footing": words.one(_FOOTINGS) or storm,
    }
    terms |= {name: words.one(vocabulary) for name, vocabulary in _COMFORTS.items()}
    degrees = _read_temperatures(words, scale)
    words.take_all(_FILLERS)
    if rest := words.rest():
        near = matches(rest, _KNOWN)
        hint = f"Did you mean {listed(near[:3], 'or')}?" if near else f"I know temperatures, {listed(_KNOWN)}."
        raise Refusal(f"I can't place “{rest}” in “{words.typed}”. {hint}")
    given = {name: value for name, value in terms.items() if value is not None} | degrees
    if not given:
        raise Refusal("Give a temperature, or a word such as rain or off.")
    if len(degrees) == 2:
        given = {"wind": "no", "footing": "clear"} | given
    elif degrees and before.day is None:
        given |= dict.fromkeys(("day", "night"), *degrees.values())
    return structs.replace(before, **given)


def _agreed(kind: str, one: T | None, other: T | None) -> T | None:
    if one and other and one != other:
        raise Refusal(f"That gives more than one {kind}.")
    return one or other


def _read_temperatures(words: Words, scale: Scale) -> dict[str, float]:
    figures = words.take_all(_TEMPERATURE)
    words.take_all(_RANGE)
    times = words.take_all(_WHEN)
    if len(figures) > 2:
        raise Refusal("Give one temperature, or one for the day and one for the night.")
    # A bare number is on the same scale as the other one.
    usual = next((found["scale"][0].lower() for found in figures if found["scale"]), scale)
    values = [_fahrenheit(found, usual) for found in figures]
    degrees: dict[str, float] = {}
    for place, when in enumerate(times):
        beside = [index for index, found in enumerate(figures) if _adjoin(words.typed, found, when)]
        if not beside:
            raise Refusal(f"Only a temperature can be given for “{when[0]}”, as in 30 F at night.")
        value = values[place if place in beside and len(times) > 1 else beside[0]]
        for key in ("day", "night") if when["both"] else ("day",) if when["day"] else ("night",):
            if degrees.setdefault(key, value) != value:
                raise Refusal(f"That gives more than one temperature for the {key}.")
    if not times:
        return {"day": max(values), "night": min(values)} if values else {}
    if len(values) == 2:
        spare = next((value for value in values if value not in degrees.values()), None)
        if len(degrees) == 2 and spare is not None:
            raise Refusal("Give one temperature, or one for the day and one for the night.")
        degrees = dict.fromkeys(("day", "night"), values[0] if spare is None else spare) | degrees
    return degrees


def _adjoin(text: str, one: re.Match[str], other: re.Match[str]) -> bool:
    first, second = sorted((one.span(), other.span()))
    return _BESIDE.fullmatch(text, first[1], second[0]) is not None


def _fahrenheit(found: re.Match[str], usual: str) -> float:
    if found["space"]:
        return _SPACE
    scale = (found["scale"] or usual)[0].lower()
    degrees = units.temperature(found[0], scale)
    return tidy(degrees if scale == "f" else degrees * 1.8 + 32)
