"""What ordinary people do for themselves, and what everyday exposures do not do to them."""

import pytest

from tests.harness import three_d

MARA = "Mara: HT 10"
ALDO = "Aldo: First Aid 12, Physician 12"
FULL = {"hp": 10, "fp": 10}


async def wait(game, span, dice=None, doing=""):
    return await game.do(f"/clock advance by: {span} through: true" + (f" doing: {doing}" if doing else ""), dice)


async def test_an_idle_day_in_the_heat_takes_no_roll(game):
    await game.open("gurps", MARA)
    await game.do("/hazard heat temperature: 82 F who: Mara")
    await wait(game, "1d", [])
    assert await game.pools("Mara") == FULL


@pytest.mark.parametrize(
    ("degrees", "plate", "cost"), [(80, False, 1), (81, False, 2), (90, True, 3), (91, False, 2), (91, True, 3)]
)
async def test_a_hot_day_adds_to_an_hours_hike(game, degrees, plate, cost):
    await game.open("gurps", MARA)
    game.fixed_die = 1
    await game.do(f"/hazard heat temperature: {degrees} F who: Mara")
    if plate:
        await game.do("/condition add name: plate who: Mara")
    await wait(game, "1h", doing="hike")
    assert (await game.pools("Mara"))["fp"] == 10 - cost


async def test_a_long_feat_in_the_heat_rolls_each_half_hour(game):
    await game.open("gurps", MARA)
    await game.do("/hazard heat temperature: 85 F who: Mara")
    await game.do("/feat dig soil: loose time: 1h go: true who: Mara", three_d(11, 10))
    assert (await game.pools("Mara"))["fp"] == 8


async def test_keeping_still_is_no_help_in_an_oven(game):
    await game.open("gurps", MARA)
    await game.do("/hazard heat temperature: 151 F who: Mara")
    await wait(game, "30 min", three_d(11), "rest")
    assert (await game.pools("Mara"))["fp"] == 9


async def test_the_water_needed_follows_the_last_climate_and_the_heat(game):
    await game.open("gurps", MARA, ALDO)
    await game.do("/treat water daily: 5 qt climate: desert who: Mara")
    await game.do("/hazard heat temperature: 85 F who: Aldo")
    assert "5 qt needed" in await game.do("/treat water daily: 3 qt who: Mara")
    assert "3 qt needed" in await game.do("/treat water daily: 2 qt who: Aldo")
    assert await game.conditions("Mara") == ["dehydrated"]
    await game.do("/treat water daily: 2 qt climate: temperate who: Mara")
    assert await game.conditions("Mara") == []


async def test_only_icy_water_shocks_and_any_puts_out_a_fire(game):
    await game.open("gurps", MARA)
    await game.do("/hazard cold temperature: 45 F kind: water who: Mara")
    assert await game.conditions("Mara") == ["thermal shock"]
    await game.do("/hazard cold temperature: 46 F kind: water who: Mara")
    await game.do("/hazard fire kind: clothes who: Mara")
    assert "no thermal shock" in await game.do("/hazard cold temperature: 75 F kind: water who: Mara")
    await wait(game, "1h", [])
    assert (await game.pools("Mara"), await game.conditions("Mara")) == (FULL, [])


async def test_people_beat_out_their_clothes_at_dx_less_2(game):
    await game.open("gurps", MARA)
    await game.do("/damage what: 3 burn who: Mara")
    assert "beats out the flames" in await wait(game, "2 min", [*three_d(9), 5, *three_d(8)])
    assert ((await game.pools("Mara"))["hp"], await game.conditions("Mara")) == (6, [])


async def test_beating_out_all_ones_clothes_takes_three_seconds_at_full_dx(game):
    await game.open("gurps", MARA)
    await game.do("/hazard fire kind: all clothes who: Mara")
    await wait(game, "1 min", [2, 2, *three_d(10)])
    assert ((await game.pools("Mara"))["hp"], await game.conditions("Mara")) == (8, [])


@pytest.mark.parametrize("first", ["/fight start who: Mara", "/condition add name: paralysis who: Mara"])
async def test_nobody_beats_out_flames_unasked_in_a_fight_or_when_unable(game, first):
    await game.open("gurps", MARA)
    await game.do(first)
    await game.do("/hazard fire kind: clothes who: Mara")
    await game.do("/fight next" if "fight" in first else "/clock advance by: 1s", [5])
    assert "clothes burning" in await game.conditions("Mara")


async def test_a_laden_hiker_rests_an_hour_in_three_and_is_never_hurt(game):
    await game.open("gurps", f"{MARA}, Load 60 lb")
    await game.do("/clock advance by: 8h doing: hike", [])
    assert await game.pools("Mara") == {"hp": 10, "fp": 4}


async def test_someone_too_worn_out_says_so_and_hikes_again_once_fit(game):
    await game.open("gurps", MARA)
    await game.do("/condition add name: starving who: Mara")
    await wait(game, "3d")
    await game.do("/condition remove name: starving who: Mara")
    await wait(game, "2h", doing="hike")
    assert "too worn out to hike" in game.public()[-1]
    assert await game.pools("Mara") == {"hp": 10, "fp": 1}
    await wait(game, "3d", doing="rest")
    await wait(game, "3h", doing="hike")
    assert (await game.pools("Mara"))["fp"] == 7


async def test_a_hike_goes_on_when_the_hiker_comes_round(game):
    await game.open("gurps", MARA)
    await game.do("/condition add name: unconscious duration: 2h who: Mara")
    assert "can't hike: unconscious" in await wait(game, "1h", doing="hike")
    await wait(game, "3h", doing="hike")
    assert (await game.pools("Mara"))["fp"] == 8


async def test_overtime_tires_but_never_injures(game):
    await game.open("gurps", f"{MARA}, FP 3, Carpentry 12")
    await game.do("/task what: Carpentry hours: 100 shift: 16 who: Mara")
    await wait(game, "16h", three_d(12, 4))
    assert await game.pools("Mara") == {"hp": 10, "fp": 0}


@pytest.mark.parametrize("name", ["agony", "ecstasy"])
@pytest.mark.parametrize("lasting", ["30 min", "2h"])
async def test_agony_of_any_length_drains_fp_to_0_and_no_further(game, name, lasting):
    await game.open("gurps", MARA)
    await game.do(f"/condition add name: {name} duration: {lasting} who: Mara")
    await wait(game, lasting, [])
    assert await game.pools("Mara") == {"hp": 10, "fp": 0}


async def test_a_swimmer_who_goes_under_keeps_the_bonus_for_entering_on_purpose(game):
    await game.open("gurps", MARA)
    await game.do("/feat swim go: true who: Mara", three_d(10))
    await wait(game, "5s", three_d(9))
    assert await game.conditions("Mara") == []


async def test_hallucinating_is_4_off_every_defence(game):
    await game.open("gurps", MARA)
    await game.do("/condition add name: hallucinating who: Mara")
    assert "vs 4\n" in await game.do("/roll what: Dodge who: Mara", three_d(10))


async def test_three_meals_and_a_days_rest_restore_3_fp_to_the_starving(game):
    await game.open("gurps", MARA)
    await game.do("/condition add name: starving who: Mara")
    await wait(game, "2d")
    for _ in range(3):
        await game.do("/treat meal who: Mara")
    await wait(game, "1d", [], "rest")
    assert (await game.pools("Mara"))["fp"] == 7
    await wait(game, "1d", [], "rest")
    assert (await game.pools("Mara"))["fp"] == 4


async def test_first_aid_heals_only_the_last_days_wounds(game):
    await game.open("gurps", MARA, ALDO)
    await game.do("/hp change: -4 who: Mara")
    await wait(game, "7d")
    for treatment in ("first-aid", "bandage"):
        assert "no fresh wound" in await game.refused(f"/treat {treatment} who: Mara by: Aldo")
    await game.do("/hp change: -2 who: Mara")
    await wait(game, "23h")
    await game.do("/treat first-aid who: Mara by: Aldo", [*three_d(10), 6])
    assert (await game.pools("Mara"))["hp"] == 6


async def test_a_bandage_can_follow_botched_first_aid(game):
    await game.open("gurps", MARA, ALDO)
    await game.do("/hp change: -4 who: Mara")
    await game.do("/treat first-aid who: Mara by: Aldo", three_d(18))
    await game.do("/treat bandage who: Mara by: Aldo", [])
    assert (await game.pools("Mara"))["hp"] == 5


async def test_space_sickness_rolls_free_fall_as_it_stands(game):
    await game.open("gurps", "Mara: DX 14, HT 10, Free Fall 14")
    assert "vs 14" in await game.do("/hazard gravity g: 0 who: Mara", three_d(14))


@pytest.mark.parametrize(
    ("dice", "hp", "eye"),
    [
        ([4, *three_d(11)], 9, []),
        ([5, *three_d(11)], 8, ["crippled eye"]),
        ([4, *three_d(18)], 9, ["destroyed eye"]),
    ],
)
async def test_only_a_critical_failure_lets_acid_destroy_an_eye(game, dice, hp, eye):
    await game.open("gurps", MARA)
    knockdown_and_duration = three_d(4, 4) if eye == ["crippled eye"] else three_d(4)
    await game.do("/hazard acid face: true who: Mara", dice + knockdown_and_duration)
    assert (await game.pools("Mara"))["hp"] == hp
    assert [title for title in await game.conditions("Mara") if "eye" in title] == eye


async def test_a_weak_current_may_do_nothing(game):
    await game.open("gurps", MARA)
    await game.do("/hazard electricity damage: 1d-3 who: Mara", [3])
    assert await game.pools("Mara") == FULL


async def test_enhanced_move_takes_the_place_of_the_sprint_and_only_on_the_ground(game):
    await game.open("gurps", "Mara: Enhanced Move 1 (Ground)", "Aldo: Enhanced Move 1 (Air)")
    assert "10 yd/s (10 on a map)" in await game.do("/feat run who: Mara")
    assert "cover 50 miles" in await game.do("/feat hike who: Aldo")


@pytest.mark.parametrize("secrets", [("true", "false"), ("false", "true")])
async def test_secret_and_open_doses_add_up(game, secrets):
    await game.open("gurps", MARA)
    # A 9 is a success at 50 rads, and at 100 a failure, which adds the wasting.
    await game.do(f"/hazard radiation dose: 50 who: Mara secret: {secrets[0]}", three_d(9))
    assert "gastrointestinal syndrome" not in await game.conditions("Mara")
    reply = await game.do(f"/hazard radiation dose: 50 who: Mara secret: {secrets[1]}", [*three_d(9), 3])
    assert "gastrointestinal syndrome" in await game.conditions("Mara")
    assert "against 7" in reply or "vs 7" in reply
    assert "100" not in game.seen_by(game.ann).replace(str(game.gm.id), "")


async def test_they_add_up_for_a_machine_too(game):
    await game.open("gurps", "Mara: Machine, Electrical")
    await game.do("/hazard radiation dose: 50 who: Mara secret: true", [])
    await game.do("/hazard radiation dose: 50 who: Mara", three_d(14))
    assert "circuits disabled" in await game.conditions("Mara")


async def test_a_week_that_heals_nothing_says_why_with_a_button_to_rest(game):
    await game.open("gurps", MARA, ALDO)
    await game.do("/hp change: -4 who: Mara")
    assert (await wait(game, "7d", [])).buttons == ["Mara: rest"]
    assert "healing takes whole days of rest" in game.public()[-1]
    assert (await game.press("Mara: rest", by=game.bob)).refused
    await game.press("Mara: rest", by=game.ann)
    assert "roll to heal is 1 d of rest away" in await wait(game, "1d", three_d(11))
    assert "regains no HP" not in await wait(game, "1d", three_d(10))
    assert (await game.pools("Mara"))["hp"] == 7


async def test_it_names_hunger_but_never_a_secret(game):
    await game.open("gurps", MARA, ALDO)
    await game.do("/hp change: -4 who: party")
    await game.do("/condition add name: starving who: Mara")
    await game.do("/afflict poison name: mustard gas (contact) who: Aldo", three_d(10))
    await wait(game, "8h", three_d(10), "rest")
    assert "without proper meals: starving" in game.public()[-1]
    assert game.public()[-1].count("regains no HP") == 2
    assert "mustard" not in game.seen_by(game.bob)


async def test_fp_lost_to_hunger_also_point_to_rest(game):
    await game.open("gurps", MARA)
    await game.do("/condition add name: starving who: Mara")
    await wait(game, "1d")
    await game.do("/condition remove name: starving who: Mara")
    assert (await wait(game, "2d")).buttons == ["Mara: rest"]


async def test_a_quiet_tick_does_not_nag_the_wounded(game):
    await game.open("gurps", MARA)
    await game.do("/character set what: HP 6/10 who: Mara")
    await game.do("/clock run every: 1h advance: 1d")
    before = game.public()
    await game.wait(3 * 3600)
    assert game.public() == before


async def test_a_players_forecast_keeps_an_npc_doctor(game):
    await game.open("gurps", MARA)
    await game.do("/character create stats: Doc: Physician 16 npc: true")
    await game.do("/condition add name: mortal wound who: Mara")
    await game.do("/treat care who: Mara by: Doc")
    reply = await game.do("/forecast over: 3h", by=game.ann)
    # Three hourly rolls at 16 kill about 5 in 100, and six half-hourly ones at 10 about 95.
    assert float(reply.text.partition("death ")[2].partition("%")[0]) < 12
    assert "Doc" not in reply


async def test_a_player_cannot_wish_away_a_crippled_limb_that_a_wound_gave(game):
    await game.open("gurps", MARA)
    await game.do("/damage what: 6 pi to arm who: Mara", three_d(10, 10))
    assert "Only the GM" in await game.refused("/condition remove name: crippled arm", by=game.ann)


async def test_players_see_the_distance_of_a_hike_with_an_npc_but_not_its_move(game):
    await game.open("gurps", MARA)
    await game.do("/character create stats: Guide: Move 4 npc: true")
    await game.do("/feat hike who: Mara, Guide")
    assert "miles" not in game.seen_by(game.ann)
    await game.do("/roll what: DX who: Guide")
    await game.do("/feat hike who: Mara, Guide")
    assert "40 miles a day" in game.public()[-1]
    assert "Move 4" not in game.public()[-1]


async def test_the_penalty_for_drink_reads_as_a_phrase(game):
    await game.open("gurps", MARA)
    assert "-3 for 5 drinks this hour" in await game.do("/drink drinks: 5 who: Mara", three_d(7))


async def test_suffocation_says_that_it_can_kill_early(game):
    await game.open("gurps", MARA)
    assert "past 0 FP each costs 1 HP" in await game.do("/hazard suffocation who: Mara")
