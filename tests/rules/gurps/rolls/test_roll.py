import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.rules.character import Character, State
from bot.rules.errors import Refusal
from bot.rules.gurps.checks.roll import read_roll
from bot.rules.gurps.rolls.catalogue import CATALOGUE
from bot.rules.gurps.rolls.phrases import read_skill
from bot.rules.gurps.rolls.skills import better_of, find_skill
from bot.rules.gurps.strength import damage_for
from bot.rules.sheet import Attack, Sheet
from tests.harness import three_d


async def test_margins_and_criticals_need_no_table(game):
    for what, total, expected in [
        ("14", 5, "Success by 9"),
        ("15", 5, "Critical success"),
        ("15", 6, "Success by 9"),
        ("16", 6, "Critical success"),
        ("15", 17, "Critical failure"),
        ("16", 17, "Failure by 1"),
        ("25", 18, "Critical failure"),
        ("6", 16, "Critical failure"),
        ("7", 16, "Failure by 9"),
        ("16", 16, "Success exactly"),
        ("3", 13, "Critical failure"),
        ("13", 13, "Success exactly"),
        ("3", 4, "Critical success"),
        ("Dodge 2", 4, "Critical success"),
        ("3d vs 12", 11, "Success by 1"),
        ("Per 12 − 2", 11, "Failure by 1"),
    ]:
        assert expected in await game.do("/roll", three_d(total), what=what), what
    assert "below 3" in await game.refused("/roll what: 2")
    assert "Only 3d" in await game.refused("/roll what: 2d vs 8")


@pytest.mark.parametrize(
    ("stats", "what", "target", "named"),
    [
        ("DX 25", "Climbing", 15, "-5 default from DX"),
        ("Physician 25", "first aid", 25, "default from Physician"),
        ("DX 10, Flexibility", "climb", 8, "+3 Flexibility"),
        ("Stealth 14", "stelth-2 +1 good shoes // past the guard", 13, "+1 good shoes"),
        ("Stealth 14, Load 41", "Stealth", 12, "-2 medium encumbrance"),
        ("Swimming 14, Load 21", "Swimming", 12, "-2 light encumbrance"),
        ("Load 21, Combat Reflexes", "Dodge", 8, "-1 light encumbrance"),
        ("Broadsword 15, Combat Reflexes", "Parry", 11, "Parry"),
        ("Shield 12", "Block", 9, "Block"),
        ("Bad Temper (9)", "bad temper", 9, "Bad Temper"),
        ("High Pain Threshold", "Stun 12", 12, "Stun"),
        ("Fit", "HT-2", 9, "+1 Fit"),
        ("IQ 15", "Will", 15, "Will"),
        ("Survival (Arctic) 13", "survival", 13, "Survival (Arctic)"),
        ("Survival (Arctic) 13", "Survival (Desert)", 5, "default from Per"),
    ],
)
async def test_the_sheet_supplies_the_level(game, stats, what, target, named):
    await game.open("gurps", f"Mara: {stats}")
    reply = await game.do("/roll", three_d(10), by=game.ann, what=what)
    assert reply.text.partition("= 10 vs ")[2].split()[0] == str(target)
    assert named in reply
    assert not reply.private


async def test_a_named_level_takes_present_penalties_and_a_bare_one_does_not(game):
    await game.open("gurps", "Mara: Stealth 14")
    await game.do("/condition add name: drunk who: Mara")
    assert "vs 10\n-# level 12, -2 drunk" in await game.do("/roll what: Stealth 12", three_d(9), by=game.ann)
    assert "vs 13" in await game.do("/roll what: 13", three_d(9), by=game.ann)
    assert "DX rolls -2 · IQ rolls -2" in await game.do("/status", by=game.ann)


async def test_what_cannot_be_rolled_is_refused_by_name(game):
    await game.open("gurps", "Mara: Stealth 14, Deafness", "Aldo: DX 10")
    for what, words in [("Stlth xx", "Stealth"), ("Karate", "no default"), ("Hearing", "Deafness"), ("+2", "Say what")]:
        assert words in await game.refused("/roll", by=game.ann, what=what)
    await game.do("/condition add name: coughing who: Mara")
    assert "can't roll Stealth: coughing" in await game.refused("/roll what: Stealth", by=game.ann)
    await game.do("/condition add name: unconscious who: Mara")
    assert "can't act" in await game.refused("/roll what: Search", by=game.ann)
    assert "can't defend" in await game.refused("/roll what: Dodge", by=game.ann)
    await game.do("/roll what: HT", three_d(9), by=game.ann)
    reply = await game.do("/roll what: DX who: party", three_d(9))
    assert "Mara can't act" in reply
    assert "Aldo ✅ Success by 1" in reply


async def test_a_listed_roll_goes_to_the_gm_and_the_gms_own_leaves_no_trace(game):
    await game.open("gurps", "Mara: Tracking (Urban) 12")
    before = game.public()
    await game.do("/gm roll what: Mara: Per", three_d(9))
    assert game.public() == before
    await game.do("/roll what: Tracking", three_d(9), by=game.ann)
    assert "Success" not in game.seen_by(game.ann)
    assert "Success by 3" in game.dms(game.gm)[-1]


async def test_a_hit_leads_to_its_damage_and_the_wound(game):
    await game.open("gurps", "Mara: Broadsword (14): 1d+2 cut", "Aldo: HP 20, DR 2")
    assert not (await game.do("/roll what: Broadsword", three_d(15), by=game.ann)).buttons
    await game.do("/roll what: Broadsword", three_d(10), by=game.ann)
    assert "6 cut" in await game.press("roll 1d+2 cut", [4], by=game.ann)
    assert (await game.press("Apply 6 cut", by=game.ann)).refused
    await game.press("Apply 6 cut")
    await game.press("Aldo", [])
    assert (await game.pools("Aldo"))["hp"] == 14


async def test_thrust_and_swing_come_from_strength_and_keep_the_minimum(game):
    await game.open("gurps", "Mara: ST 10")
    assert "5 cut" in await game.do("/roll what: sw+1 cut", [4], by=game.ann)
    assert "0 cr" in await game.do("/roll what: thr cr", [1], by=game.ann)
    assert "1 imp" in await game.do("/roll what: thr-1 imp", [1], by=game.ann)


async def test_autocomplete_offers_the_sheet_before_defaults(game):
    await game.open("gurps", "Mara: Swimming 12")
    assert (await game.suggest(game.ann, "roll", "what", "s"))[:2] == ["Swimming", "ST"]
    assert await game.suggest(game.ann, "roll", "what", "climb-2") == ["Climbing-2"]


@pytest.mark.parametrize(
    ("strength", "thrust", "swing"),
    [(1, "1d−6", "1d−5"), (13, "1d", "2d−1"), (28, "3d−1", "5d+1"), (44, "4d+1", "7d−1"), (129, "13d", "15d")],
)
def test_the_damage_table(strength, thrust, swing):
    assert (str(damage_for(strength, "thrust")), str(damage_for(strength, "swing"))) == (thrust, swing)


def test_a_skill_is_rebased_before_it_is_compared_with_an_attribute():
    sheet = Sheet("Mara", {"ht": 12, "per": 10}, {"Survival (Arctic)": 12})
    assert better_of(sheet, "ht", "Survival (Arctic)") == 14
    assert better_of(sheet, "ht", "Survival (Desert)") == 12


def test_modes_of_one_weapon_share_an_entry_only_at_one_level():
    attacks = Attack("Spear", 12, "1d imp"), Attack("Spear", 12, "1d cr"), Attack("Spear", 9, "1d+1 imp", ranged=True)
    who = Character(1, Sheet("Mara", skills={"Spear": 12}, attacks=attacks), State())
    assert find_skill(who, "spear").damage == ("1d imp", "1d cr")
    assert find_skill(who, "spear ranged").level == 9


@given(st.sampled_from(list(CATALOGUE.values())), st.sampled_from([str.lower, str.upper]), st.integers(-9, 9))
def test_any_common_skill_is_found_in_any_letter_case(common, case, bonus):
    who = Character(1, Sheet("Mara", skills={common.name: 12}), State())
    skill, modifiers = read_skill(who, case(f"{common.name}{bonus:+}"))
    assert (skill.name, skill.level, modifiers[0].value) == (common.name, 12, bonus)


@given(
    st.lists(st.sampled_from(["3d", " vs ", "12", "-", "+", "Stealth", "(", ")", ":", " ", "//", "/TL"])).map("".join)
)
def test_any_text_is_read_or_refused(text):
    try:
        skill, _ = read_skill(Character(1, Sheet("Mara"), State()), read_roll(text).body)
    except Refusal as refusal:
        assert str(refusal)
    else:
        assert skill.name


async def test_an_attack_whose_damage_cannot_be_rolled_still_hits(game):
    await game.open("gurps", "Mara: DX 10, Whip (12): 1d+special cr")
    reply = await game.do("/roll what: Whip", three_d(10), by=game.ann)
    assert "Success by 2" in reply
    assert reply.buttons == []
