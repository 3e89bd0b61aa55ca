from tests.harness import three_d


async def test_a_heart_attack_kills_in_a_third_of_ht_minutes(game):
    await game.open("gurps", "Mara: HT 12, FP 10")
    await game.do("/hp change: -3 who: Mara")
    await game.do("/condition add name: heart attack who: Mara", [])
    assert await game.pools("Mara") == {"hp": 7, "fp": -10}

    await game.do("/clock advance by: 239s through: True", [])
    assert "dead" not in await game.conditions("Mara")
    await game.do("/clock advance by: 1s through: True", [])
    assert "dead" in await game.conditions("Mara")


async def test_a_survivor_of_a_heart_attack_is_at_0_hp(game):
    await game.open("gurps", "Mara: HT 12, FP 10", "Aldo: Physician 14")
    await game.do("/hp change: -3 who: Mara")
    await game.do("/condition add name: heart attack who: Mara")
    await game.do("/treat resuscitate who: Mara by: Aldo", three_d(10))
    assert (await game.pools("Mara"))["hp"] == 0
    assert "heart attack" not in await game.conditions("Mara")


async def test_no_vitals_means_no_heart_attack(game):
    await game.open("gurps", "Golem: Injury Tolerance (Homogenous)")
    assert "no heart" in await game.do("/condition add name: heart attack who: Golem")
    assert (await game.pools("Golem"))["fp"] == 10


async def test_a_coma_allows_one_roll_to_wake_and_then_rolls_to_live(game):
    await game.open("gurps", "Mara: HT 10", "Aldo: HT 10")
    await game.do("/condition add name: coma who: party")
    await game.do("/clock advance by: 12h through: True", three_d(10, 11))
    assert await game.conditions("Mara") == []
    await game.do("/clock advance by: 12h through: True", three_d(10))
    assert await game.conditions("Aldo") == ["coma"]
    await game.do("/clock advance by: 12h through: True", three_d(11))
    assert "dead" in await game.conditions("Aldo")
