"""Gravity and pressure as users type them."""

from bot.rules import limits
from bot.rules.errors import Refusal
from bot.rules.text import clean
from bot.rules.units import measure, unit_table

_GRAVITIES = unit_table({"g gs gee": 1})
_ATMOSPHERES = unit_table({"atm atmosphere": 1, "bar": 1 / 1.01325, "kpa": 1 / 101.325, "psi": 1 / 14.696})


def _bounded(value: float, what: str) -> float:
    if value > limits.NUMBER:
        raise Refusal(f"The {what} is past the limit of {limits.NUMBER:,}.")
    return round(value, 6)


def read_gravity(text: str, what: str = "gravity") -> float:
    return _bounded(measure(text, _GRAVITIES, "g", what), what)


def read_pressure(text: str, what: str = "pressure") -> float:
    """In atmospheres."""
    return _bounded(measure(text, _ATMOSPHERES, "atm", what), what)


def is_pressure(text: str) -> bool:
    """Whether the text ends in a unit of pressure, where a length would also do."""
    return clean(text).lower().rstrip("s.").endswith(tuple(_ATMOSPHERES))
