"""Manoeuvres and attacks, as worked cases."""

import pytest

from bot.rules.errors import Refusal
from tests.rules.gurps.combat.arena import HIT, MISS, dice, duel, lost, targets

SWORD = "Sword ({}): 1d+1 cr"
GUN = "Gun ({}): 2d pi, Acc 5, Range 150/1600, RoF 300, Shots 300(3), Bulk -{}, Rcl 2"
TOUGH = "HP 19, ST 30"


@pytest.mark.parametrize(
    ("sheet", "what", "levels"),
    [
        (SWORD.format(12), "all-out determined", [16]),
        (GUN.format(12, 1), "all-out determined 2 yd", [13]),
        (SWORD.format(18), "move and attack", [9]),
        (SWORD.format(12), "move and attack", [8]),
        (GUN.format(15, 1), "move and attack 2 yd", [13]),
        (GUN.format(15, 5), "move and attack 2 yd", [10]),
        (SWORD.format(15), "deceptive 2", [11]),
        (SWORD.format(15), "deceptive -4", [11]),
        (SWORD.format(15), "-4 deceptive", [11]),
        (SWORD.format(12), "all-out double", [12, 12]),
        (SWORD.format(16), "rapid strike", [10, 10]),
        (SWORD.format(16) + ", Trained by a Master", "rapid strike", [13, 13]),
        (SWORD.format(16), "flurry of blows", [13, 13]),
        (SWORD.format(16) + ", Weapon Master (Sword)", "flurry", [15, 15]),
        (SWORD.format(16) + ", Weapon Master (Bow)", "rapid strike", [10, 10]),
        (SWORD.format(14) + ", Dirk (14): 1d imp", "Sword and Dirk +1", [11, 7]),
        (SWORD.format(14) + ", Ambidexterity", "dual weapon", [10, 10]),
        ("ST 9, Maul (13): 2d cr, ST 12", "Maul", [10]),
        (SWORD.format(15), "-2 strong wind", [13]),
        (SWORD.format(15) + ", Night Vision 2", "darkness -5", [12]),
        ("Dirk (16): 1d imp", "chinks", [8]),
        (GUN.format(15, 1), "10 yd, -3 darkness, at the arm, half hidden +4", [8]),
        (GUN.format(15, 4), "close combat", [11]),
        (GUN.format(15, 1), "10 m, 1 person in the way +2", [8]),
        (GUN.format(15, 1), "through cover DR 2", [13]),
        *[(GUN.format(8, 1), f"{shots} shots", [8 + bonus]) for shots, bonus in ((4, 0), (5, 1), (16, 3), (17, 4))],
        *[(GUN.format(7, 1), f"{shots} shots", [7 + bonus]) for shots, bonus in ((25, 5), (100, 7), (250, 8))],
        ("DX 12, Karate 14", "kick", [12]),
        ("Shortsword 13", "Shortsword", [13]),
        ("", "Chair 9 1d+2 cr", [9]),
    ],
)
def test_the_level_of_an_attack(sheet, what, levels):
    stage = duel(sheet)
    misses = [17 if level > 15 else max(level + 1, 7) for level in levels]
    stage.do(f"/attack what: {what} target: Bob", dice(*misses))
    assert targets(stage) == levels


@pytest.mark.parametrize(
    ("sheet", "what", "why"),
    [
        (SWORD.format(15), "deceptive 3", "below skill 10"),
        (SWORD.format(15), "to vitals", "impaling or piercing"),
        ("Dirk (16): 1d imp", "eye from behind", "from behind"),
        (GUN.format(15, 1), "2000 yd", "can't reach past"),
        (GUN.format(15, 1), "all-out strong", "for melee"),
        (SWORD.format(15), "5 shots", "melee attack"),
        (SWORD.format(15), "20 yd", "can't close"),
        (SWORD.format(15), "flurry, mighty blows", "one of Flurry"),
        (SWORD.format(15), "all-out, move and attack", "one manoeuvre"),
        (SWORD.format(15), "Sword nimbly", "can't place “nimbly”"),
        (SWORD.format(15), "Sword at Bob 5", "Nobody here is called “Bob 5”"),
        (SWORD.format(15), "Sword at Ann", "Which one is the target"),
        (SWORD.format(15), "Wand", "no weapon called"),
        ("Gun (12): 2d pi, RoF 9!", "1 shot", "from 3 to 9"),
    ],
)
def test_an_illegal_attack_is_refused_with_the_reason(sheet, what, why):
    with pytest.raises(Refusal, match=why):
        duel(sheet).do(f"/attack what: {what} target: Bob", [])


def test_the_gm_can_overrule_a_refusal():
    stage = duel(SWORD.format(15))
    stage.do("/attack what: deceptive 3 anyway at Bob", dice(10))
    assert targets(stage) == [9]


@pytest.mark.parametrize(("damage", "faces", "injury"), [("1d+1", [1], 4), ("2d", [1, 1], 4), ("3d", [1, 1, 1], 6)])
@pytest.mark.parametrize("how", ["all-out strong", "mighty blows"])
def test_a_strong_attack_adds_2_or_1_a_die(how, damage, faces, injury):
    stage = duel(f"Sword (12): {damage} cr", TOUGH)
    stage.do(f"/attack what: {how} from behind", dice(HIT, faces))
    assert lost(stage, "Bob") == injury


@pytest.mark.parametrize(("how", "left"), [("all-out determined", []), ("move and attack", ["Dodge 9"])])
def test_some_manoeuvres_cost_defences_until_the_next_turn(how, left):
    stage = duel(SWORD.format(11), SWORD.format(12))
    stage.do(f"/attack what: {how}", dice(MISS))
    stage.do("/attack what: Sword who: Bob", dice(HIT, *([] if left else [[1]])))
    assert [
        label for label in stage.buttons if label.startswith(("Dodge", "Parry")) and "feverish" not in label
    ] == left


@pytest.mark.parametrize(("turns", "level"), [(1, 12), (3, 14), (4, 14)])
def test_evaluating_helps_only_the_next_attack(turns, level):
    stage = duel(SWORD.format(11))
    for _ in range(turns):
        stage.do("/maneuver what: evaluate Bob")
        stage.next_turn()
    for expected in (level, 11):
        stage.do("/attack what: again", dice(MISS))
        assert targets(stage) == [expected]
        stage.next_turn()


@pytest.mark.parametrize(("rolls", "dodge"), [((8, 9), 4), ((12, 15), 5), ((16, 17), 8)])
def test_a_feint_lowers_the_next_turns_defence(rolls, dodge):
    stage = duel(SWORD.format(15), "DX 12, Dodge 8")
    stage.do("/maneuver what: feint", dice(*rolls))
    stage.next_turn()
    stage.do("/attack what: Sword", dice(HIT))
    assert f"Dodge {dodge}" in stage.buttons


@pytest.mark.parametrize(("what", "rolls", "fp"), [("flurry", (14, 14), 8), ("mighty blows", (17,), 9)])
def test_extra_effort_is_paid_for_each_attack_even_on_a_miss(what, rolls, fp):
    stage = duel(SWORD.format(16))
    stage.do(f"/attack what: {what}", dice(*rolls))
    assert (stage["Ann"].state.pools["fp"], stage.conditions("Ann")) == (fp, [])


@pytest.mark.parametrize(("strength", "after"), [(19, ["Maul unready"]), (20, [])])
def test_a_heavy_weapon_is_unready_after_an_attack(strength, after):
    stage = duel(f"ST {strength}, Maul (12): 3d cr, ST 13‡")
    stage.do("/attack what: Maul", dice(14))
    assert stage.conditions("Ann") == after
    stage.next_turn()
    if after:
        with pytest.raises(Refusal, match="unready"):
            stage.do("/attack what: Maul")
        stage.do("/maneuver what: ready")
        assert stage.conditions("Ann") == []


@pytest.mark.parametrize(
    ("posture", "levels"), [("kneeling", [11, 13, 7]), ("prone", [9, 13, 6]), ("crouching", [11, 13, 9])]
)
def test_posture(posture, levels):
    stage, found = duel(f"{SWORD.format(13)}, {GUN.format(13, 1)}", GUN.format(13, 1), fight=False), []
    stage.do(f"/condition add name: {posture}")
    for line in (
        "/attack what: Sword at Bob",
        "/attack what: Gun at Bob",
        "/roll what: Dodge",
        "/attack what: Gun at Ann who: Bob",
    ):
        stage.do(line, dice(15))
        found += targets(stage)
    assert found == [*levels, 11]


def test_getting_up_takes_a_turn_to_kneel_and_then_a_step():
    stage = duel(SWORD.format(13))
    stage.do("/condition add name: prone")
    stage.do("/maneuver what: stand")
    assert stage.conditions("Ann") == ["kneeling"]
    stage.next_turn()
    stage.do("/maneuver what: stand")
    assert (stage.conditions("Ann"), stage.scene.world.fight.turn) == ([], 0)


@pytest.mark.parametrize(("part", "total", "injury"), [("neck", 11, 2), ("hand", 12, 0)])
def test_a_miss_by_1_at_a_small_target_hits_the_torso(part, total, injury):
    stage = duel(SWORD.format(15), TOUGH)
    stage.do(f"/attack what: {part} from behind", dice(total, *[[1]] * bool(injury)))
    assert lost(stage, "Bob") == injury


def test_an_extra_attack_keeps_the_turn_and_takes_another_weapon():
    stage = duel(SWORD.format(10) + ", Extra Attack 1")
    stage.do("/attack what: Sword all-out determined", dice(15))
    with pytest.raises(Refusal, match="another weapon"):
        stage.do("/attack what: Sword")
    stage.do("/attack what: kick", dice(15))
    assert (targets(stage), stage.scene.world.fight.turn) == ([12], 1)


def test_size_speed_and_range():
    stage = duel(GUN.format(14, 1), "SM 2")
    stage.do("/attack what: 40 yd, 30 yd/s", dice(10))
    assert targets(stage) == [7]


@pytest.mark.parametrize(
    ("accuracy", "how", "turns", "bonus"),
    [("5", "", 0, 0), ("5", "", 1, 5), ("5", "", 2, 6), ("5", "", 9, 7), ("6+3", "braced", 2, 10)],
)
def test_aiming(accuracy, how, turns, bonus):
    stage = duel(f"Gun (5): 2d pi, Acc {accuracy}")
    for _ in range(turns):
        stage.do(f"/maneuver what: aim at Bob {how}")
        stage.next_turn()
    stage.do("/attack what: again", dice(16))
    assert (targets(stage), stage.conditions("Ann")) == ([5 + bonus], [])


@pytest.mark.parametrize(
    ("answer", "faces", "kept"), [("dodge", [8], False), ("none", [[1], 9], True), ("none", [[1], 12], False)]
)
def test_aim_is_lost_by_defending_or_by_a_failed_will_roll(answer, faces, kept):
    stage = duel(GUN.format(12, 1), SWORD.format(12))
    stage.do("/maneuver what: aim")
    stage.do("/attack what: Sword who: Bob", dice(HIT))
    stage.do(f"/defend what: {answer}", dice(*faces))
    assert ("aiming" in stage.conditions("Ann")) == kept


@pytest.mark.parametrize(("yards", "injury"), [(149, 9), (150, 4)])
def test_half_damage(yards, injury):
    stage = duel(GUN.format(20, 1), TOUGH)
    stage.do(f"/attack what: {yards} yd from behind", dice(HIT, [4, 5]))
    assert lost(stage, "Bob") == injury


@pytest.mark.parametrize(("level", "shots", "total", "hits"), [(15, 12, 7, 6), (12, 4, 11, 1), (27, 1, 7, 1)])
def test_rapid_fire_hits_by_recoil(level, shots, total, hits):
    stage = duel(GUN.format(level, 1), "HP 99")
    stage.do(f"/attack what: {shots} shots from behind", dice(total, [1, 1] * hits))
    assert lost(stage, "Bob") == 2 * hits


@pytest.mark.parametrize(("total", "landed"), [(8, 3), (10, 5), (4, 0)])
def test_one_dodge_avoids_several_shots(total, landed):
    stage = duel(GUN.format(14, 1), "HP 99, Dodge 9")
    stage.do("/attack what: 8 shots", dice(7))
    stage.do("/defend what: dodge who: Bob", dice(total, [1, 1] * landed))
    assert lost(stage, "Bob") == 2 * landed


@pytest.mark.parametrize(("yards", "level", "injury"), [(10, 13, 4), (4, 10, 4)])
def test_a_shotgun_fires_pellets_or_at_close_range_one_mass(yards, level, injury):
    stage = duel("Shotgun (12): 1d+1 pi, Range 50/125, RoF 3x9, Rcl 1", "HP 99, DR 1")
    stage.do(f"/attack what: 3 shells, {yards} yd from behind", dice(10, [1] * 4))
    assert (targets(stage), lost(stage, "Bob")) == ([level], injury)


@pytest.mark.parametrize(("shots", "fired", "readies"), [("30+1(3)", 31, 3), ("5(3i)", 3, 9)])
def test_reloading_takes_its_turns(shots, fired, readies):
    stage = duel(f"Gun (6): 1d pi, RoF 40, Shots {shots}")
    stage.do(f"/attack what: {fired} shots", dice(15))
    for _ in range(readies):
        stage.next_turn()
        told = stage.do("/maneuver what: reload")
    assert ("(30 shots)" if fired == 31 else "(5 shots)") in told


def test_an_empty_weapon_cannot_fire():
    stage = duel("Crossbow (12): 1d+4 imp, Shots 1(4)")
    stage.do("/attack what: Crossbow", dice(14))
    stage.next_turn()
    with pytest.raises(Refusal, match="must reload"):
        stage.do("/attack what: again")


@pytest.mark.parametrize(("faces", "injury"), [([10, [6, 6]], 4), ([14, [6, 6]], 2)])
def test_a_grenade_at_the_ground_lands_off_by_the_miss(faces, injury):
    stage = duel("Grenade (12): 2d cr ex nkb, Range 30", "HP 99")
    stage.do("/attack what: at the ground, 10 yd, Bob", dice(*faces))
    assert lost(stage, "Bob") == injury


def test_a_grapple_costs_half_the_location_and_hampers_the_victim():
    stage = duel("Wrestling 13", "Dodge 8")
    stage.do("/attack what: grapple neck", dice(10))
    assert targets(stage) == [10]
    stage.do("/defend what: dodge who: Bob", dice(9))
    stage.do("/roll what: DX who: Bob", dice(10))
    assert (targets(stage), stage.conditions("Bob")) == ([6], ["grappled by the neck"])


@pytest.mark.parametrize(("hands", "after"), [("", ["grappled"]), ("one-handed", [])])
def test_breaking_free(hands, after):
    stage = duel("", "ST 13")
    stage.do(f"/attack what: grapple {hands} from behind", dice(HIT))
    stage.do("/attack what: break free who: Bob", dice(9, 10))
    assert stage.conditions("Bob") == after


def test_a_hold_ends_the_moment_that_the_holder_is_out():
    stage = duel()
    stage.do("/attack what: grapple from behind", dice(HIT))
    stage.next_turn()
    stage.do("/condition add name: unconscious")
    assert stage.conditions("Bob") == []


def test_a_takedown_and_a_pin():
    stage = duel("ST 14", "DX 16")
    stage.do("/attack what: grapple from behind", dice(HIT))
    stage.next_turn()
    stage.do("/condition add name: kneeling")
    stage.do("/attack what: takedown", dice(9, 11))
    assert (targets(stage), stage.conditions("Bob")) == ([12, 12], ["grappled", "prone"])
    stage.next_turn()
    stage.do("/attack what: pin", dice(10, 12))
    assert stage.conditions("Bob") == ["prone", "pinned"]
    stage.do("/maneuver what: release")
    assert stage.conditions("Bob") == ["prone"]
