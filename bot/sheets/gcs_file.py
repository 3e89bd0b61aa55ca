"""The parts of a GURPS Character Sheet file that are read, in JSON versions 2 to 5."""

from __future__ import annotations

import re
from collections.abc import Iterator

import msgspec
from msgspec import Struct

from bot.rules.text import clean
from bot.sheets.draft import ENTRY_TEXT
from bot.sheets.loose import figure, whole

_PLACEHOLDER = re.compile(r"@([^@]*)@")
Loose = int | float | str | None


class Calc(Struct, frozen=True, gc=False):
    value: Loose = None
    current: Loose = None
    level: Loose = None
    current_level: Loose = None
    rsl: str = ""
    damage: str = ""
    parry: Loose = None
    block: Loose = None
    resolved_notes: str = ""
    extended_weight: Loose = None
    weight: Loose = None
    reach: Loose = None
    strength: Loose = None
    accuracy: Loose = None
    range: Loose = None
    rate_of_fire: Loose = None
    shots: Loose = None
    bulk: Loose = None
    recoil: Loose = None


class Attribute(Struct, gc=False):
    attr_id: str = ""
    calc: Calc = Calc()


class Default(Struct, frozen=True, gc=False):
    """A name is a text, or in recent files an object with the text as its "qualifier"."""

    type: str = ""
    name: object = None
    specialization: object = None
    modifier: Loose = None


class Weapon(Struct, gc=False):
    """One mode. `calc` has whichever statistics the character's ST and traits change."""

    id: str = ""
    type: str = ""
    usage: str = ""
    hide: bool = False
    parry: Loose = None
    reach: Loose = None
    strength: Loose = None
    accuracy: Loose = None
    range: Loose = None
    rate_of_fire: Loose = None
    shots: Loose = None
    bulk: Loose = None
    recoil: Loose = None
    defaults: tuple[Default, ...] = ()
    calc: Calc = Calc()


class Feature(Struct, gc=False):
    type: str = ""
    attribute: str = ""
    location: str = ""
    locations: tuple[str, ...] = ()
    specialization: object = None
    amount: Loose = None
    per_level: bool = False
    situation: str = ""


class Row(Struct, gc=False):
    """A trait, modifier, skill, spell or piece of equipment, or a container of them."""

    id: str = ""
    type: str = ""
    name: str = ""
    description: str = ""
    specialization: str = ""
    optional_specialization: str = ""
    difficulty: str = ""
    tech_level: Loose = None
    notes: str = ""
    local_notes: str = ""
    replacements: dict[str, str] | None = None
    disabled: bool = False
    equipped: bool = False
    can_level: bool = False
    levels: Loose = None
    cr: Loose = None
    quantity: Loose = None
    weight: Loose = None
    base_weight: Loose = None
    uses: Loose = None
    max_uses: Loose = None
    college: tuple[str, ...] | str = ""
    spell_class: Loose = ""
    casting_cost: Loose = ""
    maintenance_cost: Loose = ""
    casting_time: Loose = ""
    duration: Loose = ""
    resist: Loose = ""
    default: Default = Default()
    calc: Calc = Calc()
    weapons: tuple[Weapon, ...] = ()
    features: tuple[Feature, ...] = ()
    modifiers: tuple[Row, ...] = ()
    children: tuple[Row, ...] | None = None

    @property
    def is_container(self) -> bool:
        # Version 5 has no `type`, and marks a container by a capital at the start of its id.
        return self.children is not None or (self.type.endswith("_container") if self.type else self.id[:1].isupper())

    @property
    def remarks(self) -> str:
        return self.calc.resolved_notes or self.local_notes or self.notes

    @property
    def level(self) -> int | None:
        level = whole(self.levels if self.calc.current_level is None else self.calc.current_level)
        return 0 if level is None and self.can_level else level

    @property
    def modifiers_on(self) -> list[Row]:
        return [modifier for modifier in active(self.modifiers) if not modifier.is_container]

    def amount(self, bonus: Feature) -> float:
        return (figure(bonus.amount) or 0) * ((self.level or 0) if bonus.per_level else 1)

    def filled(self, text: str, longest: int = ENTRY_TEXT) -> str:
        text = text[:longest]
        if "@" in text:
            text = _PLACEHOLDER.sub(lambda key: (self.replacements or {}).get(key[1], key[0])[:ENTRY_TEXT], text)
        return clean(text[:longest])


class LocationCalc(Struct, frozen=True):
    dr: dict[str, int] | int | None = None


class Location(Struct):
    id: str = ""
    dr_bonus: int = 0
    calc: LocationCalc = LocationCalc()
    sub_table: Body | None = None


class Body(Struct):
    locations: tuple[Location, ...] = ()


class Settings(Struct, frozen=True):
    body_type: Body | None = None
    hit_locations: Body | None = None


class Profile(Struct):
    name: str = ""
    tech_level: Loose = None
    age: Loose = None
    SM: Loose = None


class Totals(Struct, frozen=True):
    thrust: str = ""
    swing: str = ""
    basic_lift: Loose = None
    dodge: tuple[int, ...] = ()
    dodge_bonus: int = 0


class File(Struct):
    profile: Profile
    settings: Settings = Settings()
    attributes: tuple[Attribute, ...] = ()
    traits: tuple[Row, ...] = ()
    advantages: tuple[Row, ...] = ()
    skills: tuple[Row, ...] = ()
    spells: tuple[Row, ...] = ()
    equipment: tuple[Row, ...] = ()
    other_equipment: tuple[Row, ...] = ()
    calc: Totals = Totals()


_DECODER = msgspec.json.Decoder(File)


def decode(data: bytes) -> File:
    try:
        return _DECODER.decode(data)
    except msgspec.ValidationError:
        # Some releases of GCS write null for an empty list.
        return msgspec.convert(_without_nulls(msgspec.json.decode(data)), File)


def _without_nulls(value: object) -> object:
    if isinstance(value, dict):
        return {key: _without_nulls(part) for key, part in value.items() if part is not None}
    return [_without_nulls(part) for part in value if part is not None] if isinstance(value, list) else value


def active(rows: tuple[Row, ...]) -> Iterator[Row]:
    for row in rows:
        if not row.disabled:
            yield row
            if row.children:
                yield from active(row.children)


def equipped(rows: tuple[Row, ...]) -> Iterator[Row]:
    for row in rows:
        if row.equipped and row.quantity != 0:
            yield row
            if row.children:
                yield from equipped(row.children)
