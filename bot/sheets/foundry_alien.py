"""Characters and synthetics of Foundry VTT's ALIEN system, versions 3 and 4."""

from bot.rules.alien.stats import ATTRIBUTES, SKILLS, stats
from bot.rules.errors import Refusal
from bot.rules.sheet import Gear, Trait
from bot.rules.text import fold
from bot.sheets.alien_text import note_gaps
from bot.sheets.draft import Draft
from bot.sheets.loose import dig, foundry_data, is_on, members, text_of, whole
from bot.sheets.reading import Ailment, Reading

_ATTRIBUTES = dict(zip(("str", "agl", "wit", "emp"), ATTRIBUTES, strict=True))
_SKILLS = {
    "heavyMach": "Heavy Machinery",
    "closeCbt": "Close Combat",
    "rangedCbt": "Ranged Combat",
    "medicalAid": "Medical Aid",
} | {name.lower(): name for name in SKILLS if " " not in name}
_SUPPLIES = {"air": "airsupply", "water": "water", "food": "food", "power": "power"}
_CONDITIONS = ("starving", "dehydrated", "exhausted", "freezing")
_OTHER_CONDITIONS = ("hypoxia", "gravitydyspraxia", "heatstroke", "fatigued")


def read(actor: object, system: object, name: str) -> Reading:
    kind = text_of(dig(actor, "type"))
    if kind not in ("character", "synthetic"):
        raise Refusal(
            f"That is a Foundry ALIEN document of type “{kind}”. Export a character or a synthetic, "
            "or type a creature in with /character create."
        )
    draft = Draft("alien", "Foundry ALIEN actor", name)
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
    draft.traits += [Trait(text_of(item.get("name"))) for item in items if item.get("type") == "talent"]
    if kind == "synthetic" and is_on(dig(system, "header", "synthstress")):
        draft.conditions.append(Ailment("synthetic", secret=True))
    elif kind == "synthetic":
        draft.traits.append(Trait("Synthetic"))
    gear = [item for item in items if item.get("type") in ("armor", "item") and is_on(_field(item, "header", "active"))]
    _gear(draft, system, gear if items else None)
    _state(draft, actor, system, items)
    note_gaps(draft)
    return draft.finish()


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
            draft.gear.append(Gear(text_of(item.get("name")), modifiers))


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
            draft.conditions.append(Ailment(text_of(item.get("name"))))
    if is_on(dig(system, "general", "panic")):
        draft.unread.append("The panic in progress")
