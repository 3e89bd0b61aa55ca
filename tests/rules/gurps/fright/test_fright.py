import pytest

from tests.harness import three_d


async def frighten(game, total, *dice):
    """Fail a Fright Check so as to land on this row of the table."""
    await game.open("gurps", "Mara: HT 10")
    margin = max(1, total - 18)
    rolled = [*three_d(11, total - margin), *dice]
    return await game.do(f"/fright modifier: {1 - margin}", rolled, by=game.ann)


async def test_the_rule_of_14_and_a_stun_that_ends_on_modified_will(game):
    await game.open("gurps", "Mara: Will 14, Combat Reflexes")
    reply = await game.do("/fright", [*three_d(14, 9), 4], by=game.ann)
    assert "Failure by 1" in reply
    assert "vs 13" in reply
    await game.do("/clock advance by: 3s", [])
    assert await game.conditions("Mara") == ["mentally stunned"]
    await game.do("/clock advance by: 2s", three_d(14, 13))
    assert await game.conditions("Mara") == []


@pytest.mark.parametrize(
    ("stats", "options", "target"),
    [
        ("Will 12", "monsters: 20 night: true alone: true", 6),
        ("Will 10, Daredevil, Higher Purpose (Slay demons)", "night: true", 11),
        ("Will 10, Xenophilia (9)", "monsters: 4 nearness: touching", 12),
        ("Will 10, Cowardice (6), Fearlessness 1", "battle: true", 12),
        ("Will 12", "body: mutilated loved_one: true isolated: true prepared: 2", 6),
    ],
)
async def test_modifiers(game, stats, options, target):
    await game.open("gurps", f"Mara: {stats}")
    assert f"vs {target}\n" in await game.do(f"/fright {options}", three_d(5), by=game.ann)


@pytest.mark.parametrize(
    ("total", "dice", "conditions", "hp", "fp"),
    [
        (4, [], ["mentally stunned"], 10, 10),
        (11, [3, 4], ["mentally stunned"], 10, 10),
        (12, [], ["retching"], 10, 10),
        (13, [], ["a new quirk"], 10, 10),
        (15, [3, 2], ["mentally stunned"], 10, 7),
        (16, [2], ["mentally stunned", "a new quirk"], 10, 10),
        (18, [2, *three_d(11)], ["prone", "unconscious"], 9, 10),
        (19, [2, 2], ["prone", "unconscious"], 9, 10),
        (20, [4, 1, 1, 1, 1], ["prone", "unconscious"], 10, 6),
        (22, [], ["a Delusion worth -10"], 10, 10),
        (31, [2, *three_d(11), 3], ["prone", "seizure"], 7, 10),
        (32, [2, 2], ["prone"], 6, 10),
        (33, [1, 2, 3], ["panicking"], 10, 10),
        (37, [], ["physical disadvantages worth -30"], 10, 10),
    ],
)
async def test_a_row_is_applied(game, total, dice, conditions, hp, fp):
    await frighten(game, total, *dice)
    assert await game.conditions("Mara") == conditions
    assert await game.pools("Mara") == {"hp": hp, "fp": fp}


@pytest.mark.parametrize(
    ("total", "dice", "seconds", "failure", "again", "after"),
    [
        (12, [], 15, [], 1, []),
        (17, [2], 120, [], 60, ["prone"]),
        (21, [3], 180, [], 60, []),
        (28, [], 1800, [], 1800, ["prone", "shaken"]),
        (29, [2], 7200, [1], 3600, ["prone"]),
        (30, [2], 2 * 86400, [1], 86400, ["shaken"]),
    ],
)
async def test_a_state_lasts_its_time_and_then_until_a_roll_succeeds(game, total, dice, seconds, failure, again, after):
    await frighten(game, total, *dice)
    await game.do(f"/clock advance by: {seconds - 1}s", [])
    await game.do("/clock advance by: 1s", [*three_d(11), *failure])
    await game.do(f"/clock advance by: {again}s", three_d(10))
    assert await game.conditions("Mara") == after


async def test_untended_catatonia_costs_more_each_day(game):
    await frighten(game, 30, 4)
    await game.press("left untended")
    await game.do("/clock advance by: 3d through: true", [])
    assert (await game.pools("Mara"))["hp"] == 4


async def test_the_worst_row_costs_iq(game):
    await frighten(game, 45, 1)
    assert (await game.export("Mara"))["attributes"]["iq"] == 9


async def test_a_hidden_check_changes_nothing_until_the_gm_applies_it(game):
    await game.open("gurps", "Mara: Will 10", "Aldo: Unfazeable")
    assert "unfazed" in await game.do("/gm roll what: Fright Check who: party", three_d(12, 11))
    assert await game.conditions("Mara") == []
    await game.press("Apply to Mara", [])
    assert await game.conditions("Mara") == ["a new quirk"]


async def test_a_requested_check_uses_the_table(game):
    await game.open("gurps", "Mara: Will 10")
    await game.do("/gm ask what: Fright Check-2 who: Mara", [])
    await game.press("Mara", three_d(10, 11), by=game.ann)
    assert await game.conditions("Mara") == ["a new quirk"]


async def test_a_typed_check_in_a_fight_has_the_heat_of_battle(game):
    await game.open("gurps", "Mara: Will 7")
    await game.do("/fight start who: party")
    assert "vs 12" in await game.do("/roll what: Fright Check", three_d(12), by=game.ann)
    assert "at 12" in await game.do("/odds what: Fright Check", by=game.ann)
