import pytest

from tests.rules.alien.crew import crew, d, state, wait
from tests.stock import stock


@pytest.mark.parametrize(
    ("stats", "supply", "faces", "left"),
    [
        ("Air 8, Stress 3", "air", "112466", 6),
        ("Air 8, Calm Breather", "air", "1222", 7),
        ("Air 2, Calm Breather", "air", "1", 1),
        ("Food 4, Light Eater", "food", "12", 3),
        ("Power 2, Calm Breather", "power", "11", 0),
    ],
)
async def test_each_one_lowers_a_supply_and_none_panics(game, stats, supply, faces, left):
    await crew(game, stats)
    await game.do(f"/supply what: {supply}", d(faces), by=game.ann)
    assert (await stock(game, "Reyes"))[supply] == left
    assert "panic" not in await game.conditions("Reyes")


async def test_supplies_run_on_the_clock_only_once_the_gm_starts_them(game):
    await crew(game, "Air 2")
    await wait(game, "3 turns")
    await game.refused("/supply what: air clock: start", by=game.ann)
    assert "Lund has no rating for air" in await game.do("/supply what: air who: party clock: start", [])
    await wait(game, "2 turns", "12 2")
    await game.do("/supply what: air who: Reyes clock: stop", [])
    await wait(game, "3 turns")
    assert "Air 1" in await game.do("/status who: Reyes")


async def test_no_air_stops_the_clock_and_suffocates_until_a_refill(game):
    await crew(game)
    await game.do("/supply what: Air 1 who: Reyes clock: start", [])
    assert "out of air" in await game.do("/clock advance by: 1h", [1])
    await wait(game, "1 turn", "6222")
    await game.do("/supply what: air +2", [], by=game.ann)
    assert await game.conditions("Reyes") == ["using air"]
    await wait(game, "1 turn", "22")


@pytest.mark.parametrize(("supply", "lack"), [("water", "dehydrated"), ("food", "starving")])
async def test_a_day_without_water_or_food_starts_its_condition(game, supply, lack):
    await crew(game, f"{supply} 1")
    await game.do(f"/supply what: {supply} who: Reyes clock: start")
    await wait(game, "47h", "1")
    assert lack not in await game.conditions("Reyes")
    await wait(game, "1h")
    assert lack in await game.conditions("Reyes")
    await game.do(f"/character set what: Reyes: {supply} 3")
    await wait(game, "1 shift")
    assert (await game.conditions("Reyes"), await state(game)) == ([f"using {supply}"], (3, 0))


async def test_exertion_rolls_air_and_water(game):
    await crew(game, "Air 2, Water 1, Food 3")
    await game.do("/supply what: exertion", d("12 2"), by=game.ann)
    assert [(await stock(game, "Reyes"))[supply] for supply in ("air", "water", "food")] == [1, 1, 3]


@pytest.mark.parametrize("what", ["5", "fuel", "air 5000", "air 2.5", "exertion 3"])
async def test_an_unreadable_supply_is_refused(game, what):
    await crew(game)
    await game.refused(f"/supply what: {what}", by=game.ann)


async def test_an_exerting_roll_uses_the_air_and_water_that_run_on_the_clock(game):
    await crew(game, "Air 2, Water 1, Food 3")
    await game.do("/roll what: Mobility", d("6222"), by=game.ann)
    await game.do("/supply what: all who: Reyes clock: start")
    await game.do("/roll what: Comtech", d("622"), by=game.ann)
    await game.do("/roll what: Close Combat", d("222 12 2"), by=game.ann)
    await game.press("Push", d("622 2"), by=game.ann)
    assert [(await stock(game, "Reyes"))[supply] for supply in ("air", "water", "food")] == [1, 1, 3]


async def test_several_supplies_in_one_command(game):
    await crew(game)
    assert "clock: start" in await game.do("/supply what: 2 Oxygen, water 1 and food 3", [], by=game.ann)
    await game.do("/supply what: air, food", d("12 111"), by=game.ann)
    assert [(await stock(game, "Reyes"))[supply] for supply in ("air", "water", "food")] == [1, 1, 0]


async def test_setting_air_to_nothing_suffocates_but_a_new_sheets_zero_does_not(game):
    await crew(game, lund="Air 0, Food 0")
    await game.do("/character set what: Reyes: Air 0")
    assert (await game.conditions("Reyes"), await game.conditions("Lund")) == (["out of air", "suffocation"], [])
