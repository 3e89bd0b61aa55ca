"""Three imported characters against five goblins and an ogre, with random dice, counting each command and press."""

import random
from collections import Counter

import pytest

from bot.rules.decisions import every_decision
from bot.rules.gurps.combat.defending import Defence
from tests.evenings.company import invite

SHEETS = {
    "ann": b"Brand\nST 13; DX 13; IQ 10; HT 12; HP 15\nDR 4\nBroadsword (16): 2d cut\n"
    b"Skills: Shield-14\nTraits: Combat Reflexes\nDB 2",
    "bob": b"Sela\nST 11; DX 14; IQ 11; HT 12\nDR 3\nRapier (17): 1d+1 imp, Parry 12F",
    "cat": b"Tor\nST 14; DX 12; IQ 10; HT 13\nDR 4\nSpear (15): 1d+3 imp",
}
ROUNDS = 4


@pytest.mark.parametrize("seed", range(3))
async def test_four_rounds_take_few_commands(game, seed, record_property):
    await game.open("gurps")
    await invite(game, "cat")
    players = {name: getattr(game, name) for name in SHEETS}
    for name, user in players.items():
        await game.do("/character import", by=user, file=("sheet.txt", SHEETS[name]))
    await game.do("/character create stats: Goblin x5: ST 11, DX 11, HT 11, HP 12, DR 2, Shortsword 13 npc: true")
    await game.do("/character create stats: Ogre: ST 20, DX 10, HT 11, DR 3, SM 1, Club (12): 3d+2 cr npc: true")
    game.random, counts = random.Random(seed), Counter()
    owners = {user.id: user for user in players.values()}

    async def step(user, act):
        counts["gm" if user is game.gm else "players"] += 1
        assert not (reply := await act).refused, reply

    await step(game.gm, game.call(game.gm, "/fight start who: party, npcs"))
    while (table := await game.table()).world.fight.passes < ROUNDS:
        party, fight = table.characters, table.world.fight
        current = party[fight.order[fight.turn]]
        foes = [
            who
            for who in party.values()
            if who.state.npc != current.state.npc and not table.ruleset.combat.is_down(who)
        ]
        if waiting := [who for who, each in every_decision(party.values()) if isinstance(each, Defence)]:
            user = owners[waiting[0].state.owner]
            await step(user, game.call(user, "/defend what: best"))
        elif not foes:
            break
        elif current.state.npc:
            await step(
                game.gm,
                game.call(game.gm, f"/attack what: at {'party who: goblins' if current.group else foes[0].name}"),
            )
        else:
            user = owners[current.state.owner]
            await step(user, game.pick(foes[0].name, by=user))
    await step(game.gm, game.call(game.gm, "/fight end"))
    record_property("counts", dict(counts))
    assert counts.total() <= 45
    assert counts["gm"] <= 22
    assert game.dms(game.gm) == [] or all("joins" in text for text in game.dms(game.gm))
