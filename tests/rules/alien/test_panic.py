import pytest

from tests.rules.alien.crew import crew, d, panic_at, state, wait


@pytest.mark.parametrize(
    ("total", "change", "spread"),
    [
        (7, 1, "Stress +1"),
        (8, 0, None),
        (9, 1, None),
        (10, 1, "Stress +1"),
        (11, -1, "Stress +1"),
        (12, -1, "Panic Roll"),
        (13, -1, "Panic Roll"),
        (14, 0, "Panic Roll"),
        (15, 0, None),
        (19, 0, None),
    ],
)
async def test_the_panic_table(game, total, change, spread):
    await crew(game, f"Stress {total - 3}")
    await game.do("/panic", [3], by=game.ann)
    assert await state(game) == (3, total - 3 + change)
    assert f"panic level {min(total, 15)}" in await game.do("/status who: Reyes", by=game.bob)
    assert ("shaken" in await game.conditions("Reyes")) == (total >= 13)
    assert (f"GM: {spread}: Lund" in game.seen_by(game.stranger), game.dms(game.gm)) == (bool(spread), [])


async def test_totals_up_to_six_change_nothing(game):
    await crew(game, "Nerves of Steel")
    before = await game.rows()
    for total in range(-1, 7):
        assert "keeps steady" in await game.do(f"/panic modifier: {total + 1}", [1], by=game.ann)
    assert await game.rows() == before


async def test_a_lower_result_while_panicking_is_one_worse_than_the_last(game):
    await crew(game)
    await panic_at(game, 10, stress=5)
    assert "panics again at 11" in await game.do("/panic who: Reyes", [1])
    await game.press("Stress +1: Lund", [])
    assert (await state(game), await state(game, "Lund")) == ((3, 4), (3, 1))


async def test_an_equal_result_stays_and_its_penalty_does_not_double(game):
    await crew(game)
    await panic_at(game, 8, stress=4)
    assert "panics again at 8" in await game.do("/panic who: Reyes", [4])
    assert "-2 panic" in await game.do("/roll what: Mobility", d("22 2222"), by=game.ann)
    await game.do("/roll what: Stamina", d("2222 2222"), by=game.ann)


async def test_nerves_of_steel_lowers_the_total_and_takes_no_dice(game):
    await crew(game, "Stress 3, Nerves of Steel")
    assert "🎲 6 Panic Roll" in await game.do("/roll what: Stamina", d("2222 122 5"), by=game.ann)
    await game.do("/stress change: +1 who: Reyes")
    assert "panics at 7" in await game.do("/panic who: Reyes", [5])
    assert await state(game) == (3, 5)


async def test_a_panic_reaches_each_friend_once_and_only_the_gm_says_whom(game):
    await crew(game, "Stress 6", okafor="")
    await game.do("/panic", [1], by=game.ann)
    assert (await game.press("Stress +1: Lund", [], by=game.ann)).refused
    await game.press("Stress +1: Lund", [])
    await game.press("everyone near Reyes", [])
    assert "stale" in await game.press_late("Stress +1: Okafor", [])
    assert [(await state(game, name))[1] for name in ("Reyes", "Lund", "Okafor")] == [7, 1, 1]


async def test_a_scream_makes_those_near_roll_panic(game):
    await crew(game, "Stress 6", "Stress 3", "")
    await game.do("/panic", [6], by=game.ann)
    await game.press("everyone near Reyes", [6, 6])
    assert (await game.conditions("Lund"), await game.conditions("Okafor")) == (["panic"], [])
    assert await state(game, "Lund") == (3, 4)


async def test_panic_ends_after_a_turn(game):
    await crew(game)
    await panic_at(game, 15, stress=0)
    assert "can't act: panic" in await game.refused("/roll what: Stamina", by=game.ann)
    await wait(game, "599 s")
    assert "panic" in await game.conditions("Reyes")
    await wait(game, "1 s")
    assert "panic" not in await game.conditions("Reyes")


async def test_panic_ends_on_being_broken(game):
    await crew(game)
    await panic_at(game, 7, stress=0)
    assert "panics again at 8" in await game.do("/hp change: -3 who: Reyes", d("11 1"))
    assert await game.conditions("Reyes") == ["Broken"]


async def test_panic_ends_on_a_friends_command_roll_which_can_be_pushed(game):
    await crew(game)
    await panic_at(game, 9, stress=0)
    assert "someone else" in await game.do("/treat calm who: Reyes", [], by=game.ann)
    await game.do("/treat calm who: Reyes", d("222"), by=game.bob)
    assert await game.conditions("Reyes") == ["panic"]
    await game.press("Push", d("622 2"), by=game.bob)
    assert await game.conditions("Reyes") == []


@pytest.mark.parametrize(("faces", "left"), [("622", []), ("222 3", ["trauma: nightmares"])])
async def test_a_failed_empathy_roll_after_a_bad_panic_leaves_a_trauma(game, faces, left):
    await crew(game)
    assert "risks no trauma" in await game.do("/panic trauma: true", [], by=game.ann)
    await panic_at(game, 13, stress=2)
    await wait(game, "1 turn")
    await game.do("/panic trauma: true", d(faces), by=game.ann)
    assert await game.conditions("Reyes") == left


async def test_stress_never_falls_below_zero_and_can_be_lowered_while_rest_cannot(game):
    await crew(game, "Stress 2")
    await game.do("/condition add name: starving who: Reyes")
    assert "only from drugs: starving" in await game.do("/stress change: -9", by=game.ann)
    assert await state(game) == (3, 0)
