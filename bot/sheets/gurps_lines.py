"""A GURPS stat line, or one paragraph of a stat block: which reader each of its entries goes to."""

import re
from collections import deque

from msgspec.structs import replace

from bot.rules.entries import capitalised, is_prose, split
from bot.rules.text import fold
from bot.sheets import doubts, dr_text, gurps_skill_text, weapon_text
from bot.sheets.applied import known_spelling
from bot.sheets.gurps_text import KEYS, STAT, read_figure, read_shield
from bot.sheets.headings import Section, heading, unfamiliar
from bot.sheets.item_text import read_item
from bot.sheets.reading import Kind, Meaning
from bot.sheets.skill_names import is_known_skill
from bot.sheets.text_draft import TextDraft
from bot.sheets.traits import LEVELLED, SELF_CONTROLLED, read_trait

LOOKS = re.compile(
    r"(?:height|weight|race|sex|gender|hair|eyes|player|occupation|career) ?:|[hw]eight \d", re.IGNORECASE
)
_BUILD = re.compile(r"[\d\W]+(?:lbs?|kg|cm|m|points|pts|tons?)?", re.IGNORECASE)
_JOINT = re.compile(r"^(?:and|or|one of|/) ")
_INNATE_DR = re.compile(r"DR (\d+(?: \((?:tough skin|flexible)\))?)", re.IGNORECASE)
_LIMITED_DR = re.compile(r"^Damage Resistance(?=:? \d+ \(?(?:vs|against|limited|.*\bonly\b))", re.IGNORECASE)
_RESERVE = re.compile(r"(?:ER|energy reserve):? ?(\d{1,4}) ?/ ?(\d{1,4})", re.IGNORECASE)
_COMMAS_IN_NAME = re.compile(r"(?:(?:[^,;:]*[^,;:\d]|\S+ \S*[^\W\d]\d+), )+(?=[^,;:]+\(\d{1,3}\) ?:)")
_NUMBERED_TRAITS = {*LEVELLED, *SELF_CONTROLLED}
_ALSO_TRAITS = ("flight", "mimicry")
_LISTS = (Section.TRAITS, Section.SKILLS, Section.SPELLS, Section.GEAR)
_LONGEST_NAME = 6


def starts_with_attack(line: str) -> bool:
    if heading(line) or STAT.match(line):
        return False
    first, second, *_ = (*_entries(line), "", "")
    head = weapon_text.head_of(first, second)
    return head is not None and not _is_trait(head.name) and (head.is_certain or weapon_text.has_damage(line))


def is_weapon_figure(line: str) -> bool:
    return weapon_text.is_stray(line) or line.lower().startswith("parry")


def _entries(line: str) -> deque[str]:
    """The name of an attack at the start of a line may have commas in it: Knife, Fine (9)."""
    name = _COMMAS_IN_NAME.match(line[:100])
    entries = deque(split(line[name.end() :] if name else line))
    if name:
        entries[0] = name[0] + entries[0]
    return entries


def read_later_line(draft: TextDraft, line: str, section: Section, *, is_listing: bool) -> Section:
    """Read a line after the first. In a list that `is_listing` one entry to a line, a colon makes no heading."""
    if heading(line):
        section = read_line(draft, line, section)
    elif starts_with_attack(line) and not (section in (Section.NOTES, Section.SPELLS) and "):" not in line):
        read_line(draft, line, Section.ANY, is_attack=True)
        return section
    elif section is Section.NOTES:
        return section
    elif STAT.match(line) and not (is_listing and section is Section.TRAITS and line.startswith("DR ")):
        return read_line(draft, line)
    elif (label := unfamiliar(line)) and not _is_entry(line, label.rest, is_listing=is_listing):
        if is_prose(line):
            draft.pass_over(line)
            return Section.UNFAMILIAR
        return read_line(draft, label.rest, Section.UNFAMILIAR)
    elif section is Section.CLOSED or is_prose(line):
        draft.pass_over(line)
        return section
    else:
        section = read_line(draft, line, section)
    # What follows a list that ends in a full stop is no part of it.
    return Section.CLOSED if section in _LISTS and line.endswith(".") and ";" in line else section


def _is_entry(line: str, rest: str, *, is_listing: bool) -> bool:
    """Whether a line with a label is one entry, such as Injury Tolerance: Unliving."""
    return bool(rest) and (
        is_listing or _is_trait(next(split(line))) or _is_trait(line.partition(":")[0]) or bool(LOOKS.match(line))
    )


def _is_trait(text: str) -> bool:
    return _trait_key(text) in doubts.known_traits("gurps")


def _trait_key(text: str) -> str:
    name = read_trait(text).name
    return fold(known_spelling(name, "gurps") or name)


def read_line(draft: TextDraft, line: str, section: Section = Section.ANY, *, is_attack: bool = False) -> Section:
    """Read a line that stands in `section`, and return the section in force after it."""
    entries, follows_dr = _entries(line) if is_attack else deque(split(line)), False
    while entries:
        entry = _JOINT.sub("", entries.popleft())
        if found := heading(entry):
            section, entry = found.section, found.rest
        if section is Section.NOTES and draft.typed and entry:
            draft.pass_over(entry)
        if section is Section.NOTES or not entry:
            continue
        rest = _dr(draft, entry, section, follows=follows_dr)
        follows_dr = rest is not None and (section is not Section.GEAR or follows_dr or entry.upper().startswith("DR"))
        if rest is None:
            rest = _entry(draft, entry, entries, section, has_remarks=is_attack and not draft.typed)
        if rest := rest.strip():
            entries.appendleft(rest)
    return section


def _dr(draft: TextDraft, entry: str, section: Section, *, follows: bool) -> str | None:
    if section is Section.TRAITS and (innate := _INNATE_DR.fullmatch(entry)):
        return _trait(draft, f"Damage Resistance {innate[1]}", section)
    if section in (Section.SKILLS, Section.SPELLS) and not entry.upper().startswith("DR"):
        return None
    if not entry.upper().startswith("DR") and (STAT.match(entry) or "):" in entry):
        return None
    limited = _LIMITED_DR.sub("DR", entry)
    is_trait, is_gear = (
        section is Section.TRAITS or limited != entry,
        section is Section.GEAR and not (follows or STAT.match(entry)),
    )
    rest = dr_text.read_entry(draft, limited, follows=follows, is_trait=is_trait, sure=not is_gear)
    if rest is not None and is_gear:
        read_item(draft, re.sub(r" DR:? ?\S+", "", entry, flags=re.IGNORECASE), listed=True)
    return rest


def _entry(draft: TextDraft, entry: str, entries: deque[str], section: Section, *, has_remarks: bool) -> str:
    """Read the start of an entry, with any of the `entries` after it that belong to it, and return the rest."""
    if section is not Section.TRAITS and (stat := STAT.match(entry)) and not weapon_text.is_stray(entry):
        return read_figure(draft, stat, entry[stat.end() :])
    if (rest := read_shield(draft, entry)) is not None:
        return rest
    if reserve := _RESERVE.fullmatch(entry):
        draft.reserve = min(int(reserve[1]), int(reserve[2]))
        return _trait(draft, f"Energy Reserve {reserve[2]}", section)
    if weapon_text.is_stray(entry):
        draft.cannot_read(entry, f"That belongs to a weapon, so give it straight after one: {weapon_text.EXAMPLE}.")
        return ""
    skill = (
        None if section is Section.TRAITS else gurps_skill_text.find(entry, section, amending=draft.before is not None)
    )
    is_spell = skill is not None and gurps_skill_text.has_spell_details(skill)
    if not is_spell and _attack(draft, entry, entries, section, has_remarks=has_remarks):
        return ""
    if LOOKS.match(entry) or (_BUILD.fullmatch(entry) and not entry.isdigit() and "$" not in entry):
        return ""
    may_be_item = section not in (Section.TRAITS, Section.SKILLS) and not (is_spell or _is_trait(entry))
    if may_be_item and read_item(draft, entry, listed=False):
        return ""
    if section is Section.GEAR and not (draft.typed and (_is_trait(entry) or (skill and is_known_skill(skill.name)))):
        read_item(draft, entry, listed=True)
        return ""
    if skill is None:
        return _trait(draft, entry, section)
    may_be_trait = section not in (Section.SKILLS, Section.SPELLS) or (draft.typed and section is Section.SPELLS)
    if may_be_trait and not is_spell and _trait_key(skill.name) in (*_NUMBERED_TRAITS, "injury tolerance"):
        _trait(draft, skill.text, section)
        return skill.rest
    return _numbered(draft, skill, entries, section)


def _attack(draft: TextDraft, entry: str, entries: deque[str], section: Section, *, has_remarks: bool) -> bool:
    head = weapon_text.head_of(entry, entries[0] if entries else "")
    if head is None or (section is Section.TRAITS and not head.is_certain):
        return False
    if section is Section.UNFAMILIAR and not head.level:
        return False
    taken = weapon_text.details_after(draft, head, entries, lambda text: has_remarks and _is_remark(text))
    if not (weapon_text.has_damage(" ".join([head.rest, *taken])) or (head.is_certain and not _is_trait(head.name))):
        entries.extendleft(reversed(taken))
        return False
    entries.extendleft(weapon_text.read_attack(draft, head, [head.rest, *taken]))
    return True


def _is_remark(entry: str) -> bool:
    """Whether an entry on an attack's own line is about that attack, and is not the next thing on the sheet."""
    head, skill = weapon_text.head_of(entry), gurps_skill_text.find(entry, Section.ANY)
    is_skill = skill is not None and is_known_skill(skill.name) and not skill.rest
    return not (
        heading(entry)
        or STAT.match(entry)
        or read_shield(TextDraft("", ""), entry) == ""
        or is_skill
        or (head and head.level)
    )


def _numbered(draft: TextDraft, skill: gurps_skill_text.Written, entries: deque[str], section: Section) -> str:
    """A name and a number: a skill or a spell, unless the user has answered that it is something else."""
    meaning = gurps_skill_text.meaning_of(draft, skill, section)
    match meaning:
        case None:
            return ""
        case Meaning(kind=Kind.ATTRIBUTE):
            return f"{meaning.name} {skill.figure} {skill.rest}"
        case Meaning(kind=Kind.TRAIT):
            draft.traits.append(read_trait(f"{meaning.name} {skill.figure}"))
        case Meaning(kind=Kind.ITEM) if not skill.figure.isdecimal():
            draft.cannot_read(skill.text, f"Give how many there are, as in {meaning.name} 20, or use /item.")
        case Meaning(kind=Kind.ITEM):
            read_item(draft, f"{meaning.name} {skill.figure}", listed=True)
        case Meaning(kind=Kind.SPELL):
            return gurps_skill_text.add_spell(draft, meaning.name, skill, entries)
        case _:
            gurps_skill_text.add_skill(draft, meaning.name, skill)
    return skill.rest


def _trait(draft: TextDraft, entry: str, section: Section) -> str:
    trait = read_trait(entry)
    trait = replace(trait, name=known_spelling(trait.name, "gurps") or capitalised(trait.name))
    first, _, rest = entry.lower().partition(" ")
    is_known = fold(trait.name) in doubts.known_traits("gurps")
    lacks_figure = first in KEYS and (not rest or len(first) == 2)
    stray_figure = re.search(r"\d(?![\dA-Za-z])", trait.name) or (trait.level != 1 and not is_known)
    if section is Section.TRAITS or (is_known and (draft.typed or section is not Section.SKILLS)):
        draft.traits.append(replace(trait, name=doubts.trait_name(draft, trait.name, entry)))
    elif (is_known_skill(trait.name) and fold(trait.name) not in _ALSO_TRAITS) or section in _LISTS:
        draft.cannot_read(entry, f"Give its level, as in {trait.name} 12, or put it after Traits:.")
    elif lacks_figure or stray_figure or len(trait.name.split()) > _LONGEST_NAME or section is Section.UNFAMILIAR:
        draft.cannot_read(entry)
    else:
        draft.traits.append(replace(trait, name=doubts.trait_name(draft, trait.name, entry)))
    return ""
