"""The table's weather, through the bot."""

import pytest

from tests.harness import three_d


async def fp(game, name="Mara"):
    return (await game.pools(name))["fp"]


@pytest.mark.parametrize(
    ("weather", "items", "doing", "minutes", "target"),
    [
        ("20 F", "Rope", "rest", 30, 10),
        ("-20 F, strong wind", "Rope", "rest", 10, 8),
        ("20 F, strong wind, shelter", "Rope", "rest", 30, 10),
        ("20 F, light wind", "Tent", "rest", 30, 10),
        ("20 F, fire", "Rope", "rest", 30, 12),
        ("20 F, fire", "Sleeping Bag", "sleep", 30, 15),
        ("20 F, light wind, shelter, fire", "Sleeping Bag", "work", 15, 10),
        ("33 F, rain", "Rope", "rest", 30, 5),
        ("33 F, rain, shelter", "Rope", "rest", 30, 10),
        ("20 F, light clothing", "Rope", "rest", 30, 5),
        ("20 F, light clothing", "Arctic Clothing", "rest", 30, 15),
        ("100 F, shade", "Rope", "work", 30, 8),
    ],
)
async def test_the_target_and_interval_follow_clothing_and_cover(game, weather, items, doing, minutes, target):
    await game.open("gurps", "Mara: HT 10")
    await game.do(f"/item what: {items} 1 who: Mara")
    await game.do(f"/weather what: {weather}", [])
    await game.do(f"/clock advance by: {minutes * 60 - 1}s doing: {doing}", [])
    await game.do(f"/clock advance by: 1s doing: {doing}", three_d(target))
    assert await fp(game) == 10
    await game.do(f"/clock advance by: {minutes} min doing: {doing}", three_d(target + 1))
    assert await fp(game) == 9


async def test_dusk_and_dawn_change_heat_for_cold_and_back(game):
    await game.open("gurps", "Mara: HT 10")
    await game.do("/weather what: 105 F by day, 30 F at night")
    assert await game.conditions("Mara") == ["heat"]
    await game.do("/clock advance by: until 18:00", [])
    assert await game.conditions("Mara") == ["cold"]
    await game.restart()
    await game.do("/clock advance by: until 06:00", three_d(*[10] * 22, 11, 11))
    assert (await game.conditions("Mara"), await fp(game)) == (["heat"], 8)
    await game.do("/clock advance by: 20 min", [])
    assert await fp(game) == 10
    await game.do("/weather what: off")
    assert await game.conditions("Mara") == []


async def test_the_gm_is_offered_a_camp_which_ends_the_cold(game):
    await game.open("gurps", "Mara: HT 10")
    await game.do("/weather what: 20 F")
    await game.do("/clock advance by: 1h", three_d(11, 11))
    await game.press("shelter and a fire")
    await game.do("/clock advance by: 20 min", [])
    assert (await fp(game), await game.conditions("Mara")) == (10, [])


async def test_one_tent_shelters_everyone_until_it_is_dropped(game):
    await game.open("gurps", "Mara: HT 10", "Aldo: HT 10")
    await game.do("/weather what: 20 F, fire")
    await game.do("/item what: Tent 1 who: Aldo")
    assert await game.conditions("Mara") == []
    await game.do("/item what: drop Tent who: Aldo")
    assert await game.conditions("Mara") == ["cold"]


async def test_shade_below_80_gives_back_fp_lost_to_heat(game):
    await game.open("gurps", "Mara: HT 10")
    await game.do("/weather what: 88 F, shade")
    await game.do("/clock advance by: 1h doing: work", three_d(11, 11))
    await game.do("/clock advance by: 20 min", [])
    assert await fp(game) == 10


async def test_an_hour_by_the_fire_dries_clothes(game):
    await game.open("gurps", "Mara: HT 10")
    await game.do("/weather what: 20 F, fire")
    await game.do("/hazard cold temperature: 60 kind: water who: Mara")
    # Wet, the target is 7; dry, it is 12.
    await game.do("/clock advance by: 90 min", three_d(8, 12, 12))
    assert await fp(game) == 9


async def test_a_hazard_by_hand_wins_until_it_is_removed(game):
    await game.open("gurps", "Mara: HT 10", "Aldo: HT 10")
    await game.do("/weather what: 20 F")
    await game.do("/hazard cold temperature: -20 who: Mara")
    assert "does not reach Mara" in await game.do("/weather what: 10 F, shelter, fire")
    await game.do("/clock advance by: 30 min", three_d(9))
    assert (await fp(game), await game.conditions("Aldo")) == (9, [])
    await game.do("/weather what: no fire")
    await game.do("/condition remove name: cold who: Mara")
    await game.do("/hazard cold temperature: 70 who: Aldo")
    assert (await game.conditions("Mara"), await game.conditions("Aldo")) == (["cold"], ["out of the weather"])
    assert "/weather" in await game.refused("/condition remove name: cold who: Mara")
    await game.do("/condition remove name: indoors who: Aldo")
    assert await game.conditions("Aldo") == ["cold"]


async def test_it_reaches_latecomers_and_companions_and_no_other_npc(game):
    await game.open("gurps")
    await game.do("/weather what: 20 F")
    await game.do("/character create stats: Mara: HT 10", by=game.ann)
    await game.do("/character create stats: Mule x2: HT 10 npc: true")
    await game.do("/character set who: Mule 1 companion: true")
    assert [await game.conditions(name) for name in ("Mara", "Mule 1", "Mule 2")] == [["cold"], ["cold"], []]
    await game.do("/character set who: Mule 1 companion: false")
    assert await game.conditions("Mule 1") == []


async def test_a_thread_has_the_tables_weather_until_it_has_its_own(game):
    await game.open("gurps", "Mara: HT 10", "Aldo: HT 10")
    cave = await game.thread()
    await game.do("/weather what: 20 F")
    await game.do("/character set who: Aldo here: true", where=cave)
    for what, felt in (("show", ["cold"]), ("100 F", ["heat"]), ("off", []), ("table", ["cold"])):
        await game.do(f"/weather what: {what}", where=cave)
        assert (await game.conditions("Mara"), await game.conditions("Aldo")) == (["cold"], felt)


async def test_it_sets_the_water_needed_and_the_going(game):
    await game.open("gurps", "Mara: HT 10")
    await game.do("/weather what: 105 F, rain")
    assert "of the 5 qt needed" in await game.do("/treat water daily: 4 who: Mara")
    assert "25 miles" in await game.do("/feat hike who: Mara")
    assert "50 miles" in await game.do("/feat hike who: Mara weather: clear")


async def test_a_character_imported_from_the_weather_leaves_it_behind(game):
    await game.open("gurps", "Mara: HT 10")
    await game.do("/weather what: 20 F")
    await game.do("/journey start")
    await game.export("Mara")
    await game.do("/journey end")
    await game.do("/weather what: off")
    await game.do("/character import file: mara.json name: Twin")
    await game.do("/clock advance by: 1d", [])
    assert (await game.conditions("Twin"), (await game.character("Twin")).state.activity) == ([], "routine")


async def test_only_the_gm_sets_it_and_bad_words_change_nothing(game):
    await game.open("gurps", "Mara: HT 10")
    await game.refused("/weather what: 20 F", by=game.ann)
    assert "tropical" in await game.refused("/weather what: 20 F, tropical")
    await game.do("/weather what: 20 F")
    assert "20 °F" in await game.do("/weather what: show", by=game.ann)
    await game.do("/undo")
    assert await game.conditions("Mara") == []


async def test_in_alien_it_freezes_those_with_no_suit_or_shelter(game):
    await game.open("alien", "Reyes: Strength 3", "Lund: Strength 3", "Ash: Strength 3, Synthetic")
    await game.do("/item what: Compression Suit 1 who: Lund")
    await game.do("/weather what: -10 C, snow")
    assert [await game.conditions(name) for name in ("Reyes", "Lund", "Ash")] == [["freezing"], [], []]
    await game.do("/clock advance by: 1 shift", [2, 2, 2])
    assert await game.pools("Reyes") == {"health": 2, "stress": 1}
    await game.do("/weather what: shelter")
    assert await game.conditions("Reyes") == []
    await game.do("/hazard cold temperature: space who: Reyes")
    assert "no rule for heat" in await game.do("/weather what: 45 C")
    assert await game.conditions("Reyes") == ["freezing"]
