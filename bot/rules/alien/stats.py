"""Attributes, skills and the units of time (pp. 27-28, 83)."""

from bot.rules.gametime import DAY, HOUR, MINUTE
from bot.rules.sheet import Sheet, per_sheet

ROUND = 10
TURN = 10 * MINUTE
SHIFT = 6 * HOUR
INTERVAL_NAMES = {ROUND: "Round", TURN: "Turn", SHIFT: "Shift", DAY: "day"}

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
"""Each is the item of that name, whose quantity is its rating. One that is absent is not tracked."""
MOST_SUPPLY = 1000
MOST_SUPPLY_DICE = 6
COUNTERS = {"rads": "Rads", "permanent_rads": "permanent Rads", "story_points": "Story Points"}
"""Live values that are kept with the pools, and their labels."""
_AVERAGE = 3


@per_sheet
def stats(sheet: Sheet) -> dict[str, int]:
    """Every attribute, with `health` (the maximum) and `armour`."""
    known = dict.fromkeys(ATTRIBUTES, _AVERAGE) | {key: int(value) for key, value in sheet.attributes.items()}
    known.setdefault("health", known["strength"] + 2 * sheet.level("tough"))
    known.setdefault("armour", 0)
    return known
