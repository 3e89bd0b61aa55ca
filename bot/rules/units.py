"""Lengths, weights, speeds and temperatures in either system of units."""

import re
from collections.abc import Mapping

from bot.rules import limits
from bot.rules.errors import Refusal
from bot.rules.text import clean

_TERM = re.compile(r"(\d+ \d+/\d+|\d+/\d+|\d[\d,]*(?:\.\d+)?|\.\d+) ?([a-z/]+|['\"])?\.?(?:,? (?:and )?|,)?")
_THOUSANDS = re.compile(r"[1-9]\d{0,2}(,\d{3})+(\.\d+)?")
_DECIMAL_COMMA = re.compile(r"\d+,\d+")
_TEMPERATURE = re.compile(r"([+-]?) ?(\d[\d.,]*) ?(?:°|o|deg|degrees?)? ?(c|celsius|f|fahrenheit)?")
_RATE_WORDS = [
    (re.compile(rf"(?<![a-z])(?:{spelled})\b"), short)
    for short, spelled in (
        ("yd", "yards?|yds"),
        ("ft", "feet"),
        ("mi", "miles?"),
        ("m", "met(?:er|re)s?"),
        ("km", "kilomet(?:er|re)s?"),
    )
] + [(re.compile(r"(?: ?/ ?| per | an? )([sh])(?:ec|econd|r|our)?$"), r"/\1")]
_BELOW_ZERO = re.compile(r"minus (.+)|(\d.*) below(?: zero)?")


def unit_table(sizes: Mapping[str, float]) -> dict[str, float]:
    """Spread keys such as "m metre meter" into one entry for each spelling."""
    return {spelling: size for spellings, size in sizes.items() for spelling in spellings.split()}


_METRES = unit_table(
    {
        "mm": 0.001,
        "cm centimetre centimeter": 0.01,
        "m metre meter": 1,
        "km kilometre kilometer": 1000,
        'in inch inches "': 0.0254,
        "ft foot feet '": 0.3048,
        "y yd yard hex hexes": 0.9144,
        "fathom": 1.8288,
        "mi mile": 1609.344,
    }
)
_KILOGRAMS = unit_table(
    {"g gram": 0.001, "kg kilo kilogram": 1, "t tonne": 1000, "oz ounce": 0.028349523125}
    | {"lb pound": 0.45359237, "ton tn": 907.18474}
)
_METRES_PER_SECOND = unit_table(
    {
        "m/s": 1,
        "km/h kph kmh": 1 / 3.6,
        "yd/s y/s yd y": 0.9144,
        "ft/s fps": 0.3048,
        "mph mi/h": 0.44704,
        "kn knot": 0.514444,
    }
)


def number(text: str) -> float:
    """An unsigned number, written with a point, a decimal comma, thousands commas or as a fraction."""
    text = clean(text)
    try:
        if "/" in text:
            whole, _, fraction = text.rpartition(" ")
            above, below = fraction.split("/")
            return int(whole or 0) + int(above) / int(below)
        if _DECIMAL_COMMA.fullmatch(text) and not _THOUSANDS.fullmatch(text):
            return float(text.replace(",", "."))
        if _THOUSANDS.fullmatch(text) or re.fullmatch(r"[\d.]+", text):
            return float(text.replace(",", ""))
    except (ValueError, ZeroDivisionError, OverflowError):
        pass
    raise Refusal(f"I can't read “{text}” as a number.")


def _with_article(noun: str) -> str:
    return f"{'an' if noun[0] in 'aeiou' else 'a'} {noun}"


def measure(text: str, sizes: Mapping[str, float], bare: str | None, what: str) -> float:
    """Sum terms such as "5 ft 8 in" in the table's base unit. A lone bare number is in the unit `bare`."""
    typed = clean(text).lower().removeprefix("+")
    if typed.startswith("-"):
        raise Refusal(f"The {what} can't be negative.")
    total, position = 0.0, 0
    while position < len(typed) or not typed:
        term = _TERM.match(typed, position)
        if term is None:
            raise Refusal(f"I can't read “{clean(text)}” as {_with_article(what)}.")
        unit = term[2] or (bare if term.span() == (0, len(typed)) else None)
        if unit is None:
            raise Refusal(f"The {what} “{clean(text)}” needs a unit after each number.")
        size = sizes.get(unit) or (sizes.get(unit.removesuffix("s")) if len(unit) > 2 else None)
        if size is None:
            raise Refusal(f"I don't know the unit “{unit}” for {_with_article(what)}.")
        amount = number(term[1])
        if amount > limits.NUMBER * 1000:
            raise Refusal(f"The {what} is too large: the limit is {limits.NUMBER * 1000:,} of any unit.")
        total += amount * size
        position = term.end()
    return total


def _convert(text: str, sizes: Mapping[str, float], unit: str, what: str) -> float:
    # Rounding drops float noise, so that 15 ft is exactly 5 yd.
    return round(measure(text, sizes, unit, what) / sizes[unit], 6)


def length(text: str, unit: str, what: str = "length") -> float:
    """A length in `unit` ("yd", "ft", "m" and so on), which is also what a bare number means."""
    return _convert(text, _METRES, unit, what)


def weight(text: str, unit: str, what: str = "weight") -> float:
    return _convert(text, _KILOGRAMS, unit, what)


def speed(text: str, unit: str, what: str = "speed") -> float:
    for spelled, short in _RATE_WORDS:
        text = spelled.sub(short, clean(text).lower())
    return _convert(text, _METRES_PER_SECOND, unit, what)


def temperature(text: str, scale: str) -> float:
    """A temperature on `scale` ("f" or "c"), which is also what a bare number means."""
    typed = clean(text).lower()
    if below := _BELOW_ZERO.fullmatch(typed):
        typed = f"-{below[1] or below[2]}"
    found = _TEMPERATURE.fullmatch(typed)
    if found is None:
        raise Refusal(f"I can't read “{clean(text)}” as a temperature, such as -10 C or 14 F.")
    degrees = number(found[2]) * (-1 if found[1] == "-" else 1)
    celsius = degrees if (found[3] or scale)[0] == "c" else (degrees - 32) / 1.8
    if not -273.16 <= celsius <= limits.NUMBER:
        raise Refusal(f"A temperature lies between absolute zero and {limits.NUMBER:,} °C.")
    return round(celsius if scale == "c" else celsius * 1.8 + 32, 6)


def amount(value: float, unit: str = "") -> str:
    """A figure for a reply, to at most two decimals."""
    return f"{round(value, 2):,.12g} {unit}".rstrip().replace("-", "−")
