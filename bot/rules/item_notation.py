"""The parts of an item in words, wherever it is written: its count, its unit and the remarks in brackets."""

import re
from contextlib import suppress

from msgspec import Struct

from bot.rules import units
from bot.rules.entries import split
from bot.rules.errors import Refusal
from bot.rules.items import QUARTS

AMOUNT = r"(?:\d{1,10}(?:[.,]\d{1,4}){0,3}|\.\d{1,4})"
VOLUME = r"qts?|quarts?|gal|gallons?|l|lit(?:re|er)s?|pints?"
MONEY = re.compile(rf"\$ ?({AMOUNT})")
STONE = re.compile(r"(.*power ?stone) \(?(?:(\d{1,4}) ?/ ?)?(\d{1,4})(?: (?:energy|points?|pts?))?\)?", re.IGNORECASE)
_UNITS = {unit[0]: unit for unit in QUARTS}
_AFTER = re.compile(
    rf"(?P<name>.+?)(?::? (?P<times>[x×] ?)?|: ?)(?P<count>{AMOUNT})(?: ?(?P<unit>{VOLUME}))?", re.IGNORECASE
)
_BEFORE = re.compile(
    rf"(?P<count>{AMOUNT})(?: ?(?P<times>[x×])| ?(?P<unit>{VOLUME})(?: of)?)? "
    r"(?!(?:yards?|yds?|f(?:ee|oo)?t|m|mm|met(?:er|re)s?|lbs?|kg|days?|points?|pts?|gauge)\b)(?P<name>\D.*)",
    re.IGNORECASE,
)
_REMARKS = re.compile(r"(.+?) ?\(([^()]*)\)(:? [x×]? ?\d+)?")
_POUNDS = re.compile(
    r"(?:(?:weight|wt):? (\d[\d.,/]*(?: ?[a-z]+)??)|(\.?\d[\d.,/]* ?(?:lb|pound|kg|g|oz)s?))\.?( each)?"
)
_USES = re.compile(r"(?:(\d{1,4}) ?/ ?)?(\d{1,4}) (?:uses?|charges?|doses?|energy)")
_ALIEN_WEIGHT = re.compile(r"(?:weight:? (\d[\d./]{0,5})|(\d[\d./]{0,5}) weight|(tiny|light|regular|heavy))(?: each)?")
_ALIEN_WEIGHTS = {"tiny": 0, "light": 0.5, "regular": 1, "heavy": 2}
_CARRIED = {"carried": True, "not carried": False, "stored": False, "stowed": False}


class Counted(Struct, frozen=True):
    name: str
    count: float
    unit: str
    times: bool
    """It is written with an x."""
    count_first: bool


class Remarks(Struct):
    """What stands in brackets. Whatever is not said is None."""

    weight: float | None = None
    each: bool = False
    carried: bool | None = None
    uses: tuple[int, int] | None = None
    """Those left, and the most."""
    count: float | None = None
    others: list[str] = []

    def naming(self, name: str) -> str:
        """The other remarks are part of the name."""
        return f"{name} ({', '.join(self.others)})" if self.others else name


def count_in(text: str) -> Counted | None:
    """Take apart Bolts 20, 20 bolts, Torch x3 or 2 qt of water."""
    if (found := _BEFORE.fullmatch(text) or _AFTER.fullmatch(text)) is None:
        return None
    unit = _UNITS[found["unit"][0].lower()] if found["unit"] else ""
    return Counted(found["name"], units.number(found["count"]), unit, bool(found["times"]), found.re is _BEFORE)


def remarks_in(entry: str, game: str, *, may_count: bool = True) -> tuple[str, Remarks]:
    """The entry without its brackets, and what they say."""
    remarks, found = Remarks(), _REMARKS.fullmatch(entry)
    if found is None:
        return entry, remarks
    for part in split(found[2]):
        said = part.lower()
        if (weight := weight_in(said, game)) is not None:
            remarks.weight, remarks.each = weight, said.endswith("each")
        elif charges := _USES.fullmatch(said):
            remarks.uses = int(charges[1] or charges[2]), int(charges[2])
        elif said in _CARRIED:
            remarks.carried = _CARRIED[said]
        elif may_count and said.lstrip("x×").isdecimal():
            remarks.count = units.number(said.lstrip("x×"))
        elif not MONEY.fullmatch(said):
            remarks.others.append(part)
    return found[1] + (found[3] or ""), remarks


def weight_in(remark: str, game: str) -> float | None:
    """The weight that a lower-case remark gives, such as "5 lb" in GURPS, and "weight 1/2" or "heavy" in ALIEN."""
    with suppress(Refusal):
        if game == "gurps" and (pounds := _POUNDS.fullmatch(remark)):
            return units.weight(pounds[1] or pounds[2], "lb")
        if game == "alien" and (found := _ALIEN_WEIGHT.fullmatch(remark)):
            return _ALIEN_WEIGHTS[found[3]] if found[3] else units.number(found[1] or found[2])
    return None


def weight_unit(game: str) -> str:
    return "lb" if game == "gurps" else "weight"
