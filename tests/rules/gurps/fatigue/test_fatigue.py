"""FP: thresholds, exertion, rest, water and sleep."""

import pytest

from tests.harness import three_d


async def at_fp(game, fp=10, stats="HT 10"):
    await game.open("gurps", f"Mara: {stats}")
    if fp != 10:
        await game.do(f"/character set what: Mara: FP {fp}/10")


async def fp(game):
    return (await game.pools("Mara"))["fp"]


async def test_fp_lost_below_0_cost_hp_too(game):
    await at_fp(game, 2)
    await game.do("/fp change: -5 who: Mara", [])
    assert await game.pools("Mara") == {"hp": 7, "fp": -3}
    assert await game.conditions("Mara") == ["tired", "exhausted"]


async def test_fp_stop_at_their_floor_and_the_victim_wakes_above_0(game):
    await at_fp(game, -9)
    await game.do("/fp change: -3 who: Mara", [])
    assert await game.pools("Mara") == {"hp": 7, "fp": -10}
    await game.do("/clock advance by: 100 min", [])
    assert "unconscious" in await game.conditions("Mara")
    await game.do("/clock advance by: 10 min", [])
    assert await game.conditions("Mara") == ["tired"]


@pytest.mark.parametrize(
    ("rolls", "added"), [([10, 10], set()), ([11], {"collapsed"}), ([18, 9], {"collapsed"}), ([18, 11], None)]
)
async def test_acting_at_0_fp_takes_a_will_roll(game, rolls, added):
    await at_fp(game, 0)
    await game.do("/roll what: DX who: Mara", three_d(*rolls))
    conditions = set(await game.conditions("Mara")) - {"tired", "exhausted"}
    assert "heart attack" in conditions if added is None else conditions == added


async def test_a_collapse_ends_with_positive_fp(game):
    await at_fp(game, 0)
    await game.do("/roll what: DX who: Mara", three_d(11))
    assert "collapsed" in await game.refused("/roll what: DX who: Mara")
    await game.do("/clock advance by: 10 min")
    await game.do("/roll what: DX who: Mara", three_d(10))


async def test_tiredness_halves_move_dodge_and_st_and_stacks_with_reeling(game):
    await at_fp(game, 3, "ST 11, HP 10")
    assert "Move 3 · Dodge 4 · ST 6" in await game.do("/status who: Mara")
    assert "vs 6" in await game.do("/roll what: ST who: Mara")
    await game.do("/character set what: Mara: HP 3/10")
    assert "Move 2 · Dodge 2" in await game.do("/status who: Mara")


@pytest.mark.parametrize(("load", "figures"), [(20, (5, 8)), (21, (4, 7)), (60, (3, 6)), (61, (2, 5)), (200, (1, 4))])
async def test_encumbrance_slows(game, load, figures):
    await at_fp(game, stats=f"Load {load}")
    assert "Move {} · Dodge {}".format(*figures) in await game.do("/status who: Mara")


@pytest.mark.parametrize(
    ("stats", "doing", "after"),
    [
        ("HT 10", "routine", 4),
        ("HT 10", "rest", 4),
        ("HT 10", "sleep", 4),
        ("HT 10", "work", 1),
        ("Fit", "rest", 7),
        ("Very Unfit", "rest", 2),
    ],
)
async def test_rest_restores_fp(game, stats, doing, after):
    await at_fp(game, 1, stats)
    await game.do(f"/clock advance by: 30 min doing: {doing}", [])
    assert await fp(game) == after


async def test_a_meal_while_resting_adds_one_fp_once(game):
    await at_fp(game, 5)
    await game.do("/activity doing: work who: Mara")
    assert "must be resting" in await game.do("/treat meal", by=game.ann)
    await game.do("/activity doing: rest who: Mara")
    await game.do("/treat meal", by=game.ann)
    assert "too soon" in await game.do("/treat meal", by=game.ann)
    assert await fp(game) == 6


@pytest.mark.parametrize(
    ("stats", "after"), [("HT 10", 7), ("Load 40", 4), ("Very Fit", 9), ("Unfit", 4), ("Very Fit, Load 40", 7)]
)
async def test_hiking_costs_fp_each_hour(game, stats, after):
    await at_fp(game, stats=stats)
    for _ in range(2):
        await game.do("/clock advance by: 90 min doing: hike", [])
    assert await fp(game) == after


async def test_a_hiker_takes_a_break_before_growing_tired(game):
    await at_fp(game)
    await game.do("/activity doing: hike who: Mara")
    await game.do("/clock advance by: 6h 30 min", [])
    assert "a break of 1 h" in game.public()[-1]
    assert await game.pools("Mara") == {"hp": 10, "fp": 7}
    await game.do("/clock advance by: 2h 30 min", [])
    assert await game.pools("Mara") == {"hp": 10, "fp": 8}


async def test_a_load_past_extra_heavy_costs_1_fp_a_second(game):
    await at_fp(game, stats="Load 201")
    await game.do("/clock advance by: 1h", [])
    await game.do("/clock advance by: 4s doing: work", [])
    assert await fp(game) == 6


@pytest.mark.parametrize(
    ("passes", "roll", "after"), [(10, "Knife", 8), (10, "Dodge", 8), (9, "Knife", 10), (10, "IQ", 10)]
)
async def test_a_battle_over_10_seconds_tires_those_who_fought(game, passes, roll, after):
    await at_fp(game, stats="Load 40, Knife (12): 1d-2 imp")
    await game.do("/fight start who: party")
    await game.do(f"/roll what: {roll} who: Mara")
    for _ in range(passes):
        await game.do("/fight next")
    await game.do("/fight end")
    assert await fp(game) == after


async def test_fp_by_hand_say_what_holds_them_but_never_a_secret(game):
    await game.open("gurps", "Mara: HT 10", "Aldo: HT 10")
    await game.do("/condition add name: starving who: Mara")
    await game.do("/condition add name: dehydrated who: Aldo secret: true")
    await game.do("/clock advance by: 16h through: true")
    assert "2 FP lost to starvation" in await game.do("/fp change: +2", by=game.ann)
    assert "their own cure" in await game.do("/fp change: +2", by=game.bob)
    await game.do("/status", by=game.bob)
    assert "dehydrat" not in game.seen_by(game.bob)
    assert await fp(game) == 8


async def test_setting_fp_by_hand_frees_what_was_held(game):
    await at_fp(game)
    await game.do("/condition add name: starving who: Mara")
    await game.do("/clock advance by: 16h")
    await game.do("/character set what: Mara: FP 10/10")
    await game.do("/fp change: -2 who: Mara")
    await game.do("/clock advance by: 20 min")
    assert await fp(game) == 10


@pytest.mark.parametrize(
    ("ration", "pools"),
    [
        ("2", (10, 10)),
        ("1", (10, 7)),
        ("0.5", (9, 6)),
        ("1 l", (10, 7)),
        ("2 climate: hot", (10, 7)),
        ("5 qt climate: desert", (10, 10)),
    ],
)
async def test_a_day_on_a_water_ration(game, ration, pools):
    await at_fp(game)
    await game.do(f"/treat water who: Mara daily: {ration}")
    await game.do("/clock advance by: 1d", [])
    assert tuple((await game.pools("Mara")).values()) == pools


async def test_a_day_of_rest_with_water_restores_all_that_thirst_took(game):
    await at_fp(game)
    await game.do("/condition add name: dehydrated who: Mara")
    await game.do("/clock advance by: 2d doing: rest")
    await game.do("/treat water daily: 3 who: Mara")
    await game.do("/clock advance by: 1d")
    assert await fp(game) == 4
    await game.do("/clock advance by: 1d doing: rest")
    assert await fp(game) == 10


@pytest.mark.parametrize(
    ("trait", "name"),
    [("Doesn't Eat or Drink", "starving"), ("Doesn't Eat or Drink", "dehydrated"), ("Doesn't Sleep", "missing sleep")],
)
async def test_some_have_no_such_needs(game, trait, name):
    await at_fp(game, stats=trait)
    await game.do(f"/condition add name: {name} who: Mara")
    await game.do("/clock advance by: 2d")
    assert await fp(game) == 10


async def stay_up(game, hours, stats="HT 10"):
    """The table starts two hours after waking."""
    await at_fp(game, stats=stats)
    await game.do("/condition add name: missing sleep who: Mara")
    game.fixed_die = 2
    await game.do(f"/clock advance by: {hours - 2}h through: true")


@pytest.mark.parametrize(
    ("hours", "stats", "lost"),
    [(16, "HT 10", 0), (17, "HT 10", 1), (20, "HT 10", 2), (28, "HT 10", 4), (18, "Less Sleep 2", 0)],
)
async def test_staying_up_late(game, hours, stats, lost):
    await stay_up(game, hours, stats)
    assert await fp(game) == 10 - lost


@pytest.mark.parametrize(
    ("hours", "doing", "rolls"),
    [(28, "routine", 0), (32, "routine", 1), (32, "work", 0), (40, "rest", 4), (40, "work", 1)],
)
async def test_the_sleepless_roll_to_stay_awake(game, hours, doing, rolls):
    await stay_up(game, hours)
    await game.do(f"/clock advance by: 2h doing: {doing}", three_d(*[10] * rolls))
    assert ("sleep-deprived" in await game.do("/roll what: DX who: Mara")) == bool(rolls)


async def test_failing_to_stay_awake_is_a_nights_sleep(game):
    await stay_up(game, 32)
    await game.do("/clock advance by: 3h", three_d(11))
    assert "asleep" in await game.conditions("Mara")
    await game.do("/clock advance by: 8h", [])
    assert await game.conditions("Mara") == []
    assert await fp(game) == 6


@pytest.mark.parametrize(("spans", "regained"), [([6], 0), ([8], 1), ([11], 4), ([4, 4, 2], 3)])
async def test_sleep_restores_what_missing_it_took(game, spans, regained):
    await stay_up(game, 28)
    for hours in spans:
        await game.do(f"/clock advance by: {hours}h doing: sleep", [])
    assert await fp(game) == 6 + regained
    assert ("missing sleep" in await game.conditions("Mara")) == (not regained)


async def test_broken_sleep_starts_again_and_routine_nights_restore_one_each(game):
    await stay_up(game, 28)
    for doing in ("sleep", "rest", "sleep"):
        await game.do(f"/clock advance by: 4h doing: {doing}", [])
    assert await fp(game) == 6
    await game.do("/condition remove name: missing sleep who: Mara")
    await game.do("/clock advance by: 3d", [])
    assert await fp(game) == 8


@pytest.mark.parametrize("tracked", [False, True])
async def test_two_hours_of_lost_sleep_leave_a_twelve_hour_day(game, tracked):
    if tracked:
        await stay_up(game, 16)
        await game.do("/clock advance by: 6h doing: sleep")
    else:
        await at_fp(game)
        await game.do("/condition add name: up early duration: 6h who: Mara")
    await game.do("/clock advance by: 12h")
    assert await fp(game) == 10
    await game.do("/clock advance by: 1s")
    assert await fp(game) == 9


async def test_a_hot_day_adds_to_each_hour_of_a_hike(game):
    await at_fp(game)
    game.fixed_die = 1
    await game.do("/hazard heat temperature: 95 who: Mara")
    await game.do("/clock advance by: 2h doing: hike")
    assert await fp(game) == 6


async def test_status_never_names_the_secret_want_that_rest_is_curing(game):
    await at_fp(game)
    await game.do("/condition add name: dehydrated who: Mara secret: true")
    await game.do("/clock advance by: 16h through: true")
    await game.do("/treat water daily: 2 who: Mara")
    await game.do("/activity doing: rest who: Mara")
    assert "in 1 d" in await game.do("/status", by=game.ann)
    await game.do("/clock advance by: 1d")
    assert await fp(game) == 10
    await game.do("/recap", by=game.ann)
    assert not any(word in game.seen_by(game.ann) for word in ("dehydrat", "thirst", "rest and water"))


@pytest.mark.parametrize(("temperature", "after"), [(95, 4), (70, 8)])
async def test_plate_or_an_overcoat_costs_more_only_on_a_hot_day(game, temperature, after):
    await at_fp(game)
    game.fixed_die = 1
    await game.do("/condition add name: plate who: Mara")
    await game.do(f"/hazard heat temperature: {temperature} who: Mara")
    await game.do("/clock advance by: 2h doing: hike")
    assert await fp(game) == after
