"""A made-up GCS character (format 5) with the size and make-up of a real one: 105 KB, about 4,000 values."""

import json
from functools import cache

from tests.standin.model import Upload

SIZE = 105_000
ATTRIBUTES = {"st": 12, "dx": 12, "iq": 12, "ht": 12, "will": 12, "fright_check": 12, "per": 12, "vision": 12}
ATTRIBUTES |= {"hearing": 12, "taste_smell": 12, "touch": 12, "basic_speed": 6, "basic_move": 6, "fp": 12, "hp": 12}
LOCATIONS = ["eye", "skull", "face", "leg", "arm", "torso", "groin", "hand", "foot", "neck", "vitals"]
FIELDS = ["Stealth", "Climbing", "Survival", "Riding", "Artist", "Smith", "Navigation", "Mechanic", "Law", "Boating"]
PLACES = ["Arctic", "Desert", "Jungle", "Plains", "Swamp", "Urban", "Island", "Mountain", "Woodland", "River"]


def row(kind, number, **fields):
    id = f"{kind}{number:016}"
    source = {"library": "benchmarks/made_up_library", "path": "Made Up/Made Up Entries.lib", "id": id}
    return {"id": id, "source": source, "reference": "B1", "tags": ["Mental", "Outdoor", "Street"], **fields}


def skill(number):
    named = {"name": FIELDS[number % len(FIELDS)]}
    if number >= len(FIELDS):
        named["specialization"] = PLACES[number // len(FIELDS) - 1]
    defaults = [
        {"type": "iq", "modifier": -5},
        {"type": "skill", "name": {"compare": "is", "qualifier": "Naturalist"}, "modifier": -3},
    ]
    origin = {"type": "iq", "modifier": -5, "level": 7, "adjusted_level": 7, "points": -7}
    calc = {"level": 10 + number % 6, "rsl": "IQ+1"}
    return row("s", number, **named, difficulty="iq/a", defaults=defaults, points=4, defaulted_from=origin, calc=calc)


def trait(number):
    modifiers = [row("m", number * 2 + index, name="Costs Fatigue", cost_adj="-5%", disabled=True) for index in (0, 1)]
    return row("t", number, name=f"Habit {number}", base_points=-1, modifiers=modifiers, calc={"points": -1})


def item(number):
    calc = {"value": 10, "extended_value": 10, "weight": "0.25 lb", "extended_weight": "0.25 lb"}
    features = [{"type": "dr_bonus", "locations": ["arm"], "amount": 0}]
    fields = {"base_value": "10", "base_weight": "0.25 lb", "quantity": 1, "equipped": True}
    return row("e", number, description=f"Keepsake {number}", **fields, features=features, calc=calc)


@cache
def gcs_sheet(name):
    locations = [
        {"id": id, "choice_name": id.title(), "table_name": id.title(), "calc": {"roll_range": "-", "dr": {"all": 1}}}
        for id in LOCATIONS
    ]
    sheet = {
        "version": 5,
        "id": "A0000000000000000",
        "profile": {"name": name, "weight": "160 lb"},
        "settings": {
            "attributes": [{"id": id, "type": "integer", "name": id.title(), "base": "10"} for id in ATTRIBUTES],
            "body_type": {"name": "Humanoid", "roll": "3d", "locations": locations},
        },
        "attributes": [
            {"attr_id": id, "adj": 0, "calc": {"value": value} | ({"current": value} if id in ("hp", "fp") else {})}
            for id, value in ATTRIBUTES.items()
        ],
        "traits": [{"id": "T0000000000000000", "name": "Habits", "children": [trait(n) for n in range(28)]}],
        "skills": [skill(number) for number in range(40)],
        "equipment": [item(0)],
        "calc": {"swing": "1d+2", "thrust": "1d-1", "basic_lift": "29 lb", "move": [6, 4, 3, 2, 1], "dodge": [9] * 5},
    }
    while len(text := json.dumps(sheet, indent="\t")) < SIZE:
        sheet["equipment"].append(item(len(sheet["equipment"])))
    return Upload("character.gcs", text.encode())
