"""An ALIEN stat line: Strength 4, Agility 3, Stamina 1, Health 1/4, Nerves of Steel."""

import re

from bot.rules.alien.stats import ATTRIBUTES, COUNTERS, SKILLS
from bot.rules.errors import Refusal
from bot.rules.sheet import Trait
from bot.rules.text import choose, fold, listed
from bot.sheets.applied import known_spelling
from bot.sheets.draft import Draft, label
from bot.sheets.entries import capitalised, give, give_pool, split

EXAMPLE = "Reyes: Strength 4, Agility 3, Stamina 1"
LIVE = ("stress", *COUNTERS)
"""Figures that belong to the moment, and not to the sheet."""
KEYS = {label(key): key for key in (*ATTRIBUTES, "health", "armour", *LIVE)}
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
}
STAT = re.compile(rf"\b(?:current )?(?:{'|'.join([*KEYS, *_SHORT, *SKILLS])})\b ?[:=]? ?[+-]?\d", re.IGNORECASE)
HEADING = re.compile(r"(?:attributes|skills|talents?|consumables|supplies) ?: ?", re.IGNORECASE)
_FIGURE = re.compile(r"(current )?(\D+?) ?[:=]? ?([+-]?\d{1,9})(?: ?/ ?(\d{1,9}))?(?: |$)", re.IGNORECASE)
_FIGURELESS = re.compile(rf"(?:{'|'.join([*KEYS, *SKILLS])})(?: [a-z]{{1,5}})?$", re.IGNORECASE)
_BACKGROUND = re.compile(
    r"(?:career|rank|age|appearance|personality|(?:personal )?agenda|signature item|gear|weapons?|cash|buddy|rival) ?:",
    re.IGNORECASE,
)
_OTHER_GAME = ("st", "dx", "iq", "ht", "fp", "dr")
_MOST_SKILL = 100


def read_line(draft: Draft, line: str) -> None:
    is_background = False
    for entry in split(line):
        if _BACKGROUND.match(entry):
            is_background = True
        elif HEADING.match(entry) or STAT.match(entry):
            is_background = False
        entry = "" if is_background else HEADING.sub("", entry)
        while figure := _FIGURE.match(entry):
            _figure(draft, figure)
            entry = entry[figure.end() :].removeprefix("and ")
        if any(letter.isdigit() for letter in entry) or _FIGURELESS.match(entry):
            raise Refusal(f"I can't read “{entry}”. Give a name and a whole number, as in {EXAMPLE}.")
        if entry:
            entry = "Synthetic" if fold(entry) == "android" else entry
            draft.traits.append(Trait(known_spelling(entry, "alien") or capitalised(entry)))


def note_gaps(draft: Draft) -> None:
    if missing := [label(key) for key in ATTRIBUTES if key not in draft.attributes]:
        draft.unread.append(f"No {listed(missing, 'or')} is given, so 3 is used")


def _figure(draft: Draft, figure: re.Match[str]) -> None:
    current, typed, value, maximum = figure[1], figure[2], int(figure[3]), figure[4]
    if fold(typed) in _OTHER_GAME:
        raise Refusal(f"{typed} belongs to GURPS, and this table plays ALIEN. Try {EXAMPLE}.")
    name = _SHORT.get(fold(typed)) or choose(typed, [*KEYS, *SKILLS], "attribute or skill")
    if value < 0:
        raise Refusal(f"{name} can't be negative.")
    if KEYS.get(name) in LIVE or (name == "Health" and (current or maximum)):
        give_pool(draft, KEYS[name], value, maximum if name == "Health" else None, name)
    elif maximum:
        raise Refusal(f"{name} takes one number.")
    elif name not in SKILLS:
        give(draft, KEYS[name], value, name)
    elif value > _MOST_SKILL:
        raise Refusal(f"{name} must be from 0 to {_MOST_SKILL}.")
    else:
        draft.add_skill(name, value)
