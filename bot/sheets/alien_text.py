"""An ALIEN stat line: Strength 4, Stamina 1, Health 1/4, Nerves of Steel, or a creature's Speed 2, Acid 6."""

import re
from collections import deque
from itertools import takewhile

from msgspec.structs import replace

from bot.rules.alien.stats import ATTRIBUTES, COUNTERS, SKILLS, SUPPLIES, stats
from bot.rules.alien_arms import MOST_SPEED, Creature
from bot.rules.entries import bracketed, capitalised, is_prose, split, split_marked
from bot.rules.errors import Refusal
from bot.rules.item_notation import VOLUME
from bot.rules.sheet import Trait
from bot.rules.text import choose, fold, listed, matches
from bot.sheets import alien_weapon_text, doubts, signature_text
from bot.sheets.alien_weapon_text import is_detail, is_weapon, rating
from bot.sheets.applied import known_spelling
from bot.sheets.draft import ENTRY_TEXT, Draft, label
from bot.sheets.headings import Section, heading, unfamiliar
from bot.sheets.item_text import is_goods, read_item
from bot.sheets.signature_text import ROW
from bot.sheets.text_draft import EXAMPLES, QUALIFIER, TextDraft

LIVE = ("stress", *SUPPLIES, *COUNTERS)
"""Figures that belong to the moment, and not to the sheet."""
KEYS = {label(key): key for key in (*ATTRIBUTES, "health", "armour", *LIVE)}
CREATURE_KEYS = {"Speed": "speed", "Acid": "acid", "Fire Armour": "fire_armour"}
_SHORT = {
    "str": "Strength",
    "agl": "Agility",
    "agi": "Agility",
    "wit": "Wits",
    "emp": "Empathy",
    "hp": "Health",
    "max health": "Health",
    "armor": "Armour",
    "armor rating": "Armour",
    "armour rating": "Armour",
    "stress level": "Stress",
    "radiation": "Rads",
    "air supply": "Air",
    "acid splash": "Acid",
    "acid blood": "Acid",
    "fire armor": "Fire Armour",
}
LABELS = [*KEYS, *CREATURE_KEYS, *_SHORT, *SKILLS]
STAT = re.compile(rf"\b(?:current )?(?:{'|'.join(LABELS)})\b ?[:=]? ?[+-]?\d", re.IGNORECASE)
_FIGURE = re.compile(
    r"(current )?([^\d()]+?) ?[:=]? ?\(?([+-]?)(\d{1,9})\)?(?: ?/ ?(\d{1,9}))?(?: ?\(([^()]*)\))?(?: |$)", re.IGNORECASE
)
_FIGURELESS = re.compile(rf"(?:{'|'.join([*KEYS, *CREATURE_KEYS, *SKILLS])})(?: [a-z]{{1,5}})?$", re.IGNORECASE)
_FIRE = r"(?:vs\.?|versus|against) fire"
_AGAINST_FIRE = re.compile(
    rf"(?:armou?r(?: rating)?:? )?(?:(\d{{1,3}}|none) {_FIRE}|{_FIRE}:? (\d{{1,3}}|none))", re.IGNORECASE
)
_BACKGROUND = re.compile(
    r"(?:career|rank|age|appearance|personality|(?:personal )?agenda|buddy|rival) ?:", re.IGNORECASE
)
_SUIT = re.compile(r"([^()]+?) \(armou?r(?: rating)?:? (\d{1,3})\)", re.IGNORECASE)
_SIGNATURE_ITEM = re.compile(r"signature item:? ?(.+)", re.IGNORECASE)
_NUMBERED_ROW = re.compile(r"(^|[),;.] |(?<=s): )(\d(?:-\d)?)[.)] (?=[A-Z])")
_RUN_ON_ROW = re.compile(rf"(?<=\)) (?={ROW.pattern})", re.IGNORECASE)
_SPECIALIST = re.compile(r"weapons? specialist ?[(:-] ?(.+?)\)?", re.IGNORECASE)
_OTHER_NAMES = {"android": "Synthetic", "long haul": "The Long Haul"}
_NATURES = ("creature", "xenomorph", "sprint", "sprints")
_OTHER_GAME = ("st", "dx", "iq", "ht", "fp", "dr")


def read_later_line(draft: TextDraft, line: str, section: Section) -> Section:
    if re.fullmatch(r"1?d6 attacks?", fold(line)):
        return Section.ATTACKS
    is_own = heading(line) or STAT.match(line) or ROW.match(line) or _SIGNATURE_ITEM.match(line)
    if section is Section.ATTACKS and draft.rows and not is_own and not line.endswith(":"):
        # A row's name ends with its line, and a sentence may go on.
        draft.rows[-1] += f" {line}" if re.search(r"[(:,.]", draft.rows[-1][3:]) else f": {line}"
    elif (is_prose(line) and not ROW.match(line)) or (section is Section.NOTES and not is_own):
        if not (_BACKGROUND.match(line) or section is Section.NOTES):
            draft.pass_over(line)
    elif not (is_own or _BACKGROUND.match(line) or is_weapon(list(split(line.partition(":")[2])))) and (
        found := unfamiliar(line)
    ):
        return read_line(draft, found.rest, found.section)
    else:
        return read_line(draft, line, Section.ANY if STAT.match(line) else section)
    return section


def read_line(draft: TextDraft, line: str, section: Section = Section.ANY) -> Section:
    """Read a line that stands in `section`, and return the section in force after it."""
    entries = deque(split_marked(_RUN_ON_ROW.sub(", ", _NUMBERED_ROW.sub(r"\1\2 ", line))))
    after_line, is_in_row = None, False
    while entries:
        entry, mark = entries.popleft()
        if _BACKGROUND.match(entry):
            section, after_line = Section.NOTES, Section.ANY
        elif (found := heading(entry)) and not (is_in_row and not found.is_usual):
            section, entry, after_line, is_in_row = found.section, found.rest, None, False
        elif section is Section.NOTES and STAT.match(entry):
            section = Section.ANY
        if section is Section.NOTES:
            if draft.typed and entry:
                draft.pass_over(entry)
        elif ROW.match(entry) and _may_be_row(draft, entry, section):
            draft.rows.append(entry + mark)
            section, is_in_row = Section.ATTACKS, True
        elif is_in_row and not _ends_row(draft.rows[-1], entry):
            draft.rows[-1] += f" {entry}{mark}"
        elif entry:
            is_in_row = False
            _entry(draft, entry, entries, section)
    return after_line or section


def _may_be_row(draft: TextDraft, entry: str, section: Section) -> bool:
    if _AGAINST_FIRE.fullmatch(entry):
        return False
    is_creature = draft.creature or (draft.before and draft.before.creature)
    return section is Section.ATTACKS or (section is not Section.GEAR and bool(is_creature or " dice" in entry))


def _ends_row(row: str, entry: str) -> bool:
    """A row that is not in brackets runs on until one of the creature's own figures."""
    is_figure = STAT.match(entry) and _FIGURE.fullmatch(entry) and not fold(entry).startswith("stress")
    return bool(is_figure or fold(entry) in _NATURES or re.fullmatch(r"[^:.]*\)[,;]", row))


def _entry(draft: TextDraft, entry: str, entries: deque[tuple[str, str]], section: Section) -> None:
    if fire := _AGAINST_FIRE.fullmatch(entry):
        _against_fire(draft, fire)
    elif signature := _SIGNATURE_ITEM.fullmatch(entry):
        draft.signature_item = signature[1][:ENTRY_TEXT]
    elif fold(entry) in _NATURES:
        creature = _creature(draft)
        draft.creature = replace(creature, sprints=creature.sprints or fold(entry).startswith("sprint"))
    elif is_detail(entry) and not STAT.match(entry):
        advice = f"That belongs to a weapon, so give it with one: {alien_weapon_text.EXAMPLE}."
        if not _reloads(draft, entry) and not read_item(draft, entry, listed=False):
            draft.cannot_read(entry, advice)
    elif _weapon(draft, entry, entries):
        return
    elif suit := _SUIT.fullmatch(entry):
        draft.give("armour", int(suit[2]), "Armour", sure=False)
        read_item(draft, suit[1], listed=True)
    elif STAT.match(entry) or not read_item(draft, entry, listed=section in (Section.GEAR, Section.WEAPONS)):
        _figures_and_talent(draft, entry, section)


def _reloads(draft: TextDraft, entry: str) -> bool:
    count = re.fullmatch(r"reloads?:? (\d{1,3})|(\d{1,3}) reloads?", entry, re.IGNORECASE)
    guns = [weapon for weapon in draft.weapons or (draft.before.weapons if draft.before else ()) if weapon.ranged]
    if count and guns and (draft.weapons or len(guns) == 1):
        alien_weapon_text.add_reloads(draft, guns[-1], int(count[1] or count[2]))
        return True
    return False


def _weapon(draft: TextDraft, entry: str, entries: deque[tuple[str, str]]) -> bool:
    """A weapon's statistics stand in brackets after its name, or after a colon and in the entries that follow."""
    for mark in re.finditer(r" ?(?=\()|: ?| - ", entry):
        name, rest = entry[: mark.start()], entry[mark.end() :]
        inner = bracketed(rest)
        parts = [*split(inner[0]), *filter(None, inner[1:])] if inner else [rest]
        more = list(takewhile(is_detail, (text for text, _ in entries))) if not inner and is_detail(rest) else []
        if name and is_weapon(parts + more) and not STAT.match(entry):
            parts += [entries.popleft()[0] for _ in more]
            alien_weapon_text.read_weapon(draft, capitalised(name[:ENTRY_TEXT]), parts)
            return True
    return False


def _figures_and_talent(draft: TextDraft, entry: str, section: Section) -> None:
    while figure := _FIGURE.match(entry):
        rest = entry[figure.end() :].removeprefix("and ")
        fire = _AGAINST_FIRE.fullmatch(rest.lstrip("/ "))
        if QUALIFIER.match(rest) or re.fullmatch(VOLUME, rest.lower()) or not _figure(draft, figure):
            return draft.cannot_read(entry)
        if fire:
            return _against_fire(draft, fire)
        entry = rest
    talent = talent_named(entry)
    name = talent.name
    is_foreign = section is Section.UNFAMILIAR and fold(name) not in doubts.known_traits("alien")
    has_figure = any(letter.isdigit() for letter in re.sub(r"\(.*\)", "", entry))
    if entry and (has_figure or _FIGURELESS.match(entry) or is_foreign):
        draft.cannot_read(entry, f"Give a name and a whole number, as in {EXAMPLES['alien']}.")
    elif entry:
        draft.traits.append(replace(talent, name=doubts.trait_name(draft, name, entry)))
    return None


def talent_named(text: str) -> Trait:
    """A talent by the name that the rules know it by, and with the model of a Weapon Specialist."""
    if model := _SPECIALIST.fullmatch(text):
        return Trait("Weapon Specialist", detail=model[1][:ENTRY_TEXT])
    return Trait(_OTHER_NAMES.get(fold(text)) or known_spelling(text, "alien") or capitalised(text))


def _creature(draft: TextDraft) -> Creature:
    return draft.creature or (draft.before.creature if draft.before else None) or Creature()


def _against_fire(draft: TextDraft, found: re.Match[str]) -> None:
    figure = found[1] or found[2]
    draft.creature = replace(_creature(draft), fire_armour=rating(int(figure) if figure.isdigit() else 0, "Armour"))


def _figure(draft: TextDraft, figure: re.Match[str]) -> bool:
    current, typed, sign, digits, maximum, remark = figure.groups()
    names = [*KEYS, *CREATURE_KEYS, *SKILLS]
    if fold(typed) in _OTHER_GAME:
        raise Refusal(f"{typed} belongs to GURPS, and this table plays ALIEN. Try {EXAMPLES['alien']}.")
    if fold(typed) not in _SHORT and not matches(typed, names):
        if is_goods(typed) and not sign:
            return read_item(draft, figure[0].strip(), listed=True)
        if not draft.typed:
            return False
    name = _SHORT.get(fold(typed)) or choose(typed, names, "attribute or skill")
    is_live = KEYS.get(name) in LIVE or (name == "Health" and bool(current or maximum))
    value = int(sign + digits) + (_present(draft, name, figure[0], is_live=is_live) if sign else 0)
    if value < 0:
        raise Refusal(f"{name} can't be negative.")
    if remark and name == "Armour" and (fire := _AGAINST_FIRE.fullmatch(remark)):
        _against_fire(draft, fire)
    elif remark:
        draft.unread.append(f"“{remark}” after {name} {value}")
    if is_live:
        draft.give_pool(KEYS[name], value, maximum if name == "Health" else None, name)
    elif maximum:
        raise Refusal(f"{name} takes one number.")
    elif name in KEYS:
        draft.give(KEYS[name], value, name, sure=not remark)
    elif name in SKILLS:
        draft.check_same(name, draft.skills.setdefault(name, rating(value, name)), value)
    elif name == "Speed" and not 1 <= value <= MOST_SPEED:
        raise Refusal(f"Speed must be from 1 to {MOST_SPEED}.")
    else:
        draft.check_same(name, draft.provisional.setdefault(name, value), value)
        draft.creature = replace(_creature(draft), **{CREATURE_KEYS[name]: rating(int(draft.provisional[name]), name)})
    return True


def _present(draft: TextDraft, name: str, entry: str, *, is_live: bool) -> int:
    """The figure that a signed one changes. A new character has none."""
    if draft.before is None:
        return 0
    if is_live or (name == "Health" and "max" not in entry.lower()):
        raise Refusal(
            f"“{entry.strip()}” is a change. Give the figure itself, as in {name} 2, or use /hp, /stress or /item."
        )
    if name in CREATURE_KEYS:
        return getattr(_creature(draft), CREATURE_KEYS[name]) or 0
    return stats(draft.before)[KEYS[name]] if name in KEYS else draft.before.skills.get(name, 0)


def settle(draft: TextDraft) -> None:
    """Finish a creature. Its figures make a sheet one without the word, unless that has a human's attributes."""
    if draft.creature is None and not draft.rows:
        return
    human = {*draft.attributes, *(draft.before.attributes if draft.before else ())} & {*ATTRIBUTES}
    if human and draft.typed:
        raise Refusal(
            "Speed, Acid, armour against fire and signature attacks are a creature's, and a creature has no "
            f"{listed(sorted(map(label, human)), 'or')}. Try Stalker: creature, Speed 2, Health 8, Mobility 10."
        )
    if human:
        draft.unread.append("A creature's figures, on a sheet that has a human's attributes")
        draft.creature = None
        return
    creature = _creature(draft)
    draft.creature = replace(creature, attacks=signature_text.read_table(draft, creature.attacks))
    draft.npc = True
    if "health" not in draft.attributes and not (draft.before and "health" in draft.before.attributes):
        raise Refusal("A creature needs its Health, as in Stalker: creature, Speed 2, Health 8, Mobility 10.")


def note_gaps(draft: Draft) -> None:
    if not draft.creature and (missing := [label(key) for key in ATTRIBUTES if key not in draft.attributes]):
        draft.unread.append(f"No {listed(missing, 'or')} is given, so 3 is used")
