"""Thresholds, shock, knockdown, death, waking, bleeding and crippling."""

import re

import pytest

from tests.harness import three_d


async def at_hp(game, hp, stats="ST 10"):
    await game.open("gurps", f"Mara: {stats}", "Aldo: IQ 12, DX 9, First Aid 12, Physician 12, Surgery 12")
    await game.do(f"/character set what: Mara: HP {hp}/10")


@pytest.mark.parametrize(("injury", "rolls"), [(5, []), (6, [10])])
async def test_a_major_wound_is_over_half_of_hp(game, injury, rolls):
    await game.open("gurps", "Mara: ST 10")
    reply = await game.do(f"/hp change: -{injury} who: Mara", three_d(*rolls))
    assert ("major wound" in reply) == bool(rolls)


async def test_reeling_is_below_a_third(game):
    await game.open("gurps", "Mara: HP 12")
    await game.do("/character set what: Mara: HP 4/12")
    assert await game.conditions("Mara") == []
    await game.do("/character set what: Mara: HP 3/12")
    assert await game.conditions("Mara") == ["reeling"]
    assert "reeling" in await game.do("/roll what: Dodge who: Mara")
    assert "follows from" in await game.refused("/condition remove name: reeling who: Mara")
    await game.do("/hp change: +1 who: Mara")
    assert await game.conditions("Mara") == []


@pytest.mark.parametrize(
    ("stats", "injuries", "target"),
    [
        ("HP 30", [2], 14),
        ("HP 30", [8], 12),
        ("HP 30", [15], 10),
        ("HP 10", [1, 2], 11),
        ("HP 10", [3, 3], 10),
        ("High Pain Threshold", [3], 14),
        ("Low Pain Threshold", [5], 6),
    ],
)
async def test_shock_spoils_one_roll(game, stats, injuries, target):
    await game.open("gurps", f"Mara: DX 14, {stats}")
    for injury in injuries:
        await game.do(f"/hp change: -{injury} who: Mara", [])
    assert "shock" not in await game.do("/roll what: Dodge who: Mara")
    assert f"vs {target}" in await game.do("/roll what: DX who: Mara")
    assert "vs 14" in await game.do("/roll what: DX who: Mara")


async def test_shock_ends_after_a_second(game):
    await game.open("gurps", "Mara: ST 10")
    await game.do("/hp change: -2 who: Mara")
    await game.do("/clock advance by: 1s")
    assert await game.conditions("Mara") == []


@pytest.mark.parametrize(
    ("stats", "roll", "result"),
    [
        ("HT 10", 10, None),
        ("HT 10", 14, "stunned"),
        ("HT 10", 15, "unconscious"),
        ("HT 14", 17, "unconscious"),
        ("High Pain Threshold", 13, None),
        ("Low Pain Threshold", 7, "stunned"),
        ("Hard to Subdue 1", 15, "stunned"),
    ],
)
async def test_knockdown(game, stats, roll, result):
    await game.open("gurps", f"Mara: {stats}")
    await game.do("/hp change: -6 who: Mara", three_d(roll))
    assert set(await game.conditions("Mara")) - {"shock"} == ({"prone", result} if result else set())


async def test_stun_lasts_until_a_roll_succeeds_and_then_the_fallen_get_up(game):
    await game.open("gurps", "Mara: ST 10")
    await game.do("/hp change: -6 who: Mara", three_d(12))
    assert "stunned" in await game.refused("/roll what: DX who: Mara")
    await game.press("recover from stun", three_d(11), by=game.ann)
    await game.do("/clock advance by: 3s", three_d(12, 11, 10))
    assert await game.conditions("Mara") == ["prone"]
    assert "no longer stunned" in await game.press("recover from stun", [], by=game.ann)
    await game.do("/clock advance by: 1 min", [])
    assert await game.conditions("Mara") == []


async def test_mental_stun_ends_by_iq_with_combat_reflexes(game):
    await game.open("gurps", "Mara: IQ 9, HT 8, Combat Reflexes")
    await game.do("/condition add name: mentally stunned who: Mara")
    await game.do("/clock advance by: 2s", three_d(16, 15))
    assert await game.conditions("Mara") == []


async def test_in_a_fight_shock_and_stun_follow_the_turns(game):
    await game.open("gurps", "Mara: DX 9", "Aldo: DX 14")
    await game.do("/fight start who: party")
    await game.do("/hp change: -6 who: Mara", three_d(12))
    assert await game.conditions("Mara") == ["shock", "prone", "stunned"]
    await game.do("/fight next", three_d(11))
    assert await game.conditions("Mara") == ["prone", "stunned"]
    await game.do("/fight next", three_d(10))
    assert await game.conditions("Mara") == ["prone"]


async def test_shock_after_the_victims_turn_covers_their_next(game):
    await game.open("gurps", "Mara: DX 14", "Aldo: DX 9")
    await game.do("/fight start who: party")
    await game.do("/fight next")
    await game.do("/hp change: -2 who: Mara")
    await game.do("/fight next")
    for _ in range(2):
        assert "vs 12" in await game.do("/roll what: DX who: Mara")
    await game.do("/fight next")
    assert await game.conditions("Mara") == []


async def test_players_who_make_their_own_rolls_get_a_button(game):
    await game.open("gurps", "Mara: ST 10")
    await game.do("/table settings rolls: players")
    await game.do("/hp change: -6 who: Mara", [])
    await game.press("knockdown", three_d(15), by=game.ann)
    assert "unconscious" in await game.conditions("Mara")


async def test_one_blow_forces_a_death_roll_for_each_multiple_crossed(game):
    await game.open("gurps", "Mara: ST 10")
    reply = await game.do("/hp change: -30 who: Mara", three_d(10, 10, 10))
    assert reply.text.count("against death") == 2
    assert (await game.pools("Mara"))["hp"] == -20
    await game.do("/hp change: -5 who: Mara", [])


@pytest.mark.parametrize(
    ("stats", "roll", "result"),
    [
        ("HT 10", 10, set()),
        ("HT 10", 12, {"mortal wound"}),
        ("HT 10", 13, {"dead"}),
        ("HT 12, Hard to Kill 4", 12, set()),
        ("HT 12, Hard to Kill 4", 14, {"unconscious"}),
        ("Easy to Kill 2", 11, {"dead"}),
        ("HT 5, Easy to Kill 4", 5, {"mortal wound"}),
    ],
)
async def test_a_death_roll(game, stats, roll, result):
    await at_hp(game, -9, stats)
    reply = await game.do("/hp change: -1 who: Mara", three_d(roll))
    assert set(await game.conditions("Mara")) - {"shock", "reeling", "barely conscious"} == result
    assert ("seems dead" in reply) == ("unconscious" in result)


@pytest.mark.parametrize(("injury", "destroyed"), [(60, False), (110, True)])
async def test_certain_death_takes_no_roll(game, injury, destroyed):
    await game.open("gurps", "Mara: ST 10", "Aldo: First Aid 12")
    reply = await game.do(f"/hp change: -{injury} who: Mara", [])
    assert await game.conditions("Mara") == ["dead"]
    assert ("destroyed" in reply) == destroyed
    assert "dead" in await game.refused("/treat first-aid who: Mara by: Aldo")


@pytest.mark.parametrize(("hp", "target"), [(0, 10), (-9, 10), (-10, 9), (-49, 6)])
async def test_acting_at_0_hp_takes_a_roll_to_stay_conscious(game, hp, target):
    await at_hp(game, hp)
    await game.do("/clock advance by: 1h", [])
    await game.do("/roll what: DX who: Mara", three_d(target, 10))
    await game.do("/roll what: DX who: Mara", three_d(target + 1))
    assert "unconscious" in await game.conditions("Mara")


async def test_in_a_fight_consciousness_is_rolled_each_turn_unless_doing_nothing(game):
    await at_hp(game, -2)
    await game.do("/fight start who: party", three_d(10))
    await game.do("/roll what: DX who: Mara", three_d(10))
    await game.do("/condition add name: doing nothing who: Mara")
    await game.do("/fight next", [])
    await game.do("/fight next", [])
    await game.do("/roll what: DX who: Mara", three_d(11))
    assert "unconscious" in await game.conditions("Mara")


@pytest.mark.parametrize(
    ("stats", "hp", "seconds", "rolls"),
    [
        ("ST 10", 1, 900, []),
        ("ST 10", 0, 3600, [10]),
        ("ST 10", -9, 7200, [11, 10]),
        ("ST 10", -10, 43200, [10]),
        ("Recovery", 1, 15, []),
    ],
)
async def test_waking(game, stats, hp, seconds, rolls):
    await at_hp(game, hp, stats)
    await game.do("/condition add name: unconscious who: Mara")
    await game.do(f"/clock advance by: {seconds - 1}s", three_d(*rolls[:-1]))
    assert "unconscious" in await game.conditions("Mara")
    await game.do("/clock advance by: 1s", three_d(*rolls[-1:]))
    assert "unconscious" not in await game.conditions("Mara")
    await game.do("/roll what: IQ who: Mara", three_d(10))


async def test_failing_the_one_roll_to_wake_needs_surgery(game):
    await at_hp(game, -10)
    await game.do("/condition add name: unconscious who: Mara")
    await game.do("/clock advance by: 1d through: true", three_d(11, 10))
    await game.do("/clock advance by: 1d", [])
    await game.do("/treat surgery who: Mara by: Aldo", three_d(14))
    assert "unconscious" not in await game.conditions("Mara")


async def test_the_clock_stops_before_a_mortal_wounds_roll(game):
    await at_hp(game, -10)
    await game.do("/condition add name: mortal wound who: Mara")
    start = await game.now()
    await game.do("/clock advance by: 1h", [])
    assert await game.now() == start + 1800
    await game.press("Continue", three_d(10))
    await game.press("Continue", three_d(11))
    assert (await game.character("Mara")).state.dead


async def test_a_critical_success_ends_a_mortal_wound_but_may_cost_ht(game):
    await at_hp(game, -10)
    await game.do("/condition add name: mortal wound who: Mara")
    await game.do("/clock advance by: 30 min through: true", three_d(4, 11))
    assert await game.conditions("Mara") == ["reeling", "barely conscious", "unconscious"]
    assert (await game.export("Mara"))["attributes"]["ht"] == 9


async def test_trauma_care_makes_the_roll_hourly_against_physician(game):
    await at_hp(game, -10)
    await game.do("/condition add name: mortal wound who: Mara")
    await game.do("/treat care who: Mara by: Aldo")
    await game.do("/clock advance by: 2h through: true", three_d(12, 12))
    assert not (await game.character("Mara")).state.dead


async def test_a_second_failed_death_roll_kills_the_mortally_wounded(game):
    await game.open("gurps", "Mara: ST 10")
    await game.do("/hp change: -30 who: Mara", three_d(11, 11))
    assert (await game.character("Mara")).state.dead


async def test_bleeding_worsens_with_hp_lost_and_stops_after_three_dry_minutes(game):
    await game.open("gurps", "Mara: ST 10")
    await game.do("/table settings bleeding: true")
    await game.do("/damage what: 6 cut who: Mara", three_d(10))
    await game.do("/clock advance by: 10 min", three_d(10, 8, 8, 8))
    assert (await game.pools("Mara"))["hp"] == 0
    assert "bleeding" not in await game.conditions("Mara")


async def test_critical_bleeding_rolls(game):
    await game.open("gurps", "Mara: ST 10")
    await game.do("/condition add name: bleeding who: Mara")
    await game.do("/clock advance by: 10 min", three_d(18, 4))
    assert (await game.pools("Mara"))["hp"] == 7


@pytest.mark.parametrize(
    ("rule", "stats", "what"), [("false", "ST 10", "2 cut"), ("true", "ST 10", "2 cr"), ("true", "No Blood", "2 cut")]
)
async def test_what_does_not_bleed(game, rule, stats, what):
    await game.open("gurps", f"Mara: {stats}")
    await game.do(f"/table settings bleeding: {rule}")
    await game.do(f"/damage what: {what} who: Mara")
    assert await game.conditions("Mara") == ["shock"]


async def test_hemophilia_repeats_a_wound_until_it_is_bandaged(game):
    await game.open("gurps", "Mara: Hemophilia", "Aldo: First Aid 12")
    await game.do("/damage what: 2 cr who: Mara")
    await game.do("/clock advance by: 2 min", [])
    await game.do("/treat bandage who: Mara by: Aldo", three_d(12))
    await game.do("/clock advance by: 2 min", [])
    assert (await game.pools("Mara"))["hp"] == 5


@pytest.mark.parametrize(
    ("stats", "what", "result"),
    [
        ("HP 10", "5 tox to arm", []),
        ("HP 10", "11 tox to arm", ["crippled arm"]),
        ("HP 10", "12 tox to left arm", ["destroyed left arm"]),
        ("HP 12, Extra Arms 2", "3 pi to arm", []),
        ("HP 12, Extra Arms 2", "4 pi to arm", ["crippled arm"]),
        ("HP 12, Extra Arms 2", "3 pi to hand", ["crippled hand"]),
        ("HP 10", "3 pi to foot", []),
        ("HP 10", "4 pi to foot", ["crippled foot", "prone"]),
        ("HP 12, Extra Legs 2", "4 pi to leg", ["crippled leg"]),
        ("HP 10", "2 tox to eye", ["crippled eye"]),
    ],
)
async def test_crippling(game, stats, what, result):
    await game.open("gurps", f"Mara: {stats}")
    game.fixed_die = 1
    reply = await game.do(f"/damage what: {what} who: Mara")
    assert (await game.conditions("Mara"))[1:] == result
    assert ("major wound" in reply) == bool(result)


async def test_temporary_crippling_lasts_until_hp_are_full(game):
    await game.open("gurps", "Mara: Rapid Healing, Basic Move 6")
    await game.do("/damage what: 6 pi to leg who: Mara", three_d(10, 15))
    assert "Move 2" in await game.do("/status who: Mara")
    await game.do("/hp change: +5 who: Mara")
    assert "crippled leg" in await game.conditions("Mara")
    await game.do("/hp change: +1 who: Mara")
    assert "crippled leg" not in await game.conditions("Mara")


@pytest.mark.parametrize(("die", "tl", "months"), [(2, None, 2), (2, 7, 1), (6, 7, 3), (6, 5, 5), (6, 4, 6)])
async def test_lasting_crippling_takes_months_and_fewer_under_care(game, die, tl, months):
    await at_hp(game, 10)
    await game.do("/damage what: 6 pi to arm who: Mara", [*three_d(10, 11), die])
    if tl:
        await game.do(f"/treat care who: Mara by: Aldo tl: {tl}")
    await game.do("/hp change: +6 who: Mara")
    await game.do(f"/clock advance by: {months * 30 - 1}d", [])
    assert await game.conditions("Mara") == ["crippled arm"]
    await game.do("/clock advance by: 1d", [])
    assert await game.conditions("Mara") == []


async def test_crippling_is_judged_after_the_fight_and_may_be_permanent(game):
    await at_hp(game, 10)
    await game.do("/fight start who: party")
    await game.do("/damage what: 6 pi to arm who: Mara", three_d(10))
    await game.do("/fight end", three_d(18))
    await game.do("/hp change: +6 who: Mara")
    await game.do("/clock advance by: 1y", [])
    assert await game.conditions("Mara") == ["crippled arm"]


async def test_two_blows_cripple_both_arms_and_a_third_adds_nothing(game):
    await game.open("gurps", "Mara: HP 100, HT 14")
    game.fixed_die = 2
    for _ in range(3):
        await game.do("/damage what: 51 pi to arm who: Mara")
    assert (await game.conditions("Mara")).count("crippled arm") == 2
    assert "crippled arm" in await game.refused("/roll what: Parry who: Mara")


async def test_an_npc_doctors_skill_stays_hidden_in_trauma_care(game):
    await at_hp(game, -10)
    await game.do("/character create stats: Nurse: Physician 15 npc: true")
    await game.do("/condition add name: mortal wound who: Mara")
    await game.do("/treat care who: Mara by: Nurse")
    await game.do("/clock advance by: 1h", [])
    await game.press("Mara: mortal wound", three_d(14), by=game.ann)
    assert not (await game.character("Mara")).state.dead
    assert not re.search(r"(vs|level) 15|doctor|by 1\b", game.seen_by(game.ann))


@pytest.mark.parametrize(("roll", "words"), [(12, "keeps hold"), (13, "drops it")])
async def test_a_crippled_hand_allows_a_dx_roll_to_keep_a_two_handed_item(game, roll, words):
    await game.open("gurps", "Mara: DX 12")
    await game.do("/damage what: 4 pi to hand who: Mara", three_d(10, 10))
    assert words in await game.press("two-handed", three_d(roll), by=game.ann)


async def test_a_crippled_shield_arm_cannot_block_and_loses_1_db(game):
    await game.open("gurps", "Mara: Shield 14, High Pain Threshold")
    await game.do("/damage what: 6 pi to left arm who: Mara", three_d(10, 10))
    for what in ("Block", "Shield"):
        assert "crippled left arm" in await game.refused(f"/roll what: {what}", by=game.ann)
    assert "vs 7" in await game.do("/roll what: Dodge", by=game.ann)
    await game.press("no shield is on that arm", [], by=game.ann)
    assert "vs 10" in await game.do("/roll what: Block", by=game.ann)


async def test_a_shield_that_is_given_only_by_its_db_is_on_the_left_arm_too(game):
    await game.open("gurps", "Mara: DB 2, High Pain Threshold")
    await game.do("/damage what: 6 pi to left arm who: Mara", three_d(10, 10))
    assert "crippled left arm" in await game.refused("/roll what: Block", by=game.ann)


async def test_a_crippled_shield_hand_still_blocks_but_cannot_bash(game):
    await game.open("gurps", "Mara: Shield 14")
    await game.do("/condition add name: crippled hand who: Mara", [])
    await game.do("/roll what: Shield", by=game.ann)
    await game.press("the shield is on that arm", [], by=game.ann)
    await game.refused("/roll what: Shield", by=game.ann)
    assert "vs 10" in await game.do("/roll what: Block", by=game.ann)


async def test_with_a_crippled_leg_one_fights_seated_and_cannot_run_or_jump(game):
    await game.open("gurps", "Mara: Knife 12")
    await game.do("/condition add name: crippled leg duration: 2d who: Mara", [])
    assert "vs 10" in await game.do("/roll what: Knife", by=game.ann)
    assert "vs 6" in await game.do("/roll what: Dodge", by=game.ann)
    for feat in ("run", "jump"):
        assert "crippled leg" in await game.refused(f"/feat {feat}", by=game.ann)
    await game.do("/condition add name: prone who: Mara")
    assert "vs 8" in await game.do("/roll what: Knife", by=game.ann)
    await game.do("/clock advance by: 2d", [])
    assert await game.conditions("Mara") == ["prone"]


async def test_the_paralysed_do_not_get_up(game):
    await game.open("gurps", "Mara: ST 10")
    await game.do("/condition add name: paralyzed who: Mara duration: 5 min")
    await game.do("/clock advance by: 4 min")
    assert await game.conditions("Mara") == ["paralysis", "prone"]
