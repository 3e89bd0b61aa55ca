"""Actors of Foundry VTT's GURPS system, in the old layout (lists under `system`) and the new (items)."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice

from bot.rules.gurps.stats import PRIMARY, SENSES
from bot.rules.sheet import Armour
from bot.rules.text import fold
from bot.rules.weapons import Shield
from bot.sheets.arms import LABELS, is_defence_bonus, wielding_skill
from bot.sheets.combat import damage_types, places
from bot.sheets.draft import ENTRIES, check_count
from bot.sheets.gurps_draft import GurpsDraft
from bot.sheets.loose import dig, figure, foundry_data, is_on, members, pounds, tech_level, text_of, whole
from bot.sheets.reading import Reading
from bot.sheets.traits import CONTROL_NUMBERS, read_noted_trait

_DR_BONUS = re.compile(r"^ *DR *([+-]\d{1,6})(.*)", re.IGNORECASE | re.MULTILINE)
_DB_BONUS = re.compile(r"^ *DB *\+(\d{1,2})", re.IGNORECASE | re.MULTILINE)
_DEFAULT = re.compile(r'(?:S:"([^"]+)"|dx)([+-]\d{1,2})?', re.IGNORECASE)
_SPELL_KEYS = {"classes": "class", "upkeep": "maintain", "time": "casttime", "resisted": "resist"} | {
    key: key for key in ("college", "cost", "duration")
}
_ITEM_KEYS = {"feature": "fea", "skill": "ski", "spell": "spl", "equipment": "eqt"}


def read(actor: object, system: object, name: str) -> Reading:
    draft = GurpsDraft("Foundry GURPS actor", name)
    _figures(draft, system)
    items = list(members(dig(actor, "items")))
    for key, kind, take in (("skills", "skill", _skill), ("spells", "spell", _spell)):
        for row in _listed(system, key, items, kind):
            if _level(row) or not _children(row):
                take(draft, row)
    _traits(draft, _listed(system, "ads", items, "feature"))
    for tracker in members(dig(system, "additionalresources", "tracker")):
        if fold(text_of(dig(tracker, "name"))) in ("energy reserve", "er"):
            draft.take_reserve(dig(tracker, "max"), dig(tracker, "value"))
    _equipment(draft, system, items)
    _attacks(draft, system, items)
    _shields(draft, system, items)
    _armour(draft, system, items)
    if not draft.skills and not draft.traits:
        draft.unread.append("The actor lists no skills or traits")
    return draft.finish()


def _figures(draft: GurpsDraft, system: object) -> None:
    for key in (*PRIMARY, "will", "per"):
        # Until Foundry opens the actor, `value` can be a stale 10.
        attribute = dig(system, "attributes", key.upper())
        draft.take({key: figure(dig(attribute, "import")) or figure(dig(attribute, "value"))})
    draft.take({key: figure(dig(system, key.upper(), "max")) or None for key in ("hp", "fp")})
    draft.take_pools(dig(system, "HP", "value"), dig(system, "FP", "value"))
    draft.take({key: figure(dig(system, key.replace("_", ""))) or None for key in (*SENSES, "fright_check")})
    draft.take_damage(dig(system, "thrust"), dig(system, "swing"))
    loads = list(members(dig(system, "encumbrance")))
    level = next((whole(dig(row, "level")) for row in loads if is_on(dig(row, "current"))), None)
    dodges = [
        *((whole(dig(row, "dodge")), whole(dig(row, "level"))) for row in loads),
        (whole(dig(system, "dodge", "value")), 0),
        (whole(dig(system, "currentdodge")), level),
    ]
    profile = dig(system, "profile") or dig(system, "traits")
    draft.take(
        {
            "basic_speed": figure(dig(system, "basicspeed", "value")),
            "basic_move": figure(dig(system, "basicmove", "value")),
            "basic_lift": pounds(dig(system, "liftingmoving", "basiclift")) or None,
            "encumbrance": level,
            "dodge": next((dodge + (burden or 0) for dodge, burden in dodges if dodge), None),
            "sm": figure(dig(profile, "sizemod")),
            "tl": tech_level(dig(profile, "techlevel")),
            "age": figure(dig(profile, "age")),
        }
    )


def _skill(draft: GurpsDraft, row: object) -> None:
    draft.take_skill(text_of(dig(row, "name")), _level(row), dig(row, "type"), dig(row, "relativelevel"))


def _spell(draft: GurpsDraft, row: object) -> None:
    kinds = dig(row, "type"), dig(row, "difficulty"), dig(row, "relativelevel")
    texts = {field: dig(row, key) for field, key in _SPELL_KEYS.items()}
    draft.take_spell(text_of(dig(row, "name")), _level(row), kinds, **texts)


def _equipment(draft: GurpsDraft, system: object, items: list[object]) -> None:
    """Where the old lists are filled, the actor's items repeat them."""
    rows = [(row, key == "carried") for key in ("carried", "other") for row in _rows(dig(system, "equipment", key))]
    rows = rows or [(row, is_on(row.get("carried", True))) for row in _as_rows(items, "equipment")]
    for row, carried in rows:
        name, uses, most = text_of(dig(row, "name")), dig(row, "uses"), dig(row, "maxuses")
        draft.take_item(name, dig(row, "count"), dig(row, "weight"), carried=carried, uses=uses, most=most)


def _attacks(draft: GurpsDraft, system: object, items: list[object]) -> None:
    levels = draft.wielding_levels()
    for kind in ("melee", "ranged"):
        owned = [
            {"name": dig(item, "name")} | row
            for item in items
            for row in members(dig(foundry_data(item), kind) or dig(foundry_data(item), "actions"))
            if isinstance(row, dict) and text_of(row.get("type") or kind).startswith(kind) and _in_use(item)
        ]
        for row in list(_rows(dig(system, kind))) or owned:
            damage = dig(row, "damage")
            draft.take_attack(
                text_of(dig(row, "name")),
                text_of(dig(row, "mode")),
                _level(row),
                text_of(next(members(damage), damage)),
                ranged=kind == "ranged",
                skill=wielding_skill(_defaults(text_of(dig(row, "otf"))), levels),
                **{label: dig(row, label.lower()) for label in LABELS},
            )


def _defaults(formula: str) -> dict[str, int]:
    """The choices of a formula such as dx-4|S:"Guns*(Rifle)", with their modifiers."""
    found = filter(None, map(_DEFAULT.fullmatch, formula.split("|")))
    return {(choice[1] or "DX").replace("*", " ").strip(): int(choice[2] or 0) for choice in found}


def _shields(draft: GurpsDraft, system: object, items: list[object]) -> None:
    name = next((attack.weapon for attack in draft.attacks if attack.block), "Shield")
    for row in members(dig(system, "conditionalmods")):
        if is_defence_bonus(text_of(dig(row, "situation"))) and 0 < (db := whole(dig(row, "modifier")) or 0) < 100:
            draft.shields.append(Shield(name, db))
    for item in filter(_in_use, items):
        if bonus := _DB_BONUS.search(_bonuses(item)):
            draft.shields.append(Shield(text_of(dig(item, "name")), int(bonus[1])))
    draft.note_missing_db()


def _bonuses(item: object) -> str:
    bonuses = dig(foundry_data(item), "bonuses")
    return bonuses if isinstance(bonuses, str) else ""


def _children(row: object) -> list[object]:
    return [*members(dig(row, "contains")), *members(dig(row, "collapsed"))]


def _rows(rows: object) -> Iterator[object]:
    for row in members(rows):
        if not is_on(dig(row, "disabled")):
            yield row
            yield from _rows(_children(row))


def _in_use(item: object) -> bool:
    data = foundry_data(item)
    flags = (dig(holder, flag) for holder in (data, dig(data, "eqt")) for flag in ("equipped", "carried"))
    return not is_on(dig(data, "disabled")) and all(flag is None or is_on(flag) for flag in flags)


def _listed(system: object, key: str, items: list[object], kind: str) -> list[object]:
    """The rows of an old list or, if that is empty, the items that replace it."""
    rows = list(islice(_rows(dig(system, key)), ENTRIES + 1))
    check_count(len(rows))
    return rows or [row for row in _as_rows(filter(_in_use, items), kind) if not row.get("isContainer")]


def _as_rows(items: Iterable[object], kind: str) -> Iterator[dict[str, object]]:
    """The items of one kind, each laid out as a row of the old list."""
    for item in items:
        if text_of(dig(item, "type")).startswith(kind) and isinstance(data := foundry_data(item), dict):
            inner = data.get(_ITEM_KEYS[kind])
            yield data | (inner if isinstance(inner, dict) else {}) | {"name": dig(item, "name")}


def _level(row: object) -> int | None:
    return next(filter(None, (whole(dig(row, key)) for key in ("import", "importedLevel", "level"))), None)


def _traits(draft: GurpsDraft, rows: list[object]) -> None:
    """Foundry lists a group that was switched off in GCS like any other, but with every cost at 0."""
    priced = any(whole(dig(row, "points")) for row in rows)
    skipped: set[int] = set()
    for row in rows:
        if id(row) in skipped:
            continue
        group = list(_rows([row]))
        if priced and len(group) > 1 and all(whole(dig(member, "points")) == 0 for member in group):
            skipped.update(map(id, group))
            draft.unread.append(f"The traits under {text_of(dig(row, 'name'))} cost nothing, so they count as off")
        else:
            _trait(draft, row)


def _trait(draft: GurpsDraft, row: object) -> None:
    name, notes, control = text_of(dig(row, "name")), dig(row, "notes"), whole(dig(row, "cr"))
    if name and name != "Natural Attacks":
        draft.traits.append(
            read_noted_trait(
                name,
                notes if isinstance(notes, str) else "",
                whole(dig(row, "level")) or None,
                control if control in CONTROL_NUMBERS else None,
            )
        )


def _armour(draft: GurpsDraft, system: object, items: list[object]) -> None:
    added: Counter[str] = Counter()
    for item in filter(_in_use, items):
        for amount, where in _DR_BONUS.findall(_bonuses(item)):
            for place in places(text_of(where)) if where.strip() else ["all"]:
                added[place] += int(amount)
    for row in members(dig(system, "hitlocationsV2") or dig(system, "hitlocations")):
        where = text_of(dig(row, "where"))
        stored = text_of(dig(row, "import")) or text_of(dig(row, "dr")) or "0"
        extra = sum(added[place] for place in (*places(where)[:1], "all")) + (whole(dig(row, "drMod")) or 0)
        split = dig(row, "split")
        if isinstance(split, dict) and split:
            against = {
                kind: max(0, (whole(dr) or 0) + extra)
                for kinds, dr in split.items()
                for kind in damage_types(text_of(kinds))
            }
            draft.take_armour(where, Armour(max(0, (whole(stored) or 0) + extra), against, "*" in stored))
        elif extra < 0:
            draft.take_armour(where, Armour(max(0, (whole(stored) or 0) + extra)))
        else:
            draft.take_dr_text(where, f"{stored}+{extra}" if extra else stored)
