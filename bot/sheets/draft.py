"""A sheet while a reader fills it in, and the checks that every sheet passes."""

import math
import re
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Self

from bot.rules import limits
from bot.rules.alien.stats import ATTRIBUTES, COUNTERS
from bot.rules.errors import Refusal
from bot.rules.sheet import Armour, Attack, Gear, Sheet, Trait
from bot.rules.text import clean
from bot.sheets.reading import Ailment, Reading

ENTRIES = 2_000
"""The most skills, traits and attacks on one sheet."""
ENTRY_TEXT = 200
_TECH_LEVEL = re.compile(r" ?/ ?TL ?[\d+^]*", re.IGNORECASE)
_FRACTIONAL = ("basic_speed", "basic_lift", "load", "age")
_LEAST = {"hp": 1, "health": 1, "strength": 1, "agility": 1, "wits": 1, "empathy": 1, "sm": -100} | dict.fromkeys(
    ("vision", "hearing", "taste_smell", "touch", "fright_check", "will", "per"), -100
)
_MOST = dict.fromkeys((*ATTRIBUTES, *COUNTERS, "armour", "health", "stress"), 100) | {
    "encumbrance": 4,
    "story_points": 3,
}
_LABELS = {key: key.upper() for key in ("st", "dx", "iq", "ht", "hp", "fp", "sm", "tl")} | {
    "taste_smell": "Taste/Smell"
}


def label(key: str) -> str:
    """An attribute's name as a sheet prints it."""
    return _LABELS.get(key) or key.replace("_", " ").title()


@lru_cache(maxsize=4096)
def skill_name(name: str) -> str:
    return clean(_TECH_LEVEL.sub("", name))


def check_count(entries: int) -> None:
    if entries > ENTRIES:
        raise Refusal(f"A sheet has at most {ENTRIES:,} skills, traits and attacks.")


@dataclass(slots=True)
class Draft:
    game: str
    source: str
    name: str = ""
    attributes: dict[str, int | float] = field(default_factory=dict)
    skills: dict[str, int] = field(default_factory=dict)
    skill_bases: dict[str, str] = field(default_factory=dict)
    traits: list[Trait] = field(default_factory=list)
    attacks: list[Attack] = field(default_factory=list)
    armour: dict[str, Armour] = field(default_factory=dict)
    damage: dict[str, str] = field(default_factory=dict)
    skill_burdens: dict[str, int] = field(default_factory=dict)
    gear: list[Gear] = field(default_factory=list)
    pools: dict[str, int] = field(default_factory=dict)
    conditions: list[Ailment] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)

    @classmethod
    def of(cls, sheet: Sheet, game: str, source: str) -> Self:
        return cls(
            game,
            source,
            sheet.name,
            dict(sheet.attributes),
            dict(sheet.skills),
            dict(sheet.skill_bases),
            list(sheet.traits),
            list(sheet.attacks),
            dict(sheet.armour),
            dict(sheet.damage),
            dict(sheet.skill_burdens),
            list(sheet.gear),
        )

    def add_skill(self, name: str, level: int, base: str = "") -> None:
        """Of two entries with one name, as at two tech levels, the higher stays."""
        if level >= self.skills.get(name, level):
            self.skills[name] = level
            if base:
                self.skill_bases[name] = base

    def sheet(self) -> Sheet:
        return Sheet(
            clean(self.name),
            {key: _checked(key, value) for key, value in self.attributes.items()},
            self.skills,
            self.skill_bases,
            tuple(self.traits),
            tuple(dict.fromkeys(self.attacks)),
            self.armour,
            self.damage,
            self.skill_burdens,
            tuple(self.gear),
        )

    def finish(self) -> Reading:
        names = {trait.name for trait in self.traits}
        # Enhanced Time Sense includes Combat Reflexes (B52).
        if "Enhanced Time Sense" in names and "Combat Reflexes" not in names:
            self.traits.append(Trait("Combat Reflexes"))
        sheet = self.sheet()
        if not sheet.name:
            raise Refusal(f"That {self.source} gives no name for the character. Add one and try again.")
        if len(sheet.name) > limits.NAME:
            raise Refusal(f"A name has at most {limits.NAME} characters, and this one has {len(sheet.name)}.")
        named: list[Trait | Attack] = [*sheet.traits, *sheet.attacks]
        entries = [*self.skills.items(), *((entry.name, entry.level or 0) for entry in named)]
        check_count(len(entries))
        for name, value in (
            *entries,
            *((label(key), value) for key, value in self.pools.items()),
            *(("DR", armour.dr) for armour in self.armour.values()),
        ):
            if abs(value) > limits.NUMBER:
                raise Refusal(f"{name[:ENTRY_TEXT]} is past the limit of {limits.NUMBER:,}.")
        for pool in self.pools.keys() & _MOST.keys():
            if not 0 <= self.pools[pool] <= _MOST[pool]:
                raise Refusal(f"{label(pool)} must be from 0 to {_MOST[pool]}.")
        return Reading(self.game, self.source, sheet, self.pools, self.conditions, list(dict.fromkeys(self.unread)))


def _checked(key: str, value: float) -> int | float:
    least, most = _LEAST.get(key, 0), _MOST.get(key, limits.NUMBER * (1000 if key in ("basic_lift", "load") else 1))
    if not least <= value <= most:
        raise Refusal(f"{label(key)} must be from {least} to {most:,}.")
    return round(value, 4) if key in _FRACTIONAL and value % 1 else math.floor(value)
