"""Suffocation, atmospheres, pressure, gravity and vacuum."""

import pytest

from tests.harness import three_d

HARDY = "Mara: HP 300, FP 300"


async def pool(game, key):
    return (await game.pools("Mara"))[key]


async def level(game, what):
    rolled = await game.do(f"/gm roll what: {what} who: Mara", three_d(10), where="dm")
    return int(rolled.text.split(" vs ")[1].split()[0])


@pytest.mark.parametrize(("seconds", "dice", "iq"), [(120, [], 10), (121, three_d(10), 10), (121, three_d(11), 9)])
async def test_over_two_minutes_without_air_risks_brain_damage(game, seconds, dice, iq):
    await game.open("gurps", HARDY)
    await game.do("/hazard suffocation who: Mara")
    await game.do(f"/clock advance by: {seconds}s", [])
    assert await pool(game, "fp") == 300 - seconds
    await game.do("/condition remove name: suffocating who: Mara", dice)
    assert (await game.export("Mara"))["attributes"]["iq"] == iq


async def test_four_minutes_without_air_kill_and_the_clock_stops_first(game):
    await game.open("gurps", "Mara: HP 900, FP 900")
    await game.do("/hazard suffocation who: Mara")
    start = await game.now()
    await game.do("/clock advance by: 1h", [])
    assert await game.now() - start == 240
    assert not (await game.character("Mara")).state.dead
    await game.press("Continue", [])
    assert (await game.character("Mara")).state.dead


async def test_at_0_fp_a_failed_will_roll_knocks_out_until_1_fp(game):
    await game.open("gurps", "Mara: FP 3")
    await game.do("/hazard suffocation who: Mara")
    await game.do("/clock advance by: 5s through: true", three_d(10, 11))
    assert await game.pools("Mara") == {"hp": 8, "fp": -2}
    await game.do("/condition remove name: suffocating who: Mara", [])
    await game.do("/clock advance by: 29 min", [])
    assert "unconscious" in await game.conditions("Mara")
    await game.do("/clock advance by: 1 min", [])
    assert "unconscious" not in await game.conditions("Mara")


async def test_a_drowning_swimmer_rolls_every_5_seconds(game):
    await game.open("gurps", "Mara: Swimming 12")
    await game.do("/hazard drowning who: Mara", [])
    await game.do("/clock advance by: 1 min", three_d(13, 13, 12))
    assert (await pool(game, "fp"), await game.conditions("Mara")) == (7, [])


@pytest.mark.parametrize(
    ("stats", "kind", "span", "dice", "lost"),
    [
        ("HT 10", "pollutants", "2d", three_d(10, 11), (1, 0)),
        ("HT 10", "lethal gas", "2 min", three_d(8, 9), (1, 0)),
        ("HT 10", "lethal gas modifier: -6", "1 min", three_d(5), (1, 0)),
        ("HT 10", "corrosive", "2 min", three_d(10, 11), (1, 0)),
        ("HT 10", "mostly toxic", "15s", [4], (4, 15)),
        ("HT 10", "mostly corrosive", "2s", [1, 4], (3, 2)),
        ("HT 10", "no oxygen", "3s", [], (0, 3)),
        ("Sealed", "mostly corrosive", "2s", [], (0, 2)),
        ("Filter Lungs", "lethal gas", "1h", [], (0, 0)),
        ("Doesn't Breathe", "mostly toxic", "1h", [], (0, 0)),
    ],
)
async def test_each_atmosphere(game, stats, kind, span, dice, lost):
    await game.open("gurps", f"{HARDY}, {stats}")
    await game.do(f"/hazard atmosphere kind: {kind} who: Mara")
    await game.do(f"/clock advance by: {span}", dice)
    assert (300 - await pool(game, "hp"), 300 - await pool(game, "fp")) == lost


async def test_corrosive_air_brings_coughing_and_blindness_until_it_heals(game):
    await game.open("gurps", "Mara: HP 9")
    await game.do("/hazard atmosphere kind: corrosive who: Mara")
    await game.do("/clock advance by: 3 min through: true", three_d(11) * 3)
    assert await game.conditions("Mara") == ["bad air", "coughing"]
    await game.do("/clock advance by: 3 min through: true", three_d(11) * 3)
    await game.do("/condition remove name: bad air who: Mara")
    await game.do("/clock advance by: 1h", [])
    assert "blind" in await game.conditions("Mara")
    await game.do("/hp change: +1 who: Mara")
    assert await game.conditions("Mara") == ["bad air", "coughing"]
    await game.do("/hp change: +3 who: Mara")
    assert await game.conditions("Mara") == []


@pytest.mark.parametrize(
    ("options", "conditions", "levels"),
    [
        ("5999 ft", [], (10, 10, 10)),
        ("6000 ft", ["thin air"], (9, 10, 10)),
        ("20000 ft gear: goggles", ["thin air"], (10, 10, 10)),
        ("7000 m", ["very thin air", "suffocating"], (8, 10, 10)),
        ("0.5 atm gear: respirator", ["very thin air"], (10, 10, 10)),
        ("0.01 atm", ["vacuum", "suffocating"], (10, 10, 10)),
        ("1.5 atm", ["dense air"], (10, 9, 10)),
        ("1.5 atm oxygen: 51", ["dense air"], (10, 9, 8)),
        ("1.6 atm", ["very dense air"], (10, 9, 8)),
        ("1.6 atm gear: suit", ["very dense air"], (10, 10, 10)),
        ("10 atm gear: respirator", ["superdense air", "pressure"], (10, 9, 10)),
    ],
)
async def test_each_band_of_air_pressure(game, options, conditions, levels):
    await game.open("gurps", "Mara: HT 10")
    await game.do(f"/hazard air altitude: {options} who: Mara", [])
    assert await game.conditions("Mara") == conditions
    assert tuple([await level(game, what) for what in ("Vision", "HT", "DX")]) == levels


async def test_thin_air_tires_and_sickens_until_acclimatised(game):
    await game.open("gurps", "Mara: HT 10")
    await game.do("/hazard air altitude: 0.7 atm who: Mara")
    await game.do("/clock advance by: 1h doing: hike", three_d(15))
    assert (await pool(game, "fp"), await level(game, "IQ")) == (8, 8)
    await game.do("/clock advance by: 2d", three_d(14, 4))
    await game.do("/clock advance by: 9d", [])
    assert await level(game, "IQ") == 10


async def test_an_altitude_coma_allows_one_physician_roll_a_day(game):
    await game.open("gurps", "Mara: HT 10", "Aldo: Physician 12")
    await game.do("/hazard air altitude: 0.7 atm who: Mara")
    await game.do("/clock advance by: 3h through: true", [*three_d(18), 2])
    assert "coma" in await game.conditions("Mara")
    await game.do("/treat altitude who: Mara by: Aldo", three_d(12))
    assert await game.conditions("Mara") == ["thin air"]
    assert "one attempt" in await game.refused("/treat altitude who: Mara by: Aldo")


@pytest.mark.parametrize(
    ("stats", "depth", "dice", "lost"),
    [
        ("HT 11", "50 atm", three_d(12), 3),
        ("HT 11", "1617 ft", three_d(12), 3),
        ("HT 11, SM 2", "50 atm", three_d(12), 6),
        ("HT 11", "10 atm", [], 0),
        ("HT 11", "50 atm native: 5", [], 0),
        ("HT 11, Pressure Support 2", "200 atm", three_d(13), 1),
        ("HT 11, Pressure Support 3", "5000 atm", [], 0),
    ],
)
async def test_pressure_crushes_on_exposure_and_each_minute(game, stats, depth, dice, lost):
    await game.open("gurps", f"{HARDY}, {stats}")
    await game.do(f"/hazard pressure depth: {depth} who: Mara", dice)
    await game.do("/clock advance by: 1 min", dice)
    assert await pool(game, "hp") == 300 - 2 * lost


@pytest.mark.parametrize(
    ("depth", "minutes", "bent"),
    [("2 atm", 999, 0), ("2.5 atm", 80, 0), ("2.5 atm", 81, 1), ("3 atm", 22, 0), ("99 ft", 23, 1), ("4.1 atm", 1, 1)],
)
async def test_coming_straight_up_after_the_safe_time_brings_the_bends(game, depth, minutes, bent):
    await game.open("gurps", HARDY)
    await game.do(f"/hazard pressure depth: {depth} who: Mara")
    await game.do(f"/clock advance by: {minutes} min", [])
    await game.do("/hazard pressure depth: 0 who: Mara", three_d(10) * bent)
    assert ("agony" in await game.conditions("Mara")) == bool(bent)


@pytest.mark.parametrize(("total", "result"), [(4, None), (10, "agony"), (11, "paralysis"), (17, "dead")])
async def test_each_result_of_the_bends(game, total, result):
    await game.open("gurps", HARDY)
    await game.do("/hazard pressure depth: 6 atm who: Mara")
    await game.do("/condition remove name: pressure who: Mara", [])
    await game.press("came up fast", three_d(total))
    assert {"agony", "paralysis", "dead"} & set(await game.conditions("Mara")) == ({result} if result else set())


async def test_the_bends_ease_by_stages_or_in_a_chamber(game):
    await game.open("gurps", HARDY)
    await game.do("/hazard bends who: Mara", three_d(11))
    await game.do("/clock advance by: 2h through: true", [*three_d(11), 4, *three_d(10)])
    assert await pool(game, "hp") == 296
    assert {"agony", "paralysis"} & set(await game.conditions("Mara")) == {"agony"}
    await game.do("/treat recompress who: Mara")
    await game.do("/clock advance by: 10 min", three_d(15, 14))
    assert not {"agony", "the bends"} & set(await game.conditions("Mara"))


async def test_vacuum_leaves_half_a_breath(game):
    await game.open("gurps", HARDY)
    await game.do("/hazard vacuum holding: true who: Mara", [4])
    await game.do("/clock advance by: 23s", [])
    assert await game.pools("Mara") == {"hp": 296, "fp": 297}


async def test_explosive_decompression_risks_eyes_ears_and_the_bends(game):
    await game.open("gurps", HARDY)
    await game.do("/hazard vacuum kind: decompression who: Mara", [3, *three_d(12, 13, 10, 10, 10, 4)])
    assert await pool(game, "hp") == 297
    assert await game.conditions("Mara") == ["vacuum", "suffocating", "crippled left eye", "burst eardrums"]
    assert await level(game, "Hearing") == 6
    await game.do("/hp change: +3 who: Mara")
    assert await game.conditions("Mara") == ["vacuum", "suffocating"]


@pytest.mark.parametrize(
    ("stats", "g", "dx", "iq", "move"),
    [
        ("HT 10", "1.19", 10, 10, 4),
        ("HT 10", "1.4", 8, 9, 3),
        ("HT 10", "0.4 G", 7, 10, 5),
        ("HT 10", "2 home: 2 weight: 20", 10, 10, 5),
        ("G-Experience", "0.2", 8, 10, 5),
        ("Improved G-Tolerance 2", "0.4", 9, 10, 5),
    ],
)
async def test_gravity_changes_attributes_and_load_until_it_ends(game, stats, g, dx, iq, move):
    await game.open("gurps", f"Mara: {stats}")
    await game.do(f"/hazard gravity g: {g} who: Mara")
    await game.do("/clock advance by: 1h", [])
    assert (await level(game, "DX"), await level(game, "IQ"), await pool(game, "fp")) == (dx, iq, iq)
    assert f"Move {move} " in await game.do("/status who: Mara")
    await game.do("/condition remove name: gravity who: Mara")
    assert await pool(game, "fp") == 10


async def test_free_fall_caps_skills_and_sickens_until_the_next_good_roll(game):
    await game.open("gurps", "Mara: Free Fall 12, Knife 15, Stealth 11")
    await game.do("/hazard gravity g: 0 who: Mara", three_d(13))
    assert "nauseated" in await game.conditions("Mara")
    await game.do("/clock advance by: 8h", three_d(5) * 7 + three_d(12))
    assert await game.conditions("Mara") == ["free fall"]
    assert (await level(game, "Knife"), await level(game, "Stealth")) == (12, 11)


async def test_the_space_sick_never_adapt_and_drown_if_they_retch_in_a_suit(game):
    await game.open("gurps", "Mara: Space Sickness")
    await game.do("/hazard gravity g: 0 suited: true who: Mara", three_d(7))
    await game.do("/clock advance by: 9h", three_d(5) * 8 + three_d(11))
    assert {"nauseated", "retching", "drowning"} <= set(await game.conditions("Mara"))


@pytest.mark.parametrize(
    ("options", "dice", "lost"),
    [
        ("10 posture: seated", three_d(13), 3),
        ("2.4", [], 0),
        ("4.9", three_d(13), 1),
        ("5 posture: upside down", three_d(13), 5),
        ("0.5 home: 0", three_d(13), 3),
    ],
)
async def test_high_acceleration_costs_the_margin_in_fp(game, options, dice, lost):
    await game.open("gurps", "Mara: HT 12")
    await game.do(f"/hazard acceleration g: {options} who: Mara", dice)
    assert await pool(game, "fp") == 12 - lost


async def test_acceleration_can_black_out_and_throw(game):
    await game.open("gurps", "Mara: HT 12")
    await game.do("/hazard acceleration g: 3 who: Mara", three_d(17))
    await game.do("/clock advance by: 49s", [])
    assert "unconscious" in await game.conditions("Mara")
    await game.do("/clock advance by: 1s", [])
    assert "unconscious" not in await game.conditions("Mara")
    await game.do("/hazard acceleration g: 1 thrown: true who: Mara", [1, 2])
    assert await pool(game, "hp") == 7


async def test_a_secret_gas_runs_beside_air_that_the_table_knows_of(game):
    await game.open("gurps", HARDY)
    await game.do("/hazard atmosphere kind: lethal gas who: Mara secret: true")
    await game.do("/hazard atmosphere kind: pollutants", by=game.ann)
    await game.do("/clock advance by: 1 min", three_d(9))
    assert await pool(game, "hp") == 299
    assert "lethal" not in game.seen_by(game.ann)
