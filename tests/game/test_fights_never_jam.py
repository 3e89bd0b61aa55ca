"""A fight of random legal choices, with undo and restarts, always has a way on, and time passes in it."""

import random

import pytest

from bot.rules.snapshot import Snapshot, encode_state
from tests.faults.scenes import SOAK
from tests.harness import controls, playing, use

PARTY = (
    "Mara: ST 12, DX 13, HT 11, DR 2, Broadsword (15): 1d+3 cut, Shield 13, DB 2,"
    " Acrobatics 12, Wrestling 13, Extra Attack 1",
    "Vik: DX 12, Carbine (14): 4d pi, Acc 4, Range 400/3000, RoF 10, Shots 10+1(3), Bulk -4, Rcl 2, Knife 12",
)


def assert_settled(table):
    """Turns and rolls stir nobody unless they change something, so that must leave nothing to adjust."""
    stored = Snapshot.of(table.world, table.characters.values())
    scene = stored.stage()
    scene.stir_everyone()
    scene.settle()
    assert [encode_state(who) for who in scene.characters.values()] == [state for _, _, state in stored.characters]


@pytest.mark.parametrize("seed", range(40 if SOAK else 3))
async def test_a_fight_by_random_taps(tmp_path, seed):
    chance = random.Random(seed)
    async with playing(tmp_path / "ordeal.db") as game:
        game.random = chance
        await game.open("gurps", *PARTY)
        await game.do(
            "/character create stats: Orc x3: ST 12, HT 12, HP 25, DR 3, Axe (12): 2d cut, Parry 9U npc: true"
        )
        await game.do(
            f"/table settings rolls: {chance.choice(['bot', 'players'])} npcs: {chance.choice(['auto', 'ask'])}"
        )
        await game.do("/fight start who: party, orcs")
        refusals, depth = [], 0
        for _ in range(90):
            roll = chance.random()
            if roll < 0.04:
                await game.restart()
            elif roll < 0.1 and depth:
                await game.do("/undo")
                depth = 0
            else:
                shown = [(message, controls(message.components)) for message in game.messages(game.gm)]
                live = [
                    (message, each)
                    for message, offered in shown
                    for each in offered
                    if each.get("value", each["custom_id"]).startswith("d:") or each["label"].startswith("Next")
                ]
                assert live, "nothing can be pressed"
                latest = max(message.id for message, _ in live)
                recent = [pair for pair in live if pair[0].id == latest] if chance.random() < 0.6 else live
                message, control = chance.choice(recent)
                reply = await game._rolling(None, use(game.gm, message, control))
                refusals += [reply.text] if reply.refused else []
                depth += not reply.refused
                assert_settled(await game.table())
        # A plan may add up to a hopeless or illegal attack, which is refused with its reason.
        assert not [text for text in refusals if "can't" not in text and "needs" not in text]
        for _ in range(6):
            await game.do("/fight next")
        assert (await game.table()).world.fight.passes > 0
