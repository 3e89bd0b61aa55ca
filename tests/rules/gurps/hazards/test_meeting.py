"""Hazards that meet, rolls that wait for their player, and figures as people type them."""

import pytest

from tests.harness import three_d


async def fp(game):
    return (await game.pools("Mara"))["fp"]


@pytest.mark.parametrize(
    ("first", "second", "left"),
    [
        ("heat temperature: 110", "cold temperature: 30", ["cold"]),
        ("cold temperature: 30", "heat temperature: 110", ["heat"]),
        ("cold temperature: 30", "heat temperature: 70", []),
        ("heat temperature: 110", "cold temperature: 70", []),
        ("gravity g: 2", "gravity g: 1", []),
        ("fire kind: all clothes", "cold temperature: 32 kind: water", ["thermal shock"]),
        ("fire kind: clothes", "fall height: 0 onto: water", []),
    ],
)
async def test_one_hazard_ends_another(game, first, second, left):
    await game.open("gurps", "Mara: HT 10")
    await game.do(f"/hazard {first} who: Mara")
    await game.do(f"/hazard {second} who: Mara")
    assert await game.conditions("Mara") == left


async def test_icy_water_takes_the_place_of_cold_air_and_leaves_clothes_wet(game):
    await game.open("gurps", "Mara: FP 60")
    await game.do("/hazard cold temperature: 20 wind: strong who: Mara")
    await game.do("/hazard cold temperature: 32 kind: water who: Mara")
    await game.do("/clock advance by: 10 min", three_d(*[10] * 10))
    await game.do("/condition remove name: thermal shock who: Mara")
    await game.do("/clock advance by: 10 min", three_d(6))
    assert await fp(game) == 49


@pytest.mark.parametrize("hazard", ["suffocation", "atmosphere kind: no oxygen", "atmosphere kind: mostly toxic"])
async def test_a_held_breath_puts_off_suffocation(game, hazard):
    await game.open("gurps", "Mara: HT 10")
    await game.do("/feat breath who: Mara")
    await game.press("hold breath")
    await game.do(f"/hazard {hazard} who: Mara")
    await game.do("/clock advance by: 43s through: true", [])
    assert await fp(game) == 7


@pytest.mark.parametrize(
    ("start", "breath"), [(["/hazard vacuum"], 20), (["/feat breath"], 40), (["/feat breath", "/hazard vacuum"], 20)]
)
async def test_four_minutes_count_from_the_end_of_the_breath(game, start, breath):
    await game.open("gurps", "Mara: FP 300")
    for line in start:
        if (await game.do(f"{line} who: Mara")).buttons:
            await game.press("hold breath")
    await game.do(f"/clock advance by: {breath + 239}s through: true", [])
    assert not (await game.character("Mara")).state.dead
    await game.do("/clock advance by: 1s through: true", [])
    assert (await game.character("Mara")).state.dead


@pytest.mark.parametrize(("hazard", "name"), [("seasickness", "at sea"), ("gravity g: zero-g", "free fall")])
async def test_the_nauseated_roll_hourly_while_the_motion_lasts(game, hazard, name):
    await game.open("gurps", "Mara: HT 10")
    await game.do(f"/hazard {hazard} who: Mara", three_d(8))
    await game.do("/clock advance by: 2h", [])
    await game.do("/condition add name: nausea who: Mara")
    await game.do("/clock advance by: 2h", three_d(10, 11))
    assert "retching" in await game.conditions("Mara")
    await game.do(f"/condition remove name: {name} who: Mara")
    await game.do("/clock advance by: 3h", [])


async def test_a_mild_case_of_the_bends_exhausts_but_does_not_injure(game):
    await game.open("gurps", "Mara: HT 10")
    await game.do("/hazard bends who: Mara", three_d(10))
    await game.do("/clock advance by: 2h through: true", three_d(11, 10))
    assert await game.pools("Mara") == {"hp": 10, "fp": 0}
    assert "agony" not in await game.conditions("Mara")


async def test_agony_stops_costing_once_the_victim_is_unconscious(game):
    await game.open("gurps", "Mara: HT 10")
    await game.do("/condition add name: agony who: Mara")
    await game.do("/condition add name: unconscious who: Mara")
    await game.do("/clock advance by: 9 min through: true", [])
    assert await game.pools("Mara") == {"hp": 10, "fp": 9}


async def test_being_run_into_knocks_back(game):
    await game.open("gurps", "Mara: HP 40")
    # 30 HP at 10 yd/s is 3d, and 16 points over ST-2 is 2 yd.
    reply = await game.do("/hazard collision speed: 10 hp: 30 who: Mara", [6, 5, 5, 1, 1, 1, *three_d(9)])
    assert "knocked back (2 yd)" in reply


@pytest.mark.parametrize(
    ("hazard", "damage", "label", "rolls", "result"),
    [
        ("electricity kind: stunner", [], "electric shock", [8], "stunned"),
        ("electricity damage: 1d burn", [2], "electric current", [10], "unconscious"),
        ("acid face: true", [6], "acid in the face", [11], "eye"),
        ("vacuum kind: decompression", [1], "eyes and ears", [12, 12, 10], "burst eardrums"),
    ],
)
async def test_a_one_off_roll_waits_for_its_player(game, hazard, damage, label, rolls, result):
    await game.open("gurps", "Mara: HP 20")
    await game.do("/table settings rolls: players")
    await game.do(f"/hazard {hazard} who: Mara", damage)
    assert result not in await game.conditions("Mara")
    await game.press(label, three_d(*rolls), by=game.ann)
    assert any(result in title for title in await game.conditions("Mara"))


@pytest.mark.parametrize(
    ("hazard", "reads"),
    [
        ("cold temperature: 10 below", "-10 °F"),
        ("cold temperature: minus 10 C wind: 30 miles per hour", "14 °F / -10 °C, strong wind"),
        ("collision speed: 2 yards/second", "2 yd/s"),
        ("collision speed: 6 feet a sec", "2 yd/s"),
        ("air altitude: thin", "thin air"),
        ("air altitude: sea level", "standard air"),
        ("pressure depth: 11 fathoms", "3 atm"),
        ("pressure depth: 22", "66 ft"),
        ("radiation dose: 0.05 Sv", "5 rads"),
    ],
)
async def test_figures_as_people_type_them(game, hazard, reads):
    await game.open("gurps", "Mara: HT 10")
    assert reads in await game.do(f"/hazard {hazard} who: Mara")


async def test_an_altitude_needs_its_unit(game):
    await game.open("gurps", "Mara: HT 10")
    assert "ft, m or atm" in await game.refused("/hazard air altitude: 12,000 who: Mara")
