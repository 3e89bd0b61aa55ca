import pytest

from bot.rules.gurps.rolls.contest import evened
from bot.rules.gurps.rolls.reaction import reaction_for
from tests.harness import three_d


async def test_contests_of_levels(game):
    for line, totals, expected in [
        ("/roll what: 14 vs 30", (4, 10), "loses the Quick Contest (by 10)"),
        ("/roll what: 10 vs 10", (11, 14), "wins the Quick Contest (by 3)"),
        ("/contest what: 10 against: 12", (9, 11), "ties"),
        ("/contest what: 10 against: 10 kind: resistance", (11,), "nothing to resist"),
        ("/contest what: 14 against: 12 kind: resistance", (12, 10), "is resisted"),
        ("/contest what: 14 against: 12 kind: resistance", (11, 10), "overcomes the resistance (by 1)"),
        ("/contest what: 20 against: 12 kind: supernatural", (9, 10), "= 9 vs 16"),
        ("/contest what: 20 against: 18 kind: supernatural", (9, 10), "= 9 vs 18"),
        ("/contest what: 20 against: 22 kind: supernatural", (9, 10), "= 9 vs 20"),
        ("/contest what: 5 against: 3 kind: regular", (12, 10, 13, 11, 12, 11), "wins the Regular Contest (on turn 3)"),
        ("/contest what: Sex Appeal 12 against: Will 10", (10, 9), "reaction: Very Good (wins by 1)"),
        ("/contest what: Diplomacy 12 against: Will 10", (11, 9, 10), "reaction: Neutral"),
        ("/contest what: Fast-Talk 12 against: Will 10", (11, 9), "reaction: Bad"),
        ("/contest what: Intimidation 12 against: 10 kind: bluff", (12, 9), "reaction: Very Bad"),
        ("/roll what: reaction+2", (11,), "Reaction: Good"),
    ]:
        assert expected in await game.do(line, three_d(*totals)), line
    assert "Diplomacy" in await game.refused("/contest what: Stealth 12 against: 10 kind: influence")


@pytest.mark.parametrize(
    ("scores", "expected"),
    [
        ((5, 3), (12, 10)),
        ((19, 16), (13, 10)),
        ((600, 500), (12, 10)),
        ((22, 20), (12, 10)),
        ((23, 21), (10, 10)),
        ((18, 9), (18, 9)),
        ((3, 5), (10, 12)),
    ],
)
def test_extreme_scores(scores, expected):
    assert evened(*scores) == expected


def test_the_reaction_table():
    bands = ["Very Bad", "Bad", "Poor", "Neutral", "Good", "Very Good"]
    expected = ["Disastrous"] * 4 + [band for band in bands for _ in range(3)] + ["Excellent"] * 4
    assert [reaction_for(total) for total in range(-3, 23)] == expected


async def test_a_regular_contest_that_drags_on_stops(game):
    game.fixed_die = 3
    assert "roll again" in await game.do("/contest what: 10 against: 10 kind: regular")


async def meet(game, stats):
    await game.do("/character create npc: true", stats=stats)
    await game.do("/roll what: Lookout: 3d")


async def test_a_contest_with_an_npc_is_for_the_gm_and_tells_nothing_of_the_sheet(game):
    await game.open("gurps", "Mara: Stealth 14")
    await meet(game, "Lookout: Per 12, Acute Hearing 2, Necromancy 15")
    await game.do("/roll what: Stealth-2 vs Lookout: Hearing", three_d(8, 11), by=game.ann)
    assert "wins the Quick Contest (by 1)" in game.dms(game.gm)[-1]
    assert "wins" not in game.seen_by(game.ann)
    await game.press("Reveal outcome")
    assert game.public()[-1].endswith("Mara wins the Quick Contest")

    assert "Necromancy" not in await game.refused("/roll what: DX vs Lookout: Necro", by=game.ann)
    await game.do("/roll what: DX vs Lookout: Karate", three_d(8, 11), by=game.ann)
    await game.refused("/roll what: DX vs Lookout: DX show: me", by=game.ann)
    await game.refused("/odds what: DX vs Lookout: DX", by=game.ann)


async def test_two_players_contest_in_the_open_with_their_own_penalties(game):
    await game.open("gurps", "Mara: DX 12", "Aldo: DX 12")
    await game.do("/condition add name: drunk who: Aldo")
    reply = await game.do("/contest what: DX against: Aldo", three_d(10, 10), by=game.ann)
    assert reply.text.startswith("Mara wins the Quick Contest (by 2)")
    assert not reply.private


@pytest.mark.parametrize(
    ("mine", "theirs", "skill", "totals", "reaction"),
    [
        ("Charisma 1", "Will 12", "Fast-Talk", (10, 10), "Good"),
        ("Fit", "Indomitable", "Fast-Talk", (5, 16), "Bad"),
        ("Empathy", "Indomitable", "Fast-Talk", (5, 16), "Good"),
        ("Fit", "Unfazeable", "Intimidation", (5, 16), "Bad"),
        ("Fit", "Fearlessness 2", "Intimidation", (10, 10), "Bad"),
        ("Fit", "Slave Mentality", "Fast-Talk", (16, 5), "Good"),
    ],
)
async def test_traits_in_influence_rolls(game, mine, theirs, skill, totals, reaction):
    await game.open("gurps", f"Mara: {skill} 12, {mine}", f"Aldo: {theirs}")
    assert f"reaction: {reaction}" in await game.do(f"/roll what: {skill} vs Aldo", three_d(*totals), by=game.ann)


async def test_a_player_can_answer_a_request_that_names_an_unmet_npc(game):
    await game.open("gurps", "Mara: Stealth 14")
    await game.do("/character create npc: true stats: Lookout: Per 12")
    await game.do("/gm ask what: Stealth vs Lookout: Hearing who: Mara")
    await game.press("Mara", three_d(10, 10), by=game.ann)
    assert "wins the Quick Contest (by 2)" in game.dms(game.gm)[-1]
    assert not (await game.character("Lookout")).state.unrevealed
