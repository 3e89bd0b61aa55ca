"""The one-field roll notation: `Stealth-2 +1 good tools vs 12 // past the guard`."""

import re
from collections.abc import Container

from msgspec import Struct

from bot.rules import limits
from bot.rules.dice import Dice, bounded, split_dice
from bot.rules.errors import Refusal
from bot.rules.events import Modifier
from bot.rules.text import clean, fold

_MODIFIER = re.compile(r"([+-]) ?(\d+)")
_VERSUS = re.compile(r" (?:vs\.?|versus) ", re.IGNORECASE)
_UNFINISHED_SUM = re.compile(r"\+|-(?! )")
_LEVEL = re.compile(r"(?:^| )(\d+)$")


class Attempt(Struct, frozen=True):
    """One side of a roll against a skill, an attribute or a bare level."""

    name: str
    level: int | None
    modifiers: tuple[Modifier, ...]


class Typed(Struct, frozen=True):
    body: str
    versus: str
    comment: str


def split_roll(text: str) -> Typed:
    if len(text) > limits.ROLL_TEXT:
        raise Refusal(f"A roll is limited to {limits.ROLL_TEXT} characters.")
    roll, _, comment = clean(text).partition("//")
    body, *others = _VERSUS.split(roll)
    if len(others) > 1 or (others and not others[0].strip()):
        raise Refusal("A contest has two sides, as in 10 vs 12.")
    return Typed(body.strip(), others[0].strip() if others else "", comment.strip())


def plain_dice(body: str) -> tuple[Dice, str] | None:
    """The dice and their label, if `body` is plain dice such as `2d+1 cut`."""
    dice, label = split_dice(body)
    if dice is None or not dice.terms:
        return None
    if _UNFINISHED_SUM.match(label):
        raise Refusal(f"I can't add “{label}” to {dice}. A sign needs a number or dice after it, as in 2d+1.")
    return dice, label


def read_attempt(body: str, known: Container[str] = ()) -> Attempt:
    """A signed number is a modifier and a bare one a level, unless it is part of a `known` folded name (AK-47)."""
    marks = list(_MODIFIER.finditer(body))
    cuts = [mark.start() for mark in marks] + [len(body)]
    first = next((index for index in reversed(range(len(cuts))) if fold(body[: cuts[index]]) in known), 0)
    name, level = body[: cuts[first]].strip(" ,"), None
    if fold(name) not in known and (found := _LEVEL.search(name)):
        name, level = name[: found.start()].strip(" :="), bounded(found[1])
    modifiers = tuple(
        Modifier(bounded(mark[1] + mark[2]), _reason(body[mark.end() : end]))
        for mark, end in zip(marks[first:], cuts[first + 1 :], strict=True)
    )
    return Attempt(name, level, modifiers)


def _reason(text: str) -> str:
    if re.match(r"[.,/]\d|d\d*\b", text, re.IGNORECASE):
        raise Refusal("A modifier is a whole number, as in Stealth-2.")
    return text.strip(" ,;()") or "modifier"
