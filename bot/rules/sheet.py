"""What a character is. It changes rarely, and is replaced whole when it does."""

import re
from collections.abc import Callable
from functools import cached_property, wraps
from typing import Any, TypeVar, TypeVarTuple

from msgspec import Struct

from bot.rules.alien_arms import AlienWeapon, Creature
from bot.rules.spells import Spell
from bot.rules.text import fold
from bot.rules.weapons import (
    Accuracy,
    Bulk,
    Measure,
    MinimumST,
    Parrying,
    Range,
    RateOfFire,
    Reach,
    Recoil,
    Shield,
    Shots,
)

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

_REDUCTION = re.compile(r"damage reduction(?: (\d{1,3}))?")


class Trait(Struct, frozen=True, omit_defaults=True):
    """An active advantage, disadvantage, perk, quirk or talent."""

    name: str
    level: int = 1
    control: int | None = None
    """The self-control number."""
    detail: str = ""
    """What stands in brackets after the name, such as "Poison; +3"."""


class Attack(Struct, frozen=True, omit_defaults=True):
    """One mode of a GURPS weapon. A statistic that the source does not give is None."""

    name: str
    """The weapon's, then any mode in brackets."""
    level: int | None
    damage: str = ""
    """Such as "2d+1(2) cut". `weapon_damage.read_damage` takes it apart."""
    parry: int | None = None
    block: int | None = None
    ranged: bool = False
    mode: str = ""
    skill: str = ""
    """The skill that wields it, which the sheet may lack, or "DX"."""
    reach: Reach | None = None
    parrying: Parrying = Parrying()
    strength: MinimumST | None = None
    accuracy: Accuracy | None = None
    range: Range | None = None
    rate: RateOfFire | None = None
    shots: Shots | None = None
    bulk: Bulk | None = None
    recoil: Recoil | None = None
    weight: Measure | None = None
    """In pounds. It is no part of the load, which items make up."""
    notes: str = ""
    """What a stat block says besides, for the GM to apply."""

    @property
    def weapon(self) -> str:
        return self.name.removesuffix(f" ({self.mode})")


class Armour(Struct, frozen=True, omit_defaults=True):
    """All the DR at one hit location, the skull's own 2 included."""

    dr: int
    against: dict[str, int] = {}
    """The whole DR against a damage type ("cr", "cut", ...), where it differs."""
    flexible: bool = False
    innate: int = 0
    """The part of `dr` that is not worn."""


class DiceBonus(Struct, frozen=True):
    """What a suit or item in use adds to ALIEN rolls."""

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
    gear: tuple[DiceBonus, ...] = ()
    shields: tuple[Shield, ...] = ()
    spells: tuple[Spell, ...] = ()
    weapons: tuple[AlienWeapon, ...] = ()
    creature: Creature | None = None
    signature_item: str = ""
    listed_weight: Measure = 0
    """The pounds of items that the sheet's own load or encumbrance already allows for."""
    whole: bool = False
    """False for a sheet that was read before weapon statistics, spells and items were kept."""
    listed_items: tuple[str, ...] = ()
    """The names of the items that the last imported file had, so that the next can be compared with it."""

    @cached_property
    def _traits(self) -> dict[str, Trait]:
        return {fold(trait.name): trait for trait in self.traits}

    @cached_property
    def _derived(self) -> dict[object, Any]:
        return {}

    def trait(self, folded_name: str) -> Trait | None:
        return self._traits.get(folded_name)

    def level(self, folded_name: str) -> int:
        """A trait's level: 1 if it has no levels, and 0 if the sheet lacks it."""
        trait = self._traits.get(folded_name)
        return trait.level if trait else 0

    @cached_property
    def energy_reserve(self) -> int:
        return sum(trait.level for trait in self.traits if fold(trait.name) == "energy reserve")

    @cached_property
    def damage_reduction(self) -> int:
        """What Injury Tolerance (Damage Reduction) divides injury by: 1 without it."""
        divisors = [
            int(found[1] or trait.level)
            for trait in self.traits
            if trait.name == "Injury Tolerance" and (found := _REDUCTION.search(fold(trait.detail)))
        ]
        return max([1, *divisors])

    def load_with(self, own_load: float, items_weight: float) -> float:
        """Pounds carried, from the sheet's own load and the weight of the items carried now."""
        return max(0, own_load - self.listed_weight + items_weight)


def per_sheet(work_out: Callable[[Sheet, *Arguments], T]) -> Callable[[Sheet, *Arguments], T]:
    """Keep what is worked out from a sheet for as long as the sheet lives. It is not stored."""

    @wraps(work_out)
    def kept(sheet: Sheet, *arguments: *Arguments) -> T:
        key = (work_out, arguments) if arguments else work_out
        try:
            found: T = sheet._derived[key]
        except KeyError:
            found = sheet._derived[key] = work_out(sheet, *arguments)
        return found

    return kept
