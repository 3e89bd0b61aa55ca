"""A GURPS spell in its sheet's own words, and what those words mean where they are plain (B235-B242).

Each `read_` function gives None for text that is missing or that it does not wholly understand. None guesses.
"""

import re
from enum import StrEnum
from fractions import Fraction
from functools import lru_cache

from msgspec import Struct

from bot.rules import gametime
from bot.rules.errors import Refusal
from bot.rules.text import clean, fold

_COST = re.compile(r"(\d{1,6})(?: ?(?:-|to) ?(?:(\d{1,6})|(?:(\d) ?[x×] ?)?(magery)))?(?: (?:fp|energy|points?))?")
_SHARE = re.compile(r"1 ?/ ?([1-9]\d{0,3})")
_SECONDS = re.compile(r"(\d{1,4}) ?(?:-|to) ?(\d{1,4}) ?s(?:ec|econd)?s?")
_BY_COST = re.compile(r"(sec|min) ?= ?cost|cost ?= ?(sec|min)")
_RESISTING = re.compile(r"(st|dx|iq|ht|will|per)(?: ?([+-]) ?(\d{1,2})| ?\+ ?(magery))?")
_NOTHING = ("-", "_", "none", "no", "n/a")


def spell_key(name: str) -> str:
    """The folded name, without its brackets or the word "spell" that tells it from a skill."""
    return fold(name.partition("(")[0]).removesuffix(" spell")


class Spell(Struct, frozen=True, omit_defaults=True):
    """Its level is in `Sheet.skills`, under the same name."""

    name: str
    classes: str = ""
    college: str = ""
    cost: str = ""
    upkeep: str = ""
    time: str = ""
    duration: str = ""
    resisted: str = ""

    @property
    def key(self) -> str:
        return spell_key(self.name)

    def __str__(self) -> str:
        labels = ("", "college ", "cost ", "upkeep ", "time ", "lasts ", "resisted by ")
        texts = (self.classes, self.college, self.cost, self.upkeep, self.time, self.duration, self.resisted)
        return ", ".join(label + text for label, text in zip(labels, texts, strict=True) if text)


class SpellClass(StrEnum):
    REGULAR = "regular"
    AREA = "area"
    INFORMATION = "information"
    MISSILE = "missile"
    MELEE = "melee"
    BLOCKING = "blocking"
    ENCHANTMENT = "enchantment"
    SPECIAL = "special"


class Cost(Struct, frozen=True):
    """Energy. For an Area spell it is for each yard of radius, and may be a fraction."""

    least: Fraction
    most: Fraction
    by_magery: bool = False
    """`most` is for each level of Magery."""


class Upkeep(Struct, frozen=True):
    """What another duration costs: `energy`, or a `share` of the casting cost rounded up."""

    possible: bool = True
    energy: Cost | None = None
    share: Fraction | None = None


class CastingTime(Struct, frozen=True):
    """In seconds."""

    least: int
    most: int
    per_energy: bool = False


class Lasting(StrEnum):
    INSTANT = "instant"
    PERMANENT = "permanent"
    INDEFINITE = "indefinite"


class Resistance(Struct, frozen=True):
    """The subject resists with the best of `attributes`. With none, the spell is not resisted."""

    attributes: tuple[str, ...] = ()
    modifier: int = 0
    plus_magery: bool = False


def _plain(text: str) -> str:
    """Without case, full stops at the ends of words, or the # that marks a footnote."""
    return clean(re.sub(r"#|\.(?!\d)", "", text.lower()))


@lru_cache(maxsize=256)
def read_classes(text: str) -> tuple[SpellClass, ...] | None:
    """Abbreviations such as "Info/Area" and "Reg." serve."""
    words = re.split(r" ?[/;,] ?| or ", _plain(text))
    found = [kind for word in words for kind in SpellClass if len(word) > 2 and kind.startswith(word)]
    return tuple(found) if len(found) == len(words) else None


def read_cost(text: str, *, area: bool = False) -> Cost | None:
    text = _plain(text)
    if text == "none":
        return Cost(Fraction(0), Fraction(0))
    if area and (share := _SHARE.fullmatch(text)):
        return Cost(Fraction(1, int(share[1])), Fraction(1, int(share[1])))
    if (found := _COST.fullmatch(text)) is None:
        return None
    least = Fraction(found[1])
    if found[4]:
        return Cost(least, Fraction(found[3] or 1), by_magery=True)
    most = Fraction(found[2] or least)
    return Cost(least, most) if least <= most else None


def read_upkeep(text: str, *, area: bool = False) -> Upkeep | None:
    text = _plain(text)
    if text in _NOTHING:
        return Upkeep(possible=False)
    if text in ("same", "s", "half", "h"):
        return Upkeep(share=Fraction(1, 1 if text[0] == "s" else 2))
    energy = read_cost(text, area=area)
    return Upkeep(energy=energy) if energy else None


def read_time(text: str) -> CastingTime | None:
    text = _plain(text)
    if text == "instant":
        return CastingTime(0, 0)
    if unit := _BY_COST.fullmatch(text):
        each = 1 if "sec" in unit[0] else gametime.MINUTE
        return CastingTime(each, each, per_energy=True)
    if (span := _SECONDS.fullmatch(text)) and int(span[1]) <= int(span[2]):
        return CastingTime(int(span[1]), int(span[2]))
    seconds = _seconds(text)
    return CastingTime(seconds, seconds) if seconds else None


def read_duration(text: str) -> int | Lasting | None:
    """Seconds, or one of the ways of lasting that have no length."""
    text = _plain(text)
    if text == "instantaneous":
        return Lasting.INSTANT
    named = next((kind for kind in Lasting if len(text) > 3 and kind.startswith(text)), None)
    # In "1d days" the d is a die.
    return named or (None if re.search(r"\dd\b", text) else _seconds(text))


def _seconds(text: str) -> int | None:
    try:
        return gametime.duration(text)
    except Refusal:
        return None


def read_resistance(text: str) -> Resistance | None:
    """Sheets leave this empty for a spell that is not resisted."""
    text = _plain(text)
    if not text or text in _NOTHING:
        return Resistance()
    choices = [_RESISTING.fullmatch(part) for part in re.sub("^(?:higher|better) of ", "", text).split(" or ")]
    found = [choice for choice in choices if choice]
    if len(found) < len(choices) or (len(found) > 1 and any(choice[0] != choice[1] for choice in found)):
        return None
    _, sign, modifier, magery = found[0].groups()
    return Resistance(tuple(choice[1] for choice in found), int(sign + modifier) if sign else 0, bool(magery))
