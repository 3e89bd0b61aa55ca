"""What stat lines, items and effects have in common: a list of entries, each a name and perhaps a figure."""

import re
from collections.abc import Iterator

_BREAKS = re.compile(r"[()]|[;|•·]|,(?!\d)|(?<!\d),|(?<!\bvs)(?<!\bDr)(?<!\bMr)\.(?= |$)")
_LONGEST_ENTRY = 6


def split_marked(line: str) -> Iterator[tuple[str, str]]:
    """The entries of a line, each with the comma, semicolon or full stop that ends it. Brackets are not split."""
    depth = start = 0
    balanced = line.count("(") == line.count(")")
    for mark in _BREAKS.finditer(line):
        if mark[0] in "()":
            depth = max(0, depth + (1 if mark[0] == "(" else -1)) if balanced else 0
        elif not depth:
            if entry := line[start : mark.start()].strip():
                yield entry, mark[0]
            start = mark.end()
    if entry := line[start:].strip():
        yield entry, ""


def split(line: str) -> Iterator[str]:
    return (entry for entry, _ in split_marked(line))


def bracketed(text: str) -> tuple[str, str] | None:
    """What stands in the brackets that `text` begins with, and what follows them."""
    text, depth = text.lstrip(), 0
    if text.startswith("("):
        for mark in re.finditer(r"[()]", text):
            depth += 1 if mark[0] == "(" else -1
            if not depth:
                return text[1 : mark.start()].strip(), text[mark.end() :].strip()
    return None


def is_prose(line: str) -> bool:
    unbracketed = re.sub(r"\([^()]*\)", "", line)
    return any(len(run.split()) > _LONGEST_ENTRY for run in re.split(r"[;,:|•·\d]", unbracketed))


def capitalised(name: str) -> str:
    return re.sub(r"(?<![\w'])[a-z]", lambda letter: letter[0].upper(), name) if name.islower() else name
