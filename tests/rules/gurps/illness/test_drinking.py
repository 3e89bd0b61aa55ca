import pytest

from tests.harness import three_d


@pytest.mark.parametrize(
    ("stats", "options", "rolls", "states"),
    [
        ("", "3", [], []),
        ("", "4", [9], []),
        ("", "4", [10], ["tipsy"]),
        ("", "4 stomach: full", [10], []),
        (", Carousing 13", "4", [12], []),
        (", Alcohol Tolerance", "4", [11], []),
        (", Alcohol Intolerance", "4", [8], ["tipsy"]),
        ("", "5 stomach: empty", [16, 14], ["drunk"]),
        ("", "5 stomach: empty", [16, 15], ["drunk", "hallucinating"]),
        ("", "12", [11], ["unconscious"]),
    ],
)
async def test_an_hours_drinking(game, stats, options, rolls, states):
    await game.open("gurps", f"Mara: ST 12{stats}")
    await game.do(f"/drink drinks: {options}", three_d(*rolls), by=game.ann)
    assert [name for name in await game.conditions("Mara") if name != "prone"] == ["drinking", *states]


async def test_drinks_in_one_hour_share_one_roll(game):
    await game.open("gurps", "Mara: ST 12")
    for dice, tipsy in (([], False), ([], False), ([], False), (three_d(9), False), ([], True), ([], True)):
        await game.do("/drink drinks: 1 who: Mara", dice)
        assert await game.conditions("Mara") == ["drinking"] + ["tipsy"] * tipsy
    await game.do("/clock advance by: 1h", [])
    await game.do("/drink drinks: 4 who: Mara", three_d(10, 10))
    assert await game.conditions("Mara") == ["drinking", "drunk"]


@pytest.mark.parametrize(
    ("rolls", "present", "absent"),
    [
        ([10, 10], "retching", "unconscious"),
        ([18, 10], "retching", "coma"),
        ([10, 11], "unconscious", "choking"),
        ([10, 18], "choking", "drunk"),
        ([18, 11], "coma", "drunk"),
    ],
)
async def test_the_heaves(game, rolls, present, absent):
    await game.open("gurps", "Mara: ST 12")
    await game.do("/drink drinks: 4 who: Mara", three_d(18, 10))
    await game.do("/clock advance by: 1h", [])
    await game.do("/drink drinks: 4 who: Mara", three_d(*rolls))
    conditions = await game.conditions("Mara")
    assert present in conditions
    assert absent not in conditions


async def test_sobering_up_and_a_hangover_that_waits_for_waking(game):
    await game.open("gurps", "Mara: ST 12, DX 14")
    await game.do("/drink drinks: 12 who: Mara", three_d(11))
    await game.refused("/drink drinks: 1 who: Mara")
    await game.do("/clock advance by: 2h", [*three_d(9), 1])
    await game.do("/clock advance by: 4h", three_d(11))
    assert "hangover" not in await game.conditions("Mara")

    await game.do("/clock advance by: 6h", three_d(10))
    await game.do("/clock advance by: 179 min", [])
    assert await game.conditions("Mara") == ["drinking", "drunk", "hangover", "moderate pain"]
    assert "Success exactly" in await game.do("/roll what: DX who: Mara", three_d(8))
    await game.do("/clock advance by: 1 min", [])
    assert await game.conditions("Mara") == ["drinking", "drunk"]
    await game.do("/clock advance by: 9h", three_d(10, 10))
    assert await game.conditions("Mara") == []


async def test_a_hangover_takes_away_high_pain_threshold(game):
    await game.open("gurps", "Mara: DX 14, High Pain Threshold")
    await game.do("/condition add name: hangover who: Mara")
    assert "by 2" in await game.do("/roll what: DX who: Mara", three_d(10))


async def test_a_hangover_is_not_slept_through(game):
    await game.open("gurps", "Mara: ST 12")
    await game.do("/clock advance by: until 21:00")
    await game.do("/drink drinks: 4 who: Mara", three_d(10))
    await game.do("/clock advance by: until 05:59", [*three_d(11), 1, *three_d(10)])
    assert await game.conditions("Mara") == []
    await game.do("/clock advance by: 1 min", [])
    assert await game.conditions("Mara") == ["hangover", "moderate pain"]


@pytest.mark.parametrize(("trait", "target"), [("Cowardice", 12), ("Greed", 8)])
async def test_drink_spares_only_cowardice_and_only_the_worse_state_counts(game, trait, target):
    await game.open("gurps", "Mara: Cowardice (12), Greed (12)")
    await game.do("/condition add name: tipsy who: Mara")
    await game.do("/condition add name: drunk who: Mara")
    assert f"vs {target}" in await game.do(f"/roll what: {trait} who: Mara", three_d(10))


async def test_an_empty_stomach_counts_for_the_whole_hour(game):
    await game.open("gurps", "Mara: ST 12")
    await game.do("/drink drinks: 3 stomach: empty who: Mara", [])
    assert "vs 6" in await game.do("/drink drinks: 2 who: Mara", three_d(6))


async def test_removing_the_state_by_hand_sobers_the_drinker(game):
    await game.open("gurps", "Mara: ST 12")
    await game.do("/drink drinks: 4 who: Mara", three_d(10))
    await game.do("/condition remove name: tipsy who: Mara")
    await game.do("/clock advance by: 1h", [])
    await game.do("/drink drinks: 4 who: Mara", three_d(10))
    assert await game.conditions("Mara") == ["drinking", "tipsy"]
