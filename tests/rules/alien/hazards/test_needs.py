import pytest

from tests.rules.alien.crew import crew, d, state, wait


async def test_a_failed_day_of_starving_costs_one_health_and_one_stress(game):
    await crew(game)
    await game.do("/condition add name: starving who: Reyes")
    await wait(game, "1d", "2345")
    assert await state(game) == (2, 1)


async def test_starving_kills_the_broken_and_medical_aid_cannot_help(game):
    await crew(game, "Health 0/3")
    await game.do("/condition add name: starving who: Reyes")
    assert "can't recover Health: starving" in await game.do("/treat first-aid who: Reyes", [], by=game.bob)
    assert "starving has to end" in await game.do("/treat save-life who: Reyes", [], by=game.bob)
    await wait(game, "1d", "1234")
    assert "dead" in await game.conditions("Reyes")


async def test_four_dry_shifts_break_without_injury_and_then_force_a_death_roll(game):
    await crew(game)
    await game.do("/condition add name: dehydrated who: Reyes")
    for after in ((2, 1), (1, 2), (0, 3)):
        await wait(game, "1 shift")
        assert await state(game) == after
    await wait(game, "1 shift", "6222")
    assert (await state(game), await game.conditions("Reyes")) == ((0, 3), ["dehydrated", "Broken"])


async def test_the_clock_stops_before_thirst_would_break(game):
    await crew(game)
    await game.do("/condition add name: dehydrated who: Reyes")
    await game.do("/clock advance by: 2d", [])
    assert (await state(game), await game.now()) == ((1, 2), 26 * 3600)


async def test_every_hazard_injures_if_the_table_says_so(game):
    await crew(game, "Health 1/3")
    await game.do("/table settings hazard_injuries: all")
    await game.do("/condition add name: dehydrated who: Reyes")
    await wait(game, "1 shift", "21 3 1")
    assert "ear injury (21)" in await game.conditions("Reyes")


@pytest.mark.parametrize("name", ["starving", "dehydrated"])
async def test_harm_stops_on_eating_or_drinking_and_the_blocks_lift_a_shift_later(game, name):
    await crew(game, "Health 2/3, Stress 1")
    await game.do("/table settings rolls: players")
    await game.do(f"/condition add name: {name} who: Reyes")
    assert "no healing or stress relief" in await game.do(f"/condition remove name: {name} who: Reyes")
    await game.do("/clock advance by: 1 shift doing: rest", [])
    assert (await state(game), await game.conditions("Reyes")) == ((2, 1), [])
    await wait(game, "1 turn", doing="rest")
    assert await state(game) == (3, 0)


async def test_exhaustion_grows_daily_and_a_collapse_is_the_sleep_that_ends_it(game):
    await crew(game)
    await game.do("/condition add name: exhausted who: Reyes")
    await wait(game, "2d", "622 35")
    assert "can't act: asleep" in await game.refused("/roll what: Stamina", by=game.ann)
    await wait(game, "1 shift")
    assert (await state(game), await game.conditions("Reyes")) == ((3, 0), [])


@pytest.mark.parametrize("secret", ["true", "false"])
async def test_a_shift_of_sleep_ends_exhaustion(game, secret):
    await crew(game)
    await game.do(f"/condition add name: exhausted who: Reyes secret: {secret}")
    await wait(game, "5h", doing="sleep")
    assert await game.conditions("Reyes") == ["exhausted"]
    await wait(game, "1h", doing="sleep")
    assert await game.conditions("Reyes") == []


async def test_freezing_adds_one_stress_and_its_die_to_the_next_roll(game):
    await crew(game, "Strength 2, Stamina 0")
    await game.do("/hazard cold temperature: -10 who: Reyes")
    await wait(game, "1 shift", "24")
    assert await state(game) == (1, 1)
    await wait(game, "1 shift", "24 6")
    await game.do("/condition remove name: cold who: Reyes")
    await wait(game, "1 turn", doing="rest")
    assert await state(game) == (2, 0)


@pytest.mark.parametrize(
    ("cold", "rolls"),
    [("5", 1), ("40 F", 1), ("above freezing", 1), ("−5 °C", 4), ("20F", 4), ("Sub-zero", 4), ("Space", 144)],
)
async def test_the_colder_it_is_the_more_rolls_in_a_day(game, cold, rolls):
    await crew(game)
    await game.do(f"/hazard cold temperature: {cold} who: Reyes")
    await wait(game, "1d", "6222" * rolls)
    assert await state(game) == (3, 0)


async def test_cold_kills_the_broken_at_its_next_roll_and_can_deepen(game):
    await crew(game, "Health 0/3")
    await game.do("/hazard cold temperature: 5 who: Reyes")
    await game.do("/hazard cold temperature: space who: Reyes")
    await wait(game, "1 turn", "2222")
    assert "dead" in await game.conditions("Reyes")


async def test_panic_never_voids_a_forced_roll(game):
    await crew(game, "Stress 4")
    await game.do("/condition add name: starving who: Reyes")
    await wait(game, "1d", "6222 1222 6")
    assert await state(game) == (3, 5)


async def test_a_secret_hazard_shows_its_harm_but_leaves_its_panic_to_the_gm(game):
    await crew(game, "Stress 1")
    sheets = game.seen_by(game.ann)
    await game.do("/hazard cold temperature: space who: Reyes secret: true")
    await game.do("/clock advance by: 2 turns", d("6222 1 2222 2"))
    assert await state(game) == (2, 2)
    seen = game.seen_by(game.ann).removeprefix(sheets).lower()
    assert not any(word in seen for word in ("freez", "cold", "panic", "stamina"))
    await game.press("Panic Roll: Reyes", [1])
