import pytest

from bot.rules.gurps.hazards.radiation_doses import Irradiated
from tests.harness import three_d

BURNS, BLOOD, GUT, BRAIN = (
    "radiation burns",
    *(f"{kind} syndrome" for kind in ("hematopoietic", "gastrointestinal", "cerebrovascular")),
)
HARDY = "Mara: HP 100, FP 100"


async def rads(game):
    return sum(record.rads for record in (await game.character("Mara")).every(Irradiated))


async def harms(game):
    return [title for title in await game.conditions("Mara") if title in (BURNS, BLOOD, GUT, BRAIN)]


async def test_each_dose_heals_from_its_own_30th_day_to_a_tenth(game):
    await game.open("gurps", "Mara: Machine")
    await game.do("/hazard radiation dose: 200 who: Mara", [])
    for days, left in ((30, 200), (10, 100), (8, 20), (352, 20)):
        await game.do(f"/clock advance by: {days}d", [])
        assert await rads(game) == left
    await game.do("/hazard radiation dose: 50 who: Mara", [])
    await game.do("/clock advance by: 32d", [])
    assert "50 rads" in await game.do("/status who: Mara")


@pytest.mark.parametrize(
    ("dose", "dice", "result"),
    [
        (10, three_d(10), []),
        (10, three_d(11), [BURNS]),
        (11, three_d(10), [BURNS]),
        (21, three_d(10), [BURNS, BLOOD]),
        (41, three_d(9), [BURNS, BLOOD]),
        (81, [*three_d(10), 1], [BURNS, BLOOD, GUT]),
        (161, three_d(4), [BURNS]),
        (801, three_d(6), [BRAIN]),
        (4001, three_d(5), [BRAIN]),
    ],
)
async def test_the_accumulated_dose_picks_the_row(game, dose, dice, result):
    await game.open("gurps", "Mara: HT 10")
    await game.do("/hazard radiation dose: 1 who: Mara", three_d(10))
    await game.do(f"/hazard radiation dose: {dose - 1} rads who: Mara", dice)
    assert await harms(game) == result


@pytest.mark.parametrize(
    ("stats", "options", "taken"),
    [
        ("HT 10", "shield: PF 4", 200),
        ("HT 10", "shield: 1 in lead", 200),
        ("HT 10", "shield: 1 yd of water", 100),
        ("HT 10", "shield: 2 kind: flare", 20),
        ("HT 10", "shield: 200 kind: cosmic", 400),
        ("Radiation Tolerance 5", "shield: 2", 80),
    ],
)
async def test_protection_divides_the_dose(game, stats, options, taken):
    await game.open("gurps", f"Mara: {stats}")
    await game.do(f"/hazard radiation dose: 800 {options} who: Mara")
    assert await rads(game) == taken


async def test_burns_come_after_ht_hours_and_hurt_for_a_week(game):
    await game.open("gurps", HARDY)
    await game.do("/hazard radiation dose: 11 who: Mara", three_d(10))
    await game.do("/clock advance by: 599 min", [])
    await game.do("/clock advance by: 1 min", [4, *three_d(17, 18)])
    assert (await game.pools("Mara"))["hp"] == 96
    assert "Low Pain Threshold" in await game.do("/status who: Mara")
    await game.do("/clock advance by: 7d", [])
    assert await game.conditions("Mara") == ["irradiated", "sterile", "terminally ill"]
    await game.do("/clock advance by: 358d through: true", [])
    assert (await game.character("Mara")).state.dead


async def test_the_hematopoietic_syndrome_mends_by_daily_rolls(game):
    await game.open("gurps", HARDY)
    await game.do("/hazard radiation dose: 21 who: Mara", three_d(10))
    await game.do("/clock advance by: 10h", [1, *three_d(10, 10), 3, 1, 2])
    await game.do("/clock advance by: 30h", three_d(11))
    assert "nauseated" not in await game.conditions("Mara")
    assert "vs 7\n" in await game.do("/roll what: DX who: Mara")
    assert (await game.pools("Mara"))["fp"] == 98
    await game.do("/clock advance by: 2d", three_d(4, 10))
    assert await harms(game) == [BURNS]
    assert (await game.pools("Mara"))["fp"] == 100


@pytest.mark.parametrize(("total", "delay", "goes_on"), [(11, "2w", False), (17, "2d", True)])
async def test_wasting_ends_on_a_critical_success_unless_it_is_fatal(game, total, delay, goes_on):
    await game.open("gurps", HARDY)
    await game.do("/hazard radiation dose: 21 who: Mara", [*three_d(total), 4])
    for title in (BURNS, BLOOD):
        await game.do(f"/condition remove name: {title} who: Mara")
    await game.do(f"/clock advance by: {delay}", three_d(10))
    await game.do("/clock advance by: 3d", [*three_d(11, 17), 5, *three_d(4)])
    assert (await game.pools("Mara"))["hp"] == 92
    assert (GUT in await harms(game)) == goes_on


async def test_a_huge_dose_blinds_and_kills_within_hours(game):
    await game.open("gurps", HARDY)
    await game.do("/hazard radiation dose: megaton blast who: Mara", three_d(10))
    assert {"blind", "sterile"} <= set(await game.conditions("Mara"))
    await game.do("/clock advance by: 3h through: true", [1, 1, 2, 3, *three_d(5, 6)])
    assert await game.pools("Mara") == {"hp": 94, "fp": 95}
    await game.do("/clock advance by: 1h through: true", three_d(15))
    assert (await game.character("Mara")).state.dead


async def test_a_source_is_rolled_at_most_once_a_day(game):
    await game.open("gurps", "Mara: HT 10")
    await game.do("/hazard radiation dose: 4 per day who: Mara", [])
    await game.do("/clock advance by: 54h", three_d(10, 10))
    assert await rads(game) == 8
    await game.do("/condition remove name: radiation who: Mara", [])
    assert await rads(game) == 9
    await game.do("/clock advance by: 17h", [])
    await game.do("/clock advance by: 1h", three_d(10))
    await game.do("/clock advance by: 2d", [])


async def test_a_weak_source_waits_for_a_whole_rad_and_a_fierce_one_not_for_a_day(game):
    await game.open("gurps", "Mara: HT 10", "Aldo: HT 10")
    await game.do("/hazard radiation dose: cosmic rays who: Mara", [])
    await game.do("/clock advance by: 2w", three_d(10, 10))
    assert await rads(game) == 2
    await game.do("/hazard radiation dose: 1000/h who: Aldo", [])
    await game.do("/clock advance by: 241 min", three_d(10))
    assert BRAIN in await game.conditions("Aldo")


@pytest.mark.parametrize(("total", "result"), [(12, None), (13, "circuits disabled"), (17, "dead")])
async def test_an_electrical_machine_rolls_at_each_100_rads(game, total, result):
    await game.open("gurps", "Mara: Machine, Electrical")
    await game.do("/hazard radiation dose: 99 who: Mara", [])
    await game.do("/hazard radiation dose: 101 who: Mara", three_d(13, total))
    assert (await game.conditions("Mara"))[1:] == ([result] if result else [])


async def test_a_secret_dose_counts_but_does_not_show_in_an_open_roll(game):
    await game.open("gurps", "Mara: HT 10")
    await game.do("/hazard radiation dose: 10 who: Mara secret: true", three_d(10))
    await game.do("/hazard radiation dose: 5 who: Mara", three_d(10))
    assert await harms(game) == [BURNS]
    await game.do("/status", by=game.ann)
    assert "no ill effects" in game.seen_by(game.ann)
    assert "burns" not in game.seen_by(game.ann)
    assert "15 rads" not in game.seen_by(game.ann)


async def test_the_drug_halves_doses_from_one_to_three_hours(game):
    await game.open("gurps", "Mara: Machine")
    await game.do("/treat radiation kind: drug who: Mara")
    await game.do("/hazard radiation dose: 10/h who: Mara")
    await game.do("/clock advance by: 2h")
    await game.do("/hazard radiation dose: 10 who: Mara")
    await game.do("/clock advance by: 2h")
    await game.do("/condition remove name: radiation who: Mara")
    assert await rads(game) == 5 + 10 + 5 + 5 + 10


@pytest.mark.parametrize(("tl", "taken"), [(7, 72 + 96 / 2), (8, 12)])
async def test_chelation_clears_fallout(game, tl, taken):
    await game.open("gurps", "Mara: Machine")
    await game.do(f"/table settings tech_level: {tl}")
    await game.do("/hazard radiation dose: 1/h kind: fallout who: Mara")
    await game.do("/treat radiation kind: chelation who: Mara")
    await game.do("/clock advance by: 10d")
    assert (await rads(game), await game.conditions("Mara")) == (taken, ["irradiated"])


async def test_therapy_and_repair_need_their_tech_levels(game):
    await game.open("gurps", "Mara: HT 10")
    assert "needs TL9" in await game.refused("/treat radiation kind: therapy who: Mara")
    await game.do("/table settings tech_level: 10")
    await game.do("/treat radiation kind: therapy who: Mara")
    await game.do("/hazard radiation dose: 21 who: Mara", three_d(13))
    assert await harms(game) == [BURNS, BLOOD]
    await game.do("/treat radiation kind: repair who: Mara")
    assert await game.conditions("Mara") == ["radiation therapy"]
