"""Rolls as people say them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.rules.character import Character, State
from bot.rules.errors import Refusal
from bot.rules.gurps.rolls.phrases import read_skill
from bot.rules.sheet import Attack, Sheet
from tests.harness import three_d

MARA = (
    "Mara: DX 12, IQ 10, HT 11, Stealth 14, Knife 12, Electronics Operation (Sensors) 15, Guns (Pistol) 13,"
    " Resistant to Poison (+3), Immunity to Disease, High Pain Threshold, Hard to Kill 2,"
    " Broadsword (Swung) (16): 1d+2 cut, Broadsword (Thrust) (16): 1d imp, Rifle (13): 5d pi"
)


async def check_targets(game, *cases):
    for what, target in cases:
        assert f"= 10 vs {target}" in await game.do("/roll", three_d(10), by=game.ann, what=what), what


async def test_a_roll_in_plain_words(game):
    await game.open("gurps", MARA)
    await check_targets(
        game,
        ("Will roll", 10),
        ("HT check at -2", 9),
        ("Stealth at 12", 12),
        ("IQ-based Stealth", 12),
        ("Stealth (IQ)-1", 11),
        ("Climbing based on HT", 6),
        ("Guns/TL8 (pistl)", 13),
        ("Electronics Operation (Security)", 5),
        ("Parry", 11),
        ("parry with my knife", 9),
        ("Broadsword parry+1", 12),
    )
    assert "Knife" in await game.refused("/roll what: parry with staff", by=game.ann)


async def test_naming_the_threat_brings_in_the_traits_against_it(game):
    await game.open("gurps", MARA)
    await game.do("/condition add name: drunk who: Mara")
    await check_targets(
        game, ("HT-2 vs poison", 12), ("HT against Poison -4", 10), ("Will vs torture", 13), ("HT vs death", 13)
    )
    assert "immune to disease" in await game.refused("/roll what: HT vs disease", by=game.ann)


@pytest.mark.parametrize(
    ("what", "target", "lost"),
    [("Broadsword", 16, 4), ("broadsword to the neck", 11, 6), ("Broadsword-5 neck", 11, 6)],
)
async def test_an_attack_takes_its_location_from_the_roll_to_the_wound(game, what, target, lost):
    await game.open("gurps", MARA, "Aldo: HP 20")
    await check_targets(game, (what, target))
    await game.press("roll 1d+2 cut", [1], by=game.ann)
    await game.press("Apply 3 cut")
    await game.press("Aldo", [])
    assert (await game.pools("Aldo"))["hp"] == 20 - lost


async def test_each_location_has_its_penalty_to_hit(game):
    await game.open("gurps", "Mara: Spear 15")
    by_penalty = {0: "torso", 2: "arm leg", 3: "groin vitals", 4: "hand foot", 5: "face neck", 7: "skull", 9: "eye"}
    await check_targets(
        game, *((f"Spear to {part}", 15 - penalty) for penalty, parts in by_penalty.items() for part in parts.split())
    )


async def test_lying_down_spoils_only_melee_attacks(game):
    await game.open("gurps", MARA)
    await game.do("/condition add name: prone who: Mara")
    await check_targets(game, ("Knife", 8), ("Guns", 13), ("Rifle", 13))


async def test_damage_and_location_can_be_rolled_alone(game):
    await game.open("gurps", MARA)
    assert "10 pi" in await game.do("/roll what: rifle damage", [2] * 5, by=game.ann)
    assert len((await game.do("/roll what: Broadsword damage", [], by=game.ann)).buttons) == 2
    assert "no damage" in await game.refused("/roll what: Stealth damage", by=game.ann)
    assert "left arm" in await game.do("/roll what: hit location", three_d(12), by=game.ann)


@pytest.mark.parametrize("other", ["Aldo Will-1", "aldo's Will -1"])
async def test_an_opponent_needs_no_colon(game, other):
    await game.open("gurps", MARA, "Aldo: Will 13")
    assert "wins the Quick Contest (by 2)" in await game.do(f"/roll what: Mara: Stealth vs {other}", three_d(10, 10))


WORDS = ["HT", "Spear", "12", "-2", "to", "eye", "left", "(IQ)", "IQ-based", "roll", "at", "against poison", "parry"]


@given(st.lists(st.sampled_from(WORDS)).map(" ".join), st.booleans())
def test_any_phrase_is_read_or_refused(text, unseen):
    who = Character(1, Sheet("Mara", attacks=(Attack("Spear (Thrust)", 12, "1d imp"),)), State())
    try:
        skill, _ = read_skill(who, text, unseen=unseen)
    except Refusal as refusal:
        assert str(refusal)
    else:
        assert skill.name


async def test_a_weapon_skill_offers_the_damage_of_its_weapon(game):
    await game.open("gurps", "Mara: Bow 14, Longbow (14): 1d+2 imp, Crossbow (14): 1d+4 imp")
    assert (await game.do("/roll what: Bow", three_d(10), by=game.ann)).buttons == ["Mara: roll 1d+2 imp"]


async def test_a_machine_is_immune_to_poison(game):
    await game.open("gurps", "Mara: Machine")
    assert "immune" in await game.refused("/roll what: HT vs poison", by=game.ann)
    assert "immune" in await game.do("/afflict poison name: nerve gas who: Mara", [])


async def test_combat_reflexes_help_an_iq_roll_to_wake_and_no_other(game):
    await game.open("gurps", "Mara: IQ 9, HT 8, Combat Reflexes")
    await check_targets(game, ("IQ", 9))
    await game.do("/condition add name: asleep who: Mara")
    await check_targets(game, ("IQ to wake", 15), ("iq-2 to wake up", 13), ("IQ roll to wake", 15), ("HT to wake", 8))
    assert "IQ or HT" in await game.refused("/roll what: DX to wake", by=game.ann)
    await game.do("/condition add name: unconscious who: Mara")
    await game.do("/character set what: Mara: HP 0/10")
    await game.do("/clock advance by: 1h", three_d(9))
    assert "unconscious" in await game.conditions("Mara")
