"""Shorthand for casting through the real bot."""

import re

LIGHT = "Light 14 (cost 1, upkeep 1, lasts 1 min)"
ARMOR = "Armor 14 (cost 4, upkeep 2, lasts 1 min)"
SLEEP = "Sleep 16 (cost 4, time 3 s, resisted by HT)"


async def mage(game, spells, stats="", friend="", foe=None):
    """Oda is Ann's and goes first in a fight, and Mara is Bob's. With `foe`, there is an NPC whom they have met."""
    magery = "" if "Magery" in stats else "Magery 2,"
    await game.open(
        "gurps", f"Oda: Basic Speed 7, {magery} {stats}, Spells: {spells}", f"Mara: Basic Speed 6, {friend}"
    )
    if foe is not None:
        await game.do("/character create npc: true", stats=f"Witch: {foe}")
        await game.do("/character set who: Witch revealed: true")


async def cast(game, what, dice=None, **options):
    return await game.do("/cast", dice, by=game.ann, what=what, **options)


async def refusal(game, what, **options):
    return (await game.refused("/cast", by=game.ann, what=what, **options)).text


async def fp(game, name="Oda"):
    return (await game.pools(name))["fp"]


async def hp(game, name="Mara"):
    return (await game.pools(name))["hp"]


def targets(reply):
    return [int(target) for target in re.findall(r" vs (-?\d+)", reply.text)]
