"""Discord may deliver one interaction twice, even to a bot that has restarted in between."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.rules.errors import Refusal
from bot.store.store import AlreadyApplied
from tests.game.test_undo import SCRIPTS
from tests.harness import run_fresh


@settings(max_examples=12)
@given(st.sampled_from(list(SCRIPTS)), st.booleans(), st.data())
def test_a_repeated_interaction_applies_once(rules, restart, data):
    scripts = data.draw(st.lists(st.sampled_from(SCRIPTS[rules]), min_size=2, max_size=5))

    async def scene(game):
        await game.open_practice(rules)
        calls, act = [], game.bot.engine.act

        async def recorded(origin, action):
            calls.append((replace(origin), action))
            return await act(origin, action)

        game.bot.engine.act = recorded
        for line in [line for lines in scripts for line in (*lines, "/clock advance by: 70 min")] + ["/undo"]:
            await game.call(game.gm, line)
        del game.bot.engine.act
        if restart:
            await game.restart()
        before = await game.rows(), (await game.table()).last_entry, game.seen_by(game.gm)
        for origin, action in calls:
            if await game.bot.engine.store.is_logged(origin.id):
                with pytest.raises((AlreadyApplied, Refusal)):
                    await game.bot.engine.act(origin, action)
        await game.env.settle()
        assert (await game.rows(), (await game.table()).last_entry, game.seen_by(game.gm)) == before
        table = await game.bot.engine.tables.in_channel(game.channel.id)
        assert table.snapshot() == (await game.table()).snapshot()

    run_fresh(scene)
