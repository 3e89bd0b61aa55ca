"""/damage: armour, wounding, locations and the notation."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.rules.errors import Refusal
from bot.rules.gurps.body import PARTS
from bot.rules.gurps.damage.command import read_blow
from tests.harness import three_d


@pytest.mark.parametrize(
    ("stats", "what", "lost"),
    [
        ("DR 3", "8 cut", 7),
        ("", "1 pi-", 1),
        ("", "5 cr to skull", 12),
        ("DR 5", "7 pi (2) to vitals", 15),
        ("DR 5 torso", "7 pi (2) to vitals", 15),
        ("DR 5 torso", "4 cut to leg", 6),
        ("", "9 cr to arm", 6),
        ("", "9 cr to hand", 4),
        ("", "3 imp to leg", 3),
        ("", "3 imp", 6),
        ("", "11 pi to arm", 6),
        ("", "12 pi to arm", 6),
        ("", "3 points of slashing damage to her l. knee", 4),
        ("", "3 pi @heart", 9),
        ("", "3 pi+", 4),
        ("", "3 pi++", 6),
        ("", "3 cut to neck", 6),
        ("", "3 cr to neck", 4),
        ("", "4 cor to face", 6),
        ("", "3 tox to skull", 3),
        ("", "3 imp to eye", 12),
        ("", "3 tight-beam burn to vitals", 6),
        ("", "3 burn to vitals", 3),
        ("DR 12*", "12 cr", 2),
        ("DR 12*", "13 cr", 1),
        ("DR 12*", "12 cut", 1),
        ("DR 12*", "12 burn", 0),
        ("DR 12", "12 cr", 0),
        ("", "3 pi (0.5)", 2),
        ("DR 2", "6 pi (0.5)", 2),
        ("DR 9", "3 burn ignores DR", 3),
        ("DR 9", "3 burn (∞)", 3),
        ("DR 4/2", "5 cr", 3),
        ("DR 5 torso", "7 burn large area", 4),
        ("Unliving", "9 pi", 3),
        ("Unliving", "4 imp", 4),
        ("Unliving", "3 pi to vitals", 9),
        ("Homogenous", "10 pi to vitals", 2),
        ("Homogenous", "9 imp", 4),
        ("Diffuse", "9 imp", 1),
        ("Diffuse", "9 cut", 2),
        ("No Brain", "5 cr to skull", 3),
        ("No Vitals", "3 imp to vitals", 6),
    ],
)
async def test_injury_from_a_hit(game, stats, what, lost):
    await game.open("gurps", f"Mara: ST 10, {stats}")
    game.fixed_die = 2
    await game.do(f"/damage what: {what} who: Mara")
    assert (await game.pools("Mara"))["hp"] == 10 - lost


async def test_a_major_wound_shocks_and_leaves_the_victim_reeling(game):
    await game.open("gurps", "Mara: DR 3")
    reply = await game.do("/damage what: Mara: 8 cut", three_d(10))
    assert "-7 HP → 3/10 (8 cut - DR 3, ×1.5)" in reply
    assert "major wound" in reply
    assert "DX and IQ -4" in reply
    assert await game.conditions("Mara") == ["shock", "reeling"]
    assert "Move 3 · Dodge 4" in await game.do("/status who: Mara")


@pytest.mark.parametrize(
    ("what", "target"),
    [
        ("5 cr to skull", 0),
        ("3 cr to skull", 10),
        ("6 cr to face", 5),
        ("1 cr to face", 10),
        ("2 imp to vitals", 5),
        ("6 cr to groin", 5),
        ("6 cr to groin female", 10),
    ],
)
async def test_location_penalties_to_knockdown_need_a_major_wound(game, what, target):
    await game.open("gurps", "Mara: ST 10")
    assert f"vs {target}" in await game.do(f"/damage what: {what} who: Mara", three_d(4))


async def test_a_crushing_blow_to_the_groin_doubles_shock(game):
    await game.open("gurps", "Aldo: ST 10")
    assert "DX and IQ -6" in await game.do("/damage what: 3 cr to groin who: Aldo", [])


@pytest.mark.parametrize(
    ("dice", "words"), [([1, 1, 1], "to skull"), ([4, 4, 4], "to left arm"), ([5, 5, 6, 3], "to right foot")]
)
async def test_a_random_location(game, dice, words):
    await game.open("gurps", "Mara: ST 10")
    assert words in await game.do("/damage what: 1 cr random who: Mara", dice)


@pytest.mark.parametrize(("what", "hp"), [("1d-4 cr", 10), ("1d-4 burn", 9), ("0 cut", 10)])
async def test_rolled_damage_has_a_minimum_unless_crushing(game, what, hp):
    await game.open("gurps", "Mara: ST 10")
    game.fixed_die = 1
    await game.do(f"/damage what: {what} who: Mara")
    assert (await game.pools("Mara"))["hp"] == hp


async def test_fatigue_damage_costs_fp_wherever_it_lands(game):
    await game.open("gurps", "Mara: DR 1")
    await game.do("/damage what: 4 fat to skull who: Mara", [])
    assert await game.pools("Mara") == {"hp": 10, "fp": 7}


@pytest.mark.parametrize(
    ("what", "rolls", "words", "conditions"),
    [
        ("16 cr", [9], "2 yd", []),
        ("16 cr", [10], "2 yd", ["prone"]),
        ("8 cut", [10], "1 yd", []),
        ("8 cr dkb", [9], "2 yd", []),
        ("7 cr", [], "not hurt", []),
        ("16 imp", [], "not hurt", []),
        ("16 cr no knockback", [], "not hurt", []),
    ],
)
async def test_knockback(game, what, rolls, words, conditions):
    await game.open("gurps", "Mara: DR 20")
    assert words in await game.do(f"/damage what: {what} who: Mara", three_d(*rolls))
    assert await game.conditions("Mara") == conditions


async def test_players_see_no_numbers_of_an_npc(game):
    await game.open("gurps", "Mara: ST 10")
    await game.do("/character create stats: Ogre: ST 23, DR 7 npc: true")
    await game.do("/roll what: DX who: Ogre")
    await game.do("/damage what: 19 cut who: Ogre", three_d(12))
    told = game.public()[-1]
    assert "stunned" in told
    assert not re.search(r"\b(\d+|DR)\b", told)


@pytest.mark.parametrize(
    ("what", "words"),
    [
        ("9", "What type"),
        ("9 injury", "use /hp"),
        ("cut", "Begin with the damage"),
        ("9 slashy", "no damage type or hit location"),
        ("9 cut to tentacle", "nothing close"),
        ("9 cut to head", "skull or the face"),
        ("9 cut imp", "one damage type"),
        ("9 cut to arm leg", "one location"),
        ("9 cut left", "left what"),
        ("9 cut (0)", "divisor"),
        ("-3 cut", "negative"),
    ],
)
async def test_bad_damage_is_refused(game, what, words):
    await game.open("gurps", "Mara: ST 10")
    assert words in await game.refused(f"/damage what: {what} who: Mara")


@pytest.mark.parametrize(
    "typed", ["2D−1(2) PI+ TO THE LEFT ARM", "2d6-1 large piercing (2), left arm", " 2d - 1pi+ left arms ( 2 ) "]
)
def test_the_notation_as_people_type_it(typed):
    assert read_blow(typed) == read_blow("2d-1 pi+ (2) to left arm")


@given(st.lists(st.sampled_from([*PARTS, "2d", "9", "+1", "cut", "pi-", "(2)", "(", "left", "x2", "//", "(1/0)", "é"])))
def test_any_words_are_read_or_refused(words):
    try:
        blow = read_blow(" ".join(words))
    except Refusal:
        return
    assert blow.divisor > 0
    assert blow.damage_type in ("cut", "pi-")


async def test_a_killing_blow_is_the_gms_and_takes_no_roll(game):
    await game.open("gurps", "Mara: DR 5, Hard to Kill 3")
    await game.refused("/damage what: killing blow", by=game.ann)
    await game.do("/damage what: Mara: Coup de grâce", [])
    assert (await game.pools("Mara"))["hp"] == -50
    assert await game.conditions("Mara") == ["dead"]
