"""The damage of a GURPS weapon, taken apart: 2d+1(2) pi inc [1d] + follow-up 1d tox (B268-B269, B414)."""

import math
import re
from functools import lru_cache
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from bot.rules.dice import Dice, split_dice
from bot.rules.errors import Refusal
from bot.rules.text import clean

TYPES = r"pi\+\+|pi[+-]|(?:pi|cr|cut|imp|burn|cor|tox|fat)(?![a-z])"
FLAGS = ("ex", "inc", "sur", "rad", "dkb", "nkb", "dbt", "nbt", "nw", "tbb")
_DICE = r"\d{1,4}d6?(?: ?[x×*] ?\d{1,4})?(?: ?[+-] ?\d{1,4}(?![\dd]))?"
_PART = re.compile(
    rf"(?:(?P<base>thr|sw)(?:ust|ing)?(?P<adds> ?[+-] ?(?:{_DICE}|\d{{1,4}}))?|(?P<dice>{_DICE}|\d{{1,6}}))"
    r" ?(?:\((?P<divisor>\d{0,3}\.?\d{1,2}|∞)\))?"
    rf"(?: ?\[(?P<early>{_DICE})(?: cut)?\])? ?(?P<type>{TYPES})(?P<flags>(?: (?:{'|'.join(FLAGS)})\b)*)"
    rf"(?: ?\[(?P<late>{_DICE})(?: cut)?\])?(?P<per> ?/ ?(?P<energy>[1-9])? ?(?:points?|pts?|energy))?"
)
_JOINT = re.compile(r",? (?:(?:\+|plus|and|with) )?(follow[- ]?up|linked):? | (?:\+|plus) ")
_LAST_WORD = re.compile(r" (follow[- ]?up|linked)$")


class Damage(Struct, frozen=True):
    dice: Dice
    """What is added to `base`, if there is one."""
    type: str
    base: Literal["thrust", "swing"] | None = None
    divisor: float = 1
    flags: tuple[str, ...] = ()
    """Of `FLAGS`, such as "ex" for an explosion."""
    fragments: Dice | None = None
    per_energy: int = 0
    """For a spell, the energy that buys `dice` once."""
    follow_up: "Damage | None" = None
    """Delivered if this damage gets through DR (B105)."""
    linked: "Damage | None" = None
    """Delivered with this damage, and against DR by itself (B106)."""


@lru_cache(maxsize=1024)
def read_damage(text: str) -> Damage | None:
    """None unless every word is understood, as with "special" or "1d cr, knocks over"."""
    first, *more = _JOINT.split(clean(text).lower())
    damage = _part(first)
    for joint, written in zip(more[::2], more[1::2], strict=True):
        named = _LAST_WORD.search(written)
        field = "follow_up" if (named[1] if named else joint or "").startswith("follow") else "linked"
        part = _part(_LAST_WORD.sub("", written))
        if damage is None or part is None or getattr(damage, field):
            return None
        damage = replace(damage, follow_up=part) if field == "follow_up" else replace(damage, linked=part)
    return damage


def _part(text: str) -> Damage | None:
    if (found := _PART.fullmatch(text)) is None:
        return None
    try:
        dice, fragments = (
            split_dice(written)[0]
            for written in (found["dice"] or found["adds"] or "0", found["early"] or found["late"] or "")
        )
    except Refusal:
        return None
    divisor = math.inf if found["divisor"] == "∞" else float(found["divisor"] or 1)
    if dice is None or not divisor:
        return None
    return Damage(
        dice,
        found["type"],
        None if not found["base"] else "thrust" if found["base"] == "thr" else "swing",
        divisor,
        tuple(found["flags"].split()),
        fragments,
        int(found["energy"] or 1) if found["per"] else 0,
    )
