"""GURPS Character Sheet files, JSON versions 2 to 5. Every figure is the one that GCS worked out and stored."""

from __future__ import annotations

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator

import msgspec
from msgspec import Struct

from bot.rules.errors import Refusal
from bot.rules.gurps.stats import PRIMARY, SENSES
from bot.rules.sheet import Armour
from bot.rules.text import clean
from bot.sheets.combat import damage_types, is_flexible
from bot.sheets.draft import ENTRY_TEXT, check_count
from bot.sheets.gurps_draft import GurpsDraft
from bot.sheets.loose import figure, pounds, tech_level, text_of, whole
from bot.sheets.reading import Reading
from bot.sheets.traits import CONTROL_NUMBERS, NOTES, needs_detail, read_trait

TOO_OLD = (
    "That sheet was saved by a GCS from before mid-2021, which stored no final attributes or skill levels. "
    "Open it in a newer GCS, save it, and import that file. If GCS 5 won't open it, save it in GCS 4.37 first."
)
_ATTRIBUTES = {*PRIMARY, *SENSES, "will", "per", "hp", "fp", "basic_speed", "basic_move", "fright_check"}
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


class Attribute(Struct, gc=False):
    attr_id: str = ""
    calc: Calc = Calc()


class Weapon(Struct, gc=False):
    id: str = ""
    type: str = ""
    usage: str = ""
    hide: bool = False
    calc: Calc = Calc()


class Feature(Struct, gc=False):
    type: str = ""
    attribute: str = ""
    location: str = ""
    locations: tuple[str, ...] = ()
    specialization: object = None
    amount: Loose = None
    per_level: bool = False


class Default(Struct, frozen=True, gc=False):
    name: object = None


class Row(Struct, gc=False):
    """A trait, modifier, skill, spell or piece of equipment, or a container of them."""

    id: str = ""
    type: str = ""
    name: str = ""
    description: str = ""
    specialization: str = ""
    optional_specialization: str = ""
    difficulty: str = ""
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


class Version(Struct):
    version: int


class File(Struct):
    profile: Profile
    settings: Settings = Settings()
    attributes: tuple[Attribute, ...] = ()
    traits: tuple[Row, ...] = ()
    advantages: tuple[Row, ...] = ()
    skills: tuple[Row, ...] = ()
    spells: tuple[Row, ...] = ()
    equipment: tuple[Row, ...] = ()
    calc: Totals = Totals()


_DECODER = msgspec.json.Decoder(File)


def read(data: bytes, name: str) -> Reading:
    try:
        file = _DECODER.decode(data)
    except msgspec.ValidationError:
        if msgspec.json.decode(data, type=Version).version < 2:
            raise Refusal(TOO_OLD) from None
        raise
    values = {entry.attr_id: entry.calc for entry in file.attributes if entry.calc.value is not None}
    if not values:
        raise Refusal(TOO_OLD)
    draft = GurpsDraft("GCS sheet", text_of(file.profile.name) or name)
    _figures(draft, file, values)
    traits = [row for row in _active(file.traits or file.advantages) if not row.is_container]
    skills = [row for row in _active(file.skills + file.spells) if not row.is_container]
    worn = list(_equipped(file.equipment))
    check_count(len(traits) + len(skills))
    for row in traits:
        _trait(draft, row)
    namesakes = Counter(row.name for row in skills)
    for row in skills:
        # One technique may be bought for several skills, as Feint is.
        base = text_of(row.default.name) if namesakes[row.name] > 1 else ""
        specialisation = ", ".join(filter(None, (row.specialization, row.optional_specialization))) or base
        title = f"{row.name} ({specialisation})" if specialisation else row.name
        draft.take_skill(row.filled(title), row.calc.level, row.difficulty, row.calc.rsl)
    for row in (*traits, *skills, *worn):
        _attacks(draft, row)
    for row in (*traits, *worn):
        draft.attributes["sm"] += sum(_amount(row, bonus) for bonus in row.features if bonus.attribute == "sm")
    _armour(draft, file.settings.body_type or file.settings.hit_locations, traits, worn)
    return draft.finish()


def _active(rows: tuple[Row, ...]) -> Iterator[Row]:
    for row in rows:
        if not row.disabled:
            yield row
            if row.children:
                yield from _active(row.children)


def _equipped(rows: tuple[Row, ...]) -> Iterator[Row]:
    for row in rows:
        if row.equipped and row.quantity != 0:
            yield row
            if row.children:
                yield from _equipped(row.children)


def _figures(draft: GurpsDraft, file: File, values: dict[str, Calc]) -> None:
    profile, totals = file.profile, file.calc
    draft.take({key: figure(calc.value) for key, calc in values.items() if key in _ATTRIBUTES})
    draft.take_pools(*(values.get(key, Calc()).current for key in ("hp", "fp")))
    draft.take_damage(totals.thrust, totals.swing)
    draft.take({"sm": figure(profile.SM) or 0, "tl": tech_level(profile.tech_level), "age": figure(profile.age)})
    draft.take({"load": sum(_weight(draft, row) for row in file.equipment)})
    # GCS stores the Dodge and lift of a reeling or tired character already halved. The rules do that halving here.
    low = {key for key, current in draft.pools.items() if current <= math.ceil(draft.attributes[key] / 3)}
    if totals.dodge:
        rested = math.floor(draft.attributes.get("basic_speed", 0)) + 3 + totals.dodge_bonus
        draft.take({"dodge": max(rested, totals.dodge[0]) if low else totals.dodge[0]})
    if "fp" not in low:
        draft.take({"basic_lift": pounds(totals.basic_lift)})
    if others := [key for key in values if key not in _ATTRIBUTES]:
        draft.unread.append(f"The sheet's own attributes: {text_of(', '.join(others))}")


def _weight(draft: GurpsDraft, row: Row) -> float:
    if row.calc.extended_weight is not None:
        weight = pounds(row.calc.extended_weight)
    elif (weight := pounds(row.weight or row.base_weight or 0)) is not None:
        count = figure(row.quantity)
        weight = (weight + sum(_weight(draft, child) for child in row.children or ())) * (1 if count is None else count)
    if weight is None:
        draft.unread.append(f"The weight of {text_of(row.description)}")
    return weight or 0


def _level(row: Row) -> int | None:
    level = whole(row.levels if row.calc.current_level is None else row.calc.current_level)
    return 0 if level is None and row.can_level else level


def _amount(row: Row, bonus: Feature) -> float:
    return (figure(bonus.amount) or 0) * ((_level(row) or 0) if bonus.per_level else 1)


def _modifiers(row: Row) -> list[Row]:
    return [modifier for modifier in _active(row.modifiers) if not modifier.is_container]


def _trait(draft: GurpsDraft, row: Row) -> None:
    name = row.filled(row.name)
    if not name or name == "Natural Attacks":
        return
    details = []
    if needs_detail(name):
        details = [row.filled(modifier.filled(modifier.name)) for modifier in _modifiers(row)]
        details.append(row.filled(row.remarks, NOTES))
    control = whole(row.cr)
    draft.traits.append(read_trait(name, _level(row), control if control in CONTROL_NUMBERS else None, tuple(details)))


def _attacks(draft: GurpsDraft, row: Row) -> None:
    for weapon in row.weapons:
        if not weapon.hide:
            calc = weapon.calc
            if calc == Calc():
                draft.unread.append(f"{row.filled(row.name or row.description)} has no attack level or damage")
            draft.take_attack(
                row.filled(row.name or row.description),
                row.filled(weapon.usage),
                calc.level,
                text_of(calc.damage),
                (calc.parry, calc.block),
                ranged=weapon.type == "ranged_weapon" if weapon.type else weapon.id.startswith("W"),
            )


def _locations(body: Body | None) -> Iterator[Location]:
    for location in body.locations if body else ():
        yield location
        yield from _locations(location.sub_table)


def _armour(draft: GurpsDraft, body: Body | None, traits: list[Row], worn: list[Row]) -> None:
    """The totals are stored. Whether they are flexible or innate shows only in the rows that add up to them."""
    innate: dict[str, float] = defaultdict(float)
    flexible: dict[str, bool] = {}
    for rows, natural in ((traits, True), (worn, False)):
        for row in rows:
            for place, amount, soft in _layers(row):
                flexible[place] = soft and flexible.get(place, True)
                innate[place] += amount if natural else 0
    for location in _locations(body):
        stored, place = location.calc.dr, location.id
        if stored is None:
            continue
        split = {key.lower(): dr for key, dr in stored.items()} if isinstance(stored, dict) else {"all": stored}
        total = max(0, split.pop("all", 0))
        against: dict[str, int] = {}
        for kinds, change in split.items():
            against |= dict.fromkeys(damage_types(text_of(kinds)), max(0, total + change))
            if not damage_types(text_of(kinds)):
                draft.unread.append(f"DR against “{text_of(kinds)}”")
        layers = [flexible[key] for key in (place, "all") if key in flexible]
        own = location.dr_bonus + int(innate[place] + innate["all"])
        draft.take_armour(
            text_of(place), Armour(total, against, bool(total and layers) and all(layers), min(own, total))
        )


def _layers(row: Row) -> Iterator[tuple[str, float, bool]]:
    """Each location that a row protects, with its DR and whether that is flexible."""
    if not (row.features or row.modifiers):
        return
    parts = [row, *_modifiers(row)]
    bonuses = [bonus for part in parts for bonus in part.features if bonus.type == "dr_bonus"]
    soft = bool(bonuses) and is_flexible(" ".join([row.remarks, *(part.name for part in parts)]))
    for bonus in bonuses:
        if bonus.specialization in (None, "", "all"):
            for place in bonus.locations or (bonus.location,):
                yield place, _amount(row, bonus), soft
