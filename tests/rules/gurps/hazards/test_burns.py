"""Acid, fire and electricity."""

import pytest

from tests.harness import three_d

TOUGH = "Mara: HP 100"


async def hp(game):
    return (await game.pools("Mara"))["hp"]


async def test_an_acid_splash_may_do_nothing_or_reach_the_eyes(game):
    await game.open("gurps", "Mara: HP 20")
    await game.do("/hazard acid who: Mara", [3])
    assert await hp(game) == 20
    await game.do("/hazard acid who: Mara", [5])
    assert await hp(game) == 18
    await game.do("/hazard acid who: Mara face: true", [5, *three_d(10, 3)])
    assert await hp(game) == 15
    await game.do("/hazard acid who: Mara face: true", [6, *three_d(11, 3, 10)])
    assert "crippled eye" in await game.conditions("Mara")


async def test_immersion_in_acid_corrodes_every_second(game):
    await game.open("gurps", TOUGH)
    await game.do("/hazard acid kind: immersion who: Mara")
    await game.do("/clock advance by: 3s", [1, 4, 6])
    assert await hp(game) == 92


async def test_swallowed_acid_runs_its_course_unless_treated(game):
    await game.open("gurps", TOUGH, "Aldo: Poisons 12")
    await game.do("/hazard acid kind: swallowed who: Mara", [1, 1, 1])
    await game.do("/clock advance by: 2h", [])
    assert (await hp(game), await game.conditions("Mara")) == (97, [])

    await game.do("/hazard acid kind: swallowed who: Mara", [6, 6, 6])
    await game.do("/treat acid who: Mara by: Aldo", [*three_d(13), 1, 1])
    await game.do("/clock advance by: 30 min", [])
    await game.do("/treat acid who: Mara by: Aldo", [*three_d(12), 1, 1])
    await game.do("/clock advance by: 2h", [])
    assert await hp(game) == 95


async def test_acid_eats_an_item_in_3d_minutes(game):
    await game.open("gurps")
    assert "9 minutes" in await game.do("/hazard acid kind: item", [2, 3, 4])


@pytest.mark.parametrize(
    ("what", "title"),
    [
        ("2 burn", None),
        ("3 burn", "clothes burning"),
        ("9 burn", "clothes burning"),
        ("10 burn", "all clothes burning"),
        ("29 burn tight-beam", None),
        ("30 burn tight-beam", "clothes burning"),
        ("4 cut", None),
    ],
)
async def test_basic_burning_damage_sets_clothes_alight(game, what, title):
    await game.open("gurps", "Mara: DR 40")
    await game.do(f"/damage what: {what} who: Mara", [])
    assert await game.conditions("Mara") == ([title] if title else [])
    assert "vs 10 ·" in await game.do("/roll what: DX who: Mara")


async def test_wet_clothes_do_not_catch(game):
    await game.open("gurps", "Mara: DR 40")
    await game.do("/hazard cold temperature: 20 wet: true who: Mara")
    await game.do("/damage what: 12 burn who: Mara")
    assert await game.conditions("Mara") == ["cold"]


@pytest.mark.parametrize(("kind", "lost", "dx"), [("clothes", 2, 8), ("all clothes", 7, 7), ("shield", 1, 8)])
async def test_what_is_alight_burns_every_second(game, kind, lost, dx):
    await game.open("gurps", TOUGH)
    await game.do(f"/hazard fire kind: {kind} who: Mara")
    assert f"vs {dx}\n" in await game.do("/roll what: DX who: Mara")
    beating = [] if kind == "all clothes" else three_d(15)
    await game.do("/clock advance by: 2s", [*beating, 3, *beating, 6])
    assert await hp(game) == 100 - lost


@pytest.mark.parametrize(("kind", "target"), [("clothes", 8), ("all clothes", 10)])
async def test_the_owner_puts_a_fire_out_with_dx(game, kind, target):
    await game.open("gurps", TOUGH)
    await game.do(f"/hazard fire kind: {kind} who: Mara")
    await game.press("put out the fire", three_d(target + 1), by=game.ann)
    assert await game.conditions("Mara")
    await game.do("/treat extinguish", three_d(target), by=game.ann)
    assert await game.conditions("Mara") == []


async def test_flames_light_clothes_and_water_puts_them_out(game):
    await game.open("gurps", TOUGH)
    await game.do("/hazard fire intensity: 3 who: Mara")
    assert "caught fire" in await game.do("/clock advance by: 5s", [4, 4, 4])
    assert await hp(game) == 88
    await game.do("/condition remove name: in flames who: Mara")
    await game.do("/treat extinguish who: Mara water: true", [])
    await game.do("/clock advance by: 1h", [])


@pytest.mark.parametrize(
    ("options", "dice", "result"),
    [
        ("super-flammable damage: 0", [], "catches fire after 1 s"),
        ("flammable", [4], "catches fire after 1 s"),
        ("flammable contact: 2 s", [3, 3], "not caught after 2 s"),
        ("resistant contact: 1 min", three_d(17, 16), "catches fire after 20 s"),
        ("highly resistant contact: 1 min", three_d(7, 7, 6), "catches fire after 30 s"),
        ("highly resistant damage: 1", [], "too weak"),
    ],
)
async def test_igniting_things(game, options, dice, result):
    await game.open("gurps")
    assert result in await game.do(f"/hazard ignite material: {options}", dice)


@pytest.mark.parametrize(("total", "stopped"), [(10, False), (13, True)])
async def test_a_lethal_shock_knocks_out_and_may_stop_the_heart(game, total, stopped):
    await game.open("gurps", "Mara: HT 11, HP 14")
    assert "vs 8\n" in await game.do("/hazard electricity damage: 7 who: Mara", three_d(total))
    assert ("heart attack" in await game.conditions("Mara")) == stopped
    if not stopped:
        await game.do("/clock advance by: 539s", [])
        assert "unconscious" in await game.conditions("Mara")
        await game.do("/clock advance by: 8 min", [])
        assert "vs 8\n" in await game.do("/roll what: DX who: Mara")
        await game.do("/clock advance by: 61s", [])
        assert await game.conditions("Mara") == []


async def test_metal_armour_is_dr_1_against_a_shock(game):
    await game.open("gurps", "Mara: DR 6")
    await game.do("/hazard electricity damage: 4 who: Mara", [])
    await game.do("/hazard electricity damage: 4 metal: true who: Mara", three_d(9))
    assert await hp(game) == 7


@pytest.mark.parametrize(
    ("options", "target", "seconds", "recovery"),
    [("modifier: 2", 13, 1, 10), ("kind: stunner contact: 2 s", 9, 12, 7), ("kind: localised damage: 3", 9, 1, 10)],
)
async def test_a_lesser_shock_stuns(game, options, target, seconds, recovery):
    await game.open("gurps", "Mara: DR 1")
    assert f"vs {target}\n" in await game.do(f"/hazard electricity {options} who: Mara", three_d(target + 1))
    await game.do(f"/clock advance by: {seconds}s", three_d(recovery + 1))
    await game.do("/clock advance by: 1s", three_d(recovery))
    assert "stunned" not in await game.conditions("Mara")


async def test_a_shock_to_the_arm_may_open_the_hand(game):
    await game.open("gurps", "Mara: HT 10")
    assert "drops what" in await game.do("/hazard electricity kind: arm damage: 2 who: Mara", three_d(9, 11))


async def test_acid_that_is_swallowed_has_no_use_for_a_face(game):
    await game.open("gurps", "Mara: HT 10")
    assert "reach the face" in await game.refused("/hazard acid kind: swallowed face: true who: Mara")
