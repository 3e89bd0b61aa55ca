"""The roll, its modifiers, and what it costs."""

import pytest

from tests.harness import three_d
from tests.rules.gurps.combat.arena import dice
from tests.rules.gurps.magic.circle import LIGHT, SLEEP, cast, fp, hp, mage, refusal, targets


@pytest.mark.parametrize(("rolls", "paid"), [((10,), 4), ((4,), 0), ((13,), 1), ((18, 10), 4)])
async def test_each_outcome_has_its_cost(game, rolls, paid):
    await mage(game, "Glow 12 (cost 4)")
    reply = await cast(game, "Glow", three_d(*rolls))
    assert await fp(game) == 10 - paid
    assert ("Critical Spell Failure Table" in reply) == (len(rolls) == 2)
    assert not reply.private


async def test_a_failure_is_free_if_the_spell_is_and_can_be_tried_again(game):
    await mage(game, "Glow 15 (cost 1)")
    assert "fails to cast Glow" in await cast(game, "Glow 1 yd", three_d(15))
    assert await fp(game) == 10
    assert targets(await game.press("try Glow again", three_d(10), by=game.ann)) == [14]


@pytest.mark.parametrize(
    ("rolls", "lost", "conditions", "words"),
    [
        ((3, [5]), 5, [], "-5 HP"),
        ((8,), 1, [], "-1 HP"),
        ((9,), 0, ["mentally stunned"], "stunned"),
        ((11,), 0, [], "no harm"),
        ((13,), 0, [], "reversed"),
        ((18,), 0, [], "demon"),
    ],
)
async def test_the_critical_failure_table(game, rolls, lost, conditions, words):
    await mage(game, "Glow 12 (cost 1)")
    assert words in await cast(game, "Glow", dice(18, *rolls))
    assert (await hp(game, "Oda"), await game.conditions("Oda")) == (10 - lost, conditions)


@pytest.mark.parametrize(("skill", "paid", "seconds"), [(9, 5, 6), (14, 5, 3), (15, 4, 3), (22, 3, 2), (25, 2, 1)])
async def test_skill_changes_cost_and_time(game, skill, paid, seconds):
    await mage(game, f"Glow {skill} (cost 5, time 3 s)")
    before = await game.now()
    assert f"takes {seconds} s" in await cast(game, "Glow", three_d(8))
    assert (await fp(game), await game.now()) == (10 - paid, before)


@pytest.mark.parametrize(("skill", "target", "paid"), [(20, 15, 2), (19, 14, 3)])
async def test_low_mana_lowers_the_skill_that_cost_goes_by(game, skill, target, paid):
    await mage(game, f"Glow {skill} (cost 3)")
    await game.do("/table settings mana: low")
    assert targets(await cast(game, "Glow", three_d(10))) == [target]
    assert await fp(game) == 10 - paid


async def test_who_can_cast_in_which_mana(game):
    await mage(game, LIGHT, friend=f"Spells: {LIGHT}")
    assert "needs Magery" in await game.refused("/cast what: Light", by=game.bob)
    await game.do("/table settings mana: high")
    await game.do("/cast what: Light", three_d(10), by=game.bob)
    await game.do("/table settings mana: none")
    assert await game.conditions("Mara") == []
    assert "no mana" in await refusal(game, "Light")


async def test_very_high_mana_makes_failures_critical_and_returns_fp_next_turn(game):
    await mage(game, "Glow 12 (cost 4)")
    await game.do("/table settings mana: very high")
    assert "Critical failure" in await cast(game, "Glow", three_d(13, 10))
    assert await fp(game) == 10
    await game.do("/fight start")
    await cast(game, "Glow", three_d(10))
    assert await fp(game) == 6
    await game.do("/fight next")
    assert await fp(game) == 10


@pytest.mark.parametrize(
    ("spell", "size", "what", "paid"),
    [
        ("cost 3", 2, "on Mara", 9),
        ("cost 3", -2, "on Mara", 3),
        ("cost 3", 0, "SM +1", 6),
        ("Area, cost 2", 2, "radius 3 on Mara", 6),
        ("Area, cost 1/2", 0, "radius 1", 1),
        ("Area, cost 1/10", 0, "30 yd radius", 3),
        ("Area, cost 1-3", 0, "radius 9 ft, energy 2", 6),
    ],
)
async def test_size_and_area_multiply_the_cost(game, spell, size, what, paid):
    await mage(game, f"Glow 12 ({spell})", friend=f"SM {size}")
    await cast(game, f"Glow {what}", three_d(10))
    assert await fp(game) == 10 - paid


async def test_the_cost_is_scaled_before_skill_lowers_it(game):
    await mage(game, "Glow 15 (Area, cost 1, time sec=cost)")
    assert "takes 4 s" in await cast(game, "Glow radius 4", three_d(10))
    assert await fp(game) == 7


async def test_distance_spells_on_and_hp_each_lower_the_roll(game):
    await mage(game, f"Glow 16 (cost 4), {LIGHT}", "FP 30")
    assert targets(await cast(game, "Glow unseen 3 yd", three_d(8))) == [8]
    assert targets(await cast(game, "Glow, 2 HP", three_d(8))) == [14]
    assert await game.pools("Oda") == {"hp": 8, "fp": 26}
    for what in ("Light", "Light", "Light concentrating"):
        await cast(game, what, three_d(8))
    assert targets(await cast(game, "Glow", three_d(8))) == [11]
    assert targets(await game.do("/roll what: Glow", three_d(8), by=game.ann)) == [16]


@pytest.mark.parametrize(
    ("what", "roll", "left"),
    [
        ("Glow", 10, (10, 9, 0, 6)),
        ("Glow from FP", 10, (10, 6, 3, 6)),
        ("Glow from Powerstone", 10, (10, 10, 3, 2)),
        ("Glow with HP", 8, (6, 10, 3, 6)),
        ("Glow 2 hp from fp", 13, (10, 9, 3, 6)),
        ("Blaze", 10, (10, 1, 0, 3)),
    ],
)
async def test_what_pays(game, what, roll, left):
    await mage(game, "Glow 12 (cost 4), Blaze 12 (cost 15)", "Energy Reserve 3, Very Fit, Powerstone 6")
    await cast(game, what, three_d(roll))
    oda = await game.character("Oda")
    assert (*(oda.state.pools[key] for key in ("hp", "fp", "energy_reserve")), oda.state.items[0].uses) == left


async def test_going_below_0_fp_is_asked_about_and_injures(game):
    await mage(game, "Glow 12 (cost 4), Blaze 12 (cost 13)", "FP 2/10")
    assert "too little energy" in await refusal(game, "Blaze anyway")
    asked = await cast(game, "Glow", [])
    assert (asked.private, asked.buttons, await fp(game)) == (True, ["Cast it anyway"], 2)
    await game.press("anyway", three_d(10), by=game.ann)
    assert await game.pools("Oda") == {"hp": 8, "fp": -2}


async def test_only_the_largest_powerstone_carried_recharges(game):
    await mage(game, LIGHT, "Powerstone 0/5, Small Powerstone 0/2")

    async def charges():
        return [item.uses for item in (await game.character("Oda")).state.items]

    await game.do("/clock advance by: 3d")
    assert await charges() == [3, 0]
    await game.do("/table settings mana: high")
    await game.do("/item what: drop Small Powerstone", by=game.ann)
    await game.do("/clock advance by: 12h")
    assert await charges() == [4, 1]


@pytest.mark.parametrize(
    ("what", "options", "words"),
    [
        ("Fireball", {}, "no spell called “Fireball”"),
        ("Stealth", {}, "as a skill"),
        ("Minor Healing on Mara", {"energy": 4}, "1 to 3 energy"),
        ("Minor Healing on Mara energy 2", {"energy": 3}, "two figures"),
        ("Sleep cost 3", {}, "takes 4 energy"),
        ("Fog cost 3", {}, "radius 3"),
        ("Sleep on Witch", {}, "Witch is dead"),
        ("Sleep on Nobody", {}, "Nobody here"),
        ("Sleep on Oda, Mara", {}, "one subject"),
        ("Sleep radius 2", {}, "no use for a radius"),
        ("Sleep 14 yd", {}, "below 3"),
        ("Sleep quickly", {}, "can't place “quickly”"),
        ("Sleep keep up", {}, "kept up"),
        ("Sleep time 1 s", {}, "The sheet gives"),
        ("Sleep from reserve", {}, "no Energy Reserve"),
        ("Sleep from powerstone", {}, "Powerstone"),
        ("Sleep 5 hp", {}, "costs 3"),
        ("Sleep +3 DR", {}, "after a colon"),
        ("Sleep", {"effect": "Luck +1"}, "can't change"),
        ("Minor Healing on Mara: DR +1", {}, "by itself"),
        ("end Sleep", {}, "no such spell on"),
        ("continue", {}, "not in the middle"),
        ("join", {}, "no such ceremony"),
        ("Sleep", {"who": "Mara"}, "not your character"),
    ],
)
async def test_bad_input_is_refused_and_costs_nothing(game, what, options, words):
    await mage(game, f"{SLEEP}, Minor Healing 12, Fog 12 (Area, cost 2)", "Stealth 12", "HP 5/10", foe="")
    await game.do("/condition add name: dead who: Witch")
    assert words in await refusal(game, what, **options)


async def test_a_roll_of_a_spell_is_bare_and_points_to_cast(game):
    await mage(game, LIGHT)
    await game.do("/roll what: Light", three_d(10), by=game.ann)
    assert (await fp(game), await game.conditions("Oda")) == (10, [])
    assert "use /cast" in await game.refused("/roll what: Light cost 3", by=game.ann)


async def test_unreadable_text_is_shown_and_asked_about_once(game):
    await mage(game, "Ward 12 (class Rite, cost 2/gal, time Varies, lasts Special, resisted by Gate)", "FP 20")
    reply = await cast(game, "Ward on Mara", [])
    for text, use, answer in [
        ("Rite", game.press, "Regular"),
        ("2/gal", game.pick, "4 energy"),
        ("Varies", game.press, "5 s"),
        ("Special", game.press, "10 min"),
    ]:
        assert reply.private
        assert f"“{text}”" in reply
        reply = await use(answer, [], by=game.ann)
    assert "“Gate”" in reply
    await game.press("Will", three_d(8, 12), by=game.ann)
    await game.do("/character set what: Ward 13", by=game.ann)
    await game.restart()
    reply = await cast(game, "Ward on Mara", three_d(8, 12))
    assert "takes 5 s; 4 energy as before" in reply
    assert ("lasts 10 min" in reply, "Will against Ward" in reply, await fp(game)) == (True, True, 12)
    await cast(game, "remember Ward cost 1", [])
    await cast(game, "Ward", three_d(8))
    assert await fp(game) == 11


async def test_one_undo_takes_back_the_questions_and_the_casting(game):
    await mage(game, "Glow 12 (cost 1-3)")
    before = await game.rows()
    assert (await cast(game, "Glow", [])).buttons == ["1 energy", "2 energy", "3 energy"]
    await game.press("3 energy", three_d(10), by=game.ann)
    assert "stale" in await game.press_late("2 energy", [], by=game.ann)
    assert await fp(game) == 7
    await game.do("/undo")
    assert await game.rows() == before


async def test_magery_allows_more_levels_than_are_listed(game):
    await mage(game, "Glow 12 (cost 1-3)", "Magery 5")
    assert len((await cast(game, "Glow", [])).buttons) == 5


async def test_a_spell_is_found_without_its_brackets_and_suggested(game):
    await mage(game, "Shield 12 (cost 2), Control (Birds) 12 (cost 1), Control (Fish) 12 (cost 1)")
    assert "casts Shield spell" in await cast(game, "shield", three_d(10))
    assert "Which spell?" in await refusal(game, "Control")
    assert await game.suggest(game.ann, "cast", "what", "con") == ["Control (Birds)", "Control (Fish)"]


@pytest.mark.parametrize(
    ("pledge", "words", "bonus"), [(10, "", 0), (12, "", 1), (20, "", 4), (5, ", 200 supporters, 15 opponents", 5)]
)
async def test_a_ceremony_takes_ten_times_as_long_and_a_surplus_helps(game, pledge, words, bonus):
    await mage(game, "Glow 15 (cost 10, time 3 s)", "FP 25")
    assert "takes 30 s" in await cast(game, f"Glow ceremonial{words}", [], energy=pledge)
    assert await fp(game) == 25
    assert targets(await game.press("cast Glow now", three_d(10), by=game.ann)) == [15 + bonus]
    assert await fp(game) == 25 - pledge


@pytest.mark.parametrize(
    ("rolls", "outcome"), [((4,), "Critical success"), ((16,), "Failure"), ((17, 10), "Critical f")]
)
async def test_those_who_press_to_join_pay_whatever_the_roll(game, rolls, outcome):
    await mage(game, "Glow 18 (cost 12)", friend="Magery 0, Spells: Glow 12 (cost 12)", foe="")
    await cast(game, "Glow ceremonial", [])
    assert "10 of the 12" in await game.press("cast Glow now", [], by=game.ann)
    assert (await game.press("Mara: join", by=game.ann)).refused
    assert (await game.press("Mara: join", by=game.bob)).buttons == ["1 energy", "2 energy", "3 energy"]
    await game.press("3 energy", by=game.bob)
    assert "only 1 energy" in await game.refused("/cast what: join 2 who: Witch")
    await game.do("/cast what: join who: Witch")
    await game.restart()
    assert outcome in await game.press("cast Glow now", three_d(*rolls), by=game.ann)
    assert [await fp(game, name) for name in ("Oda", "Mara", "Witch")] == [2, 7, 9]


async def test_a_ceremony_needs_skill_15_and_can_be_opposed_or_called_off(game):
    await mage(game, f"{LIGHT}, Glow 15 (cost 6)")
    assert "at 15" in await refusal(game, "Light ceremonial")
    await cast(game, "Glow ceremony", [])
    assert "-5 of 6 energy" in await game.do("/cast what: oppose", by=game.bob)
    assert "5 of the 6" in await game.press("cast Glow now", [], by=game.ann)
    await game.press("Call it off", [], by=game.ann)
    assert await fp(game) == 10
