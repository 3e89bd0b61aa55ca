"""GURPS Character Sheet files, JSON versions 2 to 5. Every figure is the one that GCS worked out and stored."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator

import msgspec
from msgspec import Struct

from bot.rules.errors import Refusal
from bot.rules.gurps.stats import PRIMARY, SENSES
from bot.rules.items import carried_weight
from bot.rules.sheet import Armour
from bot.sheets import gcs_gear
from bot.sheets.combat import damage_types, is_flexible
from bot.sheets.draft import check_count
from bot.sheets.gcs_file import Body, Calc, File, Location, Row, active, decode, equipped
from bot.sheets.gurps_draft import GurpsDraft
from bot.sheets.loose import figure, pounds, tech_level, text_of, whole
from bot.sheets.reading import Reading
from bot.sheets.traits import CONTROL_NUMBERS, NOTES, needs_detail, read_trait

TOO_OLD = (
    "That sheet was saved by a GCS from before mid-2021, which stored no final attributes or skill levels. "
    "Open it in a newer GCS, save it, and import that file. If GCS 5 won't open it, save it in GCS 4.37 first."
)
_ATTRIBUTES = {*PRIMARY, *SENSES, "will", "per", "hp", "fp", "basic_speed", "basic_move", "fright_check"}
_RESERVES = ("er", "energy_reserve")


class Version(Struct):
    version: int


def read(data: bytes, name: str) -> Reading:
    try:
        file = decode(data)
    except msgspec.ValidationError:
        if msgspec.json.decode(data, type=Version).version < 2:
            raise Refusal(TOO_OLD) from None
        raise
    values = {entry.attr_id: entry.calc for entry in file.attributes if entry.calc.value is not None}
    if not values:
        raise Refusal(TOO_OLD)
    draft = GurpsDraft("GCS sheet", text_of(file.profile.name) or name)
    _figures(draft, file, values)
    traits, skills, spells = (
        [row for row in active(rows) if not row.is_container]
        for rows in (file.traits or file.advantages, file.skills, file.spells)
    )
    worn = list(equipped(file.equipment))
    check_count(len(traits) + len(skills) + len(spells))
    for row in traits:
        _trait(draft, row)
    for key in values.keys() & _RESERVES:
        draft.take_reserve(values[key].value, values[key].current)
    _skills(draft, skills)
    for row in spells:
        _spell(draft, row)
    gcs_gear.take_items(draft, file.equipment, carried=True)
    gcs_gear.take_items(draft, file.other_equipment, carried=False)
    draft.take({"load": carried_weight(draft.items)})
    gcs_gear.take_attacks(draft, [row for row in (*traits, *skills, *spells, *worn) if row.weapons])
    gcs_gear.take_shields(draft, worn)
    for row in (*traits, *worn):
        draft.attributes["sm"] += sum(row.amount(bonus) for bonus in row.features if bonus.attribute == "sm")
    _armour(draft, file.settings.body_type or file.settings.hit_locations, traits, worn)
    return draft.finish()


def _figures(draft: GurpsDraft, file: File, values: dict[str, Calc]) -> None:
    profile, totals = file.profile, file.calc
    draft.take({key: figure(calc.value) for key, calc in values.items() if key in _ATTRIBUTES})
    draft.take_pools(*(values.get(key, Calc()).current for key in ("hp", "fp")))
    draft.take_damage(totals.thrust, totals.swing)
    draft.take({"sm": figure(profile.SM) or 0, "tl": tech_level(profile.tech_level), "age": figure(profile.age)})
    # GCS stores the Dodge and lift of a reeling or tired character already halved. The rules do that halving here.
    low = {key for key, current in draft.pools.items() if current <= math.ceil(draft.attributes[key] / 3)}
    if totals.dodge:
        rested = math.floor(draft.attributes.get("basic_speed", 0)) + 3 + totals.dodge_bonus
        draft.take({"dodge": max(rested, totals.dodge[0]) if low else totals.dodge[0]})
    if "fp" not in low:
        draft.take({"basic_lift": pounds(totals.basic_lift)})
    if others := [key for key in values if key not in _ATTRIBUTES and key not in _RESERVES]:
        draft.unread.append(f"The sheet's own attributes: {text_of(', '.join(others))}")


def _skills(draft: GurpsDraft, rows: list[Row]) -> None:
    namesakes = Counter(row.name for row in rows)
    for row in rows:
        name, base = row.name, ""
        if namesakes[row.name] > 1:
            # One technique may be bought for several skills, as Feint is, and one skill at several tech levels.
            name, base = f"{name}/TL{whole(row.tech_level) or ''}", gcs_gear.qualifier(row.default.name)
        specialisation = ", ".join(filter(None, (row.specialization, row.optional_specialization))) or base
        title = f"{name} ({specialisation})" if specialisation else name
        draft.take_skill(row.filled(title), row.calc.level, row.difficulty, row.calc.rsl)


def _spell(draft: GurpsDraft, row: Row) -> None:
    draft.take_spell(
        row.filled(row.name),
        row.calc.level,
        (row.difficulty, row.calc.rsl),
        classes=row.spell_class,
        college=row.college if isinstance(row.college, str) else ", ".join(row.college),
        cost=row.casting_cost,
        upkeep=text_of(row.maintenance_cost),
        time=row.casting_time,
        duration=row.duration,
        resisted=row.resist,
    )


def _trait(draft: GurpsDraft, row: Row) -> None:
    name = row.filled(row.name)
    if not name or name == "Natural Attacks":
        return
    details = []
    if needs_detail(name):
        details = [row.filled(modifier.filled(modifier.name)) for modifier in row.modifiers_on]
        details.append(row.filled(row.remarks, NOTES))
    control = whole(row.cr)
    draft.traits.append(read_trait(name, row.level, control if control in CONTROL_NUMBERS else None, tuple(details)))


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
    parts = [row, *row.modifiers_on]
    bonuses = [bonus for part in parts for bonus in part.features if bonus.type == "dr_bonus"]
    soft = bool(bonuses) and is_flexible(" ".join([row.remarks, *(part.name for part in parts)]))
    for bonus in bonuses:
        if bonus.specialization in (None, "", "all"):
            for place in bonus.locations or (bonus.location,):
                yield place, row.amount(bonus), soft
