import pytest

from tests.harness import three_d

CATCH = "/afflict disease name: flu who: Mara contact: already caught"


@pytest.mark.parametrize(("roll", "conditions"), [(9, []), (10, ["flu"]), (4, ["immunity to flu"])])
async def test_only_the_days_worst_contact_is_rolled_at_midnight(game, roll, conditions):
    await game.open("gurps", "Mara: HT 10")
    for contact in ("entered dwelling", "touched", "spoke close"):
        await game.do(f"/afflict disease name: flu who: Mara contact: {contact}", [])
    await game.do("/clock advance by: until 23:59", [])
    await game.do("/clock advance by: 1 min", three_d(roll))
    assert await game.conditions("Mara") == conditions
    assert "flu" not in game.seen_by(game.ann)


async def test_a_disease_incubates_cycles_shows_symptoms_and_leaves_immunity(game):
    await game.open("gurps", "Mara: HP 9")
    await game.do("/afflict disease name: flu who: Mara", three_d(9))
    await game.do("/clock advance by: 2d", [])
    assert (await game.now(), (await game.pools("Mara"))["hp"]) == (32 * 3600, 8)

    await game.do("/clock advance by: 2d", three_d(9, 9))
    assert await game.conditions("Mara") == ["flu", "coughing"]
    await game.do("/clock advance by: 1d", three_d(8))
    await game.do("/hp change: +1 who: Mara")
    assert await game.conditions("Mara") == ["immunity to flu"]
    assert "is immune" in await game.do(CATCH, [])
    assert "flu" not in game.seen_by(game.ann)


async def test_only_the_diseases_own_injury_waits_to_heal(game):
    await game.open("gurps", "Mara: HP 10")
    await game.do("/hp change: -3 who: Mara")
    await game.do(CATCH)
    await game.do("/clock advance by: 1d")
    await game.do("/hp change: +9 who: Mara")
    assert (await game.pools("Mara"))["hp"] == 9


@pytest.mark.parametrize(("roll", "conditions"), [(10, []), (11, ["flu"])])
async def test_two_carriers_make_one_nightly_roll_for_the_rest_of_the_party(game, roll, conditions):
    await game.open("gurps", "Mara: HT 10", "Aldo: HT 10")
    await game.do("/character create stats: Ines: HT 10 player: @ann")
    await game.do("/afflict disease name: flu who: Mara, Ines contact: already caught")
    await game.do("/clock advance by: 39h through: True", [])
    await game.do("/clock advance by: 1h", three_d(roll))
    assert await game.conditions("Aldo") == conditions


@pytest.mark.parametrize(
    "guard", ["/treat disease who: Mara method: quarantine", "/afflict vaccine name: flu who: Aldo"]
)
async def test_quarantine_or_a_vaccine_stops_the_spread(game, guard):
    await game.open("gurps", "Mara: HT 10", "Aldo: HT 10")
    await game.do(CATCH)
    await game.do(guard)
    await game.do("/clock advance by: 40h through: True", [])
    assert "flu" not in await game.conditions("Aldo")


@pytest.mark.parametrize(
    ("options", "target"), [("", 13), (" filth: True", 11), (" locale: True", 10), (" filth: True locale: True", 8)]
)
async def test_a_dirty_wound_costs_1_hp_a_day_until_a_roll_succeeds(game, options, target):
    await game.open("gurps", "Mara: HT 10", "Aldo: HT 10")
    await game.do(f"/afflict infection who: party{options}", three_d(target + 1, target))
    assert (await game.conditions("Mara"), await game.conditions("Aldo")) == (["infection"], [])
    await game.do("/clock advance by: 9d through: True", three_d(11, 11, 10))
    assert ((await game.pools("Mara"))["hp"], await game.conditions("Mara")) == (8, [])


async def test_an_outbreak_is_heard_of_or_spotted_and_a_failure_leaves_no_trace(game):
    await game.open("gurps", "Mara: IQ 10, Per 13, Diagnosis 11, Current Affairs 12")
    before = game.public()
    await game.do("/afflict outbreak name: flu who: Mara", three_d(13, 15))
    assert game.public() == before
    await game.do("/afflict outbreak name: flu who: Mara", three_d(13, 14))
    assert game.public()[-1].startswith("Mara spots signs of flu")
    await game.do("/afflict outbreak name: flu who: Mara", three_d(12, 15))
    assert "has heard that flu is about" in game.public()[-1]
