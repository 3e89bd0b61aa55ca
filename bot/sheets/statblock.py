"""Characters written as text: a typed line, a stat block from a book or blog, or changes to a sheet."""

import re
from collections.abc import Iterator, Mapping, Sequence, Set

from msgspec.structs import replace

from bot.rules.entries import split
from bot.rules.errors import Refusal
from bot.rules.gurps.stats import stats
from bot.rules.items import Item, carried_weight, converted, stem
from bot.rules.sheet import Sheet
from bot.rules.text import clean, fold
from bot.sheets import alien_text, dr_text, gurps_draft, gurps_lines, layout, summary
from bot.sheets.amending import lay_over, remove
from bot.sheets.draft import ENTRY_TEXT, Draft
from bot.sheets.headings import Section, heading
from bot.sheets.markup import FOOTNOTE
from bot.sheets.reading import Meaning, Reading
from bot.sheets.signature_text import ROW
from bot.sheets.text_draft import EXAMPLES, TYPED, TextDraft

NOTE_GAPS = {"gurps": gurps_draft.note_gaps, "alien": alien_text.note_gaps}
_NAMED = re.compile(r"(?:re)?name\b ?[:=]? ?(.+)", re.IGNORECASE)
_REMOVAL = re.compile(r"(?:no|remove) (.+)", re.IGNORECASE)
QUICK_TEXT = 300
"""Characters. Longer text, if it is nonsense, may take more than a few milliseconds to read."""
Answers = Mapping[str, Meaning]


def read_stats(text: str, game: str, answers: Answers | None = None) -> Reading:
    """A typed line, in which anything but the name may be left out. `answers` settle an earlier reading's doubts."""
    lines = layout.lines_of(text)
    named_first = ":" in lines[0] and not _NAMED.match(lines[0])
    draft = TextDraft(game, TYPED, answers=answers or {})
    _read_named(draft, lines, 0 if named_first else layout.block_start(lines, game))
    typed, colon, rest = clean(text).partition(":")
    if colon and layout.lines_of(typed)[0] == draft.name and not rest.startswith(("*", "_")):
        draft.name = typed
    return _told(draft.finish(), draft, [])


def read_block(text: str, game: str, name: str = "") -> Reading:
    """A stat block from elsewhere, whose gaps are worth a word. `name` serves if it gives none."""
    lines = layout.lines_of(text)
    if not any(layout.has_figures(line, either) for line in lines for either in EXAMPLES):
        raise Refusal(f"I found no character in that text. A stat block reads like {EXAMPLES[game]}.")
    draft = TextDraft(game, "stat block", name)
    _read_named(draft, lines, layout.block_start(lines, game))
    NOTE_GAPS[game](draft)
    return replace(draft.finish(), new_skills=list(dict.fromkeys(draft.new_skills)))


def amend(
    sheet: Sheet, text: str, game: str, answers: Answers | None = None, items: Sequence[Item] | None = None
) -> Reading:
    """Lay changes over a sheet. "no Stealth" removes an entry, and "name Marta" renames.

    `items` are the character's as they stand, which a newly given load or encumbrance is taken to include.
    """
    draft, changes = Draft.of(sheet, game, TYPED), TextDraft(game, TYPED, before=sheet, answers=answers or {})
    lines, done = layout.lines_of(text), list[str]()
    if not any(any(split(line)) for line in lines):
        raise Refusal("Say what to change, such as a skill and its level, no Stealth, or name Marta.")
    owned = {stem(item.name): item for item in items or ()}
    changes.owned = owned.keys()
    _read(changes, list(_without_orders(draft, lines, done, owned.keys())))
    changes.items = [_over(owned.get(stem(item.name)), item) for item in changes.items]
    lay_over(draft, changes, sheet)
    if items is not None and changes.restates_load:
        named = {fold(item.name) for item in changes.items}
        draft.listed_weight = carried_weight(
            [*changes.items, *(each for each in items if fold(each.name) not in named)]
        )
    return _told(draft.finish(), changes, done)


def _over(old: Item | None, item: Item) -> Item:
    """An item that is given again keeps its name, and whatever is left unsaid."""
    if old is None:
        return item
    weight = item.weight or old.weight * converted(1, item.unit, old.unit)
    charged = item if item.max_uses else old
    kept = replace(item, name=old.name, weight=weight, unit=item.unit or old.unit)
    return replace(kept, uses=charged.uses, max_uses=charged.max_uses)


def _without_orders(draft: Draft, lines: list[str], done: list[str], owned: Set[str]) -> Iterator[str]:
    """Carry out the renamings and removals, and give what is left of each line."""
    for line in lines:
        entries, kept = list(split(line)), []
        for entry in () if ROW.match(line) else entries:
            if named := _NAMED.fullmatch(entry):
                draft.name = named[1]
                done.append(f"name {draft.name}")
            elif (removal := _REMOVAL.fullmatch(entry)) and (removed := remove(draft, removal[1], entry, owned)):
                done.append(f"no {removed}")
            else:
                kept.append(entry)
        yield line if ROW.match(line) or kept == entries else ", ".join(kept)


def _told(reading: Reading, draft: TextDraft, done: list[str]) -> Reading:
    read = [*done, *summary.itemised(draft, reading.items)]
    return replace(reading, read=read, new_skills=list(dict.fromkeys(draft.new_skills)), doubts=draft.doubts)


def _read_named(draft: TextDraft, lines: list[str], start: int) -> None:
    name, first = layout.split_name(lines[start], draft.game)
    draft.name = name or layout.title(lines[:start]) or draft.name
    _read(draft, [first, *lines[start + 1 :]])
    if not draft.name:
        raise Refusal(f"Start with the character's name and a colon, as in {EXAMPLES[draft.game]}.")
    if draft.game == "gurps":
        gurps_draft.name_skills(draft)
        _count_once(draft)


def _count_once(draft: Draft) -> None:
    """Mark the gear's weight and the shield's DB as counted, where the figures beside them allow for them."""
    is_printed = draft.source != TYPED and not draft.attributes.keys().isdisjoint(("basic_move", "dodge"))
    if is_printed or not draft.attributes.keys().isdisjoint(("load", "encumbrance")):
        draft.listed_weight = carried_weight(draft.items)
    if draft.shields:
        bare = stats(replace(draft.sheet(), attributes={k: v for k, v in draft.attributes.items() if k != "dodge"}))
        with_db = bare["dodge"] + sum(shield.db for shield in draft.shields)
        if any(shield.counted for shield in draft.shields) or draft.attributes.get("dodge") == with_db:
            draft.attributes.setdefault("dodge", with_db)
            draft.shields = [replace(shield, counted=True) for shield in draft.shields]


def _read(draft: TextDraft, lines: list[str]) -> None:
    section, is_listing = Section.ANY, False
    for index, line in enumerate(layout.unwrapped(lines, draft.game)):
        has_strength = "st" in draft.attributes or "strength" in draft.attributes
        if has_strength and layout.starts_with_strength(line) and section is not Section.NOTES:
            draft.unread.append(f"Everything from “{line[:40]}” on, which looks like a second character")
            break
        if line.startswith(FOOTNOTE):
            draft.pass_over(line.removeprefix(FOOTNOTE))
        elif any(len(entry) > ENTRY_TEXT * 2 for entry in split(line)):
            draft.cannot_read(line, f"An entry has at most {ENTRY_TEXT * 2} characters.")
        elif draft.game == "alien":
            section = alien_text.read_later_line(draft, line, section) if index else alien_text.read_line(draft, line)
        elif index:
            section = gurps_lines.read_later_line(draft, line, section, is_listing=is_listing)
        else:
            section = gurps_lines.read_line(draft, line)
        if found := heading(line):
            is_listing = not found.rest and section in (Section.TRAITS, Section.SKILLS, Section.SPELLS)
    (dr_text.settle if draft.game == "gurps" else alien_text.settle)(draft)
