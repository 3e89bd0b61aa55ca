"""From what someone asks /help to the topics that answer it."""

from collections.abc import Collection
from functools import cache
from importlib import resources
from typing import NamedTuple

import msgspec
from msgspec import Struct

from bot.rules.text import fold, matches

_FILLER = frozenset(
    "a about an and are can do does for get how i in is me my of on rule rules the to what when with work works".split()  # noqa: SIM905
)


class Subject(Struct, forbid_unknown_fields=True):
    words: str
    topics: list[str]
    otherwise: str = ""


class Found(NamedTuple):
    topics: list[str]
    """The best first."""
    lacking: str = ""
    """With no topics, what Ordeal does not do."""


@cache
def subjects() -> dict[str, Subject]:
    """By each of its words, folded."""
    file = resources.files("bot.help").joinpath("everyday.toml").read_bytes()
    listed = msgspec.toml.decode(file, type=dict[str, list[Subject]])["subject"]
    return {fold(word): subject for subject in listed for word in subject.words.split(", ")}


def _by_subject(subject: Subject, known: Collection[str]) -> Found:
    """Away from a table, a rule's name is followed by its game."""
    topics = [name for topic in subject.topics for name in known if name.partition(" (")[0] == topic]
    return Found(topics, subject.otherwise)


def _strictly(wanted: str, known: Collection[str]) -> Found | None:
    """A topic of that very name, then an everyday word, then a name that holds the words."""
    named = [name for name in known if fold(name.partition(" (")[0]) == wanted or fold(name) == wanted]
    if subject := subjects().get(wanted):
        found = _by_subject(subject, known)
        return found._replace(topics=list(dict.fromkeys(named + found.topics)))
    holding = [name for name in known if f" {wanted} " in f" {fold(name)} "]
    return Found(list(dict.fromkeys(named + holding))) if holding else None


def _loosely(wanted: str, known: Collection[str]) -> Found | None:
    """The beginning of a name or an everyday word, or a slip for one."""
    near = matches(wanted, [*known, *subjects()])
    if near and near[0] not in known:
        return _by_subject(subjects()[near[0]], known)
    return Found([name for name in near if name in known]) if near else None


def is_named(typed: str, known: Collection[str]) -> bool:
    """Whether it is the very name of a topic, or an everyday word."""
    return fold(typed) in subjects() or fold(typed) in map(fold, known)


def find(typed: str, known: Collection[str]) -> Found | None:
    """A question such as "how do I heal" is tried whole, then without its small words, then word by word."""
    if typed in known and typed.startswith("/"):
        return Found([typed])
    words = [word for word in fold(typed).split() if word not in _FILLER]
    wholes = [fold(typed), " ".join(words)]
    tries = [(_strictly, wholes), (_loosely, wholes), (_strictly, words), (_loosely, words)]
    results = (match(wanted, known) for match, texts in tries for wanted in texts if wanted)
    return next((found for found in results if found is not None), None)
