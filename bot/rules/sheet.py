"""What a character is. It changes rarely, and is replaced whole when it does."""

from functools import cached_property
from typing import Any

from msgspec import Struct

from bot.rules.text import fold


class Trait(Struct, frozen=True, omit_defaults=True):
    """An active advantage, disadvantage, perk, quirk or talent."""

    name: str
    level: int = 1
    control: int | None = None
    """The self-control number."""
    detail: str = ""
    """What stands in brackets after the name, such as "Poison; +3"."""


class Attack(Struct, frozen=True, omit_defaults=True):
    name: str
    level: int | None
    damage: str = ""
    """As /damage reads it, such as "2d+1(2) cut"."""
    parry: int | None = None
    block: int | None = None
    ranged: bool = False


class Armour(Struct, frozen=True, omit_defaults=True):
    """All the DR at one hit location, the skull's own 2 included."""

    dr: int
    against: dict[str, int] = {}
    """The whole DR against a damage type ("cr", "cut", ...), where it differs."""
    flexible: bool = False
    innate: int = 0
    """The part of `dr` that is not worn."""


class Gear(Struct, frozen=True):
    """A suit or item in use that changes ALIEN rolls."""

    name: str
    modifiers: dict[str, int]
    """Dice, by attribute, skill name or "stress"."""


class Sheet(Struct, frozen=True, omit_defaults=True, dict=True):
    name: str
    attributes: dict[str, int | float] = {}
    """Only the values that were given, by lower-case name. Each game derives the rest."""
    skills: dict[str, int] = {}
    """Skills, techniques and spells, with any specialisation in brackets."""
    skill_bases: dict[str, str] = {}
    """The attribute behind a skill, where the source says."""
    traits: tuple[Trait, ...] = ()
    attacks: tuple[Attack, ...] = ()
    armour: dict[str, Armour] = {}
    """By hit location. The key "all" serves where a location has no entry."""
    damage: dict[str, str] = {}
    """The "thrust" and "swing" dice, where the source gives them."""
    skill_burdens: dict[str, int] = {}
    """The encumbrance penalty that a skill's level already holds, as a positive number."""
    gear: tuple[Gear, ...] = ()

    @cached_property
    def _traits(self) -> dict[str, Trait]:
        return {fold(trait.name): trait for trait in self.traits}

    @cached_property
    def derived(self) -> dict[str, Any]:
        """A place for the rules to keep what they work out from this sheet. It is not stored."""
        return {}

    def trait(self, folded_name: str) -> Trait | None:
        return self._traits.get(folded_name)

    def level(self, folded_name: str) -> int:
        """A trait's level: 1 if it has no levels, and 0 if the sheet lacks it."""
        trait = self._traits.get(folded_name)
        return trait.level if trait else 0
