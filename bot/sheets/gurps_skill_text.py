"""A skill or a spell in a stat line: Stealth 14, Guns/TL8 (Pistol) (E) DX+2-14, Sleep 16 (cost 4)."""

import re
from collections import deque
from typing import NamedTuple

from msgspec.structs import replace

from bot.rules.entries import bracketed, capitalised, split
from bot.rules.errors import Refusal
from bot.rules.spells import Spell
from bot.rules.text import fold
from bot.sheets import doubts, spell_text, weapon_text
from bot.sheets.headings import Section
from bot.sheets.reading import Kind, Meaning
from bot.sheets.skill_names import KNOWN_SKILLS, is_known_skill, split_tech_level
from bot.sheets.text_draft import EXAMPLES, QUALIFIER, TextDraft

_BASE = "ST|DX|IQ|HT|Will|Per"
_NAME = r"(?P<name>[^\W\d](?:[^\d()]|\([^()]*\)|(?<=TL)\d{1,2}(?:\+\d)?|(?<![^ ])\d(?=[a-z]))*?)"
_SKILL = re.compile(
    rf"{_NAME}(?: (?:\((?:E|A|H|VH)\)|\(?(?P<by>{_BASE})/(?:E|A|H|VH)\)?)(?: (?P<base>{_BASE})(?: ?[+-]\d+)?)?"
    rf"| \(?(?P<relative>{_BASE})[+-]\d+\)?)?"
    r"(?P<joint> ?[-:=+ ]? ?)(?<!TL)(?<!\d)(?P<level>\d{1,9})[*†‡]*(?=[ :]|$)",
    re.IGNORECASE,
)
_LEVEL_IN_BRACKETS = re.compile(rf"{_NAME} ?\((?P<level>\d{{1,2}})\)(?= |$)")
_SPELLINGS = {fold(name): name for name in KNOWN_SKILLS}
_OTHER_GAME = ("agility", "wits")
_LIKELY_LEVELS = range(5, 30)


class Written(NamedTuple):
    text: str
    name: str
    figure: str
    """The level, with its sign if it is a change."""
    base: str
    remark: str
    rest: str


def find(entry: str, section: Section, *, amending: bool = False) -> Written | None:
    """The name and number that an entry begins with."""
    if found := _SKILL.match(entry):
        joint, base = found["joint"], (found["base"] or found["relative"] or found["by"] or "").lower()
        # Hardly anyone has a skill of 2, so in an amendment Stealth-2 is a change and Stealth-12 a level.
        is_minus = joint == " -" or (amending and joint == "-")
        is_less = is_minus and int(found["level"]) < _LIKELY_LEVELS.start and not base
        sign = "+" if "+" in joint else "-" if is_less else ""
    elif (found := _LEVEL_IN_BRACKETS.match(entry)) and (
        section in (Section.SKILLS, Section.SPELLS) or is_known_skill(found["name"])
    ):
        base = sign = ""
    else:
        return None
    remark, rest = bracketed(entry[found.end() :]) or ("", entry[found.end() :].strip())
    name = capitalised(found["name"].strip())
    if "(" not in name and remark.istitle() and not re.search(r"\d", remark) and not spell_text.spell_detail(remark):
        name, remark = f"{name} ({remark})", ""
    head, bracket, speciality = name.partition(" (")
    name = _SPELLINGS.get(fold(head), head) + bracket + speciality
    return Written(entry.removesuffix(rest).strip(), name, sign + found["level"], base, remark, rest)


def has_spell_details(written: Written) -> bool:
    parts = split(written.remark or written.rest.lstrip(":- "))
    return any((detail := spell_text.spell_detail(part)) and detail[0] != "resisted" for part in parts)


def meaning_of(draft: TextDraft, written: Written, section: Section) -> Meaning | None:
    """What the name stands for, or None if the entry cannot be used."""
    name, level, before = written.name, int(written.figure), draft.before
    if fold(name) in _OTHER_GAME:
        raise Refusal(f"{name} belongs to ALIEN, and this table plays GURPS. Try {EXAMPLES['gurps']}.")
    own_spell = next(
        (spell.name for spell in (before.spells if before else ()) if fold(spell.name) == fold(name)), None
    )
    if has_spell_details(written) or own_spell:
        return Meaning(Kind.SPELL, own_spell or name)
    is_headed = section in (Section.SKILLS, Section.SPELLS)
    is_unlikely = section is Section.UNFAMILIAR or level not in _LIKELY_LEVELS or ":" in written.text
    is_foreign = not (draft.typed or is_headed or is_known_skill(name)) and (is_unlikely or bool(written.rest))
    if is_foreign or QUALIFIER.match(written.rest):
        draft.cannot_read(f"{written.text} {written.rest}".strip())
        return None
    weapons = {fold(attack.weapon) for attack in before.attacks} - {*map(fold, before.skills)} if before else ()
    if fold(name) in weapons and not is_known_skill(name):
        raise Refusal(f"{name} is a weapon. Give it whole, as in {weapon_text.EXAMPLE}.")
    kind = {Section.SPELLS: Kind.SPELL, Section.GEAR: Kind.ITEM}.get(section, Kind.SKILL)
    return doubts.numbered(draft, Meaning(kind, name), level, written.text, headed=is_headed)


def _level(draft: TextDraft, name: str, written: Written) -> int | None:
    """A signed figure changes the sheet's level."""
    if written.figure[0] not in "+-":
        return int(written.figure)
    levels = {fold(own): level for own, level in draft.before.skills.items()} if draft.before else {}
    present = levels.get(fold(name)) or levels.get(fold(split_tech_level(name)[0]))
    if present is not None:
        return max(0, present + int(written.figure))
    if not any(doubt.typed == name for doubt in draft.doubts):
        draft.cannot_read(written.text, f"There is no such skill to change. Give its level, as in {name} 12.")
    return None


def add_skill(draft: TextDraft, name: str, written: Written) -> None:
    if (level := _level(draft, name, written)) is None:
        return None
    plain = split_tech_level(name)[0]
    if written.remark:
        draft.unread.append(f"“{written.remark}” after {plain} {level}")
    if plain in draft.skills and plain == name:
        if written.remark:
            return None
        if draft.provisional.pop(plain, None) is None:
            return draft.check_same(plain, draft.skills[plain], level)
        del draft.skills[plain]
    elif written.remark:
        draft.provisional[plain] = level
    draft.add_skill(name, level, written.base)
    return None


def add_spell(draft: TextDraft, name: str, written: Written, entries: deque[str]) -> str:
    """Its details stand in brackets, or after it as entries of their own. Returns what is left of the entry."""
    is_own = name in draft.spells or (
        draft.before is not None and any(name == each.name for each in draft.before.spells)
    )
    name = name if is_own else draft.spell_name(name)
    parts, rest = list(split(written.remark)), written.rest
    if spell_text.spell_detail(rest.lstrip(":- ")):
        parts, rest = [*parts, rest.lstrip(":- ")], ""
    while not rest and entries and spell_text.spell_detail(entries[0]):
        parts.append(entries.popleft())
    spell = Spell(name)
    for part in parts:
        if detail := spell_text.spell_detail(part):
            spell = replace(spell, **{detail[0]: detail[1]})
        else:
            draft.cannot_read(part, f"Write a spell as in {spell_text.EXAMPLE}.")
    if (level := _level(draft, name, written)) is not None:
        draft.add_spell(spell_text.with_upkeep_apart(spell), level, written.base or "iq")
    return rest
