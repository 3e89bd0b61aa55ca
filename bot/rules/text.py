"""Text as people type it, and loose matching of names."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
from itertools import islice

from rapidfuzz import fuzz, process

from bot.rules.errors import Refusal

_INVISIBLE = "\ufeff\u00ad\u200b\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069\x00"
_TYPOGRAPHY = str.maketrans("−–—‑‐’‘“”\u2044", "-----''\"\"/", _INVISIBLE)
_VULGAR_AFTER_DIGIT = re.compile(r"(?<=\d)(?=[¼½¾])")
_WORDS = re.compile(r"[^\W_]+")
_NUMBERS = re.compile(r"\d+")
_TYPO_SCORE = 83
_CLEAR_LEAD = 8
_NEAR_SCORE = 75
_NEAR_WORD_SCORE = 66
_NEAREST_WEIGHED = 12
_FEW = 6


def clean(text: str) -> str:
    """One line with plain signs and single spaces."""
    if not text.isascii() or "\x00" in text:
        text = unicodedata.normalize("NFKC", _VULGAR_AFTER_DIGIT.sub(" ", text)).translate(_TYPOGRAPHY)
    return " ".join(text.split())


@lru_cache(maxsize=8192)
def fold(text: str) -> str:
    """The form in which names are compared: no case, accents or punctuation."""
    plain = unicodedata.normalize("NFKD", clean(text).casefold().replace("'", ""))
    words = _WORDS.findall("".join(letter for letter in plain if not unicodedata.combining(letter)))
    return " ".join(words) or plain


def matches(typed: str, names: Collection[str]) -> list[str]:
    """The names that `typed` may mean, by the strictest test that finds any. One result is a clear match."""
    wanted = fold(typed)
    if not wanted:
        return []
    folded = {name: fold(name) for name in names}
    numbers = _NUMBERS.findall(wanted)
    comparable = {name: key for name, key in folded.items() if not numbers or _NUMBERS.findall(key) == numbers}
    return (
        [name for name, key in folded.items() if key == wanted]
        or [name for name, key in folded.items() if f" {wanted} " in f" {key} "]
        or [name for name, key in comparable.items() if f" {wanted}" in f" {key}"]
        or _typos(wanted, comparable)
    )


def _typos(wanted: str, folded: dict[str, str]) -> list[str]:
    near = process.extract(wanted, folded, scorer=fuzz.ratio, score_cutoff=_TYPO_SCORE)
    return [name for _, score, name in near if near[0][1] - score < _CLEAR_LEAD]


def _is_near(one: str, other: str) -> bool:
    """Alike as a whole, or in every word of the shorter: a word in common is not enough."""
    few, many = sorted((one.split(), other.split()), key=len)
    return fuzz.ratio(one, other) >= _NEAR_SCORE or all(
        any(each.startswith(word) or fuzz.ratio(word, each) >= _NEAR_WORD_SCORE for each in many) for word in few
    )


def nearest(typed: str, names: Collection[str]) -> str:
    """A sentence that suggests what was meant, or says that nothing is near."""
    best = process.extract(typed, list(names), scorer=fuzz.WRatio, processor=fold, limit=_NEAREST_WEIGHED)
    near = [name for name, _, _ in best if _is_near(fold(typed), fold(name))][:3]
    if near:
        return f" Did you mean {listed(near, 'or')}?"
    return f" I know of nothing close to it{f', only {listed(sorted(names))}' if 0 < len(names) <= _FEW else ''}."


def choose(typed: str, names: Collection[str], kind: str) -> str:
    """The one name that `typed` means, or a refusal that suggests the nearest. `kind` is a noun such as "skill"."""
    found = matches(typed, names)
    if len(found) == 1:
        return found[0]
    if found:
        raise Refusal(f"“{clean(typed)}” could be {listed(found[:8], 'or')}. Which {kind}?")
    raise Refusal(f"I know no {kind} called “{clean(typed)}”.{nearest(typed, names)}")


def completions(typed: str, names: Iterable[str], lately: Sequence[str] = (), most: int = 25) -> list[str]:
    """Names to offer while the user types.

    An exact match comes first, then any used `lately`, those that begin alike, and those with a word that does.
    """
    wanted = fold(typed)
    if not wanted and not lately:
        return list(islice(names, most))
    inside = f" {wanted}"
    exact: list[str] = []
    first: list[str] = []
    later: list[str] = []
    for name in names:
        key = fold(name)
        if key.startswith(wanted):
            (exact if key == wanted else first).append(name)
        elif inside in key:
            later.append(name)
    fitting = first + later
    used = [name for name in lately if name in fitting]
    return list(dict.fromkeys(exact + used + fitting))[:most]


def listed(items: Iterable[str], joint: str = "and") -> str:
    *most, last = list(items) or [""]
    return f"{', '.join(most)} {joint} {last}" if most else last


def signed(value: int) -> str:
    return f"{value:+}".replace("-", "−")


def counted(count: float, noun: str, plural: str = "") -> str:
    return f"{count:,.10g} {noun if count == 1 else plural or noun + 's'}"
