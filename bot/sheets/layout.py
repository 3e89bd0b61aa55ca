"""The shape of a pasted stat block: its markup, its wrapped lines, and the name and prose around it."""

import re
from collections.abc import Iterator
from itertools import pairwise

from bot.rules.errors import Refusal
from bot.rules.text import clean
from bot.sheets import alien_text, gurps_text
from bot.sheets.draft import ENTRY_TEXT

TEXT = 20_000
"""The most characters in a stat block."""
NOTATIONS = {"gurps": gurps_text, "alien": alien_text}
_MARKUP = re.compile(r"\*\*|__|`|^[#>•*-]+ |(?<![\w*)])[*_](?=[^\W\d])|(?<=[^\W\d]|[:.])[*_](?!\w)")
_RULE = re.compile(r"[|:= -]{3,}")
_COST = re.compile(r" ?[\[{][+-]?\d+\*?[\]}]")
_NAME_LABEL = re.compile(r"^name ?: ?", re.IGNORECASE)
_POINTS = re.compile(r"[ ,(-]*\d+[ -](?:points?|pts)\b.*", re.IGNORECASE)
_FIRST_ATTRIBUTE = re.compile(r"\|? ?(?:ST|Strength) ?:? ?\d", re.IGNORECASE)
_BROKEN_AT_HYPHEN = re.compile(r"(?:[^\W\d]|\)|TL\d+)-$")
_LONGEST_ENTRY = 6


def plain(line: str) -> str:
    return clean(_COST.sub("", _MARKUP.sub("", clean(line))))


def lines_of(text: str) -> list[str]:
    if len(text) > TEXT or len(clean(text)) > TEXT:
        raise Refusal(f"A stat block has at most {TEXT:,} characters.")
    lines = [plain(line) for line in text.strip().splitlines() if not _RULE.fullmatch(line)]
    for index, (labels, figures) in enumerate(pairwise(line.replace("|", " ").split() for line in lines)):
        if _is_header(labels) and len(figures) == len(labels):
            lines[index : index + 2] = "; ".join(map(" ".join, zip(labels, figures, strict=True))), ""
    return lines or [""]


def _is_header(words: list[str]) -> bool:
    """Whether a line is the top row of a table, with the figures in the row below."""
    return bool(words) and all(word.lower() in gurps_text.KEYS or word.title() in alien_text.KEYS for word in words)


def is_prose(line: str) -> bool:
    unbracketed = re.sub(r"\([^()]*\)", "", line)
    return any(len(run.split()) > _LONGEST_ENTRY for run in re.split(r"[;,:|\d]", unbracketed))


def has_figures(line: str, game: str) -> bool:
    stat = NOTATIONS[game].STAT.search(line)
    return stat is not None and not is_prose(line[: stat.start()]) and not is_prose(line[stat.start() :][:60])


def starts_with_strength(line: str) -> bool:
    return _FIRST_ATTRIBUTE.match(line) is not None


def block_start(lines: list[str], game: str) -> int:
    """Where the figures begin. Prose above may mention some, so a line that opens with ST is the surest sign."""
    figured = [index for index, line in enumerate(lines) if has_figures(line, game)]
    start = next((index for index in figured if starts_with_strength(lines[index])), figured[0] if figured else 0)
    while start and has_figures(above := lines[start - 1], game) and not (is_prose(above) or above[0].islower()):
        start -= 1
    headed = (
        index
        for index, line in enumerate(lines[:start])
        if (head := gurps_text.HEADING.match(line)) and (head["traits"] or head["skills"])
    )
    return next(headed, start)


def split_name(line: str, game: str) -> tuple[str, str]:
    """The name at the start of the first line of figures, if there is one, and the rest of the line."""
    notation = NOTATIONS[game]
    line = _NAME_LABEL.sub("", line)
    name, colon, rest = line.partition(":")
    stat = notation.STAT.search(line)
    if colon and (notation.HEADING.match(line) or gurps_text.LOOKS.match(line)):
        return "", line
    if colon and (stat is None or stat.start() > len(name) or not re.search(r"[,;]|^\s*[+-]?\d", f"{rest[:3]}{name}")):
        return name, rest
    if stat:
        line, rest = line[: stat.start()], line[stat.start() :]
    name, _, more = line.partition(",")
    return name.strip(" ;|-."), f"{more},{rest}"


def title(lines: list[str]) -> str:
    """The nearest of the lines above the figures that could be a name."""
    for above, line in reversed(list(pairwise(["", *lines]))):
        name = _POINTS.sub("", _NAME_LABEL.sub("", line[:ENTRY_TEXT])).rstrip(":")
        if _NAME_LABEL.match(line):
            return name
        is_remark = name.endswith((".", "!", "?", ",")) or ":" in name or len(name.split()) > _LONGEST_ENTRY
        runs_on = is_prose(above) and not above.endswith((".", "!", "?"))
        if any(map(str.isalpha, name)) and not (is_remark or runs_on or gurps_text.HEADING.match(name)):
            return name
    return ""


def unwrapped(lines: list[str]) -> Iterator[str]:
    """Join the lines that a narrow column broke."""
    held = ""
    for line in lines:
        if held and line and _continues(held, line):
            held += line if held.endswith("-") else f" {line}"
        else:
            if held:
                yield held
            held = line
    if held:
        yield held


def _continues(held: str, line: str) -> bool:
    if gurps_text.HEADING.match(line):
        return False
    if line.startswith("(") or held.count("(") > held.count(")") or _BROKEN_AT_HYPHEN.search(held[-6:]):
        return True
    heading = gurps_text.HEADING.match(held)
    if heading and heading.lastgroup in ("traits", "skills") and held.endswith((";", ",")):
        return True
    if gurps_text.STAT.match(line) or gurps_text.attack_line(line):
        return False
    if gurps_text.attack_line(held):
        return ". " in held or held.endswith((".", ",")) or line[0].islower()
    return ";" in held and not held.endswith(".") and not held[-1].isdigit()
