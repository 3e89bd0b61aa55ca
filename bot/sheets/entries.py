"""What the two games' stat lines have in common: a list of entries, each a name and perhaps a figure."""

import re
from collections.abc import Iterator

from bot.rules.errors import Refusal
from bot.rules.text import fold
from bot.sheets.draft import Draft

_BREAKS = re.compile(r"[()]|[;|]|,(?!\d)|(?<!\d),|(?<!\bvs)\.(?= |$)")


def split(line: str) -> Iterator[str]:
    """The entries of a line, parted by commas, semicolons or full stops that stand outside brackets."""
    depth = start = 0
    balanced = line.count("(") == line.count(")")
    for mark in _BREAKS.finditer(line):
        if mark[0] in "()":
            depth = max(0, depth + (1 if mark[0] == "(" else -1)) if balanced else 0
        elif not depth:
            if entry := line[start : mark.start()].strip():
                yield entry
            start = mark.end()
    if entry := line[start:].strip():
        yield entry


def give(draft: Draft, key: str, value: float, shown: str) -> None:
    if draft.attributes.setdefault(key, value) != value:
        raise Refusal(f"That gives {shown} twice, as {draft.attributes[key]:g} and {value:g}. Which is it?")


def give_skill(draft: Draft, name: str, level: int, base: str = "") -> None:
    draft.add_skill(next((known for known in draft.skills if fold(known) == fold(name)), name), level, base)
