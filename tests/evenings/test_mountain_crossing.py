"""A whole evening of GURPS in thirty steps. Ann plays Mara, Bob Aldo, Cat Ines and Eve the guide. Dan is away."""

import re

from bot.rules.gametime import DAY, HOUR, MINUTE, START
from bot.rules.tags import Ability
from tests.evenings.company import INES, account, holds, invite, never_seen, nothing_shows
from tests.harness import three_d

PARTY = ("Mara", "Aldo", "Ines", "Kell", "Tavi")
MARA = "Mara: ST 11, DX 12, HT 11, Will 15, Stealth 14, Hiking 12, Leadership 12, Broadsword (14): 1d+2 cut"
ALDO = "Aldo: IQ 13, First Aid 14, Physician 13, Diagnosis 13"
KELL = "Kell: ST 12, HT 12, FP 14, DR 2, Load 60"


def players(game):
    return game.ann, game.bob, game.cat, game.dan, game.eve


async def levels(game, pool):
    return [(await game.pools(name))[pool] for name in PARTY]


async def test_a_mountain_crossing(game):
    await invite(game, "cat", "dan", "eve")
    for act in (last_week, gathering, the_march, the_wall, the_ambush, the_cold_night, the_inn, thursday):
        await act(game)


async def last_week(game):
    await game.open("gurps", MARA, ALDO)
    await game.do("/table settings tech_level: 6 bleeding: true")
    await game.do("/character import", by=game.cat, file=("ines.gcs", INES))
    await game.do("/character create", by=game.dan, stats=KELL)
    await game.do("/character set what: Ines: HP 8/10")
    await game.do("/afflict vaccine name: flu who: Kell secret: true")
    await game.restart(downtime=7 * DAY)


async def gathering(game):
    # 1. The table gets the party view, and the GM what it leaves out.
    reply = await game.do("/status who: party")
    assert holds(game.public()[-1], "Day 1, 08:00", "Mara", "Aldo", "Ines", "HP 8/10", "Kell")
    assert reply.messages[1].ephemeral
    assert holds(reply.messages[1].content, "Kell", "immunity to flu")
    assert "Mara" not in reply.messages[1].content

    # 2.
    await game.refused("/roll what: Kell: HT", by=game.ann)
    await game.do("/character lend who: Kell", to=game.ann)
    assert "Kell ✅ Success by 2" in await game.do("/roll what: Kell: HT", three_d(10), by=game.ann)
    await game.do("/status who: Kell", by=game.ann)
    await game.do("/recap who: Kell", by=game.ann)
    never_seen(game, players(game), "immunity", "flu")

    # 3.
    better = INES.replace(b'"level": 12', b'"level": 13')
    await game.do("/character import", by=game.cat, file=("ines.gcs", better))
    assert holds(game.public()[-1], "(Climbing 12 → 13)", "HP 8/10")
    await game.do("/hp change: +2 who: Ines")

    # 4.
    await game.do("/character create stats: Tavi: HT 12, Hiking 14", by=game.eve)
    guide = await game.export("Tavi", by=game.eve)
    assert (guide["attributes"]["st"], guide["pools"]["hp"]["max"], guide["pools"]["fp"]["max"]) == (10, 10, 12)


async def the_march(game):
    # 5. Kell's Move 3 makes 15 miles. Hiking 12, 14 and the defaults 5, 5 and 7 average 8.
    assert "15 miles" in await game.do("/feat hike who: party terrain: bad", by=game.ann)
    assert holds(await game.press("Roll Hiking", three_d(8), by=game.ann), "18 miles", "Success", "vs 8")

    # 6. An hour costs 1 FP, or 2 under Ines's light load and 3 under Kell's medium one.
    await game.do("/clock advance by: 3h doing: hike", [])
    assert await levels(game, "fp") == [11 - 3, 10 - 3, 10 - 6, 14 - 9, 12 - 3]

    # 7. They eat the last of the food.
    await game.do("/clock advance by: 30 min doing: rest", [])
    await game.do("/treat meal who: party")
    assert await levels(game, "fp") == [11, 10, 4 + 3 + 1, 5 + 3 + 1, 12]
    assert await game.now() == START + 3 * HOUR + 30 * MINUTE
    await game.do("/condition add name: starving who: party")

    # 8.
    async with nothing_shows(game, *players(game)):
        await game.do("/character create stats: Lookout: Per 11 npc: true")
        await game.do("/gm roll what: Per who: party", three_d(9, 14, 12, 15, 11))
    assert holds(game.dms(game.gm)[-1], "Success by 1", *(f"Failure by {by}" for by in (1, 1, 5, 1)))

    # 9. Mara has seen him. She makes 12 by 3, and he makes 11 by 1.
    await game.do("/character set who: Lookout revealed: true")
    await game.do("/roll what: Stealth-2 vs Lookout: Hearing", three_d(9, 10), by=game.ann)
    assert holds(game.dms(game.gm)[-1], "Mara", "wins the Quick Contest (by 2)")
    assert "the GM has the result" in game.public()[-1]
    never_seen(game, players(game), "Quick Contest", "vs 11", "Success by 3")


async def the_wall(game):
    # 10. Climbing 13, -3 for the wall and -1 for her load.
    reply = await game.do("/feat climb surface: stone wall height: 10", [], by=game.cat)
    assert holds(reply, "Climbing 9", "37.5%")
    assert "Failure by 3" in await game.press("Ines: climb", three_d(12), by=game.cat)

    # 11 and 12. The GM picks Mara by mistake.
    await game.do("/table settings rolls: players")
    before = await game.rows()
    reply = await game.do("/hazard fall height: 5 who: Mara", [3, 4])
    assert holds(reply, "velocity 10", "2d", "-7 HP → 4/11")
    await game.do("/undo")
    assert await game.rows() == before
    assert (await game.press_late("Mara: ", [], by=game.ann)).refused

    # 13. Basic Move 5 halves to 3, and her load makes that 2.
    reply = await game.do("/hp change: -7 who: Ines", [])
    assert holds(reply, "3/10", "shock (DX and IQ -4", "reeling", "major wound")
    assert "Move 2" in await game.do("/status", by=game.cat)

    # 14. Shock lasts a second, and the roll against stun comes back until she makes it.
    assert holds(await game.press("Ines: ", three_d(12), by=game.cat), "Failure by 2", "prone", "stunned")
    for total, stunned in ((13, True), (9, False)):
        await game.do("/clock advance by: 1s", [])
        assert "shock" not in await game.conditions("Ines")
        await game.press("Ines: ", three_d(total), by=game.cat)
        assert ("stunned" in await game.conditions("Ines")) is stunned
    await game.do("/table settings rolls: bot")


async def the_ambush(game):
    # 15.
    async with nothing_shows(game, *players(game)):
        await game.do("/character create stats: Bandit x4: ST 11, Shortsword (17): 1d+1 cut npc: true")
    assert "Bandit 4" in await game.suggest(game.gm, "status", "who")
    await game.do("/fight start who: party, bandits")
    assert {f"Bandit {number}" for number in (1, 2, 3, 4)} <= set(await game.suggest(game.ann, "status", "who"))

    # 16. Kell's Dodge is 8, less 2 for his load.
    await game.do("/roll what: Bandit 1: Shortsword", three_d(9))
    assert game.public()[-1] == "Bandit 1 ✅ Success · Shortsword"
    assert holds(await game.do("/roll what: Kell: Dodge", three_d(12), by=game.ann), "Kell", "Failure", "vs 6")

    # 17. Half of his HP is not a major wound.
    reply = await game.do("/damage what: Kell: 6 cut", [])
    assert holds(reply, "-6 HP → 6/12", "6 cut", "DR 2", "×1.5", "bleeding")
    assert holds(await game.do("/status who: Kell"), "bleeding", "next roll in 1 min")

    # 18. Bandit 2 is seventh of the nine. He stays up for one turn, and drops on the next.
    await game.do("/roll what: Broadsword", three_d(10), by=game.ann)
    await game.do("/hp change: -13 who: Bandit 2", three_d(8))
    for turns, total, outcome in ((6, 10, "✅ Success"), (9, 11, "❌ Failure")):
        await pass_turns(game, turns - 1)
        await game.press("Next: Bandit 2", three_d(total))
        assert game.public()[-2].startswith(f"Bandit 2 {outcome} · HT to stay conscious")
    await game.do("/status who: bandits", by=game.ann)
    never_seen(game, players(game), "-2/11", "-13", "vs 17")

    # 19. Only those who attacked or defended pay: Mara 1 FP, and Kell 3.
    await pass_turns(game, 13 * 8)
    assert "over after 15 s" in await game.do("/fight end")
    assert await levels(game, "fp") == [10, 10, 8, 6, 12]
    await game.do("/character delete who: Bandit 2")

    # 20. First aid at TL6 is 1d-1, and the bandage's point is part of it.
    await game.do("/treat bandage who: Kell", three_d(10), by=game.bob)
    assert "bleeding" not in await game.conditions("Kell")
    await game.do("/treat bandage who: Ines", [], by=game.bob)
    assert "20 min" in await game.do("/treat first-aid who: Ines", [*three_d(10), 4], by=game.bob)
    assert await levels(game, "hp") == [11, 10, 3 + 3, 6 + 1, 10]


async def pass_turns(game, turns):
    for _ in range(turns):
        await game.do("/fight next", [])


async def the_cold_night(game):
    # 21. Mara's Will 15 counts as 13.
    await game.do("/clock advance by: until 01:30", [])
    posted = len(game.public())
    assert "still to roll" not in await game.do("/gm ask what: Fright Check")
    assert len(game.public()) == posted + 1
    assert holds(await game.press("Mara", three_d(13), by=game.ann), "vs 13", "Rule of 14")
    await game.press("roll for the rest", three_d(8, 8, 8, 8))
    assert game.public()[posted].count("has rolled") == 5

    # 22. A roll each 15 minutes. If all fail, the sixth leaves Aldo below a third of his FP, and the clock stops.
    await game.do("/hazard cold temperature: 20 wind: light who: party")
    began = await game.now()
    await game.do("/clock advance by: 2h", three_d(*[14] * 30))
    assert await game.now() == began + 90 * MINUTE
    assert [line.split()[0] for line in game.public()[-1].splitlines()[1:]] == list(PARTY)
    await game.do("/undo")

    # 23. With the bot's own dice, everyone else rolls just as before.
    game.scripted = False
    await game.restart()
    first = await cold_rolls(game)
    await game.do("/hazard cold temperature: 20 clothing: arctic who: Aldo")
    second = await cold_rolls(game)
    assert [len(first[name]) for name in PARTY] == [8] * 5
    assert [target for _, target in second.pop("Aldo")] == ["15"] * 8
    assert second == {name: rolls for name, rolls in first.items() if name != "Aldo"}
    game.scripted = True
    await game.restart()

    # 24. All but Aldo lose 2 FP to the cold, and warmth gives those back. The two missed meals stay missed.
    await game.do("/clock advance by: 2h", three_d(*[14] * 10, *[8] * 30))
    assert await levels(game, "fp") == [11 - 4, 10 - 2, 10 - 4, 14 - 4, 12 - 4]
    await game.do("/condition remove name: cold who: party")
    await game.do("/condition remove name: starving who: party")
    await game.do("/clock advance by: 1h", [])
    assert await levels(game, "fp") == [11 - 2, 10 - 2, 10 - 2, 14 - 2, 12 - 2]


async def cold_rolls(game):
    """Each character's dice and targets in two hours of cold, which are then undone."""
    told = await account(game, await game.do("/clock advance by: 2h through: true"))
    await game.do("/undo")
    return {name: re.findall(rf"{name} .*against cold · (\S+) = \d+ vs (\d+)", told) for name in PARTY}


async def the_inn(game):
    # 25 and 26. Contagion is rolled at the end of the day.
    poured_at = await game.now()
    async with nothing_shows(game, *players(game)):
        await game.do("/afflict poison name: arsenic who: Mara", [])
        await game.do("/afflict disease name: flu who: party contact: spoke close", [])
    assert holds(await game.do("/status who: Mara"), "arsenic", "next roll in 1 h", "contact with flu")

    # 27. She fails HT-2, and takes 1d.
    reply = await game.do("/clock advance by: 8h", [*three_d(12), 3])
    assert await game.now() == poured_at + HOUR
    assert holds(reply, "Stopped for Mara", "HT against arsenic", "vs 9")
    assert holds(game.public()[-1], "Mara -3 HP → 8/11", "feels ill")

    # 28. Care at TL6 is +3.
    await game.do("/treat diagnose who: Mara", three_d(9), by=game.bob)
    assert game.public()[-1] == "Aldo rolls, and the GM has the result"
    assert "is found to have arsenic" in game.dms(game.gm)[-1]
    await game.do("/treat poison who: Mara", three_d(9), by=game.bob)

    # 29. Mara fails once more, against 12 now, and her days of healing begin only when the poison ends. At midnight
    # Aldo proves immune and Ines catches the flu, which breaks out a day later. Every later roll is a 10, which fails
    # only her HT-2.
    assert not (await game.character("Mara")).can(Ability.HEAL)
    dice = [*three_d(13), 2, *three_d(12), *three_d(10, 3, 13, 10), *three_d(*[10] * 11)]
    told = await account(game, await game.do("/clock advance by: 3d doing: rest through: true", dice))
    assert holds(told, "13 vs 12", "12 vs 12", "day 3, 00:00", "immunity to flu", "day 3, 05:30", "HT to heal")
    assert await levels(game, "hp") == [8 - 2 + 2, 10, 6 + 3 - 2, 7 + 3, 10]
    assert await levels(game, "fp") == [11, 10, 10, 14, 12]


async def thursday(game):
    # 30.
    left_at = await game.now()
    await game.restart(downtime=4 * DAY)
    assert await game.now() == left_at
    told = [await game.do("/recap", by=game.dan)]
    while "Earlier" in told[-1].buttons:
        told.append(await game.press("Earlier", by=game.dan))
    story = "\n".join(reply.text for reply in reversed(told))
    assert holds(story, "Dodge", "-6 HP → 6/12", "is no longer bleeding", "is in the cold", "3 d later")
    thread = await game.thread("thursday")
    await game.do("/roll what: HT", three_d(10), by=game.dan, where=thread)
    assert game.public(thread)[-1].startswith("Kell ✅ Success by 2")
    never_seen(game, players(game), "arsenic", "flu", "immun", "incubat")
