"""Attributes lost for good, as to age or lack of air."""

from msgspec import structs

from bot.rules.character import Character
from bot.rules.gurps.rolls.skills import base_of
from bot.rules.gurps.stats import SENSES, stat
from bot.rules.scene import Scene
from bot.rules.sheet import Sheet

_FOLLOWERS = {"st": ("hp",), "dx": (), "iq": ("will", "per", "fright_check", *SENSES), "ht": ("fp",)}
_SPEED_PER_LEVEL = 0.25


def _lowered(sheet: Sheet, attribute: str, levels: int) -> Sheet:
    """The sheet with an attribute lowered, and all that rests on it. Negative levels raise it."""
    given = dict(sheet.attributes) | {attribute: stat(sheet, attribute) - levels}
    for key in _FOLLOWERS[attribute]:
        if key in given:
            given[key] = max(0, given[key] - levels)
    if attribute == "st":
        given.pop("basic_lift", None)
    if attribute in ("dx", "ht") and "basic_speed" in given:
        before = given["basic_speed"]
        given["basic_speed"] = max(0, before - levels * _SPEED_PER_LEVEL)
        for key in given.keys() & ("basic_move", "dodge"):
            given[key] = max(0, given[key] - int(before) + int(given["basic_speed"]))
    bases = (attribute, *_FOLLOWERS[attribute])
    skills = {
        name: level - levels * (base_of(sheet, name) in bases and name not in ("Parry", "Block"))
        for name, level in sheet.skills.items()
    }
    attacks = tuple(
        structs.replace(attack, level=attack.level - levels) if attack.level and attribute == "dx" else attack
        for attack in sheet.attacks
    )
    return structs.replace(sheet, attributes=given, skills=skills, attacks=attacks)


def lower_for_good(scene: Scene, who: Character, attribute: str, levels: int, cause: str, page: str) -> None:
    """Lower "st", "dx", "iq" or "ht" on the sheet. The cause is named openly."""
    levels, label = min(levels, stat(who.sheet, attribute)), attribute.upper()
    scene.ruleset.change_sheet(scene, who, _lowered(who.sheet, attribute, levels))
    with scene.openly():
        detail = f"{label} −{levels}, now {stat(who.sheet, attribute)}"
        scene.note(who, f"loses {label} for good to {cause}", page, detail)


def give_back(scene: Scene, who: Character, attribute: str, levels: int, page: str) -> None:
    """Take back what `lower_for_good` did."""
    scene.ruleset.change_sheet(scene, who, _lowered(who.sheet, attribute, -levels))
    scene.note(who, f"keeps {attribute.upper()} after all", page, f"now {stat(who.sheet, attribute)}")
