import pytest

from tests.harness import three_d


@pytest.mark.parametrize(
    ("stats", "line", "expected"),
    [
        ("ST 7", "lift", "Basic Lift of 9.8 lb"),
        ("ST 8", "lift", "Basic Lift of 13 lb"),
        ("ST 10", "lift", "Shift slightly: 1,000 lb"),
        ("ST 12", "lift", "Basic Lift of 29 lb"),
        ("ST 10", "lift weight: 160", "can lift in both hands"),
        ("ST 10", "lift weight: 500 kg", "can't shift it"),
        ("ST 10", "lift weight: 1200 drag: cart smooth: true", "60 lb against Basic Lift 20 lb; encumbrance level 2"),
        ("ST 10", "lift weight: 301 drag: ground", "can't drag it"),
        ("Basic Move 6", "jump", "26 in high or 9 ft across"),
        ("Basic Move 6", "jump", "full run: 52 in high or 18 ft across"),
        ("Basic Move 6", "jump run_up: 2 unprepared: true", "19 in high or 6.5 ft"),
        ("Jumping 14, Load 21", "jump", "25.6 in high or 8.8 ft"),
        ("Basic Move 7", "run", "8.4 yd/s (8 on a map), and paces at 4.2 yd/s"),
        ("Basic Move 5", "run distance: 90", "90 yd in 16 s"),
        ("Basic Move 5", "run time: 1s", "5 yd in 1 s"),
        ("ST 10", "dig soil: hard volume: 2 x 3 x 4 ft", "24 cubic feet"),
        ("ST 10", "hike terrain: deep snow weather: snow", " 10 miles"),
        ("ST 10", "hike terrain: gravel road weather: rain", " 10 miles"),
        ("ST 12", "throw weight: 120", "1.44 yd"),
        ("ST 28", "throw weight: 50", "for 3d-1 cr"),
        ("ST 28", "throw weight: 400", "for 3d-2 cr"),
        ("ST 10", "throw weight: 160", "0.8 yd"),
        ("Throwing 12", "throw weight: 1", "42 yd, for 1d-4 cr"),
        ("ST 10", "hike terrain: forest weather: rain", "12.5 miles"),
        ("ST 10", "hike terrain: dirt road weather: rain", " 10 miles"),
        ("ST 10", "hike terrain: paved weather: rain", "50 miles"),
        ("ST 10", "hike terrain: excellent road weather: ice", "25 miles"),
        ("ST 10", "hike terrain: mountains weather: deep snow", " 10 miles"),
        ("Load 21", "hike terrain: plains", "50 miles a day, or 60"),
        ("HT 12", "breath", "for 48 s"),
        ("HT 12", "breath lungful: surprised", "for 24 s"),
        ("HT 12, Breath-Holding 2", "breath", "for 192 s"),
        ("HT 10, Breath Control 12", "breath exertion: none lungful: pure oxygen", "250 s, or 375 s"),
        ("ST 10", "dig soil: loose tools: wooden", "20 cubic feet an hour"),
        ("ST 10", "dig soil: hard volume: 2ft x 3ft x 4ft", "24 cubic feet in 2 h, for 6 FP"),
        ("ST 10", "dig soil: ordinary volume: 1 cubic yard", "27 cubic feet in 1 h 21 min"),
        ("ST 10", "dig soil: ordinary volume: 1 m³", "35.31 cubic feet"),
        ("Climbing 12, Load 21", "climb surface: stone wall height: 5", "3 min 45 s (Climbing 8: 25.9%"),
        ("ST 10", "climb surface: rope down", "30 ft a minute"),
        ("Swimming 10, Fat", "swim fell_in: true", "Swimming 13"),
    ],
)
async def test_a_feat_is_weighed_up_without_dice_or_cost(game, stats, line, expected):
    await game.open("gurps", f"Mara: {stats}")
    before = await game.rows()
    assert expected in await game.do(f"/feat {line}", [], by=game.ann)
    assert await game.rows() == before


@pytest.mark.parametrize(
    ("stats", "line", "totals", "expected", "hp", "fp"),
    [
        ("Lifting 14", "lift", (9,), "Basic Lift of 25 lb", 10, 10),
        ("Lifting 14", "lift weight: 190 effort: 20", (12,), "can lift in both hands", 10, 9),
        ("ST 10", "lift weight: 250 time: 4s", (), "for 4 s", 10, 6),
        ("ST 10", "effort effort: 11", (7,), "11% better", 10, 9),
        ("ST 10", "effort effort: 11", (8,), "no better", 10, 9),
        ("ST 10", "effort effort: 10 driven: true", (4,), "vs 13", 10, 10),
        ("ST 10", "effort effort: 10", (18, 11), "from overstrain", 9, 9),
        ("ST 10", "effort combat: feverish dodge", (10,), "Success exactly", 10, 9),
        ("ST 10", "jump effort: 10", (18, 11, 10), "crippled leg", 9, 9),
        ("ST 10", "run time: 15s effort: 10", (18, 10), "overstrain, to a leg", 9, 9),
        ("ST 10", "effort combat: mighty blows", (), "+2 damage", 10, 9),
        ("ST 10", "dig soil: ordinary time: 2h", (), "40 cubic feet in 2 h", 10, 6),
        ("ST 10", "dig soil: rock time: 8h", (), "worn out", 10, 2),
        ("ST 10", "dig soil: ordinary time: 1h effort: 5", (17,), "has to stop", 7, 7),
        ("Running 12", "run time: 50s", (12, 13, 13), "299 yd in 50 s", 10, 8),
        ("ST 10", "run distance: 360 paced: true", (11, 10), "360 yd in 2 min", 10, 9),
        ("ST 10", "run time: 15s effort: 10", (8, 11), "98 yd in 15 s", 10, 8),
        ("Swimming 10", "swim time: 6 min", (13, 10, 10, 11, 10, 10, 13, 10), "360 yd in 6 min", 10, 9),
        ("Swimming 10", "swim time: 10 min slow: true", (13, 14), "in 5 min, then goes under", 10, 9),
        ("ST 10", "jump effort: 20 modifier: -2", (6, 8), "24 in high or 8.4 ft", 10, 9),
        ("ST 10", "jump modifier: -2", (9,), "misses the jump", 10, 10),
        ("ST 10", "throw weight: 2 range: 5", (5,), "on target", 10, 10),
        ("ST 10", "throw weight: 2 area: true", (10,), "on target", 10, 10),
        ("ST 10", "throw weight: 20 range: 7", (), "throws short at 6 yd", 10, 10),
        ("Climbing 12", "climb surface: mountain height: 60 ft", (12, 12), "climbs 20 yd in 6 min", 10, 10),
        ("Climbing 12", "climb surface: tree height: 10 fast: true", (16,), "in 30 s", 10, 9),
        ("Hiking 12", "hike effort: 10", (12, 10), "65 miles", 10, 8),
    ],
)
async def test_a_feat_is_carried_out(game, stats, line, totals, expected, hp, fp):
    await game.open("gurps", f"Mara: {stats}")
    assert expected in await game.do(f"/feat {line} go: true", three_d(*totals), by=game.ann)
    assert await game.pools("Mara") == {"hp": hp, "fp": fp}


async def test_extra_effort_is_harder_for_each_missing_fp(game):
    await game.open("gurps", "Mara: Will 12")
    await game.do("/fp change: -2 who: Mara")
    await game.do("/feat effort effort: 10", [], by=game.ann)
    assert "8 vs 8" in await game.press("strain", three_d(8), by=game.ann)
    assert (await game.pools("Mara"))["fp"] == 7


async def test_a_failed_climb_offers_the_fall(game):
    await game.open("gurps", "Mara: Climbing 12, HP 20")
    await game.do("/feat climb surface: rope up height: 10", [], by=game.ann)
    await game.press("Mara: climb", three_d(11), by=game.ann)
    await game.press("fall 5 yd", [1, 1, 1, 1], by=game.ann)
    assert (await game.pools("Mara"))["hp"] == 16


async def test_a_leader_rolls_once_for_the_group_which_keeps_to_its_slowest(game):
    await game.open("gurps", "Mara: Leadership 12, Hiking 14", "Aldo: Load 21")
    assert "20 miles" in await game.do("/feat hike who: party terrain: bad", [], by=game.ann)
    assert (await game.press("Roll Hiking", [], by=game.bob)).refused
    reply = await game.press("Roll Hiking", three_d(9), by=game.ann)
    assert "The group covers 24 miles" in reply
    assert "9 vs 9" in reply


async def test_without_a_leader_each_rolls_and_one_failure_holds_all_back(game):
    await game.open("gurps", "Mara: Hiking 14", "Aldo: Hiking 12")
    await game.refused("/feat hike who: party go: true", by=game.ann)
    assert "50 miles" in await game.do("/feat hike who: party go: true", three_d(9, 13))


async def test_a_held_breath_runs_out_on_the_clock(game):
    await game.open("gurps", "Mara: HT 12")
    await game.do("/feat breath go: true", [], by=game.ann)
    await game.do("/clock advance by: 51s through: true", [])
    assert await game.conditions("Mara") == ["suffocating"]
    assert (await game.pools("Mara"))["fp"] == 9


async def test_lifesaving(game):
    await game.open("gurps", "Mara: ST 12, Swimming 13", "Aldo: ST 10")
    await game.do("/feat swim fell_in: true go: true", three_d(7), by=game.bob)
    assert await game.conditions("Aldo") == ["drowning"]
    await game.do("/feat rescue victim: Aldo go: true", three_d(11), by=game.ann)
    await game.do("/feat rescue victim: Aldo go: true", three_d(10), by=game.ann)
    assert await game.conditions("Aldo") == []
    await game.do("/feat rescue victim: Aldo go: true", three_d(18), by=game.ann)
    assert (await game.pools("Mara"))["fp"] == 3


async def test_catching(game):
    await game.open("gurps", "Mara: DX 12")
    assert "10 vs 10" in await game.do("/feat catch margin: 5 unready: true", three_d(10), by=game.ann)


async def test_bad_input_is_refused(game):
    await game.open("gurps", "Mara: ST 10", "Aldo: Machine")
    for line, words in [
        ("throw weight: 161 who: Mara", "can't throw"),
        ("run time: 2h who: Mara", "limit of 240"),
        ("run time: 1 min distance: 5 who: Mara", "either"),
        ("hike terrain: forrest xx who: Mara", "forest"),
        ("climb surface: tree go: true who: Mara", "height"),
        ("effort effort: 5 who: Aldo", "machine"),
    ]:
        assert words in await game.refused(f"/feat {line}"), line


async def test_players_learn_none_of_an_npcs_figures(game):
    await game.open("gurps", "Mara: ST 10")
    await game.do("/character create npc: true stats: Ogre: ST 17, Basic Move 7")
    await game.do("/roll what: Ogre: DX")
    for line in (
        "lift",
        "jump",
        "run",
        "hike",
        "breath",
        "throw weight: 1",
        "dig soil: loose",
        "swim",
        "breath go: true",
    ):
        await game.do(f"/feat {line} who: Ogre")
        assert not [word for word in game.public()[-1].split() if word[0].isdigit()], line
    await game.refused("/feat hike who: Mara, Ogre", by=game.ann)


async def test_low_gravity_lengthens_jumps_and_throws(game):
    await game.open("gurps", "Mara: ST 10")
    await game.do("/hazard gravity g: 0.5 who: Mara")
    assert "40 in high or 14 ft across" in await game.do("/feat jump", by=game.ann)
    assert "12 yd" in await game.do("/feat throw weight: 20", by=game.ann)


@pytest.mark.parametrize(("damage", "dice", "mighty", "plain"), [("1d", 1, 4, 2), ("3d", 3, 9, 6)])
async def test_mighty_blows_add_to_one_damage_roll(game, damage, dice, mighty, plain):
    await game.open("gurps", f"Mara: Maul (12): {damage} cr")
    await game.do("/feat effort combat: mighty blows", [], by=game.ann)
    for total in (mighty, plain):
        await game.do("/roll what: Maul", three_d(10), by=game.ann)
        assert f"{total} cr" in await game.press("Mara: roll", [2] * dice, by=game.ann)


async def test_a_jump_in_a_fight_names_the_cost_of_an_obstacle(game):
    await game.open("gurps", "Mara: ST 10")
    await game.do("/fight start who: party")
    assert "extra movement point" in await game.do("/feat jump", by=game.ann)


@pytest.mark.parametrize(
    ("line", "pool", "result"),
    [
        ("run time: 10s", "FP", "collapsed"),
        ("dig soil: loose time: 1h", "FP", "collapsed"),
        ("lift weight: 20", "HP", "unconscious"),
        ("climb surface: ladder up height: 5", "HP", "unconscious"),
        ("swim time: 10s", "HP", "drowning"),
    ],
)
async def test_a_feat_with_no_roll_of_its_own_still_risks_collapse(game, line, pool, result):
    await game.open("gurps", "Mara: ST 10")
    await game.do(f"/character set what: Mara: {pool} 0/10")
    await game.do(f"/feat {line} go: true", three_d(11), by=game.ann)
    assert result in await game.conditions("Mara")


async def test_mighty_blows_are_spent_on_a_miss(game):
    await game.open("gurps", "Mara: Maul (12): 1d cr")
    await game.do("/feat effort combat: mighty blows", [], by=game.ann)
    for total in (13, 10):
        await game.do("/roll what: Maul", three_d(total), by=game.ann)
    assert "2 cr" in await game.press("Mara: roll", [2], by=game.ann)


async def test_a_march_hides_an_npcs_hiking_and_needs_everyone_on_their_feet(game):
    await game.open("gurps", "Mara: Leadership 12, Hiking 10")
    await game.do("/character create npc: true stats: Guide: Hiking 16")
    assert "vs 13" in await game.do("/feat hike who: Mara, Guide go: true", three_d(9))
    assert "vs 13" not in game.seen_by(game.ann)
    await game.do("/condition add name: unconscious who: Mara")
    assert "can't walk" in await game.refused("/feat hike who: party")
