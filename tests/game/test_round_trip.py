"""Whatever play leads to, exporting and importing it changes nothing."""

import json

from hypothesis import given, settings
from hypothesis import strategies as st

from bot.rules.games import RULESETS
from tests.faults.scenes import SOAK
from tests.game.test_recovery import elsewhere
from tests.game.test_undo import SCRIPTS
from tests.harness import run_fresh

SPANS = ("1s", "7 min", "5h", "2d through: true")


def comparable(export):
    """Ties to other characters mean nothing at another table, and neither does the order of hidden records."""
    text = json.dumps(export)
    ties = {tie for ruleset in RULESETS.values() for kind in ruleset.conditions for tie in kind.ties}
    export = json.loads(text, object_hook=lambda found: {key: found[key] for key in found if key not in ties})
    hidden = [state for state in export["course"].pop("bookkeeping", []) if state["type"] != "Tending"]
    return {json.dumps(part) for part in (*hidden, *export.items())}


@settings(max_examples=600 if SOAK else 30)
@given(st.sampled_from(list(SCRIPTS)), st.randoms(use_true_random=True))
def test_characters_and_the_table_come_back_the_same(rules, chance):
    async def scene(game):
        await game.open_practice(rules)
        for lines in chance.sample(SCRIPTS[rules], 8):
            for line in (*lines, *[f"/clock advance by: {chance.choice(SPANS)}"][: chance.randrange(2)]):
                await game.call(game.gm, line)
        rows, table = await game.rows(), await game.attachment(await game.do("/table export"))
        settings = json.loads(table)["world"].get("options", {})

        elsewhere(game)
        await game.do("/table import", file=("table.json", table))
        assert await game.rows() == rows
        again = json.loads(await game.attachment(await game.do("/table export")))
        logs = [[each["entry"]["events"] for each in found["log"]] for found in (json.loads(table), again)]
        assert logs[0] == logs[1][:-1]

        # These belong to the table, and a character leaves them behind.
        for line in ("/fight end", "/journey end", "/weather what: off"):
            await game.call(game.gm, line)
        now, party = await game.now(), list((await game.table()).characters.values())
        exports = [await game.export(who.name) for who in party]
        elsewhere(game)
        await game.open(rules)
        await game.do(f"/clock advance by: {now % 86_400 + 16 * 3600}s")
        if settings := {key: value for key, value in settings.items() if key != "blind"}:
            await game.do("/table settings", **settings)
        for who, export in zip(party, exports, strict=True):
            reply = await game.do("/character import", file=("c.json", json.dumps(export).encode()), npc=who.state.npc)
            assert "Not read" not in reply
            # Care lapses for what ails the doctor, who stays behind.
            if '"lapsed": true' not in json.dumps(export):
                assert comparable(await game.export(who.name)) == comparable(export)

    run_fresh(scene)


async def test_a_corpse_is_exported_as_it_was_when_it_died(game):
    await game.open("gurps", "Mara: HT 10")
    await game.do("/condition add name: agony who: Mara")
    await game.do("/condition add name: dead who: Mara")
    at_death = await game.export("Mara")
    await game.do("/clock advance by: 3d", [])
    assert await game.export("Mara") == at_death
    elsewhere(game)
    await game.open("gurps")
    await game.do("/character import", file=("c.json", json.dumps(at_death).encode()))
    assert comparable(await game.export("Mara")) == comparable(at_death)


async def test_no_time_has_passed_for_someone_who_is_brought_back_to_life(game):
    await game.open("gurps", "Mara: HT 10")
    await game.do("/condition add name: agony who: Mara")
    await game.do("/condition add name: dead who: Mara")
    await game.do("/clock advance by: 3d", [])
    await game.do("/condition remove name: dead who: Mara")
    assert (await game.pools("Mara"))["fp"] == 9
    await game.do("/clock advance by: 1 min", [])
    assert (await game.pools("Mara"))["fp"] == 8
