"""Values from files that keep no types: a number may be text, and anything may be missing."""

import math
import re
from collections.abc import Iterator
from functools import lru_cache
from xml.etree.ElementTree import Element

from bot.rules import limits, units
from bot.rules.errors import Refusal
from bot.rules.text import clean
from bot.sheets.draft import ENTRY_TEXT

_LEADING_NUMBER = re.compile(r"([+-]?)(\d[\d,]{0,14}(?:\.\d{1,9})?)")
_SPLIT_TECH_LEVEL = re.compile(r"\(?(\d{1,2})\+(\d{1,2})")


def dig(value: object, *path: str) -> object:
    for key in path:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def members(value: object) -> Iterator[object]:
    """The items of a list, or the values of an object that stands for one by keys such as "00001"."""
    if isinstance(value, dict):
        return (value[key] for key in sorted(value))
    return iter(value if isinstance(value, list) else ())


def text_of(value: object) -> str:
    return clean(str(value)[:ENTRY_TEXT]) if isinstance(value, str | int | float) else ""


def text_at(element: Element, path: str) -> str:
    return text_of(element.findtext(path))


def figure(value: object) -> float | None:
    """A number, or the one that a text such as "9U" or "+1" starts with."""
    if isinstance(value, int | float):
        return value if abs(value) < 1e15 else None
    found = _LEADING_NUMBER.match(text_of(value))
    try:
        return units.number(found[2].rstrip(",")) * (-1 if found[1] == "-" else 1) if found else None
    except Refusal:
        return None


def whole(value: object) -> int | None:
    number = figure(value)
    return None if number is None else math.floor(number)


def is_on(value: object) -> bool:
    """A flag, which may be a boolean, a text such as "false", or a counter such as {"value": 0, "max": 1}."""
    if isinstance(value, dict):
        value = value.get("value")
    return value == "true" or bool(figure(value))


def tech_level(value: object) -> float | None:
    """A divergent level such as "5+1" counts as its sum (B513)."""
    split = _SPLIT_TECH_LEVEL.match(text_of(value))
    return int(split[1]) + int(split[2]) if split else figure(text_of(value).upper().removeprefix("TL").strip())


def pounds(value: object) -> float | None:
    return _pounds(text_of(value))


@lru_cache(maxsize=1024)
def _pounds(text: str) -> float | None:
    try:
        weight = units.weight(text, "lb")
    except Refusal:
        return None
    return weight if weight <= limits.NUMBER * 1000 else None


def foundry_data(item: object) -> object:
    """The fields of a Foundry document, which older versions keep under `data`."""
    return dig(item, "system") or dig(item, "data")
