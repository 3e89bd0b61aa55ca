from tests.harness import three_d


async def test_equipment_difficulty_and_time(game):
    await game.open("gurps", "Mara: Lockpicking 15, Climbing 15", "Aldo: TL 3, Climbing 15")
    for options, target in [
        ("Mara: Lockpicking equipment: none", 5),
        ("Mara: Lockpicking equipment: improvised", 10),
        ("Mara: Climbing equipment: none", 10),
        ("Mara: Climbing equipment: improvised", 13),
        ("Mara: Climbing equipment: fine missing: 2 damaged: 1", 14),
        ("Mara: Climbing equipment: best", 19),
        ("Aldo: Climbing equipment: best", 17),
        ("Mara: Climbing difficulty: Very Hard", 9),
        ("Mara: Climbing difficulty: unfavourable", 14),
        ("Mara: Climbing difficulty: −5", 10),
        ("Mara: Climbing time: x14", 18),
        ("Mara: Climbing time: 30×", 20),
        ("Mara: Climbing time: -30%", 12),
        ("Mara: Climbing time: 75%", 12),
        ("Mara: Climbing time: -90%", 6),
        ("Mara: Climbing time: instant", 5),
    ]:
        assert f"vs {target}\n" in await game.do(f"/task what: {options}", three_d(10)), options
    for options in ("time: -95%", "time: soon", "difficulty: 11", "shift: 10"):
        await game.refused(f"/task what: Mara: Climbing {options}")


async def test_a_crew_shares_a_long_task_under_its_supervisor(game):
    await game.open("gurps", "Mara: Carpentry 12", "Aldo: Carpentry 12", "Ines: Leadership 12")
    await game.do("/task what: Carpentry // the raft who: Mara, Aldo hours: 30 supervisor: Ines", [])
    assert "busy" in await game.refused("/task what: Mara: Carpentry hours: 5")

    await game.do("/clock advance by: 8h", three_d(10, 13, 4))
    assert "20 of 30 hours done" in await game.do("/status who: Mara")
    await game.do("/clock advance by: 1d", [*three_d(14, 13, 18), 3, 4])
    assert "17 of 30 hours done" in await game.do("/status who: Mara")
    await game.do("/clock advance by: 2d doing: rest", [])
    await game.do("/clock advance by: 1d", three_d(3, 14, 14))
    assert "finishes the raft" in game.public()[-1]
    assert [await game.conditions(name) for name in ("Mara", "Aldo", "Ines")] == [[], [], []]


async def test_overtime_costs_skill_and_fp_and_can_cost_the_next_day(game):
    await game.open("gurps", "Mara: Carpentry 12, FP 30")
    await game.do("/task what: Carpentry hours: 100 shift: 12", by=game.ann)
    await game.do("/clock advance by: 12h", three_d(9, 11))
    assert (await game.pools("Mara"))["fp"] == 28
    assert "6 of 100" in await game.do("/status who: Mara")
    await game.do("/clock advance by: 2d", three_d(17, 10))
    assert "12 of 100" in await game.do("/status who: Mara")


async def test_time_and_difficulty_in_words(game):
    for options, target in [
        ("time: twice", 13),
        ("time: half", 7),
        ("time: 4 times", 14),
        ("difficulty: Hard (-5)", 7),
    ]:
        assert f"vs {target}" in await game.do(f"/task what: Stealth 12 {options}"), options
