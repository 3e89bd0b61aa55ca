"""What the two games' stat lines have in common: a list of entries, each a name and perhaps a figure."""

import re
from collections.abc import Iterator

from bot.rules.errors import Refusal
from bot.sheets.draft import Draft

TYPED = "stat line"
"""The source of a draft that the user typed, and so can correct at once."""
_BREAKS = re.compile(r"[()]|[;|]|,(?!\d)|(?<!\d),|(?<!\bvs)(?<!\bDr)(?<!\bMr)\.(?= |$)")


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
    first = draft.attributes.setdefault(key, value)
    if first != value:
        if draft.source == TYPED:
            raise Refusal(f"That gives {shown} twice, as {first:g} and {value:g}. Which is it?")
        draft.unread.append(f"{shown} {value:g}, given after {shown} {first:g}")


def give_pool(draft: Draft, key: str, current: int, maximum: str | None, shown: str) -> None:
    draft.pools[key] = current
    if maximum:
        if current > int(maximum):
            raise Refusal(f"{shown} {current}/{maximum} is above its maximum. The current value comes first.")
        give(draft, key, int(maximum), shown)


def capitalised(name: str) -> str:
    return re.sub(r"(?<![\w'])[a-z]", lambda letter: letter[0].upper(), name) if name.islower() else name
