async def test_missed_meals_cost_fp_that_only_days_of_rest_restore(game):
    await game.open("gurps", "Mara: HT 10")
    await game.do("/condition add name: starving who: Mara")

    await game.do("/clock advance by: 40h", dice=[])
    assert (await game.pools("Mara"))["fp"] == 5
    assert "Mara -5 FP → 5/10" in game.public()[-1]

    await game.do("/condition remove name: starving who: Mara")
    await game.do("/clock advance by: 1d")
    assert (await game.pools("Mara"))["fp"] == 5

    await game.do("/clock advance by: 1d doing: rest")
    assert (await game.pools("Mara"))["fp"] == 8


async def test_the_clock_stops_when_hunger_takes_fp_below_a_third(game):
    await game.open("gurps", "Mara: HT 10")
    await game.do("/condition add name: starving who: Mara")

    reply = await game.do("/clock advance by: 3d")
    assert "below a third of FP" in reply
    assert (await game.pools("Mara"))["fp"] == 3

    await game.press("Continue (16 h)")
    assert (await game.pools("Mara"))["fp"] == 1
