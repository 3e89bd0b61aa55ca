"""An ALIEN weapon in words: Bonus 1, Damage 2, Long, piercing, full auto, 2 reloads."""

import re
from typing import Any

from msgspec.structs import replace

from bot.rules.alien_arms import MOST_RATING, RELOAD_WEIGHT, AlienWeapon, Band
from bot.rules.errors import Refusal
from bot.rules.item_notation import weight_in
from bot.rules.items import Item
from bot.sheets.draft import ENTRY_TEXT, Draft
from bot.sheets.text_draft import TextDraft

EXAMPLE = "Carbine (Bonus 1, Damage 2, Long, piercing, full auto)"
BANDS = {band.name.lower(): band for band in Band}
_FEATURES = (
    r"(?P<piercing>(?:armou?r[ -])?piercing|(?-i:AP))|(?P<armour_doubled>armou?r (?:is )?doubled|doubled? armou?r)"
    r"|(?P<full_auto>full(?:y)?[ -]auto(?:matic)?)|(?P<single_shot>single[ -]shot)"
    r"|(?:fire intensity|intensity|fire):? (?P<fire>\d{1,3})|blast(?: power)?:? (?P<blast>\d{1,3})"
    r"|power(?: supply)?:? (?P<power>\d{1,3})|(?P<stun>stun(?: effect)?(?: \(?(?P<by>[+-]\d{1,2})\)?)?)"
)
_FEATURE = re.compile(rf"(?<!not )(?<!no )(?<!non-)\b(?:{_FEATURES})(?!\w)", re.IGNORECASE)
_DETAIL = re.compile(
    rf"(?:{_FEATURES}|bonus:? ?(?P<bonus>[+-]?\d{{1,3}})|(?P<plus>[+-]\d{{1,3}})(?: bonus)?"
    r"|(?:damage|dmg):? ?(?P<damage>\d{1,3})|(?P<points>\d{1,3}) (?:damage|dmg)"
    rf"|(?:range:? )?(?P<range>{'|'.join(BANDS)})(?: range)?|(?P<ranged>ranged|thrown)|(?P<close>close|melee)"
    r"|reloads?:? (?P<reloads>\d{1,3})|(?P<spare>\d{1,3}) reloads?"
    r"|(?P<weight>weight:? \d[\d./]{0,5}|tiny|light|regular|heavy)|note:? (?P<notes>.+))(?: |$)",
    re.IGNORECASE,
)
_SAME = {"plus": "bonus", "points": "damage", "spare": "reloads"}


def is_detail(text: str) -> bool:
    """Whether all of a text is a weapon's statistics."""
    return bool(text) and not _details(text)[1]


def is_weapon(parts: list[str]) -> bool:
    return any(key in ("bonus", "damage", "blast", "fire", "stun") for part in parts for key in _details(part)[0])


def _details(text: str) -> tuple[dict[str, Any], str]:
    fields: dict[str, Any] = {}
    while found := _DETAIL.match(text):
        fields |= _field(found)
        text = text[found.end() :]
    return fields, text


def _field(found: re.Match[str]) -> dict[str, Any]:
    group = found.lastgroup or ""
    key, text = _SAME.get(group, group), found[group]
    if key == "stun":
        return {key: int(found["by"] or 0)}
    if key in ("range", "weight", "notes"):
        return {key: BANDS.get(text.lower()) if key == "range" else text[:ENTRY_TEXT]}
    return {key: rating(int(text), key.title()) if text[-1].isdigit() else True}


def rating(value: int, name: str) -> int:
    if abs(value) > MOST_RATING:
        raise Refusal(f"{name} is at most {MOST_RATING}.")
    return value


def with_features(weapon: AlienWeapon, comment: str) -> AlienWeapon:
    """A weapon with the features that a comment in prose names."""
    for found in _FEATURE.finditer(comment):
        weapon = replace(weapon, **_field(found))
    return weapon


def read_weapon(draft: TextDraft, name: str, parts: list[str]) -> None:
    fields: dict[str, Any] = {}
    for part in parts:
        given, rest = _details(part)
        for key in given.keys() & fields.keys():
            if given[key] != fields[key]:
                draft.cannot_read(part, f"{name} has its {key} already.")
        fields = given | fields
        if rest and draft.typed:
            draft.cannot_read(rest, f"Write a weapon as in {EXAMPLE}. Begin a remark of your own with note:.")
        elif rest:
            fields["notes"] = "; ".join(filter(None, (fields.get("notes"), rest)))[:ENTRY_TEXT]
    reloads, weight, is_close = (fields.pop(key, None) for key in ("reloads", "weight", "close"))
    if fields.get("range") is None:
        fields.pop("range", None)
        if fields.get("ranged") or fields.get("full_auto") or reloads is not None:
            fields["range"] = Band.SHORT
            draft.unread.append(f"No range is given for {name}, so it is Short")
    fields.setdefault("ranged", not is_close and fields.get("range", Band.ENGAGED) > Band.ENGAGED)
    if not any(key in fields for key in ("damage", "blast", "stun")):
        fields["damage"] = 1
        draft.unread.append(f"No Damage is given for {name}, so it is 1")
    weapon = AlienWeapon(name, **fields)
    draft.weapons.append(weapon)
    if weight is not None:
        draft.items.append(Item(name, weight=weight_in(weight.lower(), "alien") or 0))
    if reloads is not None:
        add_reloads(draft, weapon, reloads)


def add_reloads(draft: Draft, weapon: AlienWeapon, count: int, *, carried: bool = True) -> None:
    draft.items.append(Item(weapon.reloads, count, RELOAD_WEIGHT, carried))
