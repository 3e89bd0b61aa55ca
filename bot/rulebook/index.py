"""Reads the index of rules."""

from functools import cache
from importlib import resources

import msgspec
from msgspec import Struct


class Rule(Struct, forbid_unknown_fields=True):
    name: str
    page: str
    does: str
    example: list[str]
    """Lines to type at the practice table. All but the last only prepare for it."""
    ruling: str = ""
    unchecked: bool = False
    """No public source confirmed it, and it has not been checked against the book."""


class Topic(Struct, forbid_unknown_fields=True):
    game: str
    title: str
    rule: list[Rule]


@cache
def topics() -> list[Topic]:
    files = sorted(resources.files("bot.rulebook").iterdir(), key=lambda file: file.name)
    return [msgspec.toml.decode(file.read_bytes(), type=Topic) for file in files if file.name.endswith(".toml")]


@cache
def rules_using(command: str, game: str | None) -> list[Rule]:
    """Those whose example is this command. With no game, those of both."""
    rules = (rule for topic in topics() if game in (None, topic.game) for rule in topic.rule)
    return [rule for rule in rules if f"{rule.example[-1]} ".startswith(f"/{command} ")]
