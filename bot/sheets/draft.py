"""A sheet while a reader fills it in, and the checks that every sheet passes."""

import math
from dataclasses import dataclass, field
from typing import Self

from bot.rules import limits
from bot.rules.alien.stats import ATTRIBUTES, COUNTERS, MOST_SUPPLY, SUPPLIES
from bot.rules.alien.supplies import check_rating
from bot.rules.alien_arms import AlienWeapon, Creature
from bot.rules.errors import Refusal
from bot.rules.items import Item
from bot.rules.sheet import Armour, Attack, DiceBonus, Sheet, Trait
from bot.rules.spells import Spell
from bot.rules.text import clean, fold
from bot.rules.weapons import Shield
from bot.sheets.inventory import gathered
from bot.sheets.reading import Ailment, Reading
from bot.sheets.skill_names import is_known_skill, marked, split_tech_level

ENTRIES = 2_000
"""The most skills, traits and attacks on one sheet. Spells count as skills."""
WEAPONS = 300
"""The most weapon modes, and the most shields."""
SPELLS = 1_000
ENTRY_TEXT = 200
SPELL_TEXT = 60
_FRACTIONAL = ("basic_speed", "basic_lift", "load", "age")
_LEAST = {"hp": 1, "health": 1, "strength": 1, "agility": 1, "wits": 1, "empathy": 1, "sm": -100} | dict.fromkeys(
    ("vision", "hearing", "taste_smell", "touch", "fright_check", "will", "per"), -100
)
_MOST = dict.fromkeys((*ATTRIBUTES, *COUNTERS, "armour", "health", "stress"), 100) | {
    **dict.fromkeys(SUPPLIES, MOST_SUPPLY),
    "encumbrance": 4,
    "story_points": 3,
}
_LABELS = {key: key.upper() for key in ("st", "dx", "iq", "ht", "hp", "fp", "sm", "tl")} | {
    "taste_smell": "Taste/Smell"
}


def label(key: str) -> str:
    """An attribute's name as a sheet prints it."""
    return _LABELS.get(key) or key.replace("_", " ").title()


def check_count(entries: int) -> None:
    if entries > ENTRIES:
        raise Refusal(f"A sheet has at most {ENTRIES:,} skills, traits and attacks.")


def check_weapons(count: int) -> None:
    if count > WEAPONS:
        raise Refusal(f"A sheet has at most {WEAPONS} weapons, counting each mode.")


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
    gear: list[DiceBonus] = field(default_factory=list)
    shields: list[Shield] = field(default_factory=list)
    spells: dict[str, Spell] = field(default_factory=dict)
    weapons: list[AlienWeapon] = field(default_factory=list)
    creature: Creature | None = None
    signature_item: str = ""
    listed_weight: float = 0
    whole: bool = True
    listed_items: tuple[str, ...] = ()
    pools: dict[str, int] = field(default_factory=dict)
    """ALIEN's supplies are among them, until `finish` makes items of those."""
    conditions: list[Ailment] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)
    items: list[Item] = field(default_factory=list)
    reserve: int | None = None
    npc: bool = False
    tech_levels: dict[str, str] = field(default_factory=dict)
    """The tech level at which each skill was first written."""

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
            list(sheet.shields),
            {spell.name: spell for spell in sheet.spells},
            list(sheet.weapons),
            sheet.creature,
            sheet.signature_item,
            sheet.listed_weight,
            sheet.whole,
            sheet.listed_items,
        )

    def add_skill(self, written: str, level: int, base: str = "") -> str:
        """Returns the name that it is kept under, which has a tech level only if the skill is known at several.

        Of two entries with one name, the higher stays.
        """
        name, tech_level = split_tech_level(written)
        first = self.tech_levels.setdefault(name, tech_level) if tech_level else ""
        if first != tech_level:
            self._rename_skill(name, marked(name, f"/TL{first}"))
        if tech_level and marked(name, f"/TL{first}") in self.skills:
            name = marked(name, f"/TL{tech_level}")
        if level >= self.skills.get(name, level):
            self.skills[name] = level
            if base:
                self.skill_bases[name] = base
        return name

    def _rename_skill(self, old: str, new: str) -> None:
        if old in self.skills:
            self.skills[new] = self.skills.pop(old)
        if old in self.skill_bases:
            self.skill_bases[new] = self.skill_bases.pop(old)

    def spell_name(self, written: str) -> str:
        """A spell that shares its name with a skill or a sense, as Shield does, must not be rolled for it."""
        name = split_tech_level(written)[0]
        is_taken = is_known_skill(name) or name == "Touch" or (name in self.skills and name not in self.spells)
        return marked(name, " spell") if is_taken else name

    def add_spell(self, spell: Spell, level: int, base: str = "iq") -> None:
        self.spells[spell.name] = spell
        self.add_skill(spell.name, level, base)

    def add_attack(self, attack: Attack) -> None:
        self.attacks.append(attack)
        check_weapons(len(self.attacks))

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
            tuple(dict.fromkeys(self.shields)),
            tuple(spell for name, spell in self.spells.items() if name in self.skills),
            tuple(dict.fromkeys(self.weapons)),
            self.creature,
            self.signature_item,
            _checked("load", self.listed_weight),
            self.whole,
            self.listed_items,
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
        check_weapons(max(len(sheet.weapons), len(sheet.shields)))
        if len(sheet.spells) > SPELLS:
            raise Refusal(f"A sheet has at most {SPELLS:,} spells.")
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
        return Reading(
            self.game,
            self.source,
            sheet,
            {key: value for key, value in self.pools.items() if key not in SUPPLIES},
            self.conditions,
            list(dict.fromkeys(self.unread)),
            items=gathered(self._with_supplies()),
            reserve=self.reserve,
            npc=self.npc,
        )

    def _with_supplies(self) -> list[Item]:
        """A weightless item that is named for a supply is that supply, and no second one."""
        rated = [key for key in SUPPLIES if key in self.pools]
        others = [item for item in self.items if item.weight or fold(item.name) not in rated]
        for item in others if self.game == "alien" else ():
            if fold(item.name) in SUPPLIES:
                check_rating(item)
        return [*(Item(label(key), self.pools[key]) for key in rated), *others]


def _checked(key: str, value: float) -> int | float:
    least, most = _LEAST.get(key, 0), _MOST.get(key, limits.NUMBER * (1000 if key in ("basic_lift", "load") else 1))
    if not least <= value <= most:
        raise Refusal(f"{label(key)} must be from {least} to {most:,}.")
    return round(value, 4) if key in _FRACTIONAL and value % 1 else math.floor(value)
