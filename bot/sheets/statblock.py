"""Characters written as text: a typed line, a stat block from a book or blog, or changes to a sheet."""

import re
from collections.abc import Iterator
from itertools import pairwise

from bot.rules.errors import Refusal
from bot.rules.sheet import Sheet
from bot.rules.text import clean
from bot.sheets import alien_text, dr_text, gurps_draft, gurps_text
from bot.sheets.amending import lay_over, remove
from bot.sheets.draft import ENTRY_TEXT, Draft
from bot.sheets.entries import TYPED, split
from bot.sheets.reading import Reading

TEXT = 20_000
"""The most characters in a stat block."""
_NOTATION = {"gurps": gurps_text, "alien": alien_text}
_GAPS = {"gurps": gurps_draft.note_gaps, "alien": alien_text.note_gaps}
_MARKUP = re.compile(r"\*\*|__|`|^[#>•*-]+ |(?<![\w*)])[*_](?=[^\W\d])|(?<=[^\W\d]|[:.])[*_](?!\w)")
_RULE = re.compile(r"[|:= -]{3,}")
_COST = re.compile(r" ?[\[{][+-]?\d+\*?[\]}]")
_NAMED = re.compile(r"(?:re)?name\b ?[:=]? ?(.+)", re.IGNORECASE)
_REMOVAL = re.compile(r"(?:no|remove) (.+)", re.IGNORECASE)
_LONGEST_ENTRY = 6


def read_stats(text: str, game: str) -> Reading:
    """A typed line, in which anything but the name may be left out."""
    draft = _draft(Draft(game, TYPED), _lines(text))
    typed, colon, rest = clean(text).partition(":")
    if colon and _plain(typed) == draft.name and not rest.startswith(("*", "_")):
        draft.name = typed
    return draft.finish()


def read_block(text: str, game: str, name: str = "") -> Reading:
    """A stat block from elsewhere, whose gaps are worth a word. `name` serves if it gives none."""
    lines = _lines(text)
    if not any(_opens_block(line, either) for line in lines for either in _NOTATION):
        raise Refusal(f"I found no character in that text. A stat block reads like {_NOTATION[game].EXAMPLE}.")
    draft = _draft(Draft(game, "stat block", name), lines)
    _GAPS[game](draft)
    return draft.finish()


def _draft(draft: Draft, lines: list[str]) -> Draft:
    game, lines = draft.game, lines or [""]
    start = next((index for index, line in enumerate(lines) if _opens_block(line, game)), 0)
    if draft.source == TYPED and ":" in lines[0] and not lines[0].lower().startswith("name"):
        start = 0
    name, lines[start] = _split_name(lines[start], game)
    draft.name = name or _title(lines[:start]) or draft.name
    _read(draft, lines[start:])
    if not draft.name:
        raise Refusal(f"Start with the character's name and a colon, as in {_NOTATION[game].EXAMPLE}.")
    return draft


def amend(sheet: Sheet, text: str, game: str) -> Reading:
    """Lay changes over a sheet. "no Stealth" removes an entry, and "name Marta" renames."""
    draft, changes = Draft.of(sheet, game, TYPED), Draft(game, TYPED)
    entries = [entry for line in _lines(text) for entry in split(line)]
    if not entries:
        raise Refusal("Say what to change, such as a skill and its level, no Stealth, or name Marta.")
    kept = []
    for entry in entries:
        if named := _NAMED.fullmatch(entry):
            draft.name = named[1]
        elif not ((removal := _REMOVAL.fullmatch(entry)) and remove(draft, removal[1], entry)):
            kept.append(entry)
    _read(changes, ["; ".join(kept)])
    lay_over(draft, changes, sheet)
    return draft.finish()


def _lines(text: str) -> list[str]:
    if len(text) > TEXT or len(clean(text)) > TEXT:
        raise Refusal(f"A stat block has at most {TEXT:,} characters.")
    lines = [_plain(line) for line in text.strip().splitlines() if not _RULE.fullmatch(line)]
    for index, (labels, figures) in enumerate(pairwise(line.replace("|", " ").split() for line in lines)):
        if _is_header(labels) and len(figures) == len(labels):
            lines[index : index + 2] = "; ".join(map(" ".join, zip(labels, figures, strict=True))), ""
    return lines


def _plain(line: str) -> str:
    return clean(_COST.sub("", _MARKUP.sub("", clean(line))))


def _is_header(words: list[str]) -> bool:
    """Whether a line is the top row of a table, with the figures in the row below."""
    return bool(words) and all(word.lower() in gurps_text.KEYS or word.title() in alien_text.KEYS for word in words)


def _opens_block(line: str, game: str) -> bool:
    """Whether figures start here, as opposed to prose that mentions one."""
    stat = _NOTATION[game].STAT.search(line)
    return stat is not None and not _is_prose(line[: stat.start()]) and not _is_prose(line[stat.start() :][:60])


def _is_prose(line: str) -> bool:
    plain = re.sub(r"\([^()]*\)", "", line)
    return any(len(run.split()) > _LONGEST_ENTRY for run in re.split(r"[;,:|\d]", plain))


def _split_name(line: str, game: str) -> tuple[str, str]:
    notation = _NOTATION[game]
    line = re.sub(r"^name ?: ?", "", line, flags=re.IGNORECASE)
    name, colon, rest = line.partition(":")
    stat = notation.STAT.search(line)
    if notation.HEADING.match(line) and colon:
        return "", line
    if colon and (stat is None or stat.start() > len(name) or not re.search(r"[,;]|^\s*[+-]?\d", f"{rest[:3]}{name}")):
        return name, rest
    if stat:
        line, rest = line[: stat.start()], line[stat.start() :]
    name, _, more = line.partition(",")
    return name.strip(" ;|-."), f"{more},{rest}"


def _title(lines: list[str]) -> str:
    """The nearest line above the figures that could be a name."""
    for line in (line for line in reversed(lines) if len(line) <= ENTRY_TEXT):
        name = re.sub(r"^name ?: ?|[ ,(-]*\d+[ -](?:points?|pts)\b.*", "", line, flags=re.IGNORECASE).rstrip(":")
        is_remark = name.endswith(".") or ":" in name or gurps_text.HEADING.match(name) or _is_prose(name)
        if any(map(str.isalpha, name)) and not is_remark:
            return name
    return ""


def _read(draft: Draft, lines: list[str]) -> None:
    section = ""
    for index, line in enumerate(_unwrapped(lines)):
        if any(len(entry) > ENTRY_TEXT * 2 for entry in split(line)):
            draft.unread.append(f"“{line[:40]}…”")
        elif draft.game == "alien":
            alien_text.read_line(draft, line)
        elif gurps_text.HEADING.match(line) or not index:
            section = gurps_text.read_line(draft, line, section)
        elif gurps_text.STAT.match(line) and section != "notes":
            section = gurps_text.read_line(draft, line)
        elif attack := gurps_text.ATTACK.match(line[:ENTRY_TEXT]):
            gurps_text.read_attack_line(draft, line, attack)
        elif not _is_prose(line):
            section = gurps_text.read_line(draft, line, section)
        elif section != "notes":
            draft.unread.append(f"“{line[:40]}…”")
    dr_text.count_trait(draft)


def _unwrapped(lines: list[str]) -> Iterator[str]:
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
    if line.startswith("(") or held.count("(") > held.count(")") or re.search(r"[^\W\d]-$|\)-$|TL\d+-$", held[-6:]):
        return True
    starts_anew = gurps_text.STAT.match(line) or gurps_text.ATTACK.match(line[:ENTRY_TEXT])
    return ";" in held and not held.endswith(".") and not held[-1].isdigit() and not starts_anew
