"""The headings of a stat block. House styles differ, so a heading is known by its last word."""

import re
from enum import Enum, auto
from typing import NamedTuple

from bot.rules.text import fold


class Section(Enum):
    ANY = auto()
    TRAITS = auto()
    SKILLS = auto()
    SPELLS = auto()
    GEAR = auto()
    WEAPONS = auto()
    ATTACKS = auto()
    NOTES = auto()
    UNFAMILIAR = auto()
    """Under a heading that says nothing, only what the rules know by name is read."""
    CLOSED = auto()
    """After a list that has ended."""


class Heading(NamedTuple):
    section: Section
    rest: str
    is_usual: bool
    """No character would be called this."""


def _table(words: dict[Section, str]) -> dict[str, Section]:
    return {word: section for section, text in words.items() for word in text.split()}


_ENDINGS = _table(
    {
        Section.TRAITS: "traits advantages disadvantages ads disads perks quirks features talents languages abilities"
        " powers weaknesses immunities qualities",
        Section.SKILLS: "skills techniques",
        Section.SPELLS: "spells",
        Section.GEAR: "gear equipment inventory possessions items belongings",
        Section.WEAPONS: "weapons",
        Section.ATTACKS: "attacks",
        Section.NOTES: "notes description tactics",
        Section.ANY: "attributes characteristics statistics stats defenses defences consumables supplies",
    }
)
# These are headings only by themselves and before a colon: Extra Attack is a trait.
_ALONE = _table(
    {
        Section.TRAITS: "talent trait special",
        Section.SKILLS: "skill",
        Section.SPELLS: "spell magic grimoire",
        Section.GEAR: "carrying carries loot treasure kit armor armour",
        Section.WEAPONS: "weapon melee ranged",
        Section.ATTACKS: "attack combat offense offence",
        Section.NOTES: "note class background history appearance personality behavior behaviour habitat",
        Section.ANY: "defense defence movement senses primary secondary",
    }
)
_PHRASES = {"combat effectiveness rating": Section.NOTES} | dict.fromkeys(
    ("social background", "stat block", "game data", "game mechanics", "character sheet"), Section.ANY
)
_USUAL_WORDS = {
    *_ENDINGS,
    *("and", "main", "notable", "special", "key", "other", "game", "gurps", "4e", "primary", "secondary", "basic"),
    *("combat", "known", "carried", "melee", "ranged", "active", "racial", "important", "vital", "signature", "gm"),
}
_TRAITS = ("signature gear", "modular abilities")
_LABEL = re.compile(
    r"([^\W\d](?:[^\d:;,()]|(?<= )4e){0,40}?)(?: ?\((?:[^()\d]{1,30}|1?[dD]6|all [^()]{1,20})\))?"
    r"(?: ?(:) ?| - (?=\D)|$)"
)
_FIGURE = re.compile(r"[+-]?\d")
# After a level or dice, a label such as Tactics or Natural Weapons is a skill or an attack.
_LEVEL_OR_DICE = re.compile(r"\d+(?:d|\*?(?:$|[,;]|\.$| \())")


def heading(text: str) -> Heading | None:
    """The heading that a line or an entry begins with."""
    if (found := _LABEL.match(text)) is None or (label := fold(found[1])) in _TRAITS:
        return None
    rest, words = text[found.end() :], label.split()
    last = words[-2] if len(words) > 1 and words[-1] in ("known", "carried") else words[-1]
    is_usual = label in _PHRASES or (last in _ENDINGS and _USUAL_WORDS.issuperset(words))
    section = _PHRASES.get(label) or _ENDINGS.get(last)
    if section is None and not _FIGURE.match(rest):
        section = _ALONE.get(label)
    if section is None or _LEVEL_OR_DICE.match(rest) or not (found[2] or is_usual):
        return None
    return Heading(section, rest, is_usual)


def unfamiliar(line: str) -> Heading | None:
    """Any other label that a line begins with."""
    found = _LABEL.match(line)
    if found is None or not found[2] or _FIGURE.match(line, found.end()):
        return None
    return Heading(Section.UNFAMILIAR, line[found.end() :], is_usual=False)
