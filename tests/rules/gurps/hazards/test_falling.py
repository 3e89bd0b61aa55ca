import pytest

from bot.rules.gurps.hazards.falling import falling_velocity
from bot.rules.gurps.hazards.impact import collision_dice
from tests.harness import three_d

ROWS = (
    "1:5 2:7 3:8 4:9 5:10 6:11 7:12 8:13 9:14 10-11:15 12:16 13-14:17 15:18 16-17:19 18-19:20 20-21:21 22-23:22"
    " 24-25:23 26-27:24 28-29:25 30-32:26 33-34:27 35-37:28 38-39:29 40-42:30 43-45:31 46-48:32 49-51:33 52-54:34"
    " 55-57:35 58-61:36 62-64:37 65-67:38 68-71:39 72-75:40 76-79:41 80-82:42 83-86:43 87-90:44 91-95:45 96-99:46"
    " 100-103:47 104-108:48 109-112:49"
)
TOUGH = "Mara: HP 100"


def test_all_44_rows_of_the_falling_table():
    rows = [row.split(":") for row in ROWS.split()]
    assert len(rows) == 44
    for span, velocity in rows:
        ends = [int(end) for end in span.split("-")]
        assert {falling_velocity(yards) for yards in range(ends[0], ends[-1] + 1)} == {int(velocity)}, span


@pytest.mark.parametrize(
    ("force", "dice"),
    {0: "0", 25: "1d-3", 26: "1d-2", 50: "1d-2", 51: "1d-1", 99: "1d-1", 149: "1d", 150: "2d", 250: "3d"}.items(),
)
def test_collision_dice_round_as_the_book_does(force, dice):
    assert str(collision_dice(force, 1)).replace("−", "-") == dice


@pytest.mark.parametrize(
    ("options", "velocity", "dice"),
    [
        ("17", 19, 4),
        ("15 ft", 10, 2),
        ("4.572 m", 10, 2),
        ("28", 25, 5),
        ("113", 49, 10),
        ("17 onto: soft", 19, 2),
        ("5000", 60, 12),
        ("5000 diving: true", 100, 20),
        ("5000 air: 4", 30, 6),
        ("5000 gravity: 0.25", 30, 6),
        ("1000 air: 0", 146, 29),
        ("10 gravity: 2", 21, 4),
    ],
)
async def test_height_gives_velocity_and_dice(game, options, velocity, dice):
    await game.open("gurps", "Mara: HP 10, DR 200")
    reply = await game.do(f"/hazard fall height: {options} who: Mara")
    assert f"velocity {velocity} yd/s" in reply
    assert f" {dice}d: " in reply


@pytest.mark.parametrize(
    ("stats", "options", "dice", "hp"),
    [
        ("HT 10", "5", [2, 3], 5),
        ("DR 6", "5", [2, 3], 9),
        ("Damage Resistance 6", "5", [2, 3], 10),
        ("DR 6", "5", [3, 4], 9),
        ("HT 10", "0", [], 10),
        ("HT 10", "5 onto: mattress", [5], 7),
        ("HT 10", "17 onto: net", [6, 6], 8),
        ("Acrobatics 12", "10 controlled: true", [*three_d(12), 1, 1], 8),
        ("Acrobatics 12", "10 controlled: true", [*three_d(13), 1, 1, 1], 7),
        ("Acrobatics 12", "5 controlled: true", three_d(12), 10),
        ("Swimming 14", "5 onto: water", three_d(10), 10),
        ("Swimming 14", "5 onto: water", [*three_d(11), 4], 6),
        ("Acrobatics 12", "10 onto: water controlled: true", [*three_d(12), 4], 6),
        ("Catfall", "10", [3, 4, *three_d(10)], 7),
    ],
)
async def test_armour_landings_and_skill_change_the_injury(game, stats, options, dice, hp):
    await game.open("gurps", f"Mara: {stats}")
    await game.do(f"/hazard fall height: {options} who: Mara", dice)
    assert (await game.pools("Mara"))["hp"] == hp


async def test_a_hard_fall_is_a_major_wound(game):
    await game.open("gurps", "Ines: HT 10")
    await game.do("/hazard fall height: 5 who: Ines", [3, 4, *three_d(12)])
    assert (await game.pools("Ines"))["hp"] == 3
    assert {"stunned", "prone"} <= set(await game.conditions("Ines"))


async def test_a_fall_on_a_limb_is_not_capped_and_may_cripple_its_partner(game):
    await game.open("gurps", "Mara: HT 10")
    await game.do("/hazard fall height: 5 who: Mara locate: true", [4, 5, *three_d(6), 5, *three_d(9, 9, 9)])
    assert (await game.pools("Mara"))["hp"] == 1
    assert {"crippled right leg", "crippled left leg"} <= set(await game.conditions("Mara"))


async def test_a_fall_uses_the_gravity_that_the_character_is_in(game):
    await game.open("gurps", TOUGH)
    await game.do("/hazard gravity g: 0.25 who: Mara")
    assert "velocity 7 yd/s" in await game.do("/hazard fall height: 10 who: Mara")


async def test_a_large_falling_object_hampers_for_a_turn(game):
    await game.open("gurps", TOUGH)
    await game.do("/hazard object height: 5 hp: 20 sm: 0 who: Mara", [2, 3])
    assert (await game.pools("Mara"))["hp"] == 95
    assert "Move 1 · Dodge 5" in await game.do("/status who: Mara")
    await game.do("/clock advance by: 1s")
    assert "hampered" not in await game.conditions("Mara")


async def test_a_spiked_object_does_half_as_impaling(game):
    await game.open("gurps", TOUGH)
    await game.do("/hazard object height: 5 hp: 20 sm: -1 shape: spiked who: Mara", [4, 3])
    assert (await game.pools("Mara"))["hp"] == 94
    assert "hampered" not in await game.conditions("Mara")


@pytest.mark.parametrize(
    ("options", "figures"),
    [
        ("25 hp: 60 kind: rear-end own_speed: 5", "velocity 20 yd/s: takes 12d, inflicts 2d"),
        ("25 hp: 60 kind: head-on own_speed: 5", "velocity 30 yd/s: takes 18d, inflicts 3d"),
        ("5 hp: 60 kind: head-on own_speed: 25", "velocity 30 yd/s: takes 3d, inflicts 3d"),
        ("5 hp: 60 kind: rear-end own_speed: 25", "velocity 20 yd/s: takes 2d, inflicts 2d"),
        ("20 hp: 5", "velocity 20 yd/s: takes 1d, inflicts 1d"),
    ],
)
async def test_the_angle_sets_the_velocity_and_caps_the_slower(game, options, figures):
    await game.open("gurps", "Mara: DR 200")
    assert figures in await game.do(f"/hazard collision speed: {options} who: Mara")


@pytest.mark.parametrize(
    ("options", "dice", "hp"),
    [
        ("10", [2, 2], 6),
        ("10 kind: soft", [3], 7),
        ("10 kind: hard hp: 3", [6, 6], 7),
        ("10 restraint: seatbelt", [4, 4], 7),
        ("10 restraint: airbag", [6, 5], 9),
        ("5 hp: 20 sm: 1", [2, 6], 8),
        ("5 hp: 20 sm: 2", [2, 6, 5], 5),
        ("5 hp: 20 sm: 2 st: 26", [2, 6, 5], 3),
    ],
)
async def test_obstacles_whiplash_and_overruns(game, options, dice, hp):
    await game.open("gurps", "Mara: HT 10")
    await game.do(f"/hazard collision speed: {options} who: Mara", dice)
    assert (await game.pools("Mara"))["hp"] == hp


async def test_a_crash_throws_a_loose_passenger_from_an_open_vehicle(game):
    await game.open("gurps", "Mara: DR 20")
    game.fixed_die = 4
    assert "knocked back (1 yd)" in await game.do("/hazard collision speed: 10 restraint: open vehicle who: Mara")
