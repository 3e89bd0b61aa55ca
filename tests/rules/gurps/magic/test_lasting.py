"""Spells on the clock."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.rules.gametime import HOUR, MINUTE
from tests.harness import three_d
from tests.rules.gurps.magic.circle import ARMOR, LIGHT, cast, fp, hp, mage, refusal, targets
from tests.stage import Stage, stored

OK = three_d(10)


async def test_high_skill_maintains_for_nothing_and_cancelling_costs_1(game):
    await mage(game, LIGHT.replace("14", "15"))
    await cast(game, "Light", OK)
    await game.do("/clock advance by: 1 min", [])
    await game.press("Maintain Light (free)", [], by=game.ann)
    assert (await fp(game), await game.conditions("Oda")) == (10, ["Light on"])
    await game.do("/clock advance by: 30s")
    await cast(game, "end Light", [])
    assert (await fp(game), await game.conditions("Oda")) == (9, [])


async def test_a_spell_is_maintained_across_a_restart_and_an_undo(game):
    await mage(game, ARMOR)
    await cast(game, "Armor on Mara: DR +3", OK)
    await game.do("/clock advance by: 1 min")
    assert await game.conditions("Mara") == []
    await game.restart()
    assert (await game.press("Maintain Armor on Mara", by=game.bob)).refused
    await game.press("Maintain Armor on Mara", [], by=game.ann)
    assert (await fp(game), await game.conditions("Mara")) == (4, ["Armor"])
    await game.do("/undo")
    assert (await fp(game), await game.conditions("Mara")) == (6, [])
    await game.restart()
    await game.press("Maintain Armor on Mara", [], by=game.ann)
    await game.do("/clock advance by: 59s")
    await game.do("/damage what: 5 cr who: Mara")
    assert (await fp(game), await hp(game)) == (4, 8)
    await game.do("/clock advance by: 1s")
    assert "Armor" not in await game.conditions("Mara")


async def test_the_clock_does_not_wait_and_a_late_choice_pays_for_all_the_time(game):
    await mage(game, LIGHT)
    await cast(game, "Light", OK)
    start = await game.now()
    assert "3 energy for 3 min" in await game.do("/clock advance by: 200s")
    await cast(game, "maintain Light", [])
    assert (await game.now() - start, await fp(game)) == (200, 6)
    assert "Maintain" in "".join((await game.do("/clock advance by: 40s")).buttons)
    await game.do("/clock advance by: 30 min")
    assert "stale" in await game.press_late("Maintain Light", by=game.ann)


async def test_a_kept_spell_stops_short_of_the_last_fp(game):
    await mage(game, ARMOR)
    await cast(game, "Armor keep up", OK, effect="DR +3")
    await game.do("/clock advance by: 179s through: true")
    assert (await fp(game), "Armor" in await game.conditions("Oda")) == (2, True)
    assert "too tired to keep up Armor" in await game.do("/clock advance by: 1s")
    assert await game.conditions("Oda") == ["tired"]


async def test_a_free_spell_is_kept_up_until_bedtime(game):
    await mage(game, LIGHT.replace("14", "15"))
    await cast(game, "Light", OK)
    await game.press("Keep up Light", [], by=game.ann)
    await game.do("/clock advance by: until 21:59")
    assert await game.conditions("Oda") == ["Light on"]
    await game.do("/clock advance by: 1 min")
    assert await game.conditions("Oda") == []
    await cast(game, "Light, keep it up", OK)
    await game.do("/clock advance by: 630s")
    await cast(game, "stop keeping Light", [])
    assert not (await game.do("/clock advance by: 29s")).buttons
    assert (await game.do("/clock advance by: 1s")).buttons


@pytest.mark.parametrize(
    "line",
    [
        "/activity doing: sleep",
        "/condition add name: unconscious",
        "/condition add name: asleep",
        "/condition add name: dead",
        "/fp change: -40",
    ],
)
async def test_sleep_or_collapse_ends_all_but_spells_that_need_no_caster(game, line):
    await mage(
        game, f"{ARMOR}, Mist 14 (cost 1, upkeep 1, lasts 10 h), Valor 14 (cost 1, upkeep -, lasts 1 h)", "FP 20, HP 40"
    )
    for spell in ("Armor", "Mist", "Valor"):
        await cast(game, f"{spell} on Mara", OK)
    await game.do(f"{line} who: Oda")
    assert await game.conditions("Mara") == ["Mist", "Valor"]
    assert not (await game.do("/clock advance by: 1h through: true")).buttons
    assert await game.conditions("Mara") == ["Mist"]


async def test_an_effect_is_attached_once_and_castings_do_not_add_up(game):
    await mage(game, ARMOR, "FP 30")
    await cast(game, "Armor on Mara", OK)
    await game.do("/cast what: remember Armor effect: DX +2 who: Oda", [])
    assert targets(await game.do("/roll what: DX", OK, by=game.bob)) == [12]
    await cast(game, "Armor on Mara", OK)
    assert targets(await game.do("/roll what: DX", OK, by=game.bob)) == [12]
    await cast(game, "Armor", OK)
    assert await game.conditions("Oda") == ["Armor on", "Armor on", "Armor"]
    await cast(game, "end Armor on Mara", [])
    assert (await game.conditions("Oda"), await game.conditions("Mara")) == (["Armor on", "Armor"], [])


async def test_a_harmful_effect_never_falls_on_a_caster_who_names_nobody(game):
    await mage(game, ARMOR)
    await cast(game, "Armor: DX -2", OK)
    assert await game.conditions("Oda") == ["Armor on"]


async def test_the_gm_dispels_for_nothing_and_a_subject_cannot(game):
    await mage(game, ARMOR, "FP 30")
    await cast(game, "Armor on Mara", OK)
    await game.refused("/condition remove name: Armor", by=game.bob)
    await game.do("/condition remove name: Armor who: Mara")
    assert (await fp(game), await game.conditions("Oda")) == (26, [])
    await cast(game, "Armor: DR +1", OK)
    await game.do("/condition remove name: Armor", by=game.ann)
    assert (await fp(game), await game.conditions("Oda")) == (21, [])


async def test_an_effect_runs_out_though_its_caster_has_left(game):
    await mage(game, ARMOR)
    await cast(game, "Armor on Mara, keep up: DR +3", OK)
    await game.do("/character delete who: Oda")
    await game.do("/clock advance by: 1 min")
    assert await game.conditions("Mara") == []


async def test_a_permanent_spell_is_not_on_and_its_effect_stays(game):
    await mage(game, "Bless 14 (cost 1, lasts permanent), Ward 14 (cost 1)")
    await cast(game, "Bless on Mara: +1 to all rolls", OK)
    await cast(game, "Ward lasts until ended", OK)
    await game.do("/clock advance by: 2h")
    assert (await game.conditions("Oda"), await game.conditions("Mara")) == (["Ward on"], ["Bless"])
    await cast(game, "cancel Ward", [])
    assert (await fp(game), await game.conditions("Oda")) == (10, [])


@pytest.mark.parametrize(("upkeep", "paid"), [("half", 5), ("same", 9), ("2", 6)])
async def test_an_areas_upkeep_goes_by_its_radius(game, upkeep, paid):
    await mage(game, f"Fog 14 (Area, cost 3, upkeep {upkeep}, lasts 1 min)", "FP 30")
    await cast(game, "Fog radius 3 keep up", OK)
    await game.do("/clock advance by: 1 min")
    assert await fp(game) == 30 - 9 - paid


async def test_an_unknown_upkeep_is_asked_for_when_it_is_first_needed(game):
    await mage(game, "Ward 14 (cost 4, upkeep Varies, lasts 1 min)", "FP 30")
    await cast(game, "Ward", OK)
    assert "upkeep 2" in await refusal(game, "keep up Ward")
    assert "“Varies”" in await game.do("/clock advance by: 1 min")
    await game.pick("Half", [], by=game.ann)
    assert "Maintain Ward (2 per 1 min)" in (await game.do("/clock advance by: 1 min")).buttons
    assert await fp(game) == 24


@settings(max_examples=25)
@given(spans=st.lists(st.sampled_from([1, 59, MINUTE, 7 * MINUTE, 5 * HOUR]), max_size=5), skill=st.integers(14, 20))
def test_splitting_an_advance_changes_nothing_of_a_kept_spell(spans, skill):
    stages = [Stage("gurps", f"Oda: FP 40, Magery 1, Spells: {ARMOR.replace('14', str(skill))}", "Mara:") for _ in "ab"]
    for stage, steps in zip(stages, ([sum(spans)], spans), strict=True):
        stage.do("/cast what: Armor on Mara keep up effect: DR +3", OK)
        for span in steps:
            stage.wait(span)
        assert ("Armor" in stage.conditions("Mara")) == ("Armor on" in stage.conditions("Oda"))
    assert stored(stages[0].scene) == stored(stages[1].scene)


async def test_ending_all_costs_1_for_each(game):
    await mage(game, f"{LIGHT}, {ARMOR}", "FP 20")
    assert "has no spell on" in await refusal(game, "end all")
    await cast(game, "Light", three_d(10))
    await cast(game, "Armor on Mara: DR +1", three_d(10))
    await cast(game, "cancel all my spells", [])
    assert (await fp(game), await game.conditions("Oda"), await game.conditions("Mara")) == (13, [], [])


async def test_a_spell_that_is_cast_again_is_not_seen_to_end(game):
    await mage(game, ARMOR, "FP 20")
    await cast(game, "Armor on Mara: DR +1", three_d(10))
    await game.do("/clock advance by: 30 s")
    assert "no longer" not in await cast(game, "Armor on Mara", three_d(10))
    await game.do("/clock advance by: 59 s")
    assert (await game.conditions("Oda"), await game.conditions("Mara")) == (["Armor on"], ["Armor"])
    await game.do("/clock advance by: 1 s")
    assert await game.conditions("Mara") == []


async def test_a_castings_buttons_serve_after_it_runs_out_and_after_it_is_maintained(game):
    await mage(game, LIGHT)
    await cast(game, "Light", OK)
    await game.do("/clock advance by: 1 min")
    await game.press("Maintain Light", [], by=game.ann)
    await game.press("Keep up Light while able", [], by=game.ann)
    await game.do("/clock advance by: 1 min")
    assert (await fp(game), await game.conditions("Oda")) == (7, ["Light on"])
    await game.press("End Light", [], by=game.ann)
    assert (await fp(game), await game.conditions("Oda")) == (6, [])


async def test_a_castings_button_leaves_the_same_spell_on_another_subject_alone(game):
    await mage(game, LIGHT.replace("1 min", "1 h"))
    await cast(game, "Light", OK)
    await cast(game, "end Light", [])
    await cast(game, "Light on Mara, keep up", OK)
    assert "has ended" in await game.press("Keep up Light", [], by=game.ann)
