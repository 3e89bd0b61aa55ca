"""Characters written as text: a typed line, a stat block from a book or blog, or changes to a sheet."""

import re

from bot.rules.errors import Refusal
from bot.rules.sheet import Sheet
from bot.rules.text import clean
from bot.sheets import alien_text, dr_text, gurps_draft, gurps_text, layout
from bot.sheets.amending import lay_over, remove
from bot.sheets.draft import ENTRY_TEXT, Draft
from bot.sheets.entries import TYPED, split
from bot.sheets.layout import NOTATIONS
from bot.sheets.reading import Reading

NOTE_GAPS = {"gurps": gurps_draft.note_gaps, "alien": alien_text.note_gaps}
_NAMED = re.compile(r"(?:re)?name\b ?[:=]? ?(.+)", re.IGNORECASE)
_REMOVAL = re.compile(r"(?:no|remove) (.+)", re.IGNORECASE)


def read_stats(text: str, game: str) -> Reading:
    """A typed line, in which anything but the name may be left out."""
    lines = layout.lines_of(text)
    named_first = ":" in lines[0] and not _NAMED.match(lines[0])
    draft = _named(Draft(game, TYPED), lines, 0 if named_first else layout.block_start(lines, game))
    typed, colon, rest = clean(text).partition(":")
    if colon and layout.plain(typed) == draft.name and not rest.startswith(("*", "_")):
        draft.name = typed
    return draft.finish()


def read_block(text: str, game: str, name: str = "") -> Reading:
    """A stat block from elsewhere, whose gaps are worth a word. `name` serves if it gives none."""
    lines = layout.lines_of(text)
    if not any(layout.has_figures(line, either) for line in lines for either in NOTATIONS):
        raise Refusal(f"I found no character in that text. A stat block reads like {NOTATIONS[game].EXAMPLE}.")
    draft = _named(Draft(game, "stat block", name), lines, layout.block_start(lines, game))
    NOTE_GAPS[game](draft)
    return draft.finish()


def amend(sheet: Sheet, text: str, game: str) -> Reading:
    """Lay changes over a sheet. "no Stealth" removes an entry, and "name Marta" renames."""
    draft, changes = Draft.of(sheet, game, TYPED), Draft(game, TYPED)
    entries = [entry for line in layout.lines_of(text) for entry in split(line)]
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


def _named(draft: Draft, lines: list[str], start: int) -> Draft:
    name, first = layout.split_name(lines[start], draft.game)
    draft.name = name or layout.title(lines[:start]) or draft.name
    _read(draft, [first, *lines[start + 1 :]])
    if not draft.name:
        raise Refusal(f"Start with the character's name and a colon, as in {NOTATIONS[draft.game].EXAMPLE}.")
    return draft


def _read(draft: Draft, lines: list[str]) -> None:
    section = ""
    for index, line in enumerate(layout.unwrapped(lines)):
        has_strength = "st" in draft.attributes or "strength" in draft.attributes
        if has_strength and layout.starts_with_strength(line) and section != "notes":
            draft.unread.append(f"Everything from “{line[:40]}” on, which looks like a second character")
            break
        if any(len(entry) > ENTRY_TEXT * 2 for entry in split(line)):
            _pass_over(draft, line)
        elif draft.game == "gurps":
            section = _read_gurps(draft, line, section) if index else gurps_text.read_line(draft, line)
        elif index and layout.is_prose(line):
            _pass_over(draft, line)
        else:
            alien_text.read_line(draft, line)
    dr_text.count_trait(draft)


def _read_gurps(draft: Draft, line: str, section: str) -> str:
    attack = gurps_text.attack_line(line)
    if gurps_text.HEADING.match(line):
        section = gurps_text.read_line(draft, line, section)
    elif section == "notes" and not (attack and attack["level"]):
        return section
    elif gurps_text.STAT.match(line):
        return gurps_text.read_line(draft, line)
    elif attack:
        gurps_text.read_attack_line(draft, line, attack)
        return section
    elif section == "closed" or layout.is_prose(line):
        _pass_over(draft, line)
        return section
    else:
        section = gurps_text.read_line(draft, line, section)
    # What follows a list that ends in a full stop, such as a footnote, is no part of it.
    return "closed" if section in ("traits", "skills") and line.endswith(".") and ";" in line else section


def _pass_over(draft: Draft, line: str) -> None:
    draft.unread.append(f"“{line[:40]}…”" if len(line) > 40 else f"“{line}”")
