"""A sheet in a few words, and how one differs from another."""

from collections.abc import Iterator, Mapping, Sized

from bot.rules.alien_arms import Creature
from bot.rules.games import RULESETS
from bot.rules.gurps.body import SKULL_DR
from bot.rules.gurps.movement import ENCUMBRANCE_NAMES
from bot.rules.item_notation import weight_unit
from bot.rules.items import Item
from bot.rules.sheet import Armour, Attack, Sheet, Trait
from bot.rules.text import counted, fold
from bot.rules.units import amount
from bot.sheets.arms import statistics
from bot.sheets.combat import LOCATIONS
from bot.sheets.draft import Draft, label

_HEADLINE = ("st", "dx", "iq", "ht", "will", "per", "basic_speed", "strength", "agility", "wits", "empathy", "armour")


def titled(trait: Trait) -> str:
    level = f" {trait.level}" if trait.level != 1 else ""
    return f"{trait.name}{level}" + "".join(f" ({part})" for part in (trait.detail, trait.control) if part)


def contents(sheet: Sheet, items: Sized = ()) -> list[str]:
    """What was read."""
    figures = [f"{label(key)} {amount(sheet.attributes[key])}" for key in _HEADLINE if key in sheet.attributes]
    if torso := sheet.armour.get("torso") or sheet.armour.get("all"):
        figures.append(f"torso DR {_dr(torso)}")
    if sheet.creature:
        figures += _creature(sheet.creature)
    counts = {
        "skill": len(sheet.skills) - len(sheet.spells),
        "spell": len(sheet.spells),
        "trait": len(sheet.traits),
        "attack": len(sheet.attacks) + len(sheet.creature.attacks if sheet.creature else ()),
        "weapon": len(sheet.weapons),
        "item": len(items),
    }
    return figures + _shields(sheet) + [counted(count, noun) for noun, count in counts.items() if count]


def itemised(draft: Draft, items: list[Item]) -> Iterator[str]:
    """Each thing that a typed line gave, as it was understood."""
    sheet = draft.sheet()
    for key, value in sheet.attributes.items():
        figure = amount(value, "lb" if key in ("load", "basic_lift") else "")
        yield f"{ENCUMBRANCE_NAMES[int(value)]} encumbrance" if key == "encumbrance" else f"{label(key)} {figure}"
    for key, value in draft.pools.items():
        yield f"{'current ' if key in ('hp', 'fp', 'health') else ''}{label(key)} {amount(value)}"
    yield from (f"{kind} {dice}" for kind, dice in sheet.damage.items())
    yield from _armour(sheet)
    yield from _shields(sheet)
    for name, level in sheet.skills.items():
        spell = draft.spells.get(name)
        yield f"{name} {level}" + (f" ({', '.join(filter(None, ('spell', str(spell))))})" if spell else "")
    yield from map(titled, sheet.traits)
    if draft.reserve is not None:
        yield f"{draft.reserve} left in the Energy Reserve"
    yield from (f"{attack.name} ({attack.level or 'no level'}): {_attack(attack)}" for attack in sheet.attacks)
    yield from map(str, sheet.weapons)
    if sheet.creature:
        yield from (*_creature(sheet.creature), *map(str, sheet.creature.attacks))
    if sheet.signature_item:
        yield f"signature item {sheet.signature_item}"
    yield from (f"item {item.shown(weight_unit(draft.game))}" for item in items if fold(item.name) not in draft.pools)


def _attack(attack: Attack) -> str:
    notes = f"for the GM: {attack.notes}" if attack.notes else ""
    return ", ".join(filter(None, (attack.damage, *statistics(attack), notes)))


def _shields(sheet: Sheet) -> list[str]:
    return [f"{each.name} DB {each.db} ({'in' if each.counted else 'added to'} the defences)" for each in sheet.shields]


def _creature(creature: Creature) -> list[str]:
    fire = "" if creature.fire_armour is None else f"Armour {creature.fire_armour} against fire"
    acid = f"Acid {creature.acid}" if creature.acid else ""
    return list(
        filter(None, (f"a creature of Speed {creature.speed}", fire, acid, "sprints" if creature.sprints else ""))
    )


def _armour(sheet: Sheet) -> Iterator[str]:
    for place, armour in sheet.armour.items():
        if place != "vitals" or armour != sheet.armour.get("torso"):
            against = (
                f"{dr} against {'/'.join(kind for kind, each in armour.against.items() if each == dr)}"
                for dr in dict.fromkeys(armour.against.values())
            )
            remarks = ", ".join([*against, *([f"{armour.innate} innate"] if armour.innate else [])])
            figure = f"DR {armour.dr}{'*' if armour.flexible else ''}{'' if place == 'all' else f' {place}'}"
            yield f"{figure} ({remarks})" if remarks else figure


def _dr(armour: Armour) -> str:
    split = "".join(f"/{dr}" for dr in dict.fromkeys(armour.against.values()))
    return f"{armour.dr}{split}{'*' if armour.flexible else ''}"


def _entries(sheet: Sheet, game: str, *, in_detail: bool) -> dict[str, str]:
    entries = {label(key): amount(value) for key, value in RULESETS[game].attributes(sheet).items()}
    if game == "gurps":
        for place in LOCATIONS:
            armour = sheet.armour.get(place) or sheet.armour.get("all") or Armour(0)
            entries[f"{place} DR"] = (
                _dr(armour) if place != "skull" or place in sheet.armour else str(armour.dr + SKULL_DR)
            )
    entries |= dict.fromkeys(map(titled, sheet.traits), "")
    entries |= {name: str(level) for name, level in sheet.skills.items()}
    for attack in sheet.attacks:
        entries[f"{attack.name}:"] = f"{attack.level or '?'}, {_attack(attack) if in_detail else attack.damage}"
    if in_detail:
        entries |= {each.name: f"{entries[each.name]} ({each})" for each in sheet.spells if str(each)}
        entries |= dict.fromkeys(map(str, (*_shields(sheet), *sheet.weapons)), "")
    if creature := sheet.creature:
        fire = sheet.attributes.get("armour", 0) if creature.fire_armour is None else creature.fire_armour
        entries |= {"Speed": str(creature.speed), "Acid": str(creature.acid), "Armour against fire": str(fire)}
        entries |= dict.fromkeys(map(str, creature.attacks), "")
    return entries | {gear.name: "" for gear in sheet.gear}


def changes(before: Sheet, after: Sheet, game: str) -> list[str]:
    """What an older sheet never held is no change."""
    old, new = (_entries(sheet, game, in_detail=before.whole) for sheet in (before, after))
    places = [f"{place} DR" for place in LOCATIONS if place != "skull"]
    if game == "gurps" and all(_is_even(entries, places) for entries in (old, new)):
        for entries in (old, new):
            entries["DR"] = entries["torso DR"]
            for place in (*places, "skull DR"):
                del entries[place]
    return list(_differences(old, new))


def _is_even(entries: Mapping[str, str], places: list[str]) -> bool:
    """Whether one figure gives the DR everywhere, with the skull's own 2 on top."""
    dr = entries["torso DR"]
    return (
        all(entries[place] == dr for place in places)
        and dr.isdecimal()
        and entries["skull DR"] == str(int(dr) + SKULL_DR)
    )


def _differences(old: Mapping[str, str], new: Mapping[str, str]) -> Iterator[str]:
    for name, value in new.items():
        if name not in old:
            yield f"new {name} {value}".rstrip()
        elif old[name] != value:
            yield f"{name} {old[name]} → {value}"
    yield from (f"no {name.rstrip(':')}" for name in old if name not in new)
