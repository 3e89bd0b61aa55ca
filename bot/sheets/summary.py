"""A sheet in a few words, and how one differs from another."""

from collections.abc import Iterator, Mapping

from bot.rules.games import RULESETS
from bot.rules.gurps.body import SKULL_DR
from bot.rules.sheet import Armour, Sheet, Trait
from bot.rules.text import counted
from bot.rules.units import amount
from bot.sheets.combat import LOCATIONS
from bot.sheets.draft import label

_HEADLINE = ("st", "dx", "iq", "ht", "will", "per", "basic_speed", "strength", "agility", "wits", "empathy", "armour")


def titled(trait: Trait) -> str:
    level = f" {trait.level}" * (trait.level != 1)
    return f"{trait.name}{level}" + "".join(f" ({part})" for part in (trait.detail, trait.control) if part)


def contents(sheet: Sheet) -> list[str]:
    """What was read."""
    figures = [f"{label(key)} {amount(sheet.attributes[key])}" for key in _HEADLINE if key in sheet.attributes]
    if torso := sheet.armour.get("torso") or sheet.armour.get("all"):
        figures.append(f"torso DR {_dr(torso)}")
    counts = {"skill": len(sheet.skills), "trait": len(sheet.traits), "attack": len(sheet.attacks)}
    return figures + [counted(count, noun) for noun, count in counts.items() if count]


def _dr(armour: Armour) -> str:
    split = "".join(f"/{dr}" for dr in dict.fromkeys(armour.against.values()))
    return f"{armour.dr}{split}{'*' * armour.flexible}"


def _entries(sheet: Sheet, game: str) -> dict[str, str]:
    entries = {label(key): amount(value) for key, value in RULESETS[game].attributes(sheet).items()}
    if game == "gurps":
        for place in LOCATIONS:
            armour = sheet.armour.get(place) or sheet.armour.get("all") or Armour(0)
            entries[f"{place} DR"] = (
                _dr(armour) if place != "skull" or place in sheet.armour else str(armour.dr + SKULL_DR)
            )
    entries |= dict.fromkeys(map(titled, sheet.traits), "")
    entries |= {name: str(level) for name, level in sheet.skills.items()}
    entries |= {f"{attack.name}:": f"{attack.level or '?'}, {attack.damage}" for attack in sheet.attacks}
    return entries | {gear.name: "" for gear in sheet.gear}


def changes(before: Sheet, after: Sheet, game: str) -> list[str]:
    old, new = _entries(before, game), _entries(after, game)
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
