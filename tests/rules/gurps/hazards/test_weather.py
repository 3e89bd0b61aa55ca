import pytest

from tests.harness import three_d


async def fp(game, name="Mara"):
    return (await game.pools(name))["fp"]


@pytest.mark.parametrize(
    ("stats", "hazard", "minutes", "target"),
    [
        ("HT 12", "cold temperature: -20 wet: true wind: 30 mph", 10, 5),
        ("HT 12", "cold temperature: −29 °C wind: 16.1 km/h clothing: light", 15, 5),
        ("HT 10", "cold temperature: -9 wind: 9 clothing: arctic", 30, 15),
        ("HT 10", "cold temperature: -60 wind: Strong clothing: heated", 10, 14),
        ("HT 11, Survival (Arctic) 13", "cold temperature: 20", 30, 14),
        ("HT 10, Temperature Tolerance 2 (Cold)", "cold temperature: -30", 30, 9),
        ("HT 12, Encumbrance 2", "heat temperature: 100", 30, 8),
        ("HT 10, Survival (Desert) 13", "heat temperature: 85", 30, 13),
    ],
)
async def test_the_target_and_interval_of_weather_rolls(game, stats, hazard, minutes, target):
    await game.open("gurps", f"Mara: FP 10, {stats}")
    await game.do(f"/hazard {hazard} who: Mara")
    await game.do("/activity doing: work who: Mara")
    await game.do(f"/clock advance by: {minutes * 60 - 1}s", [])
    await game.do("/clock advance by: 1s", three_d(target))
    assert await fp(game) == 10
    await game.do(f"/clock advance by: {minutes} min", three_d(target + 1))
    assert await fp(game) == 9


@pytest.mark.parametrize(("kind", "rolls"), [("(Heat)", False), ("(hot)", False), ("", True), ("(Cold)", True)])
async def test_temperature_tolerance_goes_whole_to_the_side_that_it_names(game, kind, rolls):
    # Rolls begin above 80 °F. Two levels at HT 10 add 20 degrees, or 10 if they are split.
    await game.open("gurps", f"Mara: HT 10, Temperature Tolerance 2 {kind}")
    await game.do("/weather what: 95 F")
    await game.do("/clock advance by: 30 min doing: work", three_d(11) if rolls else [])
    assert await fp(game) == (9 if rolls else 10)


@pytest.mark.parametrize("hazard", ["cold temperature: 20", "heat temperature: 85"])
async def test_fp_lost_to_weather_come_back_only_in_shelter(game, hazard):
    await game.open("gurps", "Mara: HT 10")
    await game.do(f"/hazard {hazard} who: Mara")
    await game.do("/clock advance by: 2h doing: work", three_d(11, 11, 9, 9))
    if "heat" in hazard:
        await game.do("/clock advance by: 1h", [])
    assert await fp(game) == 8
    await game.do(f"/condition remove name: {hazard.split()[0]} who: Mara")
    await game.do("/clock advance by: 20 min", [])
    assert await fp(game) == 10


async def test_running_cold_again_corrects_only_the_terms_given(game):
    await game.open("gurps", "Mara: HT 10", "Aldo: HT 10")
    await game.do("/hazard cold temperature: 20 wind: light who: party")
    await game.do("/clock advance by: 10 min", [])
    assert "light wind, arctic clothing" in await game.do("/hazard cold temperature: 20 clothing: arctic who: Aldo")
    await game.do("/clock advance by: 5 min", three_d(15, 15))
    assert (await fp(game), await fp(game, "Aldo")) == (9, 10)

    assert "warm enough" in await game.do("/hazard cold temperature: 35 who: party")
    assert await game.conditions("Mara") == []


async def test_cold_past_zero_fp_injures_and_can_kill(game):
    await game.open("gurps", "Mara: HT 10")
    game.fixed_die = 5
    await game.do("/hazard cold temperature: 20 who: Mara")
    await game.do("/clock advance by: 6h through: true")
    assert await game.pools("Mara") == {"hp": 8, "fp": -2}
    await game.do("/clock advance by: 1d through: true")
    assert (await game.character("Mara")).state.dead


async def test_thermal_shock_costs_fp_even_on_a_success(game):
    await game.open("gurps", "Mara: HT 10")
    await game.do("/hazard cold temperature: 20 who: Mara")
    await game.do("/hazard cold temperature: 0 C kind: water who: Mara")
    await game.do("/clock advance by: 2 min", three_d(8, 14))
    assert await fp(game) == 5
    await game.do("/condition remove name: thermal shock who: Mara")
    await game.do("/clock advance by: 20 min", [])
    assert await fp(game) == 5


async def test_heat_spares_the_resting_and_a_critical_failure_costs_1d(game):
    await game.open("gurps", "Mara: HT 10")
    await game.do("/hazard heat temperature: 85 who: Mara")
    await game.do("/clock advance by: 3h doing: rest", [])
    await game.do("/clock advance by: 30 min doing: work", [*three_d(18), 4])
    assert await fp(game) == 6


@pytest.mark.parametrize(("temperature", "extra"), [(90, 0), (91, 1), (120, 1), (121, 2)])
async def test_heat_adds_to_exertion_and_thirst(game, temperature, extra):
    await game.open("gurps", "Mara: HT 20, FP 20", "Aldo: HT 20, FP 20")
    game.fixed_die = 1
    await game.do(f"/hazard heat temperature: {temperature} who: party")
    await game.do("/condition add name: dehydrated who: Aldo")
    await game.do("/activity doing: hike who: Mara")
    await game.do("/clock advance by: 1h")
    assert await fp(game) == 19 - max(1, extra)
    await game.do("/clock advance by: 7h through: true")
    assert await fp(game, "Aldo") == 19 - extra


async def test_intense_heat_waits_for_armour_then_rolls_every_second(game):
    await game.open("gurps", "Mara: DR 2")
    await game.do("/hazard heat temperature: 421 who: Mara")
    await game.do("/clock advance by: 6s", [])
    await game.do("/clock advance by: 3s", three_d(11, 10, 11))
    assert await fp(game) == 8


async def test_sunburn_comes_once_a_day(game):
    await game.open("gurps", "Mara: DR 2")
    await game.do("/hazard sunburn who: Mara")
    await game.do("/clock advance by: 8h", [5])
    await game.do("/clock advance by: 1d", [2])
    assert (await game.pools("Mara"))["hp"] == 8


@pytest.mark.parametrize(
    ("stats", "total", "level", "next_day"),
    [("HT 10", 10, 10, []), ("HT 10", 15, 8, []), ("HT 10", 16, 5, []), ("Motion Sickness", 5, 8, three_d(5))],
)
async def test_seasickness_lasts_a_day_unless_it_is_a_trait(game, stats, total, level, next_day):
    await game.open("gurps", f"Mara: {stats}")
    await game.do("/hazard seasickness who: Mara", three_d(total))
    assert (await game.do("/roll what: DX who: Mara")).text.partition(" vs ")[2].split()[0] == str(level)
    await game.do("/clock advance by: 1d", next_day)
    assert ("seasickness" in await game.conditions("Mara")) == bool(next_day)


async def test_a_wind_that_rises_while_a_roll_waits_brings_no_second_roll_at_once(game):
    await game.open("gurps", "Mara: HT 10")
    await game.do("/table settings rolls: players")
    await game.do("/hazard cold temperature: 20 who: Mara")
    await game.do("/clock advance by: 30 min", [])
    await game.do("/hazard cold temperature: 20 wind: strong who: Mara", [])
    await game.press("Mara: cold", three_d(10))
    assert "next roll in 10 min" in await game.do("/status who: Mara")
