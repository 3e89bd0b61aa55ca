"""The one reader of typed rolls, blows, attacks and spells.

Each thing that a rule knows is taken out of the phrase, wherever it stands. Whatever is left at the end is refused.
"""

import re
from collections.abc import Collection, Container, Mapping
from typing import Generic, TypeVar

from rapidfuzz import fuzz, process

from bot.rules.dice import bounded
from bot.rules.errors import Refusal
from bot.rules.events import Modifier
from bot.rules.text import clean, fold, listed, matches

LENGTH = r"\d[\d.,]* ?(?:y|yds?|yards?|m|met(?:er|re)s?|ft|feet|km|mi|miles?|hex(?:es)?)"
T = TypeVar("T")
Span = tuple[int, int]

_GAP = "\0"
_TOKEN = re.compile(r"[^\W_]+(?:'[^\W_]+)?")
_BREAKS_A_NAME = re.compile(r"[\0+]| -\d")
_LONGEST_NAME = 12
_SLIP_SCORE = 85
_MODIFIER = re.compile(r"([+-]) ?(\d+)")
_WITH_REASON = re.compile(r"([+-]) ?(\d+)((?:[^\0+-]|[+-](?! ?\d))*)")
_ENDS_IN_MODIFIER = re.compile(r"([+-]) ?(\d+)[ (]*(?:for )?$")
_NOT_WHOLE = re.compile(r"[.,/]\d|d\d*\b", re.IGNORECASE)
_PUNCTUATION = " ,;:=()."


def phrase(spellings: str) -> re.Pattern[str]:
    """A pattern that matches only whole words, in any case."""
    # The first test spares trying every spelling at each place that has been read already.
    return re.compile(rf"(?=[^\0 ])(?<![\w'])(?:{spellings})(?![\w'])", re.IGNORECASE)


class Vocabulary(Generic[T]):
    """Phrases of one kind. Each key is a pattern with no groups of its own, and an earlier one wins."""

    def __init__(self, kind: str, meanings: Mapping[str, T]) -> None:
        self.kind = kind
        self.pattern = phrase("|".join(f"({spellings})" for spellings in meanings))
        self._meanings = list(meanings.values())

    def meaning(self, found: re.Match[str]) -> T:
        return self._meanings[(found.lastindex or 1) - 1]


class Words:
    """A typed phrase, and what is still to be read of it."""

    def __init__(self, text: str) -> None:
        self.typed = self.left = clean(text)
        self.reasons: list[str] = []
        """Those that were typed for the modifiers that have been taken."""
        self._figures: dict[str, re.Match[str]] = {}

    def _claim(self, span: Span, kind: str = "") -> None:
        start, end = span
        if kind and (figure := _ENDS_IN_MODIFIER.search(self.left, max(0, start - 16), start)):
            self._figures[kind] = figure
        self.left = self.left[:start] + _GAP * (end - start) + self.left[end:]

    def in_reason(self, position: int) -> bool:
        """Whether a position lies in the words that follow a signed number."""
        return _MODIFIER.search(self.left, self.left.rfind(_GAP, 0, position) + 1, position) is not None

    def take_all(self, pattern: re.Pattern[str], kind: str = "", *, in_reasons: bool = True) -> list[re.Match[str]]:
        found = list(pattern.finditer(self.left))
        if found and not in_reasons:
            found = [each for each in found if not self.in_reason(each.start())]
        for each in found:
            self._claim(each.span(), kind)
        return found

    def take(self, pattern: re.Pattern[str], kind: str, *, in_reasons: bool = True) -> re.Match[str] | None:
        """Something that a phrase has one of, such as a range."""
        found = self.take_all(pattern, kind, in_reasons=in_reasons)
        if len(found) > 1:
            _require_one(kind, {fold(" ".join(each.groups(""))): each for each in found})
        return found[0] if found else None

    def every(self, vocabulary: Vocabulary[T]) -> set[T]:
        found = set()
        for each in vocabulary.pattern.finditer(self.left):
            found.add(meaning := vocabulary.meaning(each))
            self._claim(each.span(), str(meaning))
        return found

    def one(self, vocabulary: Vocabulary[T], *, in_reasons: bool = True) -> T | None:
        taken = self.take_all(vocabulary.pattern, vocabulary.kind, in_reasons=in_reasons)
        if not taken:
            return None
        found = {vocabulary.meaning(each): each for each in taken}
        _require_one(vocabulary.kind, found)
        return next(iter(found))

    def find_name(self, known: Container[str]) -> tuple[str, Span] | None:
        """The longest of some folded names, and by preference one that is no part of a modifier's reason."""
        tokens, best = [each.span() for each in _TOKEN.finditer(self.left)], None
        for first, (start, _) in enumerate(tokens):
            for _, end in tokens[first : first + _LONGEST_NAME]:
                if _BREAKS_A_NAME.search(self.left, start, end):
                    break
                if (key := fold(self.left[start:end])) in known:
                    rank = (not self.in_reason(start), end - start)
                    best = best if best and best[0] >= rank else (rank, key, (start, end))
        return best and best[1:]

    def claim_name(self, span: Span) -> str:
        """Take what `find_name` has found, and return it as it was typed."""
        start, end = span
        end += self.left[end : end + 1] == ")" and "(" in self.left[start:end]
        self._claim((start, end))
        return self.typed[start:end]

    def absorb(self, kind: str, value: int | None = None) -> int | None:
        """Take a signed number that only restates what follows it, as in "-5 neck". With no `value`, any will do."""
        figure = self._figures.get(kind)
        if figure is None or value not in (None, stated := bounded(figure[1] + figure[2])):
            return None
        self._claim(self._figures.pop(kind).span())
        return stated

    def modifiers(self) -> tuple[Modifier, ...]:
        """Each signed number, with the words after it as its reason. Take these after all that the rules know."""
        found = [(bounded(each[1] + each[2]), _reason(each[3])) for each in self.take_all(_WITH_REASON)]
        self.reasons += [reason for _, reason in found if reason]
        return tuple(Modifier(value, reason or "modifier") for value, reason in found)

    def rest(self) -> str:
        """What has not been read."""
        parts = (part.strip(" ,;:=") for part in filter(None, self.left.split(_GAP)))
        return " ".join(part for part in parts if part.strip(_PUNCTUATION))

    def take_rest(self) -> None:
        self._claim((0, len(self.left)))

    def finish(self, known: Collection[str] = ()) -> None:
        """Refuse anything unread. `known` are words to suggest in its place."""
        if rest := self.rest():
            near = matches(rest, known)
            hint = f" Did you mean {listed(near[:3], 'or')}?" if near else " A remark goes after //."
            raise Refusal(f"I can't place “{rest}” in “{self.typed}”.{hint}")


def _require_one(kind: str, found: Mapping[T, re.Match[str]]) -> None:
    if len(found) > 1:
        raise Refusal(f"That gives more than one {kind}: {listed(f'“{each[0].strip()}”' for each in found.values())}.")


def _reason(text: str) -> str:
    if _NOT_WHOLE.match(text):
        raise Refusal("A modifier is a whole number, as in Stealth-2.")
    return text.strip(" ,;()")


def mend_spelling(text: str, known: Collection[str]) -> str:
    """Put right each longer word that is plainly a slip for one of `known`."""

    def mended(word: re.Match[str]) -> str:
        near = [] if word[0].lower() in known else process.extract(word[0].lower(), known, scorer=fuzz.ratio, limit=2)
        clear = near and near[0][1] >= _SLIP_SCORE and near[1][1] < near[0][1]
        return near[0][0] if clear else word[0]

    return re.sub(r"[^\W\d_]{4,}", mended, text)
