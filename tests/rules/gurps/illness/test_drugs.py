import pytest

from tests.harness import three_d


async def test_a_stimulant_costs_twice_what_it_restored(game):
    await game.open("gurps", "Mara: HT 10")
    await game.do("/fp change: -2 who: Mara")
    await game.do("/afflict drug name: stimulant who: Mara", [5])
    for span, fp in (("119 min", 10), ("1 min", 6)):
        await game.do(f"/clock advance by: {span}", [])
        assert (await game.pools("Mara"))["fp"] == fp
    await game.do("/clock advance by: 2h", [])
    assert await game.conditions("Mara") == []


@pytest.mark.parametrize(
    ("wait", "dice", "attack"), [("23h", three_d(17), True), ("23h", three_d(16), False), ("24h", [], False)]
)
async def test_a_second_stimulant_in_a_day_risks_the_heart(game, wait, dice, attack):
    await game.open("gurps", "Mara: HT 10")
    await game.do("/afflict drug name: stimulant who: Mara", [1])
    await game.do(f"/clock advance by: {wait} through: True")
    await game.do("/afflict drug name: stimulant who: Mara", [1, *dice])
    assert ("heart attack" in await game.conditions("Mara")) == attack


@pytest.mark.parametrize(
    ("name", "delay", "target", "effects"),
    [
        ("sedative", 20, 8, ["drowsy"]),
        ("painkiller", 20, 6, ["euphoria", "numbed"]),
        ("painkiller (injected)", 0, 6, ["euphoria", "numbed"]),
        ("heroin", 0, 6, ["ecstasy", "prone", "euphoria", "numbed"]),
    ],
)
async def test_depressants_last_an_hour_for_each_point_of_failure(game, name, delay, target, effects):
    await game.open("gurps", "Mara: FP 200")
    await game.do(f"/afflict drug name: {name} who: Mara", [] if delay else three_d(target + 1))
    if delay:
        await game.do(f"/clock advance by: {delay} min", three_d(target + 1))
    await game.do("/clock advance by: 59 min", [])
    assert await game.conditions("Mara") == [name, *effects]
    await game.do("/clock advance by: 2 min", [])
    assert await game.conditions("Mara") == []


async def test_a_painkiller_takes_away_shock(game):
    await game.open("gurps", "Mara: HT 10")
    await game.do("/afflict drug name: painkiller (injected) who: Mara", three_d(7))
    assert "shock" not in await game.do("/hp change: -3 who: Mara")


async def test_a_hallucinogen_then_needs_an_hourly_roll_to_end(game):
    await game.open("gurps", "Mara: HT 10")
    await game.do("/afflict drug name: hallucinogen who: Mara")
    await game.do("/clock advance by: 199 min through: True", three_d(10, 9))
    assert "hallucinating" in await game.conditions("Mara")
    await game.do("/clock advance by: 1 min", three_d(8))
    assert await game.conditions("Mara") == []


async def test_a_double_dose_of_heroin_overdoses_on_a_critical_failure(game):
    await game.open("gurps", "Mara: HT 10")
    await game.do("/afflict drug name: heroin who: Mara doses: 2", three_d(14))
    await game.do("/clock advance by: 599 min through: True", three_d(7, 7, 6))
    assert (await game.pools("Mara"))["hp"] == 8
    assert "unconscious" in await game.conditions("Mara")
    await game.do("/clock advance by: 2 min", [])
    assert await game.conditions("Mara") == []


@pytest.mark.parametrize("drunk", [False, True])
async def test_alcohol_is_a_second_dose_and_an_overdose_ends_in_coma(game, drunk):
    await game.open("gurps", "Mara: HP 2")
    if drunk:
        await game.do("/drink drinks: 1 who: Mara")
    await game.do("/afflict drug name: painkiller (injected) who: Mara", three_d(16))
    await game.do("/clock advance by: 1h through: True", three_d(7, 7, 7, 7, 10) if drunk else [])
    assert ("coma" in await game.conditions("Mara")) == drunk


async def test_withdrawal_is_capped_at_13_and_a_supply_means_relapse(game):
    await game.open("gurps", "Mara: HT 15")
    await game.do("/afflict withdrawal who: Mara")
    await game.do("/clock advance by: 7d", three_d(*[13] * 6, 14))
    await game.do("/hp change: +1 who: Mara")
    assert (await game.pools("Mara"))["hp"] == 9
    assert "6 of 14" in await game.do("/afflict withdrawal who: Mara supplied: True")
    await game.do("/clock advance by: 14d", three_d(14, *[13] * 13))
    assert await game.conditions("Mara") == ["withdrawal"]
    assert "free of the addiction" in await game.do("/clock advance by: 1d", three_d(13))


async def test_psychological_withdrawal_leaves_quirks(game):
    await game.open("gurps", "Mara: Will 14")
    await game.do("/afflict withdrawal who: Mara psychological: True grip: highly addictive")
    await game.do("/clock advance by: 15d", three_d(10, *[9] * 14, 15))
    assert "keeps 1 quirk" in game.public()[-1]


async def test_a_stimulant_only_puts_off_the_fatigue_of_missed_sleep(game):
    await game.open("gurps", "Mara: HT 10")
    await game.do("/condition add name: missing sleep who: Mara")
    await game.do("/clock advance by: 21h through: True")
    assert (await game.pools("Mara"))["fp"] == 8
    await game.do("/afflict drug name: stimulant who: Mara", [5])
    assert (await game.pools("Mara"))["fp"] == 10
    await game.do("/clock advance by: 160 min", [])
    assert (await game.pools("Mara"))["fp"] == 8


async def test_a_stimulants_moods_can_be_rolled_while_they_last(game):
    await game.open("gurps", "Mara: HT 10")
    await game.refused("/roll what: Overconfidence who: Mara")
    await game.do("/afflict drug name: stimulant who: Mara", [5])
    assert "wide awake" in game.seen_by(game.ann)
    assert "vs 12" in await game.do("/roll what: overconfidence", three_d(10), by=game.ann)
    await game.do("/clock advance by: 2h")
    await game.refused("/roll what: Overconfidence who: Mara")
    assert "vs 12" in await game.do("/roll what: Bad Temper who: Mara", three_d(10))
    assert "vs 9" in await game.do("/roll what: Chronic Depression who: Mara", three_d(10))
    assert "stimulant" not in game.seen_by(game.ann)


async def test_hours_of_ecstasy_exhaust_but_do_not_kill(game):
    await game.open("gurps", "Mara: HT 10")
    await game.do("/afflict drug name: heroin who: Mara", three_d(11))
    await game.do("/clock advance by: 4h 59 min through: true", [])
    assert await game.pools("Mara") == {"hp": 10, "fp": 0}


async def test_a_secret_dose_does_not_show_in_an_open_roll(game):
    await game.open("gurps", "Mara: HT 10")
    await game.do("/afflict drug name: morphine who: Mara", three_d(5))
    await game.do("/afflict drug name: morphine who: Mara secret: false", three_d(5))
    assert "vs 6" in game.seen_by(game.ann)
    assert "doses" not in game.seen_by(game.ann)
    assert "euphoria" in await game.conditions("Mara")
