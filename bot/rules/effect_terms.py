"""What an effect does, as it is typed and as it is stored: DR +3, +1 to all rolls, or DX and Stealth -2."""

import re
from collections.abc import Callable, Iterator, Mapping
from typing import Annotated

from msgspec import Meta, Struct

from bot.rules import limits
from bot.rules.entries import split
from bot.rules.errors import Refusal
from bot.rules.text import clean, fold, listed, matches, signed

ALL_ROLLS = "all"
ALL_ROLLS_WORDS = ("", "all", "all rolls", "rolls", "every roll", "everything", "all success rolls", "all dice")
_NUMBER = r"(?P<sign>[+-]) ?(?P<size>\d{1,9})"
_NUMBER_FIRST = re.compile(
    rf"{_NUMBER}(?: (?:base )?(?:dice|die)\b)?(?: (?:to|on|for)\b)?(?P<name> \D*)?", re.IGNORECASE
)
_NUMBER_LAST = re.compile(rf"(?P<name>\D+?):? ?{_NUMBER}(?: (?:base )?(?:dice|die))?", re.IGNORECASE)
_AGAINST = r"(?:against|vs\.?|versus|(?:to )?resist(?:ing)?(?! rolls?\b)|resistance to) "
AGAINST = re.compile(rf"(?P<rolls>.*?)\b{_AGAINST}(?P<threat>.+)", re.IGNORECASE)
_NUMBER_INSIDE = re.compile(rf"^(\D+?) ?([+-] ?\d+)(?= {_AGAINST})", re.IGNORECASE)
_AND = re.compile(r"(?:^| )(?:and|&) ", re.IGNORECASE)


class Target(Struct, frozen=True):
    """Something that an effect can change. Its game gives the key a meaning, and the label is for users."""

    key: str
    label: str


class Change(Target, frozen=True):
    by: Annotated[int, Meta(ge=-limits.EFFECT_SIZE, le=limits.EFFECT_SIZE)]

    def __str__(self) -> str:
        return f"{self.label} {signed(self.by)}"


Changes = Annotated[tuple[Change, ...], Meta(max_length=limits.EFFECT_CHANGES)]


class SavedEffect(Struct, frozen=True, omit_defaults=True):
    name: str
    changes: Changes = ()
    duration: str = ""
    secret: bool = False
    """Players can neither see it nor use it."""


def read_changes(text: str, target_named: Callable[[str], Target]) -> Changes:
    """Every word is accounted for. `target_named` is the game's vocabulary, and refuses what the game lacks."""
    found: dict[str, Change] = {}
    for name, by in _numbered_names(clean(text)):
        target = target_named(name)
        if not 0 < abs(by) <= limits.EFFECT_SIZE:
            raise Refusal(f"An effect changes a figure by 1 to {limits.EFFECT_SIZE}, up or down.")
        if found.setdefault(target.key, Change(target.key, target.label, by)).by != by:
            raise Refusal(f"That changes {target.label} twice. Which is it?")
        if len(found) > limits.EFFECT_CHANGES:
            raise Refusal(f"An effect changes at most {limits.EFFECT_CHANGES} things.")
    return tuple(found.values())


def _numbered_names(text: str) -> Iterator[tuple[str, int]]:
    """A name with no number shares the one that leads its list, or else the one that ends it."""
    waiting, leading, previous = list[str](), None, ""
    for part in filter(None, (part.strip() for entry in split(text) for part in _AND.split(entry))):
        found = _NUMBER_FIRST.fullmatch(_NUMBER_INSIDE.sub(r"\2 \1", part)) or _NUMBER_LAST.fullmatch(part)
        if found is None and any(map(str.isdecimal, part)):
            raise Refusal(
                f"I can't read “{part}” as a change. Give each a signed whole number, and part them by commas."
            )
        if found is None and leading is not None:
            yield (previous := _following(previous, part)), leading
        elif found is None:
            waiting.append(part)
        elif found.re is _NUMBER_FIRST and waiting:
            break
        else:
            by, previous = int(found["sign"] + found["size"]), ""
            for name in (*waiting, found["name"] or ""):
                yield (previous := _following(previous, name.strip())), by
            waiting, leading = [], by if found.re is _NUMBER_FIRST else None
    if waiting:
        raise Refusal(
            f"“{listed(waiting)}” has no signed number. For an effect that changes nothing, end at the name's colon."
        )


def _following(previous: str, name: str) -> str:
    """In "against disease and poison", the last word is a threat too, and not the skill Poisons."""
    return f"against {name}" if AGAINST.fullmatch(previous) and not AGAINST.fullmatch(name) else name


def spelt_nearly(name: str, known: Mapping[str, Target]) -> Target | None:
    """What a slip or the start of a name stands for, if that is clear. `known` is by folded name."""
    word = fold(name)
    # Damage is not short for Damage Resistance, nor Sword for Two-Handed Sword.
    alike = [key for key in known if len(word) > 3 and key[:1] == word[0] and key.count(" ") == word.count(" ")]
    near = {known[key] for key in matches(word, alike)}
    return near.pop() if len(near) == 1 else None
