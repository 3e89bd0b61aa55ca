"""Journeys, through the bot."""

import re

import pytest

from bot.rules.gametime import DAY, HOUR, MINUTE, START
from tests.game.test_recovery import elsewhere
from tests.harness import three_d


async def fp(game, name="Mara"):
    return (await game.pools(name))["fp"]


async def items(game, name="Mara"):
    return {item.name: item.quantity for item in (await game.character(name)).state.items}


@pytest.fixture
async def pair(game):
    return await game.open("gurps", "Mara: HT 10", "Aldo: HT 10")


@pytest.mark.parametrize(
    ("stats", "weather", "start", "miles"),
    [
        ("HT 10", "off", "", 20),
        ("HT 10, Encumbrance 2", "off", "", 12),
        ("HT 10, Basic Move 7", "off", "", 20),
        ("HT 10", "rain", "terrain: forest", 5),
        ("HT 10", "rain", "terrain: paved road", 20),
        ("HT 10", "off", "terrain: desert day: hike 3h, rest until 17:00, hike 3h", 18.8),
        ("HT 10", "off", "day: hike until 15:00", 15),
        ("HT 10", "off", "day: rest until 20:00, hike 6h", 15),
    ],
)
async def test_a_day_covers_half_the_slowest_move_for_each_hour_walked(game, stats, weather, start, miles):
    await game.open("gurps", "Mara: HT 10", f"Aldo: {stats}")
    await game.do(f"/weather what: {weather}")
    await game.do(f"/journey start {start}".strip(), [])
    assert f"Journey: {miles} miles covered" in await game.do("/clock advance by: 1d", [])
    assert await fp(game, "Aldo") == 10


async def test_the_march_leaves_everyone_an_hour_down_and_breaks_suit_the_most_laden(game):
    await game.open("gurps", "Mara: HT 10", "Aldo: HT 10, Encumbrance 2")
    await game.do("/journey start")
    # Eight hours' walk and eight half-hour breaks.
    assert "now on the march" in await game.do("/clock advance by: until 19:59")
    assert (await fp(game), await fp(game, "Aldo")) == (9, 7)
    assert "now in camp" in await game.do("/clock advance by: 31 min")
    assert (await fp(game), await fp(game, "Aldo")) == (10, 10)


@pytest.mark.parametrize(("total", "miles"), [(12, 24), (13, 20)])
async def test_hiking_adds_a_fifth(game, total, miles):
    await game.open("gurps", "Mara: Hiking 12", "Aldo: Basic Move 6")
    await game.do("/journey start", three_d(total))
    assert f"{miles} miles covered" in await game.do("/clock advance by: 20h", [])


async def test_arrival_stops_the_clock_ends_the_journey_and_leaves_the_camp_standing(pair):
    await pair.do("/weather what: 50 F by day, 10 F at night")
    await pair.do("/journey start distance: 25")
    reply = await pair.do("/clock advance by: 5d", [])
    assert await pair.now() == START + DAY + 2 * 70 * MINUTE
    assert "Arrived on day 2, 10:20: 25 miles covered" in pair.public()[-1]
    assert "Stopped: the party has arrived" in reply
    await pair.press("Continue", [])
    assert (await fp(pair), (await pair.character("Mara")).state.activity) == (10, "routine")
    assert "No journey" in await pair.refused("/journey end")


async def test_those_who_count_supplies_share_them_and_the_last_day_is_a_turning_point(game):
    await game.open("gurps", "Mara: HT 10", "Aldo: HT 10", "Ines: HT 10")
    await game.do("/item what: Iron Rations 18, Water 5 gal, Holy Water 3 who: Mara")
    await game.do("/item what: Rations 0, Water 0 who: Aldo")
    assert "food for 3 days, water for 5 days" in await game.do("/journey start")
    assert "Stopped: the party is down to its last day of food" in await game.do("/clock advance by: 4d", [])
    assert await game.now() == START + 2 * DAY
    assert await items(game) == {"Iron Rations": 6, "Water": 3, "Holy Water": 3}
    reply = await game.do("/clock advance by: 2d through: true", [])
    assert "no food left" in reply
    assert "1 day short of food" in reply
    assert [await fp(game, name) for name in ("Mara", "Aldo", "Ines")] == [7, 7, 10]
    await game.do("/journey end")
    assert await game.conditions("Mara") == []


@pytest.mark.parametrize(
    ("stock", "day", "left", "pools"),
    [
        ("Rations 9", "half rations", 6, {"hp": 10, "fp": 7}),
        ("Water 9", "half water", 7, {"hp": 10, "fp": 4}),
        ("Water 0", "rest", 0, {"hp": 8, "fp": 2}),
        ("Water 0", "refill water", 0, {"hp": 10, "fp": 10}),
    ],
)
async def test_two_days_on_short_commons(game, stock, day, left, pools):
    await game.open("gurps", "Mara: HT 10")
    game.fixed_die = 6
    await game.do(f"/item what: {stock} who: Mara")
    await game.do(f"/journey start day: {day}")
    await game.do("/clock advance by: 2d through: true")
    assert (*(await items(game)).values(), await game.pools("Mara")) == (left, pools)


@pytest.mark.parametrize(
    ("weather", "terrain", "quarts"),
    [("off", "average", 2), ("85", "average", 3), ("100", "average", 5), ("off", "desert", 5), ("50", "desert", 2)],
)
async def test_a_days_water_follows_the_climate(game, weather, terrain, quarts):
    await game.open("gurps", "Mara: HT 10")
    await game.do("/item what: Water 20 who: Mara")
    game.fixed_die = 1
    await game.do(f"/weather what: {weather}")
    await game.do(f"/journey start terrain: {terrain}")
    await game.do("/clock advance by: 1d")
    assert await items(game) == {"Water": 20 - quarts}


async def test_heat_halts_the_party_until_dusk_and_then_it_makes_up_the_hours(pair):
    await pair.do("/weather what: 105 F by day, 60 F at night")
    await pair.do("/journey start")
    # Two rolls for each hour walked. After Mara's fourth failure, a fifth would leave her tired.
    assert "halted by the heat" in await pair.do("/clock advance by: until 17:00", three_d(*[9, 8] * 4))
    assert (await fp(pair), await fp(pair, "Aldo")) == (6, 10)
    reply = await pair.do("/clock advance by: until 23:00", [])
    # From 18:40, when she has recovered, to 22:00 is 20/7 hours of walking.
    assert "12.1 miles in all" in reply
    assert "1 day cut short by the heat" in reply


async def test_the_cold_halts_the_party_to_get_warm(game):
    await game.open("gurps", "Mara: HT 10")
    await game.do("/weather what: 20 F")
    await game.do("/journey start")
    assert "halted to get warm" in await game.do("/clock advance by: 3h", three_d(*[11] * 5))
    assert "on the march" in await game.do("/clock advance by: 30 min", [])
    assert await fp(game) == 10


@pytest.mark.parametrize(("total", "rolls"), [(12, []), (13, [12])])
async def test_with_no_shelter_the_best_at_survival_improvises_one(game, total, rolls):
    await game.open("gurps", "Mara: HT 10, Survival 12")
    await game.do("/weather what: 50 F by day, 20 F at night, no shelter")
    await game.do("/journey start")
    reply = await game.do("/clock advance by: until 18:30", three_d(total, *rolls))
    assert ("no shelter for the night" in reply, await fp(game)) == (bool(rolls), 10)


async def test_foraging_hunting_and_finding_water(game):
    await game.open("gurps", "Mara: Survival 12", "Aldo: Bow 14")
    await game.do("/item what: Rations 30 (0 lb), Water 30 (0 lb) who: Mara")
    await game.do("/journey start day: forage, hunt, find water")
    assert "Foraged: 3 meals and 5 quarts" in await game.do("/clock advance by: 1d", three_d(12, 10, 9))
    assert await items(game) == {"Rations": 30, "Water": 33}
    await game.do("/journey start terrain: desert day: rest, no hunting, no finding water")
    assert "Foraged: 2 meals" in await game.do("/clock advance by: 1d", three_d(6, 6, 7, 7, 7))
    assert "Foraged: 1 meal" in await game.do("/clock advance by: 1d", three_d(5, 6, 7, 7, 7))


@pytest.mark.parametrize(("dice", "hp"), [(three_d(17, 10), [9, 10]), ([*three_d(18, 10, 11), 4], [9, 6])])
async def test_bad_forage_poisons_the_forager_or_everyone(game, dice, hp):
    await game.open("gurps", "Mara: Survival 12", "Aldo: HT 10")
    await game.do("/item what: Rations 30 who: Mara")
    await game.do("/journey start day: forage")
    await game.do("/clock advance by: 12h", dice)
    assert [(await game.pools(name))["hp"] for name in ("Mara", "Aldo")] == hp


async def test_two_keep_a_watch_only_at_the_cost_of_sleep(pair):
    await pair.do("/journey start")
    assert "nobody on watch" in await pair.do("/clock advance by: until 23:00")
    await pair.do("/journey start day: watches")
    assert "Mara on watch" in await pair.do("/journey show", by=pair.bob)
    assert "Aldo on watch" in await pair.do("/clock advance by: 4h")
    assert "1 day short of sleep" in await pair.do("/clock advance by: until 08:00")
    assert "slept 7 h 20 min" in await pair.do("/status who: Mara")


async def test_nights_on_the_road_heal_nothing_and_a_day_off_does(pair):
    await pair.do("/hp change: -3 who: Mara")
    await pair.do("/journey start day: hike 3h, rest until 17:00, hike 3h")
    await pair.do("/clock advance by: 5d", [])
    assert "0 miles covered, 75 miles in all" in await pair.do("/clock advance by: 1d doing: rest", three_d(10))
    assert (await pair.pools("Mara"))["hp"] == 8
    assert "15 miles covered" in await pair.do("/clock advance by: 1d", [])


async def test_doing_hike_pushes_on_after_the_days_march(pair):
    await pair.do("/journey start")
    await pair.do("/clock advance by: 12h")
    assert "5 miles covered, 25 miles in all" in await pair.do("/clock advance by: 140 min doing: hike")
    assert "leave it out" in await pair.refused("/clock advance by: 2d doing: hike")


async def test_someone_who_cannot_walk_holds_up_the_party_until_carried(pair):
    await pair.do("/journey start")
    await pair.do("/condition add name: paralysis who: Aldo")
    reply = await pair.do("/clock advance by: 3d")
    assert "Stopped: a day with no progress, halted because Aldo can't walk" in reply
    assert await pair.now() == 22 * HOUR
    await pair.do("/condition add name: carried who: Aldo")
    assert "20 miles covered" in await pair.do("/clock advance by: 1d")


async def test_a_players_own_activity_holds_until_they_change_it(pair):
    await pair.do("/journey start")
    assert "holds up the journey" in await pair.do("/activity doing: rest", by=pair.ann)
    assert "0 miles covered · now halted because Mara has stopped to rest" in await pair.do("/clock advance by: 2h")
    await pair.do("/activity doing: routine", by=pair.ann)
    assert "2.5 miles covered" in await pair.do("/clock advance by: 70 min")


async def test_a_fight_on_the_march_pauses_it_and_gives_no_shelter(pair):
    await pair.do("/weather what: 20 F")
    await pair.do("/journey start")
    await pair.do("/clock advance by: 70 min", three_d(11, 10, 10, 10))
    await pair.do("/fight start")
    await pair.do("/condition add name: stunned who: Aldo duration: 1s")
    for _ in range(4):
        await pair.do("/fight next")
    assert (await pair.character("Mara")).state.held == {"cold": 1}
    await pair.do("/fight end")
    assert "2.5 miles covered · now on the march" in await pair.do("/journey show")


async def test_starting_again_changes_only_what_is_given(pair):
    await pair.do("/journey start terrain: forest distance: 100")
    await pair.do("/clock advance by: 280 min")
    assert "5 miles covered, 95 miles to go" in await pair.do("/journey start terrain: average day: hike 6h")
    assert "10 miles in all" in await pair.do("/clock advance by: until 08:00")
    assert "45 miles to go" in await pair.do("/journey start distance: 3 days")
    assert "16.1 km covered, 50 km to go" in await pair.do("/journey start distance: 50 km")


async def test_bad_terms_and_players_change_nothing(pair):
    for terms in ("terrain: custard", "distance: far", "distance: 0", "distance: 200000", "day: hike 25h"):
        await pair.refused(f"/journey start {terms}")
    await pair.refused("/journey start", by=pair.ann)
    await pair.do("/journey start")
    await pair.refused("/journey end", by=pair.ann)


async def test_a_split_party_has_its_own_journey_which_survives_an_export(pair):
    scouts = await pair.thread()
    await pair.do("/journey start terrain: forest")
    assert "leaves the journey" in await pair.do("/character set who: Aldo here: true", where=scouts)
    await pair.do("/journey start distance: 100", where=scouts)
    await pair.do("/weather what: rain", where=scouts)
    await pair.do("/journey start terrain: swamp")
    await pair.do("/clock advance by: 1d")
    assert ("4 miles covered" in pair.public()[-1], "90 miles" in pair.public()[-1]) == (True, False)
    assert "10 miles covered, 90 miles to go" in pair.public(scouts)[-1]
    await pair.do("/character set who: Mara here: true", where=scouts)
    table = await pair.attachment(await pair.do("/table export"))
    elsewhere(pair)
    await pair.do("/table import", file=("table.json", table))
    assert "10 miles covered, 90 miles to go" in await pair.do("/journey show")


async def test_time_out_for_everyone_costs_no_food_and_covers_no_ground(pair):
    await pair.do("/item what: Rations 30 who: Mara")
    await pair.do("/journey start")
    await pair.do("/activity doing: away who: party")
    await pair.do("/clock advance by: 10d")
    await pair.do("/activity doing: routine who: Mara, Aldo")
    assert "Journey: 20 miles covered ·" in await pair.do("/clock advance by: 1d")
    assert await items(pair) == {"Rations": 27}


async def test_thirty_days_read_in_a_few_lines(pair):
    await pair.do("/item what: Rations 100 (0 lb), Water 100 qt (0 lb) who: party")
    await pair.do("/journey start")
    await pair.do("/clock advance by: 30d", [])
    assert pair.public()[-1].splitlines()[1:] == [
        "Journey: 600 miles covered · now on the march",
        "Supplies: food for 3.3 days, water for 20 days",
    ]
    assert await items(pair, "Aldo") == {"Rations": 10, "Water": 40}
    await pair.do("/undo")
    assert "600 miles covered" in pair.public()[-1]


async def test_food_and_water_are_a_load_unless_something_else_carries_them(pair):
    assert "210 lb: overloaded" in await pair.do("/item what: Rations 20, Water 100 who: Mara")
    reply = await pair.do("/journey start")
    assert ("Mara carries too much" in reply, "/item Water (0 lb)" in reply) == (True, True)
    await pair.do("/item what: Water (0 lb) who: Mara")
    assert "20 miles covered" in await pair.do("/clock advance by: 1d", [])


async def test_a_forecast_gives_the_chance_the_time_and_the_state_of_arrival(pair):
    await pair.do("/item what: Rations 0 who: Aldo")
    await pair.do("/journey start distance: 25")
    before = await pair.rows()
    reply = await pair.do("/forecast over: journey", by=pair.ann)
    assert re.search(r"Arrival 100% \S+ · typically on day 2, 10:20\n", reply.text)
    assert re.search(r"Aldo collapse 0% .* on arrival, typically HP 10, FP 6", reply.text)
    assert re.search(r"Arrival 0% \S+ · typically 5 miles short", (await pair.do("/forecast over: 12h")).text)
    assert await pair.rows() == before


async def test_in_alien_food_and_water_roll_daily_and_are_shared(game):
    await game.open("alien", "Reyes: Strength 3, Water 1", "Lund: Strength 3, Water 3, Food 2")
    await game.do("/journey start distance: 100")
    assert "32 km covered, 68 km to go" in await game.do("/clock advance by: 1d", [1, 2, 2, 2, 2, 2])
    assert (await items(game, "Reyes"), await items(game, "Lund")) == ({"Water": 1}, {"Water": 2, "Food": 2})
    assert "last day of food" in await game.do("/clock advance by: 2d", [2, 1, 1, 2, 2])
    assert "no rule for forage" in await game.refused("/journey start day: forage")
    await game.do("/journey end")
    assert await game.conditions("Reyes") == []


async def test_ticks_move_the_party_and_pause_when_it_arrives(game):
    await game.open("alien", "Reyes: Strength 3")
    await game.do("/journey start distance: 40")
    await game.do("/clock run every: 1h advance: 1d")
    await game.wait(HOUR)
    assert "32 km covered, 8 km to go" in game.public()[-1]
    await game.wait(3 * HOUR)
    assert "Arrived on day 2, 10:20" in game.public()[-1]
    assert "paused" in game.dms(game.gm)[-1]


async def test_a_digest_counts_the_marches_as_one_cause(game):
    await game.open("gurps", "Mara: HT 10")
    await game.do("/journey start day: hike 2h, rest 1h, hike 2h")
    assert "(-2 an hour's hike, +1 rest)" in await game.do("/clock advance by: 5h", [])


async def test_nobody_marches_while_barely_conscious(game):
    await game.open("gurps", "Mara: HT 10", "Aldo: HP 0/10")
    assert "Aldo can't walk: barely conscious" in await game.do("/journey start")
    assert "Journey: 0 miles covered" in await game.do("/clock advance by: 2h", [])
    await game.do("/condition add name: carried who: Aldo")
    assert "Journey: 2.5 miles covered" in await game.do("/clock advance by: 70 min", [])


@pytest.mark.parametrize("span", ["until arrival", "until we arrive"])
async def test_the_clock_runs_until_arrival(pair, span):
    await pair.do("/journey start distance: 50 miles")
    assert "Leave out" in await pair.refused("/clock advance by: until arrival through: true")
    reply = await pair.do(f"/clock advance by: {span}")
    assert "Arrived on day 3" in reply
    assert not any(label.startswith("Continue") for label in reply.buttons)
    assert await pair.now() < START + 3 * DAY


async def test_a_journey_begun_in_the_midday_rest_makes_that_evenings_march(pair):
    await pair.do("/clock advance by: until 16:00")
    await pair.do("/journey start day: from 5:00, hike 3h, rest until 18:00, hike 3h")
    assert "7.5 miles covered" in await pair.do("/clock advance by: until 23:00")


async def test_an_arrival_between_two_minutes_is_told_without_the_seconds(pair):
    await pair.do("/journey start distance: 10.01")
    reply = await pair.do("/clock advance by: 1d", [])
    # At 2.5 miles in 70 minutes.
    assert await pair.now() == START + 280 * MINUTE + 18
    assert "4 h 40 min later · day 1, 12:40\n" in reply
    assert "Continue (19 h 20 min)" in reply.buttons


async def test_a_quiet_tick_names_nobody_and_sends_the_gm_nothing(pair):
    await pair.do("/character create stats: Guide: HT 10 npc: true")
    await pair.do("/character set who: Guide companion: true")
    await pair.do("/item what: Rations 9, Water 6 who: party")
    await pair.do("/journey start")
    await pair.do("/clock run every: 1h advance: 4h")
    dms = len(pair.dms(pair.gm))
    await pair.wait(HOUR, [])
    await pair.wait(HOUR, [])
    assert [line.partition(":")[0] for line in pair.public()[-1].splitlines()[1:]] == ["Journey", "Supplies"]
    assert len(pair.dms(pair.gm)) == dms
    await pair.do("/weather what: 20 F")
    await pair.wait(HOUR, three_d(18, *[9] * 5))
    assert "HT against cold" in pair.dms(pair.gm)[-1]


async def test_a_march_of_half_an_hour_spoils_a_day_of_rest(game):
    await game.open("gurps", "Mara: HT 10")
    await game.do("/hp change: -3 who: Mara")
    await game.do("/journey start day: hike 30 min, rest until 22:00")
    await game.do("/clock advance by: 3d", [])
    assert (await game.pools("Mara"))["hp"] == 7
