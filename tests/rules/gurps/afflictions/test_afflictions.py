import pytest

from tests.harness import three_d


async def target(game, what):
    """Mara's effective level, read from the margin of a roll of 3."""
    reply = await game.do(f"/roll what: {what} who: Mara", three_d(3))
    return int(reply.text.partition(" by ")[2].split()[0]) + 3


@pytest.mark.parametrize(
    ("name", "traits", "dx", "iq", "temper", "dodge"),
    [
        ("coughing", "", -3, -1, 0, 0),
        ("sneezing", "", -3, -1, 0, 0),
        ("tipsy", "", -1, -1, -2, 0),
        ("drunk", "", -2, -2, -4, 0),
        ("euphoria", "", -3, -3, -3, 0),
        ("nauseated", "", -2, -2, 0, -1),
        ("moderate pain", "", -2, -2, -2, 0),
        ("severe pain", ", Low Pain Threshold", -8, -8, -8, 0),
        ("terrible pain", ", High Pain Threshold", -3, -3, -3, 0),
        ("agony", ", High Pain Threshold", -3, -3, 0, 0),
        ("retching", "", -5, -5, 0, -4),
        ("blind", "", 0, 0, 0, -4),
    ],
)
async def test_penalties_apply_until_the_time_is_up(game, name, traits, dx, iq, temper, dodge):
    await game.open("gurps", f"Mara: DX 14, IQ 14, Dodge 12, Bad Temper (12){traits}")
    await game.do(f"/condition add name: {name} who: Mara duration: 30s")
    found = [await target(game, what) for what in ("DX", "IQ", "Bad Temper", "Dodge")]
    assert found == [14 + dx, 14 + iq, 12 + temper, 12 + dodge]

    await game.do("/clock advance by: 29s")
    assert name in await game.conditions("Mara")
    await game.do("/clock advance by: 1s")
    assert await game.conditions("Mara") == []


async def test_only_the_worst_pain_counts(game):
    await game.open("gurps", "Mara: DX 14")
    await game.do("/condition add name: moderate pain who: Mara")
    await game.do("/condition add name: severe pain who: Mara")
    assert await target(game, "DX") == 10


@pytest.mark.parametrize(
    ("name", "barred"),
    [("coughing", "Stealth"), ("blind", "Vision"), ("paralysis", "DX"), ("daze", "IQ"), ("agony", "IQ")],
)
async def test_some_rolls_are_impossible(game, name, barred):
    await game.open("gurps", "Mara: Stealth 14")
    await game.do(f"/condition add name: {name} who: Mara")
    assert name in await game.refused(f"/roll what: {barred} who: Mara")


@pytest.mark.parametrize(
    ("name", "traits", "seconds", "dice", "fp"),
    [
        ("agony", "", 120, [], 8),
        ("agony", "", 121, [], 7),
        ("agony", ", High Pain Threshold", 121, [], 7),
        ("agony", ", Low Pain Threshold", 121, [], 4),
        ("ecstasy", ", Low Pain Threshold", 121, [], 7),
        ("ecstasy", ", Killjoy", 121, [], 10),
        ("retching", "", 15, [], 9),
        ("seizure", "", 60, [4], 6),
    ],
)
async def test_fatigue_costs(game, name, traits, seconds, dice, fp):
    await game.open("gurps", f"Mara: HT 10{traits}")
    await game.do(f"/condition add name: {name} who: Mara duration: {seconds}s", [])
    await game.do(f"/clock advance by: {seconds}s through: True", dice)
    assert (await game.pools("Mara"))["fp"] == fp
    assert name not in await game.conditions("Mara")


async def test_drowsiness_is_a_penalty_after_a_success_and_sleep_after_a_failure(game):
    await game.open("gurps", "Mara: DX 12")
    await game.do("/condition add name: drowsy who: Mara")
    assert await target(game, "DX") == 12
    await game.do("/clock advance by: 2h", three_d(10))
    assert await target(game, "DX") == 10
    await game.do("/clock advance by: 2h", three_d(11))
    assert "asleep" in await game.conditions("Mara")


async def test_a_stun_makes_the_nauseated_retch_for_25_less_ht_seconds(game):
    await game.open("gurps", "Mara: HT 12")
    await game.do("/condition add name: nauseated who: Mara")
    await game.do("/condition add name: stunned who: Mara duration: 1s", three_d(13))
    await game.do("/clock advance by: 12s", [])
    assert await game.conditions("Mara") == ["nauseated", "retching"]
    await game.do("/clock advance by: 1s", [])
    assert await game.conditions("Mara") == ["nauseated"]


async def test_a_blow_ends_a_daze(game):
    await game.open("gurps", "Mara: DR 2")
    await game.do("/condition add name: daze who: Mara")
    await game.do("/damage what: 1 cr who: Mara")
    assert await game.conditions("Mara") == []


@pytest.mark.parametrize(("will", "length", "seconds", "skill"), [(10, [3, 4], 7, 12), (11, [2], 120, 9)])
async def test_hallucinations_take_a_will_roll_before_acting(game, will, length, seconds, skill):
    await game.open("gurps", "Mara: DX 14")
    await game.do("/condition add name: hallucinating who: Mara")
    await game.do("/roll what: DX who: Mara", [*three_d(will), *length, *three_d(10)])
    await game.do(f"/clock advance by: {seconds - 1}s")
    assert await target(game, "DX") == skill

    await game.do("/clock advance by: 1s")
    assert "freaks out" in await game.do("/roll what: DX who: Mara", [*three_d(18), 1, 1, 1])
    await game.refused("/roll what: DX who: Mara")


async def test_an_affliction_lasts_a_minute_for_each_point_of_failure_and_the_longer_time_holds(game):
    await game.open("gurps", "Mara: HT 10")
    await game.do("/afflict resist name: daze who: Mara modifier: -2", three_d(8))
    assert await game.conditions("Mara") == []
    await game.do("/afflict resist name: daze who: Mara modifier: -2", three_d(11))
    await game.do("/afflict resist name: daze who: Mara duration: 5s", three_d(11))
    await game.do("/clock advance by: 179s")
    assert await game.conditions("Mara") == ["daze"]
    await game.do("/clock advance by: 1s")
    assert await game.conditions("Mara") == []


@pytest.mark.parametrize(("tl", "roll", "cleared"), [(7, 12, True), (6, 11, False), (6, 10, True)])
async def test_choking_suffocates_until_first_aid_clears_it(game, tl, roll, cleared):
    await game.open("gurps", "Mara: HT 10", f"Aldo: TL {tl}, First Aid 12")
    await game.do("/condition add name: choking who: Mara")
    await game.do("/clock advance by: 3s")
    await game.do("/treat choking who: Mara", three_d(roll), by=game.bob)
    await game.do("/clock advance by: 2s")
    assert (await game.pools("Mara"))["fp"] == (7 if cleared else 5)


async def test_giving_choking_a_new_duration_still_ends_its_suffocation(game):
    await game.open("gurps", "Mara: HT 10")
    await game.do("/condition add name: choking who: Mara")
    await game.do("/condition add name: choking who: Mara duration: 3s")
    await game.do("/clock advance by: 1 min")
    assert await game.conditions("Mara") == []
