"""Active defences and the critical tables, as worked cases."""

import pytest

from bot.rules.errors import Refusal
from tests.rules.gurps.combat.arena import HIT, dice, duel, lost, targets

SWORD = "Broadsword (14): 1d+1 cut"
RAPIER = "Rapier (16): 1d imp, Parry 13F"
ARMED = "HP 19, ST 30, Dodge 9, Broadsword (14): 1d cut, Parry 10"


def attacked(defender, what="", attacker=SWORD):
    stage = duel(attacker, defender)
    stage.do(f"/attack what: {what or 'again'}", dice(HIT))
    return stage


def score(stage, what):
    """The target of a defence, or None if it is refused."""
    try:
        stage.do(f"/defend what: {what} who: Bob")
    except Refusal:
        return None
    return next(
        event.target
        for event in stage.scene.events
        if getattr(event, "label", "").startswith(("Dodge", "Parry", "Block"))
    )


@pytest.mark.parametrize(
    ("attacker", "what", "defender", "defence", "target"),
    [
        (SWORD, "", ARMED, "dodge retreat", 12),
        (SWORD, "", ARMED, "parry retreat", 11),
        (SWORD, "", "Block 11", "retreat block", 12),
        (SWORD, "", "Rapier (16): 1d imp, Parry 12F", "parry retreat", 15),
        (SWORD, "deceptive 2", "Broadsword (16): 1d cut", "parry", 9),
        (SWORD, "", ARMED, "dodge feverish -1 mud", 10),
        (SWORD, "", "Dodge 9, Block 10, DB 2", "dodge", 11),
        (SWORD, "weapon side", "Dodge 9, Block 10, DB 2", "dodge", 7),
        (SWORD, "weapon side", "Block 10", "block", None),
        (SWORD, "shield side", ARMED, "parry", None),
        (SWORD, "", ARMED, "block", None),
        ("Flail (14): 1d cr", "", "Broadsword (16): 1d cut", "parry", 7),
        ("Flail (14): 1d cr", "", "Block 11", "block", 9),
        ("Flail (14): 1d cr", "", RAPIER, "parry", None),
        ("Axe (14): 1d cut, Range 10/15, Shots T(1)", "", "Broadsword (16): 1d cut", "parry", 10),
        ("Knife (14): 1d imp, Range 10/15, Shots T(1)", "", "Broadsword (16): 1d cut", "parry", 9),
        ("Gun (14): 1d pi", "", ARMED, "parry", None),
        ("Gun (14): 1d pi", "", "Block 11", "block", None),
        ("Gun (14): 1d pi", "", ARMED, "dodge and drop", 12),
        ("Bow (14): 1d imp, Range 100/200", "", "Block 11", "block", 11),
        ("Bow (14): 1d imp, Range 100/200", "", ARMED, "parry", None),
        (SWORD, "", "Brawling 14", "parry", 7),
        ("Spear (14): 1d imp", "", "Brawling 14", "parry", 10),
        (SWORD, "", "Karate 14", "parry", 10),
        (SWORD, "from the side", ARMED, "dodge", 7),
        (SWORD, "from the side", ARMED + ", Peripheral Vision", "dodge", 9),
        (SWORD, "from behind", ARMED + ", Peripheral Vision", "dodge", 7),
        (SWORD, "from behind", ARMED + ", Peripheral Vision", "parry", 6),
        (SWORD, "from behind", ARMED + ", 360° Vision", "parry", 8),
        (SWORD, "unseen", ARMED, "dodge", 5),
        (SWORD, "dual weapon +4", ARMED, "dodge", 8),
        (SWORD, "", "Broadsword 14, Combat Reflexes", "parry", 11),
    ],
)
def test_the_score_of_a_defence(attacker, what, defender, defence, target):
    stage = duel(attacker, defender)
    stage.do(f"/attack what: {what or 'again'}", dice(HIT, *[15] * ("dual" in what)))
    assert score(stage, defence) == target


def test_the_stunned_and_lying_defend_badly_and_cannot_retreat():
    stage = duel(SWORD, ARMED)
    for name in ("stunned", "prone"):
        stage.do(f"/condition add name: {name} who: Bob")
    stage.do("/attack what: again", dice(HIT))
    assert (score(stage, "dodge retreat"), score(stage, "dodge")) == (None, 2)


@pytest.mark.parametrize(
    ("defender", "third"), [("Broadsword (14): 1d cut, Parry 13", 5), (RAPIER, 9), (RAPIER + ", Weapon Master", 11)]
)
def test_repeated_parries(defender, third):
    stage = duel(SWORD, defender)
    stage.do("/attack what: all-out double, rapid strike +6", dice(HIT, HIT, HIT))
    stage.do("/defend what: parry all who: Bob", dice(5, 5, 5))
    assert targets(stage)[2] == third


def test_one_block_a_turn_and_any_number_of_dodges():
    stage = duel(SWORD, "Dodge 8, Block 11")
    stage.next_turn()
    stage.do("/maneuver what: all-out defense dodge who: Bob")
    stage.do("/attack what: all-out double, rapid strike +6", dice(HIT, HIT, HIT))
    stage.press("Block 11", dice(10))
    assert not [label for label in stage.buttons if label.startswith("Block")]
    stage.do("/defend what: dodge all who: Bob", dice(10, 10))
    assert (targets(stage), lost(stage, "Bob")) == ([10, 10], 0)


def test_double_defence_allows_a_second_of_another_kind():
    stage = duel(SWORD, ARMED)
    stage.next_turn()
    stage.do("/maneuver what: all-out defense double who: Bob")
    stage.do("/attack what: again", dice(HIT))
    stage.press("Parry 10", dice(12))
    assert not [label for label in stage.buttons if label.startswith("Parry")]
    stage.press("Dodge 9", dice(9))
    assert lost(stage, "Bob") == 0


def test_a_retreat_covers_all_of_one_foes_attacks():
    stage = duel(SWORD, ARMED)
    stage.do("/attack what: all-out double", dice(HIT, HIT))
    stage.press("Dodge 12, retreat", dice(12))
    assert "Dodge 12" in stage.buttons


def test_an_unbalanced_weapon_that_has_attacked_cannot_parry_until_the_next_turn():
    stage = duel("Axe (14): 1d cut, Parry 10U", SWORD)
    stage.do("/attack what: Axe", dice(15))
    stage.do("/attack what: again who: Bob", dice(HIT))
    with pytest.raises(Refusal, match="unbalanced"):
        stage.do("/defend what: parry")


@pytest.mark.parametrize(("faces", "target"), [((11, 11), 11), ((13, 8, [1]), 7)])
def test_an_acrobatic_dodge(faces, target):
    stage = attacked(ARMED + ", Acrobatics 12")
    stage.do("/defend what: acrobatic dodge who: Bob", dice(*faces))
    assert targets(stage) == [12, target]


def test_a_weapon_that_parries_a_punch_cuts_the_arm():
    stage = attacked(ARMED, "punch", "DX 12")
    stage.press("Parry 10", dice(9, 10, [2]))
    assert lost(stage, "Ann") == 3


@pytest.mark.parametrize(
    ("weapon", "defender", "what", "faces", "injury", "after"),
    [
        ("1d+2 cut", "HP 20, DR 3", "", (5, [3]), 10, ["shock"]),
        ("1d+2 cr", "ST 30, HP 19, DR 5", "", (17, [4]), 4, ["shock"]),
        ("1d+2 cr", "ST 30, HP 19, DR 5", "face +5", (17, [4], 8), 3, ["shock"]),
        ("1d+2 cr", "ST 30, HP 19", "", (6,), 8, ["shock"]),
        ("1d cr", "ST 30, HP 19", "", (3, [2]), 6, ["shock"]),
        ("1d cr", "ST 30, HP 19", "", (7, [1], 12), 1, ["shock", "prone", "stunned"]),
        ("1d+2 cr", "ST 30, HP 19, HT 11", "arm +2", (8, [1]), 3, ["shock", "crippled arm"]),
        ("1d cr", "ST 30, HP 19, Axe 12, Axe (12): 1d cut", "", (12, [1]), 1, ["shock", "Axe dropped"]),
        ("1d cr", "ST 30, HP 39, DR 9", "face +5", (3, 8), 6, ["shock"]),
        ("1d cr", "ST 30, HP 39", "face +5", (12, [1]), 1, ["deafened by a blow"]),
    ],
)
def test_a_critical_hit_allows_no_defence_and_rolls_on_its_table(weapon, defender, what, faces, injury, after):
    stage = duel(f"Club (16): {weapon}", defender.replace("Axe 12, ", ""), fight=False)
    stage.do(f"/attack what: Club at Bob {what}", dice(6, *faces))
    assert (lost(stage, "Bob"), stage.conditions("Bob")) == (injury, after)


def test_a_blow_to_the_funny_bone_doubles_shock_and_numbs_the_arm_for_seconds():
    stage = duel("Club (18): 1d+2 cr", "ST 30, HP 19, HT 11", fight=False)
    assert "DX and IQ -6" in stage.do("/attack what: Club at Bob to arm", dice(6, 8, [1]))
    stage.wait(4)
    assert stage.conditions("Bob") == ["crippled arm"]
    stage.wait(1)
    assert stage.conditions("Bob") == []


@pytest.mark.parametrize(
    ("what", "faces", "after"),
    [
        ("Broadsword", (10,), ["Broadsword dropped"]),
        ("Broadsword", (3,), ["Broadsword broken"]),
        ("Mace", (3, 10), ["Mace dropped"]),
        ("Broadsword", (8,), ["Broadsword unready"]),
        ("Broadsword", (7,), ["off balance"]),
        ("Broadsword", (16,), ["prone"]),
        ("Broadsword", (15,), ["crippled right arm", "Broadsword dropped"]),
        ("Broadsword", (5, [1], [1]), ["shock"]),
        ("punch", (10,), ["off balance"]),
        ("punch", (8,), ["prone"]),
        ("punch", (13,), ["guard down"]),
        ("kick", (12, 9), ["prone"]),
        ("punch", (3,), ["unconscious", "Broadsword dropped", "prone"]),
    ],
)
def test_a_critical_miss_rolls_on_its_table(what, faces, after):
    stage = duel(f"{SWORD}, Mace (12): 1d cr")
    stage.do(f"/attack what: {what}", dice(18, *faces))
    assert stage.conditions("Ann") == after


def test_missing_by_10_is_no_fumble_at_range():
    stage = duel("Gun (5): 1d pi")
    stage.do("/attack what: Gun", dice(16))
    assert stage.conditions("Ann") == []


@pytest.mark.parametrize(
    ("faces", "name", "after"), [((4, 8), "Ann", ["Broadsword unready"]), ((18, [1]), "Bob", ["prone", "shock"])]
)
def test_a_critical_dodge(faces, name, after):
    stage = attacked(ARMED)
    stage.press("Dodge 9", dice(*faces))
    assert stage.conditions(name) == after
