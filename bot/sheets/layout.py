"""The shape of a pasted stat block: its footnotes, its wrapped lines, and the name and prose around it."""

import re
from collections.abc import Iterator
from itertools import pairwise

from bot.rules.entries import is_prose
from bot.rules.errors import Refusal
from bot.rules.text import clean
from bot.sheets import alien_text, gurps_lines, gurps_text, markup, tables
from bot.sheets.draft import ENTRY_TEXT
from bot.sheets.headings import Section, heading, unfamiliar
from bot.sheets.markup import FOOTNOTE
from bot.sheets.text_draft import QUALIFIER

TEXT = 20_000
"""The most characters in a stat block."""
FIGURES = {"gurps": gurps_text.STAT, "alien": alien_text.STAT}
_LABELS = {*gurps_text.KEYS, *(name.lower() for name in alien_text.LABELS)}
_RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹"
_FOOTNOTE = re.compile(rf"\s*(?:[*†‡§]+|[{_RAISED}]+(?![{_RAISED}⁄])|\[\d\]:?|\[\^[\w-]{{1,30}}\]:)\s*(?=\S)")
# Cleaning would turn the mark of ST 7¹ into a digit.
_MARK = re.compile(rf"[{_RAISED}]+(?![{_RAISED}⁄])|\[\^[\w-]{{1,30}}\]")
_BULLET = re.compile(r"^\s*[•◦▪●■]\s*")
_WIKI_LINK = re.compile(r"\[\[(?:[^\[\]|]{1,100}\|)?([^\[\]]{1,100})\]\]")
_LIST_NUMBER = re.compile(r"^\d{1,2}[.)] (?=[A-Z])")
_LEADER = re.compile(r"(?<!\.)\.{2,} ?(?=\d)")
_RULE = re.compile(r"[|:=+\s-]{3,}")
_COST = re.compile(r" ?[\[{][+-]?\d+\*?[\]}]")
_NAME_LABEL = re.compile(r"^name ?: ?", re.IGNORECASE)
_POINTS = re.compile(r"[ ,(-]*\d+[ -](?:points?|pts)\b.*", re.IGNORECASE)
_FIRST_ATTRIBUTE = re.compile(rf"(?:ST|Strength) ?[:-]? ?\d+(?!\d| \(?{QUALIFIER.pattern})", re.IGNORECASE)
_BROKEN_AT_HYPHEN = re.compile(r"(?:[^\W\d]|\)|TL\d+)-$")
_LISTS = (Section.TRAITS, Section.SKILLS, Section.SPELLS)
_LONGEST_NAME = 6


def lines_of(text: str) -> list[str]:
    """Plain lines. A footnote is one line that begins with FOOTNOTE, and a figure is on the line of its label."""
    if len(text) > TEXT or len(clean(text)) > TEXT:
        raise Refusal(f"A stat block has at most {TEXT:,} characters.")
    rows = [_cells(line) for line in markup.text_lines(text.strip("\ufeff \t\r\n")) if not _RULE.fullmatch(line)]
    lines: list[str] = []
    for line in tables.flattened(rows, _is_label):
        above = lines[-1] if lines else ""
        is_broken_note = above.startswith(FOOTNOTE) and not above.endswith(".") and not _is_new_part(line, above)
        is_broken_figure = re.match(r"[+-]?\d|N/A", line) and _is_label(re.split("[;,|] ", above)[-1])
        if line and (is_broken_note or is_broken_figure):
            lines[-1] += f" {line}"
        elif line or not _is_label(above):
            lines.append(line)
    return lines or [""]


def _is_new_part(line: str, above: str) -> bool:
    is_figure = any(figure.match(line) for figure in FIGURES.values()) and not above.endswith(",")
    return is_figure or line.startswith(FOOTNOTE) or heading(line) is not None


def _cells(line: str) -> list[str]:
    if note := _FOOTNOTE.match(line):
        return [FOOTNOTE + clean(line[note.end() :])]
    line = _BULLET.sub("", _MARK.sub("", _WIKI_LINK.sub(r"\1", line))).strip().removeprefix("|").removesuffix("|")
    return [clean(_LEADER.sub(" ", _COST.sub("", clean(cell)))) for cell in re.split(r"[\t|]", line)]


def _is_label(text: str) -> bool:
    return text.lower().rstrip(": ") in _LABELS


def has_figures(line: str, game: str) -> bool:
    stat = FIGURES[game].search(line)
    return (
        stat is not None
        and not line.startswith(FOOTNOTE)
        and not is_prose(line[: stat.start()])
        and not is_prose(line[stat.start() :][:60])
    )


def starts_with_strength(line: str) -> bool:
    return _FIRST_ATTRIBUTE.match(line) is not None


def block_start(lines: list[str], game: str) -> int:
    """Where the figures begin. Prose above may mention some, so a line that opens with ST is the surest sign."""
    figured = [index for index, line in enumerate(lines) if has_figures(line, game)]
    start = next((index for index in figured if starts_with_strength(lines[index])), figured[0] if figured else 0)
    while start and has_figures(above := lines[start - 1], game) and not (is_prose(above) or above[0].islower()):
        start -= 1
    headed = (index for index, line in enumerate(lines[:start]) if (head := heading(line)) and head.section in _LISTS)
    return next(headed, start)


def split_name(line: str, game: str) -> tuple[str, str]:
    """The name at the start of the first line of figures, if there is one, and the rest of the line."""
    line = _NAME_LABEL.sub("", line)
    name, colon, rest = line.partition(":")
    stat, head = FIGURES[game].search(line), heading(line)
    if colon and ((head and head.is_usual) or gurps_lines.LOOKS.match(line)):
        return "", line
    if colon and (stat is None or stat.start() > len(name) or not re.search(r"[,;]|^\s*[+-]?\d", f"{rest[:3]}{name}")):
        return name, rest
    if stat:
        line, rest = line[: stat.start()], line[stat.start() :]
    name, _, more = line.partition(",")
    return name.strip(" ;|-.•·"), f"{more},{rest}"


def title(lines: list[str]) -> str:
    """The name among the lines above the figures. A line just below it is taken for a subtitle."""
    names: dict[int, str] = {}
    for index, (above, line) in enumerate(pairwise(["", *lines])):
        name = _POINTS.sub("", _NAME_LABEL.sub("", line[:ENTRY_TEXT])).rstrip(":").strip(" =~-")
        if _NAME_LABEL.match(line) and name:
            return name
        is_remark = name.endswith((".", "!", "?", ",")) or ":" in name or len(name.split()) > _LONGEST_NAME
        runs_on = is_prose(above) and not above.endswith((".", "!", "?"))
        is_heading = heading(name) or (names and heading(f"{name}:"))
        if any(map(str.isalpha, name)) and not (is_remark or runs_on or is_heading or name.startswith(FOOTNOTE)):
            names[index] = name
    headings = [index for index in names if lines[index].endswith(":")]
    nearest = max(headings or [index for index in names if index - 1 not in names], default=None)
    return "" if nearest is None else names[nearest]


def unwrapped(lines: list[str], game: str) -> Iterator[str]:
    """Join the lines that a narrow column broke."""
    held = ""
    for line in lines:
        if game == "gurps" and not held.endswith("-"):
            line = _LIST_NUMBER.sub("", line)
        if game == "gurps" and gurps_lines.is_weapon_figure(line) and gurps_lines.starts_with_attack(held[:ENTRY_TEXT]):
            held += f" {line}" if held.endswith((",", ".", ";", " with")) else f", {line}"
        elif held and line and _continues(held, line, game):
            # A hyphen that the column put into a word goes, though not that of "follow-up".
            is_in_word = held.endswith("-") and line[0].islower() and not held.endswith("follow-")
            held = held[:-1] + line if is_in_word else held + line if held.endswith("-") else f"{held} {line}"
        else:
            if held:
                yield held
            held = line
    if held:
        yield held


def _continues(held: str, line: str, game: str) -> bool:
    if heading(line) or FOOTNOTE in (line[0], held[0]):
        return False
    if line.startswith("(") or held.count("(") > held.count(")") or _BROKEN_AT_HYPHEN.search(held[-6:]):
        return True
    head = heading(held)
    is_list = head is not None and head.section in (*_LISTS, Section.GEAR) and re.search("[;,]", head.rest) is not None
    if is_list and held.endswith((";", ",")):
        return True
    if FIGURES[game].match(line) or (game == "gurps" and gurps_lines.starts_with_attack(line)):
        return False
    if game == "gurps" and gurps_lines.starts_with_attack(held[:ENTRY_TEXT]):
        return not unfamiliar(line) and (". " in held or held.endswith((".", ",")) or not line[0].isupper())
    is_open = not held.endswith(".") and not held[-1].isdigit() and not unfamiliar(line)
    return is_open and ((game == "gurps" and ";" in held) or (is_list and not held.endswith(")")))
