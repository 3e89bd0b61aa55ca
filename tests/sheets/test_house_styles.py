"""Stat blocks as other people lay them out."""

import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.rules.items import Item, carried_weight
from bot.rules.sheet import Armour, Trait
from bot.rules.spells import Spell
from bot.rules.weapons import Range, Reach, Shield
from bot.sheets.statblock import read_block
from tests.sheets.house_styles import GUARDS

HEAD = "Toad\nST 14; DX 10; IQ 3; HT 12.\n"


def block(text):
    return read_block(HEAD + text, "gurps")


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
@pytest.mark.parametrize("style", GUARDS)
def test_one_guard_in_every_style(style, ending):
    reading = read_block(GUARDS[style].replace("\n", ending), "gurps")
    sheet = reading.sheet
    assert sheet.name.title() == "Gate Guard"
    assert [sheet.attributes[key] for key in ("st", "dx", "iq", "ht")] == [12, 11, 9, 13]
    assert sheet.armour == {"all": Armour(1), "torso": Armour(4), "vitals": Armour(4)}
    assert sheet.skills == {"Brawling": 12, "Intimidation": 10}
    assert set(sheet.traits) == {Trait("High Pain Threshold"), Trait("Night Vision", 2)}
    assert [(each.name, each.level, each.damage, each.reach, each.parry) for each in sheet.attacks] == [
        ("Spear", 13, "1d+2 imp", Reach(1, 2), 9)
    ]
    assert reading.items == []


DOUBTFUL = [
    *("HP 30 (when swollen)", "HP 5 in daylight", "DR 9 (front only)", "DR 12 vs. magic", "Enraged DR 7"),
    *("DR 8 when curled up", "Stealth-18 (in mud)", "Stealth-9 on stone", "Dodge 12 with room to hop"),
]


@given(
    st.lists(st.sampled_from(DOUBTFUL), unique=True).flatmap(
        lambda more: st.permutations([*more, "HP 20", "DR 2", "Stealth-12", "Dodge 8"])
    )
)
def test_a_figure_that_is_not_understood_never_overrides_one_that_was(entries):
    reading = block("; ".join(entries))
    sheet = reading.sheet
    assert (sheet.attributes["hp"], sheet.attributes["dodge"]) == (20, 8)
    assert (sheet.armour, sheet.skills, sheet.traits) == ({"all": Armour(2)}, {"Stealth": 12}, ())
    assert len([gap for gap in reading.unread if not gap.startswith("No ")]) == len(entries) - 4


@pytest.mark.parametrize(
    ("text", "armour"),
    [
        ("DR 2.\nTraits: Night Vision 4; DR 12 (vs. fire).", {"all": Armour(2, {"burn": 14})}),
        ("DR 2.\nTraits: Damage Resistance 3 (Limited, Crushing).", {"all": Armour(2, {"cr": 5})}),
        ("DR 5 in torso, 1 elsewhere.", {"all": Armour(1), "torso": Armour(5), "vitals": Armour(5)}),
        ("Dodge 9; DR 4 (2 vs. crushing).", {"all": Armour(4, {"cr": 2})}),
        ("DR 3.\nGear: Leather jacket (DR 1).", {"all": Armour(3)}),
        ("Gear: Leather jacket (DR 1).", {"all": Armour(1)}),
    ],
)
def test_qualified_dr(text, armour):
    assert block(text).sheet.armour == armour


def test_markdown_footnotes():
    text = "## Tansy\n**ST** 7[^1]; **DX** 14[^ring]\n\n**Skills**: Stealth-16[^1].\n\n"
    text += "[^1]: Small.\n[^ring]: DX 12 without it."
    reading = read_block(text, "gurps")
    assert (reading.sheet.attributes, reading.sheet.skills) == ({"st": 7, "dx": 14}, {"Stealth": 16})
    assert "“DX 12 without it.”" in reading.unread


@pytest.mark.parametrize("heading", ["Game Statistics", "Stats", "### Stat Block", "GURPS 4e Stats", "Combat"])
def test_a_heading_above_the_figures_is_no_name(heading):
    text = (
        f"Lamplighter\n\nHe knows every alley in the lower town and sells that knowledge.\n\n{heading}\nST 10; DX 12."
    )
    assert read_block(text, "gurps").sheet.name == "Lamplighter"


def test_a_heading_never_joins_the_first_entry():
    sheet = block(
        "\n**Notable Traits**: Injury Tolerance (Homogenous).\n\n**Main Skills**: Brawling-14, Stealth-12."
    ).sheet
    assert sheet.traits == (Trait("Injury Tolerance", detail="Homogenous"),)
    assert sheet.skills == {"Brawling": 14, "Stealth": 12}


def test_labels_with_their_figures_on_the_next_line():
    sheet = read_block("Poacher\nST:\n13\nHP:\n15\nDX:\n12\nDR:\n2\nSkills: Bow-14.", "gurps").sheet
    assert (sheet.attributes, sheet.armour) == ({"st": 13, "hp": 15, "dx": 12}, {"all": Armour(2)})


def test_attack_lines_with_modes_and_the_damage_last():
    sheet = block("- Boathook 13 – Thrust 1d+2 imp, Swing 2d+1 cr, Parry 9\n- Sling 11 – Range 70/120, 2d-1 pi").sheet
    assert [(each.name, each.level, each.damage, each.parry, each.range) for each in sheet.attacks] == [
        ("Boathook (Thrust)", 13, "1d+2 imp", 9, None),
        ("Boathook (Swing)", 13, "2d+1 cr", 9, None),
        ("Sling", 11, "2d-1 pi", None, Range(120, 70)),
    ]
    assert sheet.skills == {}


@pytest.mark.parametrize(
    "text",
    [
        "Spells: Sleep-16 (cost 4, time 3 s); Light-14.",
        "Spells Known\nSleep-16: cost 4, time 3 s\nLight-14",
        "\n| Spell | Level | Cost | Time |\n|-|-|-|-|\n| Sleep | 16 | 4 | 3 s |\n| Light | 14 | | |",
    ],
)
def test_spells(text):
    sheet = block(text).sheet
    assert sheet.skills == {"Sleep": 16, "Light": 14}
    assert sheet.spells == (Spell("Sleep", cost="4", time="3 s"), Spell("Light"))


def test_printed_gear_does_not_slow_a_printed_move_again():
    reading = block("Move 4.\nEquipment: Colt 45, 20 arrows (2 lbs), Plate (60 lb).")
    assert reading.items == [Item("Colt 45"), Item("Arrows", 20, 0.1), Item("Plate", 1, 60)]
    assert reading.sheet.load_with(0, carried_weight(reading.items)) == 0


def test_a_shield_that_is_mentioned_twice_counts_once():
    reading = block("Block 10 (DB 2).\nGear: Medium Shield (DB 2, $60, 15 lbs).")
    assert (reading.sheet.shields, reading.items) == ((Shield("Medium Shield", 2),), [Item("Medium Shield", 1, 15)])


def test_a_name_with_a_comma_in_a_table():
    table = "\n| Weapon | Level | Damage | Rcl |\n|-|-|-|-|\n| Rifle, 5.56mm | 14 | 5d pi | 2 |"
    assert [(each.name, each.level) for each in block(table).sheet.attacks] == [("Rifle, 5.56mm", 14)]


def test_a_slip_in_a_block_is_kept_and_pointed_out():
    reading = block("Skills: Climibing-10; Frog Lore-12.")
    assert (reading.new_skills, reading.doubts) == (["Frog Lore"], [])
    assert "“Climibing” means Climbing" in reading.unread[0]


def test_a_typed_line_does_not_load_the_markdown_parser():
    code = (
        "import sys; from bot.sheets.files import read_file; read_file(b'Mara: ST 11, Stealth 12', 'gurps');"
        "sys.exit('markdown_it' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
