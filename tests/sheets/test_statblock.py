import contextlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.rules.errors import Refusal
from bot.rules.items import Item
from bot.rules.sheet import Armour, Attack, Sheet, Trait
from bot.rules.weapons import Accuracy, Reach, Shots
from bot.sheets.statblock import amend, read_block, read_stats

quick = settings(max_examples=150, derandomize=True, deadline=None)


def read_as(*fields, **named):
    return Sheet(*fields, **named, whole=True)


def gurps(text):
    return read_stats(f"Mara: {text}", "gurps").sheet


def test_a_typed_line_holds_only_what_it_gives():
    assert gurps("ST 11, HT 12, HP 14, DR 3, Stealth 14, High Pain Threshold") == read_as(
        "Mara",
        {"st": 11, "ht": 12, "hp": 14},
        {"Stealth": 14},
        {},
        (Trait("High Pain Threshold"),),
        (),
        {"all": Armour(3)},
    )


@pytest.mark.parametrize(
    "text",
    [
        "Mara: st 11,dx 12,Stealth 14",
        "Mara:ST11 DX12 Stealth14",
        "Mara ST: 11; DX: 12; Stealth-14.",
        "Mara, Strength 11, Dexterity=12, Stealth: 14,",
        "\ufeffMara：ST\u00a0１１，DX 12，Stealth–14",
        "Name: Mara\r\nST 11 [10]\r\nDX 12* [40]\r\nStealth (A) DX+2 [8]-14",
        "Mara: ST 11, DX 12, Stealth (A) DX-1 14",
        "Mara: ST 11 and DX 12 and Stealth 14",
    ],
)
def test_spellings_of_one_line(text):
    sheet = read_stats(text, "gurps").sheet
    assert (sheet.name, sheet.attributes, sheet.skills) == ("Mara", {"st": 11, "dx": 12}, {"Stealth": 14})


@pytest.mark.parametrize(
    "name",
    [
        "Will",
        "Goblin 2",
        "Dr. Vance",
        "Per",
        "Unit 7 (spare)",
        "Smith, John",
        "Zoë O'Hara",
        "李",
        "_x_",
        "**Bold**",
        "🐺",
    ],
)
def test_any_name_before_the_colon_is_kept(name):
    assert read_stats(f"{name}: ST 9", "gurps").sheet == read_as(name, {"st": 9})


@pytest.mark.parametrize(
    ("text", "attributes"),
    [
        ("TL 6, Age 50, SM −1", {"tl": 6, "age": 50, "sm": -1}),
        ("Speed 5,75, Move 6", {"basic_speed": 5.75, "basic_move": 6}),
        ("Speed 5¼", {"basic_speed": 5.25}),
        ("Load 10 kg", {"load": 22.0462}),
        ("BL 1,280 lbs.; HP 1,000", {"basic_lift": 1280, "hp": 1000}),
        ("Encumbrance extra-heavy", {"encumbrance": 4}),
        ("Encumbrance 2", {"encumbrance": 2}),
        ("Weight 150 lb, Height 5'10\", ST 9", {"st": 9}),
        ("İq 12", {"iq": 12}),
        ("TL 5+1", {"tl": 6}),
        ("FP N/A, SM +2 (3 hexes)", {"sm": 2}),
        ("Move 6/12", {"basic_move": 6}),
    ],
)
def test_figures(text, attributes):
    assert gurps(text) == read_as("Mara", attributes)


def test_current_and_maximum():
    reading = read_stats("Mara: HP -3/10, current FP 2", "gurps")
    assert (reading.sheet.attributes, reading.pools) == ({"hp": 10}, {"hp": -3, "fp": 2})


@pytest.mark.parametrize(
    ("text", "trait"),
    [
        ("hard to kill 2", Trait("Hard to Kill", 2)),
        ("Hard to Kill +2", Trait("Hard to Kill", 2)),
        ("Hard to Kill (2)", Trait("Hard to Kill", 2)),
        ("Night Vision (9)", Trait("Night Vision", 9)),
        ("Acute Taste & Smell 3", Trait("Acute Taste and Smell", 3)),
        ("Cowardice (12)", Trait("Cowardice", control=12)),
        ("Cowardice 12", Trait("Cowardice", control=12)),
        ("Phobia (Heights) (9)", Trait("Phobia", control=9, detail="Heights")),
        ("Duty (Navy; 15 or less)", Trait("Duty", detail="Navy; 15 or less")),
        ("Resistant (Poison; +3)", Trait("Resistant", detail="Poison; +3")),
        ("Resistant to Poison +8", Trait("Resistant", detail="Poison; +8")),
        ("Resistant to Poison (+3)", Trait("Resistant", detail="Poison; +3")),
        ("Immunity to Disease", Trait("Resistant", detail="Disease; immunity")),
        ("Susceptible to Disease 2", Trait("Susceptible", 2, detail="Disease")),
        ("Susceptible to Disease -2", Trait("Susceptible", 2, detail="Disease")),
        ("Injury Tolerance (Unliving; No Blood)", Trait("Injury Tolerance", detail="Unliving; No Blood")),
        ("Homogeneous", Trait("Injury Tolerance", detail="Homogenous")),
        ("Extra Legs (Four Legs)", Trait("Extra Legs", 2, detail="Four Legs")),
        ("Extra Arms 2", Trait("Extra Arms", 2)),
        ("Radiation Tolerance (PF 10)", Trait("Radiation Tolerance", 10, detail="PF 10")),
        ("Flexibility (Double-Jointed)", Trait("Double-Jointed")),
        ("high pain treshold", Trait("High Pain Threshold")),
        ("Lifting ST 2", Trait("Lifting ST", 2)),
        ("Temperature Tolerance 2 (Cold)", Trait("Temperature Tolerance", 2, detail="Cold")),
        ("Status -1", Trait("Status", -1)),
    ],
)
def test_traits(text, trait):
    assert gurps(text) == read_as("Mara", traits=(trait,))


@pytest.mark.parametrize(
    ("text", "armour"),
    [
        ("DR 12*", {"all": Armour(12, flexible=True)}),
        ("DR 6 innate", {"all": Armour(6, innate=6)}),
        ("DR 2 (Tough Skin)", {"all": Armour(2, flexible=True, innate=2)}),
        ("DR 4 torso", {"torso": Armour(4), "vitals": Armour(4)}),
        ("DR 4 skull", {"skull": Armour(6, innate=2)}),
        ("DR 3 (arms, legs)", {"arm": Armour(3), "leg": Armour(3)}),
        ("DR 4/2*", {"all": Armour(4, {"cr": 2}, flexible=True)}),
        ("DR 5 on torso, 2 on arms", {"torso": Armour(5), "vitals": Armour(5), "arm": Armour(2)}),
        ("Torso DR 5", {"torso": Armour(5), "vitals": Armour(5)}),
        ("DR 2 innate, DR 3", {"all": Armour(5, innate=2)}),
        ("DR 1 innate, DR 3 hands", {"all": Armour(1, innate=1), "hand": Armour(4, innate=1)}),
    ],
)
def test_dr(text, armour):
    assert gurps(text) == read_as("Mara", armour=armour)


def test_an_attack_among_other_entries():
    sheet = gurps("Broadsword (14): 2d+1 cutting, Reach 1, Parry 10, Guns/TL8 (Pistol) 12, Bow (13): 1d imp, Acc 2")
    assert sheet.attacks == (
        Attack("Broadsword", 14, "2d+1 cut", 10, skill="Broadsword", reach=Reach(1, 1)),
        Attack("Bow", 13, "1d imp", ranged=True, skill="Bow", accuracy=Accuracy(2)),
    )
    assert sheet.skills == {"Guns (Pistol)": 12}


BOOK = """Marsh Warden
75 points
The wardens are strong, and an old one has ST 15 or more when the fit takes him.

ST 12 [20]; DX 11 [20]; IQ 10 [0]; HT 12 [20].
Damage 1d-1/1d+2; BL 29 lbs.; HP 13 [2]; Will 11 [5]; Per
12 [10]; FP 12 [0].
Basic Speed 5.75 [0]; Basic Move 5 [0]; Dodge 8; Parry 9 (Spear).
5'11"; 170 lbs.
Advantages: Fearlessness 2 [4]; High Pain
Threshold [10]; Resistant to Disease
(+8) [5].
Disadvantages: Bad Temper (12) [-10].
Skills: Boating/TL3 (Unpowered)-
12; Spear-13; Survival
(Swampland)-14; Two-
Handed Sword-10.
"""
BLOG = """# Bestiary of the fens

## Marsh Warden

| **ST:** 12 | **HP:** 13 | **Speed:** 5.75 |
|---|---|---|
| **DX:** 11 | **Will:** 11 | **Move:** 5 |
| **IQ:** 10 | **Per:** 12 | **BL:** 29 |
| **HT:** 12 | **FP:** 12 | **Dodge:** 8 |

**Parry:** 9

- **Spear (13):** 1d+2 impaling. Reach 1, 2. Often made as a Deceptive Attack at -1 to defend.

*Traits:* Fearlessness 2; High Pain Threshold; Resistant to Disease (+8); Bad Temper (12).

### Skills
- Boating/TL3 (Unpowered) DX/A DX+1 [4] 12
- Spear (A) DX+2 [8]-13
- Survival (Swampland)-14
- Two-Handed Sword-10

**Notes:** Will not negotiate. Elders have ST 15; HP 20.
"""


@pytest.mark.parametrize(
    "text",
    [BOOK, BLOG, " ".join(BOOK.replace("-\n", "-").splitlines()[:1] + BOOK.replace("-\n", "-").splitlines()[4:])],
)
def test_printed_blocks(text):
    reading = read_block(text, "gurps")
    sheet = reading.sheet
    assert sheet.name == "Marsh Warden"
    assert sheet.attributes == {"st": 12, "dx": 11, "iq": 10, "ht": 12, "hp": 13, "will": 11, "per": 12, "fp": 12} | {
        "basic_lift": 29,
        "basic_speed": 5.75,
        "basic_move": 5,
        "dodge": 8,
    }
    assert sheet.skills == {
        "Parry": 9,
        "Boating (Unpowered)": 12,
        "Spear": 13,
        "Survival (Swampland)": 14,
        "Two-Handed Sword": 10,
    }
    assert sheet.traits == (
        Trait("Fearlessness", 2),
        Trait("High Pain Threshold"),
        Trait("Resistant", detail="Disease; +8"),
        Trait("Bad Temper", control=12),
    )
    assert reading.unread == ["No DR is given, so it is 0"]


MONSTER = """Bog Lurker
A hunched thing that waits under the duckweed for whoever comes
by. It is hard to hurt: it has DR 6, is Unliving, and never
lets go!
Height: 7'2", weight: 300 lbs., age: 80.
ST: 19 HP: 21 Speed: 5.25
DX: 11 Will: 10 Move: 4 (Water Move 8)
IQ: 6 Per: 12 Weight: 250-350 lbs.
HT: 12 FP: N/A SM: +1
Dodge: 8 Parry/Block: 9 (×2) DR: 6 (not vs. iron)
Fright Check: -2
Claw (14): 2d+1 cutting or 2d impaling (with the long thumb).
Reach C, 1.
Spit (12): Costs 1 FP. 1d-1(2) piercing + follow-up 1d toxic
(HT to resist). Ranged, with Acc 1, 1/2D 10,
Shots 1.
Stench (12 or 13): Resisted by HT.
Traits: Amphibious; Bloodlust
(9); Night Vision 7*; Regeneration (1 HP/minute);
DR 4; DR
2 vs. fire only; Resistant to Poison
5; Unliving.
Skills: Stealth-13 (15 in water); one of Brawling-14 or Wrestling-
14.
* On dry land, it has DX 9, Per
10, Dodge 7.
Class: Mundane.
Notes: The young have
ST 12, HP 12.
"""


def test_a_monster_as_copied_from_a_narrow_column():
    reading = read_block(MONSTER, "gurps")
    sheet = reading.sheet
    assert sheet.name == "Bog Lurker"
    assert sheet.attributes == {"age": 80, "st": 19, "hp": 21, "basic_speed": 5.25, "dx": 11, "will": 10} | {
        "basic_move": 4,
        "iq": 6,
        "per": 12,
        "ht": 12,
        "sm": 1,
        "dodge": 8,
    }
    assert sheet.armour == {"all": Armour(6, {"burn": 8}, innate=4)}
    assert sheet.skills == {"Parry": 9, "Block": 9, "Stealth": 13, "Brawling": 14, "Wrestling": 14}
    assert sheet.attacks == (
        Attack("Claw", 14, "2d+1 cut", skill="Brawling", reach=Reach(0, 1), notes="with the long thumb"),
        Attack("Claw", 14, "2d imp", skill="Brawling", reach=Reach(0, 1), notes="with the long thumb"),
        Attack(
            "Spit",
            12,
            "1d-1(2) pi + follow-up 1d tox",
            ranged=True,
            accuracy=Accuracy(1),
            shots=Shots(1),
            notes="1/2D 10; Costs 1 FP; HT to resist",
        ),
        Attack("Stench", 12, "Resisted by HT"),
    )
    assert sheet.traits[1:] == (
        Trait("Bloodlust", control=9),
        Trait("Night Vision", 7),
        Trait("Regeneration", detail="Fast; 1 HP/minute"),
        Trait("Damage Resistance", 4),
        Trait("Resistant", detail="Poison; +5"),
        Trait("Injury Tolerance", detail="Unliving"),
    )
    for unread in ("not vs. iron", "Fright Check -2", "15 in water", "On dry land"):
        assert any(unread in note for note in reading.unread)


def test_only_the_first_of_two_blocks_is_read():
    reading = read_block("Guard\nST 10; DX 10.\nSkills: Spear-11.\n\nST 12; DX 12.\nSkills: Spear-14.", "gurps")
    assert (reading.sheet.attributes, reading.sheet.skills) == ({"st": 10, "dx": 10}, {"Spear": 11})
    assert "second character" in reading.unread[0]


def test_a_table_with_labels_above_their_figures():
    text = "Wolf\n\n| ST | DX | IQ | HT |\n|:-:|:-:|:-:|:-:|\n| 10 | 12 | 4 | 12 |\n"
    assert read_block(text, "gurps").sheet == read_as("Wolf", {"st": 10, "dx": 12, "iq": 4, "ht": 12})


def test_attack_lines_and_gaps_in_a_nameless_block():
    text = "ST: 11\tHP: 11\nDX: 11\tDR: 4,0,2\n\n"
    text += "Carbine M1, 7.62mm (13): 4d+1 pi\nKnife, Fine (9): 1d cut, Reach C,1; 1d imp"
    reading = read_block(text, "gurps", "sentry")
    assert reading.sheet.name == "sentry"
    assert [(attack.name, attack.level, attack.damage) for attack in reading.sheet.attacks] == [
        ("Carbine M1, 7.62mm", 13, "4d+1 pi"),
        ("Knife, Fine", 9, "1d cut"),
        ("Knife, Fine", 9, "1d imp"),
    ]
    assert "DR 4,0,2" in reading.unread[0]
    assert reading.unread[1] == "No IQ or HT is given, so 10 is used"


def test_an_alien_sheet_as_printed():
    text = "Ash\nCareer: Scientist\nSTRENGTH 4, AGILITY 3, WITS 6, EMPATHY 2\n"
    text += "Skills: Comtech 3\nTalent: Analysis, android\n"
    sheet = read_block(text + "Gear: M4A3 Pistol, 2 reloads\nAge: 42", "alien").sheet
    assert (sheet.name, sheet.attributes["wits"], sheet.skills) == ("Ash", 6, {"Comtech": 3})
    assert sheet.traits == (Trait("Analysis"), Trait("Synthetic"))


def test_an_alien_line():
    reading = read_stats(
        "Reyes: strenght 4, Agility 3, stamina 1, Armor 3, Air 5, Health 1/6, Stress 2, Tough", "alien"
    )
    attributes = {"strength": 4, "agility": 3, "armour": 3, "health": 6}
    assert reading.sheet == read_as("Reyes", attributes, {"Stamina": 1}, traits=(Trait("Tough"),))
    assert (reading.pools, reading.items) == ({"health": 1, "stress": 2}, [Item("Air", 5)])


@pytest.mark.parametrize(
    ("game", "text", "cause"),
    [
        ("gurps", "ST 11, DX 12", "name"),
        ("gurps", "", "name"),
        ("gurps", "Mara: ST eleven", "ST eleven"),
        ("gurps", "Mara: ST 1O", "ST 1O"),
        ("gurps", "Mara: ST 11, ST 12", "twice"),
        ("gurps", "Mara: ST 10.5", "whole number"),
        ("gurps", "Mara: ST -3", "ST must be"),
        ("gurps", "Mara: HP 10/3", "current value comes first"),
        ("gurps", "Mara: HP 0", "HP must be"),
        ("gurps", "Mara: DR -2", "DR -2"),
        ("gurps", "Mara: Encumbrance 5", "0 to 4"),
        ("gurps", "Mara: Stealth 99999999", "limit"),
        ("gurps", "Mara: Stealth 12.5", "Stealth 12.5"),
        ("gurps", "Mara: Strength 4, Agility 3", "ALIEN"),
        ("gurps", f"{'M' * 65}: ST 9", "64"),
        ("gurps", "Mara: " + "Fit, " * 5000, "20,000"),
        ("alien", "Reyes: ST 11", "GURPS"),
        ("alien", "Reyes: Stealth 2", "no attribute or skill"),
        ("alien", "Reyes: Stamina -1", "negative"),
        ("alien", "Reyes: Strength four", "Strength four"),
        ("alien", "Reyes: Stress 9999", "Stress"),
    ],
)
def test_refusals_name_the_cause(game, text, cause):
    with pytest.raises(Refusal, match=cause):
        read_stats(text, game)


STORED = Sheet(
    "Mara",
    {"st": 10, "dx": 11, "iq": 10, "ht": 12, "hp": 12, "per": 11, "vision": 13, "basic_speed": 5.75}
    | {"basic_move": 5, "dodge": 9, "basic_lift": 20},
    {"Stealth": 12, "Search": 11, "Parry": 9},
    {"Stealth": "dx", "Search": "per"},
    (Trait("Resistant", detail="Poison; +3"), Trait("Hard to Kill")),
    (Attack("Punch", 11, "1d-3 cr"),),
    {"torso": Armour(2), "arm": Armour(1)},
    {"thrust": "1d-2"},
)


def test_stored_values_move_with_what_they_come_from():
    sheet = amend(STORED, "ST 12, DX 12, IQ 11", "gurps").sheet
    moved = {"hp": 14, "per": 12, "vision": 14, "basic_speed": 6, "basic_move": 6, "dodge": 10, "basic_lift": 29}
    assert {key: sheet.attributes[key] for key in moved} == moved
    assert sheet.skills == {"Stealth": 13, "Search": 12, "Parry": 9}
    assert sheet.damage == {}


def test_a_value_set_in_the_same_breath_stays_as_set():
    sheet = amend(STORED, "ST 12, HP 12, DX 12, stealth 12", "gurps").sheet
    assert (sheet.attributes["hp"], sheet.skills["Stealth"]) == (12, 12)


def test_a_new_trait_moves_a_stored_value_once():
    once = amend(STORED, "Combat Reflexes", "gurps").sheet
    assert once.attributes["dodge"] == 10
    assert amend(once, "combat reflexes", "gurps").sheet.attributes["dodge"] == 10
    assert amend(once, "no Combat Reflexes", "gurps").sheet == STORED


def test_removing_renaming_and_replacing():
    changes = (
        "no stealth, no Punch, name Dr. Marta, Hard to Kill 3, Immunity to Disease, No Vitals, current HP 3, DR 4 arms"
    )
    reading = amend(STORED, changes, "gurps")
    sheet = reading.sheet
    assert (sheet.name, list(sheet.skills), sheet.attacks) == ("Dr. Marta", ["Search", "Parry"], ())
    assert [trait.detail or trait.level for trait in sheet.traits] == [
        "Poison; +3",
        3,
        "Disease; immunity",
        "No Vitals",
    ]
    assert sheet.armour == {"torso": Armour(2), "arm": Armour(4)}
    assert reading.pools == {"hp": 3}


def test_removing_what_is_not_there_is_refused():
    with pytest.raises(Refusal, match="Swimming"):
        amend(STORED, "no Swimming", "gurps")


ATTRIBUTES = st.dictionaries(st.sampled_from(["st", "dx", "iq", "ht", "hp", "will", "per"]), st.integers(1, 999))
SKILLS = st.dictionaries(
    st.sampled_from(
        ["Stealth", "Fast-Talk", "Guns (Colt 45)", "Axe/Mace", "Speed-Reading", "Area Knowledge (Rome, Ostia)"]
    ),
    st.integers(1, 40),
)


@quick
@given(ATTRIBUTES, SKILLS, st.sampled_from([", ", ";", " , ", "\n", ". ", " "]), st.randoms(use_true_random=False))
def test_order_case_and_separators_change_nothing(attributes, skills, separator, shuffler):
    entries = [
        f"{shuffler.choice([key, key.upper()])}{shuffler.choice([' ', ': ', ''])}{n}" for key, n in attributes.items()
    ]
    entries += [f"{name}{shuffler.choice([' ', '-', ': '])}{level}" for name, level in skills.items()]
    shuffler.shuffle(entries)
    assert gurps(separator.join(entries)) == read_as("Mara", attributes, skills)


PIECES = "ST|HP|DR|Load|Parry|Damage|Skills:|Notes:|no|name|Strength|Health|Stress|current|Resistant|torso|Extra Legs"
SOUP = st.lists(
    st.sampled_from([*PIECES.split("|"), *"()[],;:/*.+|²0\n", "12", "1d", "5.5", "-3", "(12):", "9" * 30])
    | st.text(max_size=3),
    max_size=14,
)


@quick
@given(SOUP, st.sampled_from([" ", ""]), st.sampled_from(["gurps", "alien"]))
def test_any_text_is_read_or_refused(pieces, joint, game):
    text = joint.join(pieces)
    for read in (lambda: read_stats(f"A: {text}", game), lambda: read_block(text, game, "A")):
        with contextlib.suppress(Refusal):
            assert read().sheet.name
    with contextlib.suppress(Refusal):
        assert amend(STORED if game == "gurps" else Sheet("A"), text, game).sheet.name


def test_a_block_says_that_it_has_no_dr_and_a_heading_is_no_trait():
    reading = read_block("Hale\nST 12; DX 13; IQ 10; HT 11.\nSocial Background\nTL: 8 [0].", "gurps")
    assert "No DR is given, so it is 0" in reading.unread
    assert reading.sheet.traits == ()
