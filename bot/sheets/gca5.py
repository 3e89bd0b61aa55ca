"""GURPS Character Assistant 5 saves."""

import csv
import re
from xml.etree.ElementTree import Element

from msgspec.structs import replace

from bot.rules import limits
from bot.rules.errors import Refusal
from bot.rules.weapons import Shield
from bot.sheets.combat import places
from bot.sheets.gurps_draft import GurpsDraft
from bot.sheets.loose import figure, text_at, whole
from bot.sheets.reading import Reading
from bot.sheets.skill_names import marked
from bot.sheets.traits import CONTROL_NUMBERS, needs_detail, read_trait

_ATTRIBUTES = {
    **{key: key.upper() for key in ("st", "dx", "iq", "ht")},
    **{key: key.replace("_", " ").title() for key in ("will", "basic_speed", "basic_move", "dodge", "basic_lift")},
    **{key: key.replace("_", " ").title() for key in ("vision", "hearing", "touch", "fright_check")},
    "per": "Perception",
    "hp": "Hit Points",
    "fp": "Fatigue Points",
    "sm": "Size Modifier",
    "tl": "Tech Level",
    "taste_smell": "Taste/Smell",
}
_TRAIT_LISTS = ("advantages", "perks", "disadvantages", "quirks", "features")
# GCA keeps these as level 2 of another trait.
_SECOND_LEVELS = {
    "Fit": "Very Fit",
    "Unfit": "Very Unfit",
    "Rapid Healing": "Very Rapid Healing",
    "Flexibility": "Double-Jointed",
    "Combat Reflexes": "Enhanced Time Sense",
}
_STATISTICS = {"Block": "charblockscore", "ST": "charminst"} | {
    label: f"char{label.lower()}" for label in ("Reach", "Acc", "RoF", "Shots", "Bulk", "Rcl")
}
_POUNDS_IN_A_KILOGRAM = 2.20462


def _title(trait: Element) -> str:
    name, extension = text_at(trait, "name"), text_at(trait, "nameext")
    return f"{name} ({extension})" if extension else name


def read(root: Element, name: str) -> Reading:
    characters = root.findall("character")
    if len(characters) != 1:
        raise Refusal(f"That GCA5 file holds {len(characters)} characters. Save one character to a file of its own.")
    character = characters[0]
    draft = GurpsDraft("GCA5 sheet", text_at(character, "name") or name)
    scores = {_title(trait): figure(trait.findtext("score")) for trait in character.iterfind("traits/attributes/trait")}
    draft.take({key: scores.get(title) for key, title in _ATTRIBUTES.items()})
    draft.take({"age": figure(character.findtext("vitals/age"))})
    if (penalty := scores.get("Encumbrance Penalty")) is not None:
        draft.take({"encumbrance": min(abs(penalty), 4)})
    if scores.get("Metric") and "basic_lift" in draft.attributes:
        draft.attributes["basic_lift"] *= _POUNDS_IN_A_KILOGRAM
    _basic_damage(draft, character, scores.get("Striking ST") or scores.get("ST") or 0)
    for kind, take in (("skills", _skill), ("spells", _spell)):
        for skill in character.iterfind(f"traits/{kind}/trait"):
            if skill.find("childkeylist") is None or whole(skill.findtext("level")):
                take(draft, skill)
    for kind in _TRAIT_LISTS:
        for trait in character.iterfind(f"traits/{kind}/trait"):
            _trait(draft, trait)
    draft.take_reserve(scores.get("Energy Reserve"), None)
    current = text_at(character, "currentloadout")
    loadout = next((each for each in character.iterfind("loadouts/loadout") if text_at(each, "name") == current), None)
    _equipment(draft, character, loadout, "kg" if scores.get("Metric") else "lb")
    for trait in character.iterfind("traits/*/trait"):
        _attacks(draft, trait)
    _armour(draft, character, loadout)
    return draft.finish()


def _skill(draft: GurpsDraft, skill: Element) -> None:
    tech_level = text_at(skill, "tl")
    name = marked(_title(skill), f"/TL{tech_level}") if tech_level.isdecimal() else _title(skill)
    draft.take_skill(name, skill.findtext("level"), skill.findtext("type"))


def _spell(draft: GurpsDraft, spell: Element) -> None:
    text = spell.findtext
    # A category that begins with ~ is a list that the spell is on, such as "~Holy - Healing".
    categories = [part.strip() for part in text_at(spell, "cat").split(",")]
    colleges = (part.rpartition(" - ")[2] for part in categories if " - " in part or not part.startswith("~"))
    draft.take_spell(
        _title(spell),
        text("level"),
        (text("type"),),
        classes=text("ref/class"),
        college=", ".join(dict.fromkeys(colleges)),
        cost=text("ref/castingcost"),
        time=text("ref/time"),
        duration=text("ref/duration"),
    )


def _equipment(draft: GurpsDraft, character: Element, loadout: Element | None, unit: str) -> None:
    """With a loadout, only its items and what they hold are carried. A stored weight includes count and contents."""
    rows = character.findall("traits/equipment/trait")
    parents = {f"k{row.get('idkey')}": text_at(row, "parentkey") for row in rows}
    chosen = None if loadout is None else {f"k{item.get('idkey')}" for item in loadout.iterfind("items/*")}
    for row in rows:
        key = f"k{row.get('idkey')}"
        for _ in range(limits.NESTING):
            if chosen is None or key in chosen or not parents.get(key):
                break
            key = parents[key]
        carried = (chosen is None or key in chosen) and not _is_inactive(row)
        count = figure(row.findtext("count"))
        own = max(0, (figure(row.findtext("weight")) or 0) - (figure(row.findtext("calcs/childrenweights")) or 0))
        each = own / (count or 1) if own else figure(row.findtext("calcs/precountweight")) or 0
        draft.take_item(_title(row), count, f"{each:f} {unit}", carried=carried)
        if carried and 0 < (db := whole(row.findtext("armordata/chardb")) or 0) <= limits.NUMBER:
            draft.shields.append(Shield(_title(row), db))


def _basic_damage(draft: GurpsDraft, character: Element, strength: float) -> None:
    rows = {whole(row.findtext("st")) or 0: row for row in character.iterfind("basicdamages/basicdamage")}
    if reached := [least for least in rows if 0 < least <= strength <= max(rows)]:
        row = rows[max(reached)]
        dice = (f"{text_at(row, f'{kind}base')}d{whole(row.findtext(f'{kind}add')) or 0:+}" for kind in ("th", "sw"))
        draft.take_damage(*(text.removesuffix("+0") for text in dice))


def _trait(draft: GurpsDraft, trait: Element) -> None:
    name, level = _title(trait), whole(trait.findtext("level"))
    if not name or _is_inactive(trait):
        return
    control, details = None, []
    for modifier in trait.iterfind("modifiers/modifier"):
        wording = text_at(modifier, "shortname") or text_at(modifier, "name")
        number = re.search(r"\d{1,2}", wording)
        if text_at(modifier, "group") == "Self-Control" and number and int(number[0]) in CONTROL_NUMBERS:
            control = int(number[0])
        else:
            details.append(wording)
    if level == 2 and name in _SECOND_LEVELS:
        name, level = _SECOND_LEVELS[name], None
    elif needs_detail(name) and (grade := _level_name(trait, level)):
        details.append(grade)
        level = level if read_trait(name).name == "Susceptible" else None
    elif level == 1:
        level = None
    draft.traits.append(read_trait(name, level, control, tuple(details) if needs_detail(name) else ()))


def _level_name(trait: Element, level: int | None) -> str:
    """What a level stands for, where levels have names such as "+3 to resist,+8 to resist,Immune"."""
    names = next(csv.reader([text_at(trait, "calcs/levelnames")], skipinitialspace=True), [])
    return names[level - 1] if level and 0 < level <= len(names) and not names[0].startswith(("#", "%")) else ""


def _is_inactive(trait: Element) -> bool:
    tags = trait.iterfind("extended/extendedtag")
    return any(text_at(tag, "tagname").lower() == "inactive" and text_at(tag, "tagvalue") for tag in tags)


def _attacks(draft: GurpsDraft, trait: Element) -> None:
    modes = trait.findall("attackmodes/attackmode")
    for mode in modes:
        dice, divisor = text_at(mode, "chardamage"), text_at(mode, "chararmordivisor")
        if dice in ("", "0d") or _is_inactive(trait):
            continue
        usage, parry = text_at(mode, "name"), text_at(mode, "charparryscore")
        half, most = text_at(mode, "charrangehalfdam"), text_at(mode, "charrangemax")
        draft.take_attack(
            _title(trait),
            "" if usage.startswith("[") or (len(modes) == 1 and usage == "Primary") else usage,
            mode.findtext("charskillscore"),
            f"{dice}{f'({divisor})' if divisor else ''} {text_at(mode, 'chardamtype')}".strip(),
            ranged=bool(most),
            skill=_skill_used(text_at(mode, "charskillused")),
            Parry=parry + "".join(mark for mark in "UF" if mark in text_at(mode, "charparry") and mark not in parry),
            Range=f"{half}/{most}" if figure(half) else most,
            **{label: mode.findtext(tag) for label, tag in _STATISTICS.items()},
        )


def _skill_used(formula: str) -> str:
    """From a formula such as "SK:Brawling"-2."""
    named = re.match(r'"?(?:SK:([^"]+)|ST:(DX)\b)', formula)
    return named[1] or named[2] if named else ""


def _armour(draft: GurpsDraft, character: Element, loadout: Element | None) -> None:
    """The character's own body holds the innate DR, and that of the current loadout adds what is worn."""
    bare = {text_at(part, "name"): text_at(part, "dr") for part in character.iterfind("body/bodyitem")}
    parts = [] if loadout is None else loadout.findall("body/bodyitem")
    notes = {
        place: note
        for item in character.iterfind("traits/equipment/trait/armordata")
        if "split" in (note := text_at(item, "drnotes")).lower()
        for place in places(text_at(item, "charlocation"))
    }
    notes.setdefault("vitals", notes.get("torso", ""))
    for location, dr in ({text_at(part, "name"): text_at(part, "dr") for part in parts} or bare).items():
        covered = places(location)
        if len(covered) > 1 or location in ("All", "Skin", "Full Suit"):
            continue
        draft.take_dr_text(location, dr, notes.get(covered[0], "") if covered else "")
        if covered and (armour := draft.armour.get(covered[0])):
            own = whole(bare.get(location)) or 0
            draft.armour[covered[0]] = replace(armour, innate=max(0, min(armour.dr, own)))
