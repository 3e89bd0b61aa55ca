"""The one-field roll notation: `Stealth-2 +1 good tools vs 12 // past the guard`."""

import re
from collections.abc import Container

from msgspec import Struct, structs

from bot.rules import limits
from bot.rules.dice import Dice, bounded, split_dice
from bot.rules.errors import Refusal
from bot.rules.events import Modifier
from bot.rules.reader import Words, phrase
from bot.rules.text import clean

_VERSUS = re.compile(r" (?:vs\.?|versus) ", re.IGNORECASE)
_UNFINISHED_SUM = re.compile(r"\+|-(?! )|[x/*×^] ?\d|\d*d\d|\d")
_LATE_ADDS = re.compile(r"(?<= )([+-]) ?(\d+)(?= |$)")
_LEVEL = re.compile(r"(?<![^\0 :=])(?<![+-] )(\d+)(?=[ ,]*(?:[\0+-]|$))|^(\d+)(?= )")
_LEVEL_AS_REASON = re.compile(r"(?<=\d) (\d+)(?= *(?:[\0+-]|$))")
_MEASURED = phrase(r"\d+|at|on|range|cost|energy|radius|distance|shots?|yd|yards?|damage")
"""A number that goes with one of these is no level."""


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
        raise Refusal(f"I can't add “{label}” to {dice}. A sign needs a number or dice after it, as in 2d+1d+1.")
    adds = sum(bounded(sign + digits) for sign, digits in _LATE_ADDS.findall(label))
    return structs.replace(dice, adds=dice.adds + adds), clean(_LATE_ADDS.sub("", label))


def read_attempt(body: str, known: Container[str] = ()) -> Attempt:
    words = Words(body)
    return rest_of_attempt(words, take_known(words, known))


def take_known(words: Words, known: Container[str]) -> str:
    """A name among the folded `known`, as it was typed. Take it first, since it may hold any word or figure (AK-47).

    One that follows a modifier is its reason, unless nothing comes before the modifiers.
    """
    found = words.find_name(known)
    if found is None or (words.in_reason(found[1][0]) and words.left.lstrip("\0 ")[:1] not in "+-"):
        return ""
    return words.claim_name(found[1])


def take_level(words: Words) -> int | None:
    found = words.take(_LEVEL, "level", in_reasons=False) or words.take(_LEVEL_AS_REASON, "level")
    return bounded(next(filter(None, found.groups()))) if found else None


def rest_of_attempt(words: Words, name: str) -> Attempt:
    """A signed number is a modifier and a bare one a level. Any other words belong to the name."""
    level, modifiers = take_level(words), words.modifiers()
    if not (rest := words.rest()):
        return Attempt(name, level, modifiers)
    if level is not None and (name or _MEASURED.search(rest)):
        raise Refusal(
            f"In “{words.typed}” I can't tell whether {level} is the level to roll against."
            " Give a level straight after the name, and put any remark after //."
        )
    before = words.typed.find(name) < words.typed.find(rest.split()[0])
    return Attempt(clean(f"{name} {rest}" if before else f"{rest} {name}"), level, modifiers)
