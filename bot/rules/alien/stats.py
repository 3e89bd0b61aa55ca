"""Attributes and skills (pp. 27-28)."""

from bot.rules.sheet import Sheet

ATTRIBUTES = ("strength", "agility", "wits", "empathy")
SKILLS = {
    "Heavy Machinery": "strength",
    "Stamina": "strength",
    "Close Combat": "strength",
    "Mobility": "agility",
    "Ranged Combat": "agility",
    "Piloting": "agility",
    "Observation": "wits",
    "Comtech": "wits",
    "Survival": "wits",
    "Command": "empathy",
    "Manipulation": "empathy",
    "Medical Aid": "empathy",
}
SUPPLIES = ("air", "water", "food", "power")
_AVERAGE = 3


def stats(sheet: Sheet) -> dict[str, int]:
    """Every attribute, with `health` (the maximum) and `armour`. A sheet may also give starting supplies."""
    known: dict[str, int] | None = sheet.derived.get("stats")
    if known is None:
        known = dict.fromkeys(ATTRIBUTES, _AVERAGE) | {key: int(value) for key, value in sheet.attributes.items()}
        known.setdefault("health", known["strength"] + 2 * sheet.level("tough"))
        known.setdefault("armour", 0)
        sheet.derived["stats"] = known
    return known
