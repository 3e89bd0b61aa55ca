import pytest

from tests.harness import three_d


async def aged(game, stats, tech_level=3):
    await game.open("gurps", f"Mara: {stats}")
    await game.do(f"/table settings aging: True tech_level: {tech_level}")


async def primaries(game):
    attributes = (await game.export("Mara"))["attributes"]
    return [attributes[key] for key in ("st", "dx", "iq", "ht")]


async def test_four_rolls_a_year_from_50(game):
    await aged(game, "Age 50, Fit, Will 12, Physician 13, Stealth 12", tech_level=8)
    await game.do("/clock advance by: 1y", three_d(10, 16, 17, 9))
    export = await game.export("Mara")
    assert await primaries(game) == [10, 10, 8, 10]
    assert (export["attributes"]["age"], export["attributes"]["will"]) == (51, 10)
    assert export["skills"] == {"Physician": 11, "Stealth": 12}


async def test_longevity_fails_only_on_17_and_18(game):
    await aged(game, "Age 50, Longevity")
    await game.do("/clock advance by: 1y", three_d(16, 17, 18, 11))
    assert await primaries(game) == [10, 9, 8, 10]


@pytest.mark.parametrize(
    ("stats", "rounds"),
    [
        ("Age 48", 0),
        ("Age 49", 1),
        ("Age 69", 1),
        ("Age 70", 2),
        ("Age 90", 4),
        ("Age 90, Unaging", 0),
        ("Age 90, Extended Lifespan 1", 0),
        ("Age 35, Short Lifespan 1", 2),
        ("HT 10", 0),
    ],
)
async def test_rolls_come_oftener_with_age(game, stats, rounds):
    await aged(game, stats)
    await game.do("/clock advance by: 1y", three_d(11, 10, 10, 10) * rounds)
    assert await game.pools("Mara") == {"hp": 10 - rounds, "fp": 10}


async def test_nobody_ages_until_the_gm_says_so(game):
    await game.open("gurps", "Mara: Age 90")
    await game.do("/clock advance by: 10y", [])
    assert (await game.export("Mara"))["attributes"]["age"] == 90


async def test_the_clock_stops_before_a_natural_death(game):
    await aged(game, "Age 60, DX 1")
    await game.do("/clock advance by: 2y", [])
    await game.press("Continue", three_d(10, 11))
    assert "dead" in await game.conditions("Mara")


async def test_the_gm_may_take_traits_in_place_of_each_lost_level(game):
    await game.open("gurps", "Mara: Age 50, DX 12, Stealth 14")
    await game.do("/table settings aging: true")
    await game.do("/clock advance by: 365d", three_d(9, 17, 9, 9))
    assert "in place of" not in game.seen_by(game.ann)
    for dx in (11, 12):
        await game.press("a trait in place of DX")
        sheet = await game.export("Mara")
        assert (sheet["attributes"]["dx"], sheet["skills"]["Stealth"]) == (dx, dx + 2)
    assert ["20 points" in title for title in await game.conditions("Mara")] == [True, True]
