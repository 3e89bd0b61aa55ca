"""The statistics of a GURPS weapon (B268-B271). Each `read` gives None for text that it does not understand."""

import math
import re
from enum import StrEnum
from typing import Annotated, Self

from msgspec import Meta, Struct

from bot.rules import limits, units
from bot.rules.errors import Refusal
from bot.rules.text import signed

Count = Annotated[int, Meta(ge=0, le=limits.NUMBER)]
Positive = Annotated[int, Meta(ge=1, le=limits.NUMBER)]
Signed = Annotated[int, Meta(ge=-limits.NUMBER, le=limits.NUMBER)]
Measure = Annotated[float, Meta(ge=0, le=limits.NUMBER * 1000)]

_REACH = re.compile(r"(?:c|\d{1,3})(?:[,-](?:c|\d{1,3}))*(\*?)")
_PARRY = re.compile(r"([+-]?)(\d{1,3})([uf]{0,2})")
_STRENGTH = re.compile(r"(\d{1,4})([brm†‡]{0,3})")
_ACCURACY = re.compile(r"\+?(\d{1,2})(?:\+(\d{1,2}))?")
_DISTANCE = r"(?:st)?([x×]?)(\d[\d,.]{0,11}|\.\d{1,3})"
_RANGE = re.compile(rf"(?:(?:{_DISTANCE}|-)/)?(?:([\d,]{{1,7}})-)?{_DISTANCE}(yds?|yards?|mi|miles?|m|km|ft)?\.?")
_RATE = re.compile(r"([1-9]\d{0,3})(?:[x×]([1-9]\d{0,3}))?(!?)(#?)(?:/([1-9]\d{0,3})!?)?")
_SHOTS = re.compile(r"(?:(t)|(\d{1,6})(?:\+(\d))?)(?:\((\d{1,4})(i?)\))?")
_BULK = re.compile(r"-?(\d{1,2})(\*?)(?:/-?(\d{1,2}))?(\*?)")
_RECOIL = re.compile(r"([1-9]\d?)(?:/([1-9]\d?))?")


def _squeezed(text: str) -> str:
    return text.lower().replace(" ", "")


class Reach(Struct, frozen=True, omit_defaults=True):
    """In yards, where 0 is close combat."""

    least: Count
    most: Count
    needs_ready: bool = False
    """Changing reach takes a Ready manoeuvre."""

    @classmethod
    def read(cls, text: str) -> Self | None:
        if (found := _REACH.fullmatch(_squeezed(text))) is None:
            return None
        yards = [int(part) for part in re.findall(r"\d+", found[0].replace("c", "0"))]
        return cls(min(yards), max(yards), bool(found[1]))

    def __str__(self) -> str:
        ends = dict.fromkeys(str(yards or "C") for yards in (self.least, self.most))
        return "-".join(ends) + ("*" if self.needs_ready else "")


class Parrying(Struct, frozen=True, omit_defaults=True):
    """How a weapon parries. The score itself is `Attack.parry`."""

    able: bool = True
    unbalanced: bool = False
    fencing: bool = False
    modifier: Signed = 0
    """What the weapon adds to 3 + half the skill, where the source gives that and no score."""

    @classmethod
    def read(cls, text: str) -> tuple[int | None, Self] | None:
        """The score, if the text has one, and the manner: "12F", "0U", "-1" or "No"."""
        if _squeezed(text) in ("no", "none", "nein", "non", "n/a", "-", ""):
            return None, cls(able=False)
        if (found := _PARRY.fullmatch(_squeezed(text))) is None:
            return None
        score = None if found[1] else int(found[2]) or None
        return score, cls(True, "u" in found[3], "f" in found[3], 0 if score else int(found[1] + found[2]))

    def shown(self, score: int | None) -> str:
        figure = str(score) if score else signed(self.modifier) if self.modifier else "0"
        return f"{figure}{'U' if self.unbalanced else ''}{'F' if self.fencing else ''}" if self.able else "No"


class Support(StrEnum):
    NONE = ""
    BIPOD = "B"
    REST = "R"
    MOUNT = "M"


class MinimumST(Struct, frozen=True, omit_defaults=True):
    st: Count
    two_handed: bool = False
    unready: bool = False
    """It is unready after an attack, below one and a half times `st`."""
    support: Support = Support.NONE

    @classmethod
    def read(cls, text: str) -> Self | None:
        if (found := _STRENGTH.fullmatch(_squeezed(text))) is None:
            return None
        marks = found[2]
        return cls(int(found[1]), "†" in marks or "‡" in marks, "‡" in marks, Support(marks.strip("†‡")[:1].upper()))

    def __str__(self) -> str:
        return f"{self.st}{self.support}{'‡' if self.unready else '†' if self.two_handed else ''}"


class Accuracy(Struct, frozen=True, omit_defaults=True):
    base: Count
    scope: Count = 0

    @classmethod
    def read(cls, text: str) -> Self | None:
        found = _ACCURACY.fullmatch(_squeezed(text).replace("jet", "0"))
        return cls(int(found[1]), int(found[2] or 0)) if found else None

    def __str__(self) -> str:
        return f"{self.base}+{self.scope}" if self.scope else str(self.base)


class Range(Struct, frozen=True, omit_defaults=True):
    """In yards, or in multiples of ST."""

    most: Measure
    half: Measure | None = None
    """Where damage is halved, if anywhere."""
    least: Measure = 0
    by_strength: bool = False

    @classmethod
    def read(cls, text: str) -> Self | None:
        if (found := _RANGE.fullmatch(_squeezed(text))) is None:
            return None
        half_times, half, least, times, most, unit = found.groups()
        if half and bool(half_times) != bool(times):
            return None
        try:
            yards = [units.length(f"{figure or 0} {unit or 'yd'}", "yd") for figure in (most, half, least)]
        except Refusal:
            return None
        if not 0 < yards[0] <= limits.NUMBER * 1000 or max(yards) > yards[0]:
            return None
        return cls(yards[0], yards[1] or None, yards[2], bool(times))

    def in_yards(self, strength: int) -> "Range":
        if not self.by_strength:
            return self
        return Range(math.floor(self.most * strength), math.floor(self.half * strength) if self.half else None)

    def __str__(self) -> str:
        times = "×" if self.by_strength else ""
        half = f"{times}{units.amount(self.half)}/" if self.half else ""
        least = f"{units.amount(self.least)}-" if self.least else ""
        return f"{half}{least}{times}{units.amount(self.most)}"


class RateOfFire(Struct, frozen=True, omit_defaults=True):
    shots: Positive = 1
    pellets: Positive = 1
    full_auto_only: bool = False
    bursts: bool = False
    """It fires high-cyclic controlled bursts."""
    other: Positive | None = None
    """A second setting, as the 10 of 3/10."""
    jet: bool = False

    @classmethod
    def read(cls, text: str) -> Self | None:
        if _squeezed(text) == "jet":
            return cls(jet=True)
        if (found := _RATE.fullmatch(_squeezed(text))) is None:
            return None
        return cls(int(found[1]), int(found[2] or 1), bool(found[3]), bool(found[4]), int(found[5] or 0) or None)

    def __str__(self) -> str:
        pellets = f"×{self.pellets}" if self.pellets > 1 else ""
        marks = ("!" if self.full_auto_only else "") + ("#" if self.bursts else "")
        return "Jet" if self.jet else f"{self.shots}{pellets}{marks}{f'/{self.other}' if self.other else ''}"


class Shots(Struct, frozen=True, omit_defaults=True):
    capacity: Count
    chambered: Count = 0
    reload: Count | None = None
    """Ready manoeuvres, where the source says."""
    one_by_one: bool = False
    """`reload` is for each round."""
    thrown: bool = False

    @classmethod
    def read(cls, text: str) -> Self | None:
        if (found := _SHOTS.fullmatch(_squeezed(text).replace(",", ""))) is None:
            return None
        reload = int(found[4]) if found[4] else None
        return cls(int(found[2] or 1), int(found[3] or 0), reload, bool(found[5]), bool(found[1]))

    def __str__(self) -> str:
        held = "T" if self.thrown else f"{self.capacity}+{self.chambered}" if self.chambered else str(self.capacity)
        return held if self.reload is None else f"{held}({self.reload}{'i' if self.one_by_one else ''})"


class Bulk(Struct, frozen=True, omit_defaults=True):
    penalty: Signed
    """Never above 0."""
    folds: bool = False
    giant: Signed | None = None
    """A second figure, as the -5 of -4/-5."""

    @classmethod
    def read(cls, text: str) -> Self | None:
        found = _BULK.fullmatch(_squeezed(text))
        return cls(-int(found[1]), "*" in text, -int(found[3]) if found[3] else None) if found else None

    def __str__(self) -> str:
        return f"{self.penalty}{'' if self.giant is None else f'/{self.giant}'}{'*' if self.folds else ''}"


class Recoil(Struct, frozen=True, omit_defaults=True):
    shot: Positive
    slug: Positive | None = None

    @classmethod
    def read(cls, text: str) -> Self | None:
        found = _RECOIL.fullmatch(_squeezed(text))
        return cls(int(found[1]), int(found[2] or 0) or None) if found else None

    def __str__(self) -> str:
        return f"{self.shot}/{self.slug}" if self.slug else str(self.shot)


class Shield(Struct, frozen=True, omit_defaults=True):
    """A shield or cloak in use (B287)."""

    name: str
    db: Count
    counted: bool = False
    """The sheet's Dodge, Parry and Block hold this DB already."""
