"""The XML that GCS and GCA export for Foundry VTT and Fantasy Grounds. The two share one layout."""

from xml.etree.ElementTree import Element

from bot.rules.errors import Refusal
from bot.sheets.arms import LABELS
from bot.sheets.gurps_draft import GurpsDraft
from bot.sheets.loose import figure, pounds, tech_level, text_at, whole
from bot.sheets.reading import Reading
from bot.sheets.traits import read_noted_trait

_ATTRIBUTES = {
    "st": "strength",
    "dx": "dexterity",
    "iq": "intelligence",
    "ht": "health",
    "per": "perception",
    "hp": "hitpoints",
    "fp": "fatiguepoints",
} | {
    key: key.replace("_", "")
    for key in ("will", "basic_speed", "basic_move", "vision", "hearing", "taste_smell", "touch", "fright_check")
}


def read(root: Element, name: str) -> Reading:
    found = root.findall("character") or root.findall("npc")
    if len(found) != 1 or found[0].find("attributes") is None:
        raise Refusal("That XML file does not hold one GURPS character. Export a single character and import that.")
    character = found[0]
    source = "Foundry export" if root.get("release") == "Foundry" else "Fantasy Grounds export"
    draft = GurpsDraft(source, text_at(character, "name") or name)
    _figures(draft, character)
    containers = {text_at(row, "parentuuid") for row in character.iterfind("*/*/*[parentuuid]")} - {""}
    for kind in ("skilllist", "spelllist"):
        for row in character.iterfind(f"abilities/{kind}/*"):
            if text_at(row, "uuid") not in containers or whole(row.findtext("level")):
                (_skill if kind == "skilllist" else _spell)(draft, row)
    for kind in ("adslist", "disadslist", "perkslist", "quirkslist"):
        for row in character.iterfind(f"traits/{kind}/*"):
            notes = " ".join(
                text for tag in ("notes", "text") for part in row.iterfind(tag) for text in part.itertext()
            )
            if title := text_at(row, "name"):
                draft.traits.append(read_noted_trait(title, notes))
    for row in character.iterfind("inventorylist/*[name]"):
        text = row.findtext
        carried = whole(text("carried")) != 0
        draft.take_item(
            text_at(row, "name"),
            text("count"),
            text("weight"),
            carried=carried,
            uses=text("uses"),
            most=text("maxuses"),
        )
    for kind in ("melee", "ranged"):
        for weapon in character.iterfind(f"combat/{kind}combatlist/*"):
            for mode in weapon.iterfind(f"{kind}modelist/*"):
                draft.take_attack(
                    text_at(weapon, "name"),
                    text_at(mode, "name"),
                    mode.findtext("level") or mode.findtext("lvl"),
                    text_at(mode, "damage"),
                    ranged=kind == "ranged",
                    skill="",
                    **{label: text_at(mode, label.lower()) or text_at(weapon, label.lower()) for label in LABELS},
                )
    for row in character.iterfind("combat/protectionlist/*[location]"):
        draft.take_dr_text(text_at(row, "location"), text_at(row, "dr"))
    if not draft.armour and (general := text_at(character, "combat/dr")):
        draft.take_dr_text("torso", general)
    draft.note_missing_db()
    return draft.finish()


def _skill(draft: GurpsDraft, row: Element) -> None:
    draft.take_skill(text_at(row, "name"), row.findtext("level"), row.findtext("type"), row.findtext("relativelevel"))


def _spell(draft: GurpsDraft, row: Element) -> None:
    text = row.findtext
    draft.take_spell(
        text_at(row, "name"),
        text("level"),
        (text("type"), text("difficulty"), text("relativelevel")),
        classes=text("class"),
        college=text("college"),
        cost=text("cost") or text("costmaintain"),
        upkeep=text("maintain"),
        time=text("time"),
        duration=text("duration"),
        resisted=text("resist"),
    )


def _figures(draft: GurpsDraft, character: Element) -> None:
    text = character.findtext
    draft.take({key: figure(text(f"attributes/{tag}")) for key, tag in _ATTRIBUTES.items()})
    draft.take_pools(text("attributes/hps"), text("attributes/fps"))
    draft.take_damage(text("attributes/thrust"), text("attributes/swing"))
    level = next((level for level in range(5) if whole(text(f"encumbrance/enc_{level}"))), None)
    unencumbered, encumbered = figure(text("encumbrance/enc0_dodge")), figure(text("combat/dodge"))
    draft.take(
        {
            "basic_lift": pounds(text("attributes/basiclift")),
            "encumbrance": level,
            "dodge": unencumbered or (encumbered + (level or 0) if encumbered else None),
            "sm": figure(text("traits/sizemodifier")),
            "tl": tech_level(text("traits/tl")),
            "age": figure(text("traits/age")),
        }
    )
