"""What ordinary people do for themselves, and what everyday exposures do not do to them."""

import pytest

from tests.rules.alien.crew import crew, d, state, wait


async def test_a_warm_room_freezes_nobody_and_ends_the_cold(game):
    await crew(game)
    await game.do("/hazard cold temperature: 10 C who: Reyes")
    assert await game.conditions("Reyes") == ["freezing"]
    assert "warm enough" in await game.do("/hazard cold temperature: 25 C who: party")
    await wait(game, "7d")
    assert (await state(game), await game.conditions("Reyes")) == ((3, 0), [])


async def test_people_beat_out_the_flames_before_the_next_attack(game):
    await crew(game)
    await game.do("/hazard fire intensity: 2 who: Reyes", d("62"))
    assert "beats out the flames" in await wait(game, "1 min", "6222 2")
    assert (await state(game), await game.conditions("Reyes")) == ((2, 1), [])


async def test_in_a_fight_that_is_left_to_the_player(game):
    await crew(game)
    await game.do("/fight start who: Reyes")
    await game.do("/hazard fire intensity: 1 who: Reyes", d("6"))
    await game.do("/fight next")
    assert "Mobility" not in game.seen_by(game.gm).partition("Intensity 1")[2]


async def test_a_players_own_roll_to_beat_them_out_comes_first_and_can_be_pushed(game):
    await crew(game)
    await game.do("/table settings rolls: players")
    await game.do("/hazard fire intensity: 1 who: Reyes", d("6"))
    assert (await game.do("/clock advance by: 1 round", [])).buttons == ["Continue", "Reyes: beating out the flames"]
    await game.press("beating out", d("2222 2"), by=game.ann)
    await game.press("Push", d("6222 22"), by=game.ann)
    assert (await state(game), await game.conditions("Reyes")) == ((2, 2), [])


async def test_if_that_roll_fails_the_attack_follows(game):
    await crew(game, "Strength 5")
    await game.do("/table settings rolls: players")
    await game.do("/hazard fire intensity: 1 who: Reyes", d("6"))
    await game.do("/clock advance by: 1 round", [])
    await game.press("beating out", d("2222 2"), by=game.ann)
    await game.press("Accept", d("62"), by=game.ann)
    assert (await state(game), await game.conditions("Reyes")) == ((3, 2), ["burning"])


async def test_a_day_shift_that_heals_nothing_says_why_with_a_button_to_rest(game):
    await crew(game, "Health 1/3")
    await wait(game, "1 shift")
    assert "by day that takes rest" in game.public()[-1]
    await game.press("Reyes: rest", by=game.ann)
    assert "regains no" not in await wait(game, "1h")
    assert await state(game) == (3, 0)


async def test_or_names_what_blocks_it(game):
    await crew(game, "Health 2/3")
    await game.do("/condition add name: starving who: Reyes")
    reply = await wait(game, "1 shift", doing="rest")
    assert "regains no Health: starving" in reply
    assert reply.buttons == []


@pytest.mark.parametrize("name", ["Broken", "dying"])
async def test_only_the_gm_removes_broken_or_dying(game, name):
    await crew(game)
    game.fixed_die = 2
    await game.do("/damage what: 3 injury: 44 who: Reyes")
    assert "Only the GM" in await game.refused(f"/condition remove name: {name}", by=game.ann)
    await game.do(f"/condition remove name: {name} who: Reyes")


async def test_status_points_to_the_treatment_and_to_radiations_death_rolls(game):
    await crew(game, "Health 0/3")
    await game.do("/hazard radiation dose: weak who: Reyes")
    status = await game.do("/status who: Reyes")
    assert "/treat first-aid" in status
    assert "a Death Roll" in status
    await game.do("/afflict disease who: Lund secret: false virulence: 1", d("2222 2"))
    game.fixed_die = 2
    await game.do("/activity doing: away who: Reyes")
    await game.do("/clock advance by: 1 shift")
    assert "/treat care" in await game.do("/status who: Lund")


async def test_a_players_forecast_keeps_an_npc_carer(game):
    await crew(game)
    await game.do("/character create stats: Doc: Empathy 5, Medical Aid 5 npc: true")
    game.fixed_die = 2
    await game.do("/afflict disease who: Reyes secret: false")
    await game.do("/clock advance by: 1 shift")
    await game.do("/treat care who: Reyes by: Doc modifier: 20")
    assert "collapse 0" in (await game.do("/forecast over: 3d", by=game.ann)).text
