"""Characters, synthetics and creatures of Foundry VTT's ALIEN system, versions 3 and 4."""

import re
from contextlib import suppress

from bot.rules import gametime
from bot.rules.alien.stats import ATTRIBUTES, SHIFT, SKILLS, stats
from bot.rules.alien_arms import MOST_RATING, MOST_SPEED, AlienWeapon, Band, Creature
from bot.rules.errors import Refusal
from bot.rules.items import Item
from bot.rules.sheet import DiceBonus, Trait
from bot.rules.text import fold
from bot.sheets import signature_text
from bot.sheets.alien_text import note_gaps, talent_named
from bot.sheets.alien_weapon_text import BANDS, add_reloads, with_features
from bot.sheets.draft import Draft
from bot.sheets.loose import dig, figure, foundry_data, is_on, members, text_of, whole
from bot.sheets.reading import Ailment, Reading

_ATTRIBUTES = dict(zip(("str", "agl", "wit", "emp"), ATTRIBUTES, strict=True))
_SKILLS = {
    "heavyMach": "Heavy Machinery",
    "closeCbt": "Close Combat",
    "rangedCbt": "Ranged Combat",
    "medicalAid": "Medical Aid",
} | {name.lower(): name for name in SKILLS if " " not in name}
_SUPPLIES = {"air": "airsupply", "water": "water", "food": "food", "power": "power"}
_TIMES = gametime.UNITS | {"shift": SHIFT}
_CONDITIONS = ("starving", "dehydrated", "exhausted", "freezing")
_OTHER_CONDITIONS = ("hypoxia", "gravitydyspraxia", "heatstroke", "fatigued")


def read(actor: object, system: object, name: str) -> Reading:
    kind = text_of(dig(actor, "type"))
    if kind not in ("character", "synthetic", "creature"):
        raise Refusal(f"That is a Foundry ALIEN document of type “{kind}”. Export a character, synthetic or creature.")
    draft = Draft("alien", "Foundry ALIEN actor", name, npc=kind == "creature" or is_on(dig(system, "header", "npc")))
    if kind == "creature":
        _creature(draft, system)
        return draft.finish()
    for key, attribute in _ATTRIBUTES.items():
        if value := whole(dig(system, "attributes", key, "value")):
            draft.attributes[attribute] = value
    if not draft.attributes:
        raise Refusal("That actor has no attributes yet. Fill it in, then export it again.")
    for key, skill in _SKILLS.items():
        level = whole(dig(system, "skills", key, "value"))
        if level is None:
            draft.unread.append(f"No {skill} is given, so it is 0")
        else:
            draft.add_skill(skill, max(0, level))
    listed = list(members(dig(actor, "items")))
    items = [item for item in listed if isinstance(item, dict)]
    if len(items) < len(listed):
        draft.unread.append("Talents, gear and injuries: the file has only their ids. Use Export Data on the actor")
    draft.traits += [talent_named(text_of(item.get("name"))) for item in items if item.get("type") == "talent"]
    if kind == "synthetic" and is_on(dig(system, "header", "synthstress")):
        draft.conditions.append(Ailment("synthetic", secret=True))
    elif kind == "synthetic":
        draft.traits.append(Trait("Synthetic"))
    gear = [item for item in items if item.get("type") in ("armor", "item") and is_on(_field(item, "header", "active"))]
    _gear(draft, system, gear if items else None)
    draft.signature_item = text_of(dig(system, "general", "sigItem", "value"))
    for item in items:
        if item.get("type") in ("weapon", "armor", "item"):
            _item(draft, item)
    _state(draft, actor, system, items)
    note_gaps(draft)
    return draft.finish()


def _creature(draft: Draft, system: object) -> None:
    def rated(group: str, key: str) -> int | None:
        value = whole(dig(system, group, key, "value"))
        return None if value is None else _within(value, 0)

    current, most = (whole(dig(system, "header", "health", key)) or 0 for key in ("value", "max"))
    if max(current, most) < 1:
        raise Refusal("That creature has no Health yet. Fill it in, then export it again.")
    armour, fire = rated("attributes", "armorrating") or 0, rated("attributes", "armorvfire")
    draft.attributes = {"health": max(current, most), "armour": armour}
    draft.pools["health"] = max(0, current)
    for skill in ("Mobility", "Observation"):
        if pool := rated("general", skill.lower()):
            draft.add_skill(skill, pool)
    speed = rated("attributes", "speed")
    special = _prose(dig(system, "general", "special", "value"))
    sprints = re.search(r"\bsprint", special, re.IGNORECASE) is not None
    draft.creature = Creature(min(speed or 1, MOST_SPEED), fire, rated("general", "acidSplash") or 0, sprints)
    if not speed:
        draft.unread.append("No Speed is given, so it is 1")
    if armour and fire == 0:
        draft.unread.append("No armour against fire is given, so it has none. To change that, set Fire Armour 2")
    if special.strip(" -"):
        draft.unread.append(f"Its special abilities, which are for the GM to apply: “{text_of(special)}”")
    draft.unread.append(
        f"Its signature attacks, which Foundry does not export. Add them with /character set: {signature_text.EXAMPLE}"
    )


def _within(value: int, least: int) -> int:
    return max(least, min(value, MOST_RATING))


def _prose(value: object) -> str:
    """Foundry keeps comments as HTML."""
    return " ".join(re.sub(r"<[^<>]*>|&nbsp;", " ", value[:5000]).split()) if isinstance(value, str) else ""


def _item(draft: Draft, item: dict[str, object]) -> None:
    name, is_active = text_of(item.get("name")) or "Unnamed", is_on(_field(item, "header", "active"))
    carried = _field(item, "header", "active") != "fLocker"
    # Food and water in use are supplies, whose ratings the rules weigh.
    is_supply = is_active and (_rating(item, "food") or _rating(item, "water"))
    weight = 0 if is_supply else max(0, figure(_field(item, "attributes", "weight", "value")) or 0)
    # Version 4 leaves the quantity at 0 until someone types one.
    draft.items.append(Item(name, max(1, _rating(item, "quantity")), weight, carried))
    if item.get("type") == "weapon":
        weapon = _weapon(draft, name, item)
        if carried:
            draft.weapons.append(weapon)
        if weapon.ranged and whole(_field(item, "attributes", "rounds", "value")) is not None:
            add_reloads(draft, weapon, max(0, _rating(item, "rounds")), carried=carried)


def _weapon(draft: Draft, name: str, item: object) -> AlienWeapon:
    written, kind = (text_of(_field(item, *path, "value")) for path in (("attributes", "range"), ("header", "type")))
    band = BANDS.get(written.lower()) or next((band for band in Band if band == whole(written)), None)
    is_ranged = kind == "1" or (kind != "2" and band not in (None, Band.ENGAGED))
    if band is None and is_ranged:
        draft.unread.append(f"No range is given for {name}, so it is Short")
    weapon = AlienWeapon(
        name,
        _within(_rating(item, "bonus"), -MOST_RATING),
        _within(_rating(item, "damage"), 0),
        band or (Band.SHORT if is_ranged else Band.ENGAGED),
        is_ranged,
        piercing=is_on(_field(item, "header", "armorpiercing")),
        full_auto=is_on(_field(item, "header", "fullauto")),
        power=_within(_rating(item, "power"), 0),
    )
    return with_features(weapon, _prose(_field(item, "attributes", "comment", "value")))


def _injury(draft: Draft, item: dict[str, object]) -> Ailment:
    """A healing time that is still dice, or is no time at all, is left to the rules."""
    name, written = text_of(item.get("name")), text_of(_field(item, "attributes", "healingtime", "value"))
    if re.search(r"\d", written) and not re.search(r"\d?d6|\dd\b", written, re.IGNORECASE):
        with suppress(Refusal):
            return Ailment(name, lasts=gametime.duration(f"{written} days" if written.isdecimal() else written, _TIMES))
        draft.unread.append(f"The healing time “{written}” of {name}, which is rolled afresh")
    return Ailment(name)


def _field(item: object, *path: str) -> object:
    return dig(foundry_data(item), *path)


def _rating(item: object, key: str) -> int:
    return whole(_field(item, "attributes", key, "value")) or 0


def _gear(draft: Draft, system: object, gear: list[dict[str, object]] | None) -> None:
    """Foundry's stored totals may be stale, so they serve only for an actor that has no items."""
    if gear is None:
        totals = {key: whole(dig(system, "consumables", key, "value")) for key in _SUPPLIES}
        totals["armour"] = whole(dig(system, "general", "armor", "value"))
        totals["health"] = whole(dig(system, "header", "health", "max"))
    else:
        totals = {key: sum(_rating(item, field) for item in gear) for key, field in _SUPPLIES.items()}
        # Foundry adds up all armour, but the rules allow one suit.
        totals["armour"] = max((_rating(item, "armorrating") for item in gear), default=0)
        if extra := sum(whole(_field(item, "modifiers", "attributes", "health", "value")) or 0 for item in gear):
            totals["health"] = stats(draft.sheet())["health"] + extra
    for key, total in totals.items():
        if total and total > 0:
            (draft.pools if key in _SUPPLIES else draft.attributes)[key] = total
    for item in gear or ():
        modifiers = {
            name: change
            for group, names in (("attributes", _ATTRIBUTES | {"stress": "stress"}), ("skills", _SKILLS))
            for key, name in names.items()
            if (change := whole(_field(item, "modifiers", group, key, "value")))
        }
        if modifiers:
            draft.gear.append(DiceBonus(text_of(item.get("name")), modifiers))


def _state(draft: Draft, actor: object, system: object, items: list[dict[str, object]]) -> None:
    for pool in ("health", "stress"):
        if (current := whole(dig(system, "header", pool, "value"))) is not None:
            draft.pools[pool] = max(0, current)
    counts = {
        "rads": ("radiation", "value"),
        "permanent_rads": ("radiation", "permanent"),
        "story_points": ("sp", "value"),
    }
    draft.pools |= {key: count for key, path in counts.items() if (count := whole(dig(system, "general", *path)))}
    statuses = {
        fold(text_of(status))
        for effect in members(dig(actor, "effects"))
        if not is_on(dig(effect, "disabled"))
        for status in (*members(dig(effect, "statuses")), dig(effect, "flags", "core", "statusId"))
    }
    for name in (*_CONDITIONS, *_OTHER_CONDITIONS):
        if name in statuses or is_on(dig(system, "general", name)):
            if name in _CONDITIONS:
                draft.conditions.append(Ailment(name))
            else:
                draft.unread.append(f"The condition “{name}”")
    for item in items:
        if item.get("type") == "critical-injury":
            draft.conditions.append(_injury(draft, item))
    if is_on(dig(system, "general", "panic")):
        draft.unread.append("The panic in progress")
