import pytest

from tests.rules.alien.crew import crew, d, state, wait


async def fall_ill(game, reyes="", lund=""):
    await crew(game, reyes, lund)
    await game.do("/afflict disease name: Grey Lung who: Reyes", d("6234 612"))
    before = game.seen_by(game.ann)
    await wait(game, "1 shift")
    return before


async def test_a_tie_infects_and_the_disease_breaks_out_a_shift_later_unnamed(game):
    before = await fall_ill(game)
    assert "ill" not in before.split()
    assert await state(game) == (2, 1)
    await wait(game, "1 turn", doing="rest")
    assert await state(game) == (2, 0)
    await wait(game, "350 min", "2222 222")
    assert await state(game) == (1, 1)
    await wait(game, "1 shift", "6222 222")
    assert await game.conditions("Reyes") == []
    assert "falls ill" in game.seen_by(game.ann)
    assert "Grey Lung" not in game.seen_by(game.ann)


async def test_more_sixes_than_the_virulence_avoid_infection(game):
    await crew(game)
    assert (await game.do("/afflict disease who: Reyes virulence: 5", d("6622 62222"))).buttons == []
    assert await game.conditions("Reyes") == []


async def test_a_carer_rolls_in_the_patients_place(game):
    await fall_ill(game, lund="Medical Aid 2")
    sick = await game.do("/treat care who: Reyes", [], by=game.bob)
    well = await game.do("/treat care who: Lund", [], by=game.ann)
    assert sick.text == well.text.replace("Lund", "*").replace("Reyes", "Lund").replace("*", "Reyes")
    await wait(game, "1 shift", "66123 622")
    assert await game.conditions("Reyes") == ["in care"]


async def test_a_failed_sickness_roll_kills_the_broken(game):
    await fall_ill(game, "Health 1/3")
    await wait(game, "1 shift", "6234 633")
    assert "dead" in await game.conditions("Reyes")


async def rads(game):
    pools = await game.pools("Reyes")
    return pools.get("rads", 0), pools.get("permanent_rads", 0)


async def test_permanent_rads_count_in_the_damage_pool(game):
    await crew(game, "Rads 1, Permanent Rads 2")
    await game.do("/hazard radiation dose: strong who: Reyes")
    await wait(game, "1 turn", "6113")
    assert (await rads(game), await state(game)) == ((2, 2), (2, 1))
    await wait(game, "1 turn", "22222", doing="rest")
    assert await state(game) == (2, 0)


@pytest.mark.parametrize(("dose", "span"), [("weak", "2 shifts"), ("Strong", "2 turns"), ("extreme", "2 rounds")])
async def test_the_level_of_radiation_sets_its_pace(game, dose, span):
    await crew(game)
    await game.do(f"/hazard radiation dose: {dose} who: Reyes")
    await wait(game, span, "2 22")
    assert await rads(game) == (2, 0)


async def test_rads_heal_one_a_shift_and_stay_for_good_on_a_one(game):
    await crew(game)
    await game.do("/character set what: Reyes: Rads 2")
    await wait(game, "3 shifts", "1 4")
    assert await rads(game) == (0, 1)


async def test_the_broken_roll_against_death_for_each_rad(game):
    await crew(game, "Health 1/3, Rads 3")
    await game.do("/hazard radiation dose: extreme who: Reyes")
    await wait(game, "1 round", "6222")
    assert await game.conditions("Reyes") == ["radiation", "Broken"]
    await wait(game, "1 round", "12345 2233")
    assert "dead" in await game.conditions("Reyes")


async def test_several_rads_at_once_are_rolled_one_by_one(game):
    await crew(game)
    await game.do("/hazard radiation dose: 3 rads who: Reyes", d("2 22 622"))
    assert (await rads(game), await state(game)) == ((3, 0), (2, 1))


async def test_the_gm_can_hide_rads_which_heal_unseen_until_revealed(game):
    await crew(game)
    await game.do("/hazard radiation dose: 3 who: Reyes secret: true", d("2 22 222"))
    await wait(game, "1 shift", "1")
    await game.do("/status", by=game.ann)
    assert "rad" not in game.seen_by(game.ann).lower()
    await game.do("/status who: Reyes")
    await game.press("Reveal Reyes: hidden Rads", [])
    assert (await rads(game), await game.conditions("Reyes")) == ((2, 1), [])


async def test_a_forecast_of_radiation(game):
    await crew(game, "Health 1/3")
    await game.do("/hazard radiation dose: extreme who: Reyes")
    assert "Reyes" in await game.do("/forecast over: 2 rounds who: Reyes")


@pytest.mark.parametrize(("dice", "verdict"), [("6622 222", "is not infected"), ("2222 222", "is infected")])
async def test_whoever_is_exposed_is_not_said_to_have_the_disease(game, dice, verdict):
    await crew(game)
    reply = await game.do("/afflict disease who: Reyes", d(dice))
    assert "is exposed to a disease (Virulence 3)" in reply
    assert verdict in reply
    assert "has a disease" not in reply


async def test_a_disease_that_is_added_by_hand_has_been_caught(game):
    await crew(game)
    assert "infected" in await game.do("/condition add name: disease who: Reyes", [])
    await wait(game, "1 shift")
    assert await state(game) == (2, 1)
