"""Recovery with time, and /treat."""

import pytest

from tests.harness import three_d

ALDO = "Aldo: IQ 12, First Aid 12, Physician 12, Surgery 12"


async def hurt(game, stats="HP 10", lost=5, healer=ALDO):
    await game.open("gurps", f"Mara: {stats}", healer)
    game.fixed_die = 2
    await game.do(f"/hp change: -{lost} who: Mara")


async def hp(game):
    return (await game.pools("Mara"))["hp"]


@pytest.mark.parametrize(
    ("stats", "roll", "after"),
    [
        ("HP 9", 10, 5),
        ("HP 19", 10, 15),
        ("HP 20", 10, 17),
        ("HP 30", 10, 28),
        ("HP 10", 11, 5),
        ("Rapid Healing", 15, 6),
        ("Very Rapid Healing", 15, 7),
    ],
)
async def test_natural_recovery_needs_a_day_of_rest(game, stats, roll, after):
    await hurt(game, stats)
    await game.do("/clock advance by: 2d", [])
    await game.do("/clock advance by: 12h doing: rest", [])
    await game.do("/clock advance by: 12h doing: sleep", three_d(roll))
    assert await hp(game) == after


async def test_slow_healing_and_hunger_delay_recovery(game):
    await hurt(game, "Slow Healing 2")
    await game.do("/clock advance by: 7d doing: rest", three_d(10))
    await game.do("/condition add name: starving who: Mara")
    await game.do("/clock advance by: 1d doing: rest", [])
    assert await hp(game) == 6


async def test_a_players_own_recovery_roll_outlasts_the_advance(game):
    await hurt(game)
    await game.do("/table settings rolls: players")
    await game.do("/clock advance by: 1d doing: rest", [])
    await game.press("natural recovery", three_d(10), by=game.ann)
    assert await hp(game) == 6


@pytest.mark.parametrize(
    ("grade", "span", "after"), [("Slow", "1d", 7), ("Regular", "3h", 8), ("Fast", "1 min", 6), ("Very Fast", "4s", 9)]
)
async def test_regeneration(game, grade, span, after):
    await hurt(game, f"Regeneration ({grade})")
    await game.do(f"/clock advance by: {span}", [])
    assert await hp(game) == after


@pytest.mark.parametrize(
    ("tl", "dice", "after", "minutes"),
    [
        (3, [3, 3, 4, 1], 4, 30),
        (1, [3, 3, 4, 6], 5, 30),
        (4, [3, 3, 4, 6], 7, 30),
        (5, [3, 3, 4, 6], 7, 20),
        (7, [3, 3, 4, 6], 8, 20),
        (8, [3, 3, 4, 6], 9, 10),
        (10, [3, 3, 4, 2], 6, 10),
        (6, [1, 1, 1], 8, 20),
        (6, [5, 4, 4], 3, 20),
        (6, [6, 6, 6], 1, 20),
    ],
)
async def test_first_aid_by_tl_and_only_once(game, tl, dice, after, minutes):
    await hurt(game, lost=7)
    await game.do(f"/table settings tech_level: {tl}")
    assert f"{minutes} min" in await game.do("/treat first-aid who: Mara", dice, by=game.bob)
    assert await hp(game) == after
    assert "has had first aid" in await game.refused("/treat first-aid who: Mara", by=game.bob)


async def test_the_bandage_counts_once(game):
    await hurt(game)
    await game.do("/treat bandage who: Mara", [])
    assert await hp(game) == 6
    assert "bandaged already" in await game.refused("/treat bandage who: Mara")
    await game.do("/treat first-aid who: Mara by: Aldo", [*three_d(10), 3])
    assert await hp(game) == 8
    await game.refused("/treat bandage who: Mara")


async def test_failed_first_aid_leaves_the_bandage(game):
    await hurt(game)
    await game.do("/treat first-aid who: Mara", three_d(13), by=game.bob)
    await game.press("Bandage Mara", [], by=game.bob)
    assert await hp(game) == 6


async def test_first_aid_for_a_new_wound_heals_only_that_wound(game):
    await hurt(game)
    await game.do("/treat first-aid who: Mara by: Aldo", [*three_d(10), 1])
    await game.do("/hp change: -2 who: Mara")
    await game.do("/treat first-aid who: Mara by: Aldo", [*three_d(10), 6])
    assert await hp(game) == 6


async def test_first_aid_scales_with_high_hp(game):
    await hurt(game, "HP 30", lost=10)
    await game.do("/treat first-aid who: Mara by: Aldo", [*three_d(10), 2])
    assert await hp(game) == 26


async def test_first_aid_is_for_wounds_alone(game):
    await game.open("gurps", "Mara: HT 10", ALDO)
    assert "full HP" in await game.refused("/treat first-aid who: Mara by: Aldo")
    await game.do("/fp change: -12 who: Mara")
    assert "no fresh wound" in await game.refused("/treat first-aid who: Mara by: Aldo")


async def test_treating_the_party_passes_over_the_unhurt(game):
    await hurt(game)
    assert "Aldo is already at full HP" in await game.do("/treat first-aid who: party by: Aldo", [*three_d(10), 2])
    assert await hp(game) == 7


async def test_a_healer_must_be_able_and_the_callers_own(game):
    await hurt(game)
    assert "not your character" in await game.refused("/treat first-aid who: Mara by: Aldo", by=game.ann)
    await game.do("/condition add name: stunned who: Aldo")
    assert "can't treat anyone" in await game.refused("/treat first-aid who: Mara by: Aldo")


async def test_bandaging_stops_bleeding_only_on_a_success(game):
    await hurt(game)
    await game.do("/condition add name: bleeding who: Mara")
    await game.do("/treat bandage who: Mara by: Aldo", three_d(13))
    assert "bleeding" in await game.conditions("Mara")
    await game.do("/treat bandage who: Mara by: Aldo", three_d(12))
    assert "bleeding" not in await game.conditions("Mara")
    assert await hp(game) == 6


@pytest.mark.parametrize(
    ("tl", "span", "rolls", "after"),
    [(3, "13d", [12], 6), (4, "3d", [4], 7), (5, "2d", [18], 4), (8, "2d", [13, 12], 6), (12, "1d", [12] * 5, 10)],
)
async def test_a_physician_rolls_at_the_tls_frequency(game, tl, span, rolls, after):
    await hurt(game)
    await game.do(f"/treat care who: Mara by: Aldo tl: {tl}")
    await game.do(f"/clock advance by: {span}", three_d(*rolls))
    assert await hp(game) == after
    assert ("under care" in await game.conditions("Mara")) == (after < 10)


@pytest.mark.parametrize(("skill", "after"), [(12, 7), (11, 6)])
async def test_a_competent_physician_adds_to_natural_recovery(game, skill, after):
    await hurt(game, healer=f"Aldo: Physician {skill}")
    await game.do("/treat care who: Mara by: Aldo")
    await game.do("/clock advance by: 1d doing: rest", three_d(11, 10))
    assert await hp(game) == after


async def test_a_physician_has_a_limit_of_patients(game):
    await hurt(game)
    for number in range(10):
        await game.do(f"/character create stats: Guard {number}: ST 10 npc: true")
    await game.do("/treat care who: npcs by: Aldo tl: 3")
    assert "10 patients" in await game.refused("/treat care who: Mara by: Aldo tl: 3")
    assert "TL0" in await game.refused("/treat care who: Mara by: Aldo tl: 0")


async def dying(game, at=-10, healer=ALDO):
    await game.open("gurps", "Mara: HT 10", healer)
    await game.do(f"/character set what: Mara: HP {at}/10")
    await game.do("/condition add name: mortal wound who: Mara")


@pytest.mark.parametrize(
    ("at", "options", "target"),
    [
        (-10, "tl: 6", 12),
        (-30, "tl: 6", 10),
        (-40, "tl: 8", 10),
        (-10, "tl: 5 anesthetic: false", 8),
        (-10, "tl: 4 anesthetic: false", 8),
        (-10, "tl: 2", 7),
        (-10, "tl: 1", 6),
        (-10, "clean: false head_or_chest: true", 8),
        (-10, "diagnosed: false modifier: 1", 10),
    ],
)
async def test_stabilising_a_mortal_wound(game, at, options, target):
    await dying(game, at)
    game.fixed_die = 2
    assert f"vs {target}" in await game.do(f"/treat surgery who: Mara by: Aldo {options}")
    assert "mortal wound" not in await game.conditions("Mara")


async def test_failed_surgery_injures_and_makes_the_next_try_harder(game):
    await dying(game, healer="Aldo: Surgery 15")
    assert "vs 12" in await game.do("/treat surgery who: Mara by: Aldo", three_d(13, 5))
    assert await hp(game) == -15
    assert "vs 10" in await game.do("/treat surgery who: Mara by: Aldo", three_d(10, 10))
    assert "no mortal wound" in await game.refused("/treat surgery who: Mara by: Aldo")


async def test_early_surgery_risks_a_secret_infection(game):
    await dying(game)
    await game.do("/treat surgery who: Mara by: Aldo tl: 4", three_d(8, 14, 10))
    assert any("infect" in name for name in await game.conditions("Mara"))
    assert "infect" not in game.seen_by(game.ann)


async def test_surgery_turns_months_into_weeks(game):
    await game.open("gurps", "Mara: HT 10", ALDO)
    await game.do("/damage what: 6 pi to arm who: Mara", [*three_d(10, 11), 3])
    await game.do("/treat surgery who: Mara by: Aldo", three_d(14))
    await game.do("/clock advance by: 20d", [])
    assert await game.conditions("Mara") == ["crippled arm"]
    await game.do("/clock advance by: 1d", [])
    assert await game.conditions("Mara") == []


async def test_a_botch_is_permanent_and_repairs_need_tl7_and_months_between(game):
    await game.open("gurps", "Mara: HP 30", ALDO)
    await game.do("/damage what: 16 pi to arm who: Mara", [*three_d(10, 11), 3])
    await game.do("/treat surgery who: Mara by: Aldo", [*three_d(18), 1, 1])
    assert "TL7" in await game.refused("/treat surgery who: Mara by: Aldo tl: 6")
    assert "vs 11" in await game.do("/treat surgery who: Mara by: Aldo", [*three_d(12), 2, 1, 1, 1])
    assert await hp(game) == 9
    assert "60 d" in await game.refused("/treat surgery who: Mara by: Aldo kind: permanent part: arm")
    await game.do("/clock advance by: 60d")
    await game.do("/treat surgery who: Mara by: Aldo", [*three_d(11), 1])
    await game.do("/clock advance by: 30d")
    assert await game.conditions("Mara") == ["reeling"]


@pytest.mark.parametrize(("healer", "target"), [("Physician 12", 12), ("First Aid 14", 10)])
async def test_resuscitation_after_a_heart_attack(game, healer, target):
    await game.open("gurps", "Mara: HT 12", f"Aldo: {healer}")
    assert "needs no resuscitation" in await game.refused("/treat resuscitate who: Mara by: Aldo")
    await game.do("/condition add name: heart attack who: Mara")
    assert "TL7" in await game.refused("/treat resuscitate who: Mara by: Aldo tl: 6")
    await game.do("/treat resuscitate who: Mara by: Aldo", three_d(target + 1))
    assert "heart attack" in await game.conditions("Mara")
    await game.do("/treat resuscitate who: Mara by: Aldo", three_d(target))
    assert "heart attack" not in await game.conditions("Mara")
    assert await hp(game) == 0


@pytest.mark.parametrize(("healer", "target"), [("First Aid 14", 12), ("IQ 14", 7)])
async def test_cpr_helps_only_a_trained_rescuer_of_the_suffocating(game, healer, target):
    await game.open("gurps", "Mara: HT 10", f"Aldo: {healer}")
    await game.do("/condition add name: unconscious who: Mara")
    await game.do("/hazard suffocation who: Mara")
    assert f"vs {target}" in await game.do("/treat resuscitate who: Mara by: Aldo", three_d(6))
    assert await game.conditions("Mara") == ["unconscious"]


async def test_shaking_wakes_a_sleeper_but_not_the_knocked_out(game):
    await game.open("gurps", "Mara: HT 10", ALDO)
    await game.do("/condition add name: asleep who: Mara")
    assert "is awake" in await game.do("/treat wake who: Mara", by=game.bob)
    await game.do("/condition add name: unconscious who: Mara")
    assert "no avail" in await game.do("/treat wake who: Mara", by=game.bob)
    assert await game.conditions("Mara") == ["unconscious"]


async def test_an_imported_patient_is_not_tended_by_whoever_has_the_old_doctors_id(game):
    await hurt(game)
    await game.do("/treat care who: Mara by: Aldo")
    await game.export("Mara")
    await game.do("/character import file: mara.json name: Twin")
    await game.do("/condition add name: dead who: Aldo")
    assert "under care" not in await game.conditions("Mara")
    await game.do("/clock advance by: 1d", three_d(12))
    assert (await game.pools("Twin"))["hp"] == 6
