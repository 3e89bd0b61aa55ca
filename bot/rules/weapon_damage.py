"""GURPS damage, taken apart: 2d+1(2) pi inc [1d] + follow-up 1d tox (B268-B269, B414)."""

import re
from functools import lru_cache
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from bot.rules.dice import Dice, bounded, read_dice
from bot.rules.errors import Refusal
from bot.rules.reader import Vocabulary, Words, phrase
from bot.rules.text import clean
from bot.rules.units import number

TYPES = r"pi\+\+|pi[+-]|(?:pi|cr|cut|imp|burn|cor|tox|fat)(?![a-z])"
FLAGS = ("ex", "inc", "sur", "rad", "dkb", "nkb", "dbt", "nbt", "nw", "tbb")
TYPE_NAMES = Vocabulary(
    "damage type",
    {
        r"pi\+\+|huge piercing": "pi++",
        r"pi\+(?!\d)|large piercing": "pi+",
        r"pi-(?!\d)|small piercing": "pi-",
        "pi|pierc(?:e|ing)": "pi",
        "cr|crush(?:ing)?|bludgeoning|blunt": "cr",
        "cut(?:ting)?|slashing": "cut",
        "imp(?:ale|aling)?": "imp",
        "burn(?:ing)?|fire": "burn",
        "corr?|corrosi(?:on|ve)": "cor",
        "tox(?:ic)?": "tox",
        "fat(?:igue)?|fp": "fat",
    },
)
_FLAG_NAMES = Vocabulary(
    "feature",
    {flag: flag for flag in FLAGS}
    | {"exp|explosi(?:on|ve)": "ex", "incendiary": "inc", "surge": "sur", "(?:tight[ -])?beam": "tbb"}
    | {"double knockback": "dkb", "no knockback": "nkb", "no wounding": "nw"}
    | {"double blunt trauma": "dbt", "no blunt trauma": "nbt", "nodr|(?:ignor(?:es?|ing)|no) (?:dr|armou?r)": "nodr"},
)
_DICE = r"\d*d(?:\d+|%)?(?:k[hl]?\d+)?(?: ?[x×*/] ?\d+(?! ?(?:points?|pts?|energy)))?"
_SUM = rf"(?: ?[+-] ?(?:{_DICE}|\d+)(?: ?[x×*/] ?\d+)?)*"
_BY_STRENGTH = phrase(rf"(thr|sw)(?:ust|ing)?({_SUM})")
_ROLLED = phrase(rf"(?=\d|d\d)({_DICE}{_SUM})")
_FLAT = re.compile(rf"(?<![\w.+-])(-?\d+(?: ?[x×*] ?\d+)?{_SUM})(?![\w.,]\d|\w)")
_TYPE_AFTER_FIGURE = re.compile(rf"(?<=[\d)\]])(?={TYPES})|(?<=\dd)(?={TYPES})", re.IGNORECASE)
_ADDS = re.compile(r"([+-]) ?(\d+)(?![\w.])")
_DIVISOR = re.compile(r"\( ?([\d.,/]+|∞) ?\)")
_FRAGMENTS = re.compile(rf"\[ ?({_DICE}{_SUM})(?: cut)? ?\]", re.IGNORECASE)
_PER_ENERGY = re.compile(r"/ ?([1-9])? ?(?:points?|pts?|energy)", re.IGNORECASE)
_JOINT = re.compile(
    rf"(?: (?:\+|plus|and|with)|,)? (?=(?:follow[- ]?up|linked):? \d)| (?:\+|plus) (?=\d\S* (?:{TYPES}))", re.I
)
_CARRIED = Vocabulary("kind of added damage", {"follow[- ]?up": "follow_up", "linked": "linked"})
_SMALLEST_DIVISOR = 0.01


class Damage(Struct, frozen=True, omit_defaults=True):
    dice: Dice
    """What is added to `base`, if there is one."""
    type: str
    base: Literal["thrust", "swing"] | None = None
    divisor: int | float = 1
    flags: tuple[str, ...] = ()
    """Of `FLAGS`, such as "ex" for an explosion, and "nodr" for what ignores armour."""
    fragments: Dice | None = None
    per_energy: int = 0
    """For a spell, the energy that buys `dice` once."""
    follow_up: "Damage | None" = None
    """Delivered if this damage gets through DR (B105)."""
    linked: "Damage | None" = None
    """Delivered with this damage, and against DR by itself (B106)."""

    def __str__(self) -> str:
        base = {"thrust": "thr", "swing": "sw", None: ""}[self.base]
        adds = "" if base and self.dice == Dice() else f"+{self.dice}".replace("+−", "−") if base else str(self.dice)
        divisor = "" if self.divisor == 1 else f"({self.divisor:g})"
        parts = [f"{base}{adds}{divisor}", self.type, *self.flags, f"[{self.fragments}]" if self.fragments else ""]
        parts += [f"+ {self.linked}" if self.linked else "", f"+ follow-up {self.follow_up}" if self.follow_up else ""]
        return " ".join(filter(None, parts))


def split_damage(text: str) -> list[Words]:
    """The first part, then any follow-up or linked ones."""
    return [Words(part) for part in _JOINT.split(_TYPE_AFTER_FIGURE.sub(" ", clean(text)))]


def take_damage(first: Words, *more: Words) -> Damage:
    """Read damage from the parts that `split_damage` gave, leaving any other words in them."""
    damage = _take_part(first)
    for words in more:
        field = words.one(_CARRIED) or "linked"
        if getattr(damage, field):
            raise Refusal("One hit has one follow-up and one linked part at most.")
        part = _take_part(words)
        damage = replace(damage, follow_up=part) if field == "follow_up" else replace(damage, linked=part)
    return damage


def _take_part(words: Words) -> Damage:
    fragments, per_energy = words.take(_FRAGMENTS, "fragmentation"), words.take(_PER_ENERGY, "energy")
    written = words.take(_DIVISOR, "armour divisor")
    by_fp = "fp" in words.left.lower().split()
    flags, kind = words.every(_FLAG_NAMES), words.one(TYPE_NAMES)
    if by_fp or (written and written[1] == "∞"):
        flags.add("nodr")
    divisor = number(written[1]) if written and written[1] != "∞" else 1
    if divisor < _SMALLEST_DIVISOR:
        raise Refusal(f"An armour divisor is at least {_SMALLEST_DIVISOR}, as in (0.5) or (2).")
    strength = words.take(_BY_STRENGTH, "amount")
    amount = strength or words.take(_ROLLED, "amount") or words.take(_FLAT, "amount")
    if amount is None:
        raise Refusal("Give the damage, as a number or dice: 9 cut, or 2d+1 imp to arm.")
    dice = read_dice((strength[2] or "0") if strength else amount[1])
    dice = replace(dice, adds=dice.adds + sum(bounded(each[1] + each[2]) for each in words.take_all(_ADDS)))
    if not (strength or dice.terms) and dice.adds < 0:
        raise Refusal("Damage can't be negative. To heal, use /hp with a plus sign.")
    if kind is None:
        raise Refusal(f"What type of damage? Say {amount[0]} cr, cut, imp, pi or burn, or use /hp to skip armour.")
    return Damage(
        dice,
        kind,
        None if not strength else "thrust" if strength[1].lower() == "thr" else "swing",
        divisor,
        tuple(sorted(flags)),
        read_dice(fragments[1]) if fragments else None,
        int(per_energy[1] or 1) if per_energy else 0,
    )


@lru_cache(maxsize=1024)
def read_damage(text: str) -> Damage | None:
    """What a sheet says. None unless every word is understood, as with "special" or "1d cr, knocks over"."""
    try:
        parts = split_damage(text)
        damage = take_damage(*parts)
    except Refusal:
        return None
    return None if any(words.rest() for words in parts) else damage
