from tests.harness import run_fresh


def test_an_imported_injury_still_owns_its_death_rolls():
    async def export(game):
        await game.open("alien", "Reyes: Strength 5")
        game.fixed_die = 2
        await game.do("/damage what: 0 injury: 21 who: Reyes")
        await game.do("/condition remove name: ear who: Reyes")
        await game.do("/damage what: 0 injury: 44 who: Reyes")
        return await game.attachment(await game.do("/character export who: Reyes"))

    async def bring_in(game):
        await game.open("alien")
        await game.do("/character import", file=("reyes.json", data))
        injury, dying = await game.conditions("Reyes")
        assert dying.startswith("dying")
        await game.do("/condition remove who: Reyes", name=injury)
        assert await game.conditions("Reyes") == []

    data = run_fresh(export)
    run_fresh(bring_in)
