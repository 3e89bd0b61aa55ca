"""Dice expressions such as 2d+1, 6dx2 and 4d6kh3, and the faces that random bytes give."""

import re
import struct
from collections.abc import Callable
from functools import lru_cache
from typing import Annotated

from msgspec import Meta, Struct

from bot.rules import limits
from bot.rules.errors import Refusal
from bot.rules.text import clean

BYTES_PER_DIE = 8

Roller = Callable[[int, int], list[int]]

_DICE = r"(?P<count>\d*)d(?P<sides>\d+|%)?(?:k(?P<side>[hl]?)(?P<keep>\d+))?"
_END = r"(?=$|[^a-z\d]|x ?\d|(?:cr|cut|imp|pi|burn|cor|tox|fat))"
_SCALE = r"(?: ?[x×*] ?(?P<times>\d+))?(?: ?[/÷] ?(?P<over>\d+)(?![\d.,]| ?(?:points?|pts?|energy)))?"
_TERM = re.compile(rf" ?(?P<sign>[+-]?) ?(?:{_DICE}|(?P<flat>\d+)){_END}{_SCALE}", re.IGNORECASE)


def faces(noise: bytes, sides: int) -> list[int]:
    """One face for each 64 bits of noise, which leaves a bias far too small to measure."""
    return [word % sides + 1 for word in struct.unpack(f"<{len(noise) // BYTES_PER_DIE}Q", noise)]


class Term(Struct, frozen=True):
    count: Annotated[int, Meta(ge=0)]
    sides: int = 6
    factor: int = 1
    keep: int = 0
    """How many dice count: the highest if positive, the lowest if negative, and all if zero."""
    divisor: Annotated[int, Meta(ge=1)] = 1

    def worth(self, pips: int) -> int:
        """What the kept dice count for. A fraction is dropped."""
        return pips * abs(self.factor) // self.divisor * (1 if self.factor > 0 else -1)

    def kept(self, rolled: list[int]) -> list[int]:
        return sorted(rolled, reverse=self.keep > 0)[: abs(self.keep)] if self.keep else rolled

    def __str__(self) -> str:
        sides = "" if self.sides == 6 and not self.keep else self.sides
        keep = f"k{'h' if self.keep > 0 else 'l'}{abs(self.keep)}" if self.keep else ""
        times = f"×{abs(self.factor)}" if abs(self.factor) != 1 else ""
        over = f"/{self.divisor}" if self.divisor != 1 else ""
        return f"{'−' if self.factor < 0 else '+'}{self.count}d{sides}{keep}{times}{over}"


class Dice(Struct, frozen=True):
    terms: tuple[Term, ...] = ()
    adds: int = 0

    def roll(self, roller: Roller) -> tuple[int, list[list[int]]]:
        """The total, and every face by term."""
        rolled = [roller(term.count, term.sides) for term in self.terms]
        total = sum(term.worth(sum(term.kept(group))) for term, group in zip(self.terms, rolled, strict=True))
        return total + self.adds, rolled

    @property
    def count(self) -> int:
        """How many dice it is worth, where 6d×2 is 12."""
        return sum(term.worth(term.count) for term in self.terms)

    @property
    def highest(self) -> int:
        return self.adds + sum(
            term.worth((abs(term.keep) or term.count) * (term.sides if term.factor > 0 else 1)) for term in self.terms
        )

    def __str__(self) -> str:
        adds = f"{self.adds:+}".replace("-", "−") if self.adds or not self.terms else ""
        return ("".join(map(str, self.terms)) + adds).removeprefix("+")


def d6(count: int, adds: int = 0, times: int = 1) -> Dice:
    return Dice((Term(count, factor=times),), adds * times)


def bounded(digits: str) -> int:
    if len(digits) > 20 or abs(int(digits)) > limits.NUMBER:
        raise Refusal(f"That number is past the limit of {limits.NUMBER:,}.")
    return int(digits)


@lru_cache(maxsize=1024)
def split_dice(text: str) -> tuple[Dice | None, str]:
    """The dice or number that `text` begins with, if any, and the rest of it."""
    text = clean(text)
    terms: list[Term] = []
    adds = position = 0
    while (found := _TERM.match(text, position)) and (found["sign"] or not position):
        factor = bounded(found["times"] or "1") * (-1 if found["sign"] == "-" else 1)
        if found["flat"]:
            if (terms and found["times"]) or found["over"]:
                raise Refusal(
                    f"In “{text}” it is unclear what is multiplied or divided. Put that on the dice, as in 2dx3+1."
                )
            adds += bounded(found["flat"]) * factor
        elif found["count"] or found["sides"]:
            terms.append(_term(found, factor))
        else:
            break
        position = found.end()
    if sum(term.count for term in terms) > limits.DICE:
        raise Refusal(f"That is past the limit of {limits.DICE:,} dice.")
    return (Dice(tuple(terms), adds), text[position:].strip()) if position else (None, text)


def _term(found: re.Match[str], factor: int) -> Term:
    count = bounded(found["count"] or "1")
    sides = 100 if found["sides"] == "%" else bounded(found["sides"] or "6")
    divisor = bounded(found["over"] or "1")
    if count < 1 or sides < 1 or factor == 0 or divisor == 0:
        raise Refusal("A roll needs at least one die, with at least one side, and a factor above 0.")
    keep = bounded(found["keep"] or "0")
    if found["keep"] and not 1 <= keep <= count:
        raise Refusal(f"You can keep from 1 to {count} of those dice.")
    return Term(count, sides, factor, -keep if (found["side"] or "").lower() == "l" else keep, divisor)


def read_dice(text: str) -> Dice:
    """Dice or a whole number, with nothing after it."""
    dice, rest = split_dice(text)
    if dice is None or rest:
        raise Refusal(f"I can't read “{clean(text)}” as a whole number or dice, such as 3 or 2d+1.")
    return dice
