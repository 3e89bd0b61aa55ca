import pytest

from tests.rules.alien.crew import crew, d, state, wait


async def test_vacuum_breaks_without_injury_and_kills_until_pressure_returns(game):
    await crew(game)
    await game.do("/hazard vacuum who: Reyes", [])
    await wait(game, "3 rounds", "6234 623 45")
    assert (await state(game), await game.conditions("Reyes")) == ((0, 0), ["vacuum", "Broken"])
    await wait(game, "2 rounds", "6111 2633")
    await game.do("/condition remove name: vacuum who: Reyes")
    await wait(game, "5 rounds")
    assert await game.conditions("Reyes") == ["Broken"]


@pytest.mark.parametrize(("stress", "faces", "health"), [(0, "", 0), (2, "62", 3)])
async def test_in_the_fifth_round_of_vacuum_only_stress_dice_are_left(game, stress, faces, health):
    await crew(game)
    await game.do("/hazard vacuum who: Reyes")
    await wait(game, "4 rounds", "6222 622 62 6")
    await game.do(f"/stress change: +{stress} who: Reyes")
    await game.do("/hazard vacuum who: Reyes")
    await wait(game, "1 round", faces)
    assert await state(game) == (health, stress)


async def test_a_player_facing_vacuum_may_try_to_suit_up_once_a_round(game):
    await crew(game)
    await game.do("/hazard vacuum who: Reyes")
    assert (await game.press("Suit up", [], by=game.bob)).refused
    await game.press("Suit up", d("2222"), by=game.ann)
    assert "next Round" in await game.press("Suit up", [], by=game.ann)
    await wait(game, "1 round", "6222")
    await game.press("Suit up", d("2222"), by=game.ann)
    await game.press("Push", d("6222 2"), by=game.ann)
    assert await game.conditions("Reyes") == []


async def test_a_panic_of_ten_spoils_suiting_up(game):
    await crew(game, "Stress 4")
    await game.do("/hazard vacuum who: Reyes")
    await game.press("Suit up", d("6222 1222 6"), by=game.ann)
    assert "vacuum" in await game.conditions("Reyes")


@pytest.mark.parametrize(("faces", "left"), [("612345", ["vacuum"]), ("662345", [])])
async def test_a_shot_that_gets_through_a_bulkhead_empties_the_room_in_a_turn(game, faces, left):
    await crew(game)
    await game.do("/hazard vacuum kind: decompression damage: 2 who: party", d(faces))
    await wait(game, "1 turn")
    assert await game.conditions("Reyes") == await game.conditions("Lund") == left


async def test_while_a_room_empties_each_action_needs_stamina_first(game):
    await crew(game)
    await game.do("/hazard vacuum kind: breach who: Reyes", [])
    assert "loses the action" in await game.do("/roll what: Comtech", d("2222"), by=game.ann)
    await game.press("Suit up", d("6222 6222"), by=game.ann)
    assert await game.conditions("Reyes") == []


async def test_the_stamina_roll_in_an_emptying_room_can_be_pushed_and_serves_one_action(game):
    await crew(game)
    await game.do("/hazard vacuum kind: decompression who: Reyes", [])
    await game.do("/roll what: Comtech", d("2222"), by=game.ann)
    assert "can act" in await game.press("Push", d("6222 2"), by=game.ann)
    assert "Comtech" in await game.do("/roll what: Comtech", d("622 2"), by=game.ann)
    assert "loses the action" in await game.do("/roll what: Comtech", d("2222 2"), by=game.ann)


async def test_an_action_lost_to_the_escaping_air_is_not_the_healers_one_try(game):
    await crew(game)
    await game.do("/damage what: 0 injury: 44 who: Reyes", d("1 1"))
    await game.do("/hazard vacuum kind: breach who: Lund", [])
    await game.do("/treat save-life who: Reyes", d("2222"), by=game.bob)
    await game.do("/treat save-life who: Reyes", d("6222 622"), by=game.bob)
    assert await game.conditions("Reyes") == ["lung wound (44)"]


async def test_drowning_kills_the_broken_by_the_turn(game):
    await crew(game, "Health 1/3")
    await game.do("/hazard drowning who: Reyes")
    await wait(game, "1 round", "2345")
    await wait(game, "599 s")
    await wait(game, "1 s", "6222")
    await game.do("/condition remove name: drowning who: Reyes")
    await wait(game, "1 turn", "2222")
    assert "dead" in await game.conditions("Reyes")


@pytest.mark.parametrize(("aid", "health"), [("save-life", 0), ("first-aid", 1)])
async def test_medical_aid_saves_someone_pulled_from_the_water(game, aid, health):
    await crew(game, "Health 0/3")
    await game.do("/hazard drowning who: Reyes")
    await game.do("/condition remove name: drowning who: Reyes")
    await game.do(f"/treat {aid} who: Reyes", d("622"), by=game.bob)
    assert await state(game) == (health, 0)
    await wait(game, "1 turn")
    assert await game.conditions("Reyes") == []


@pytest.mark.parametrize(("exertion", "faces"), [("/supply what: exertion", ""), ("/roll what: Mobility", "2222")])
async def test_suffocation_counts_rolls_and_then_kills_by_the_round(game, exertion, faces):
    await crew(game)
    await game.do("/supply what: air 0 who: Reyes")
    await wait(game, "15 min", "6222")
    await game.do(exertion, d(f"{faces} 622"), by=game.ann)
    await wait(game, "5 min", "34")
    assert await state(game) == (0, 0)
    await wait(game, "2 rounds", "6222 2222")
    assert "dead" in await game.conditions("Reyes")
