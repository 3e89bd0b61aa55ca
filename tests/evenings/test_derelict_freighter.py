"""A whole evening of ALIEN in thirty steps. Ann plays Reyes, Bob Lund, Cat Okafor and Dan Voss, an android."""

from bot.rules.gametime import DAY, HOUR, MINUTE, START
from tests.evenings.company import account, holds, invite, never_seen, nothing_shows
from tests.rules.alien.crew import d, state
from tests.stock import stock

CREW = {
    "Reyes": "Strength 4, Agility 4, Wits 3, Empathy 4, Piloting 2, Stamina 1, Mobility 1, Air 2",
    "Lund": "Strength 3, Agility 3, Wits 4, Empathy 4, Medical Aid 3, Observation 2, Air 5",
    "Okafor": "Strength 5, Agility 3, Wits 3, Empathy 3, Heavy Machinery 3, Armour 3, Air 5",
    "Voss": "Strength 4, Agility 3, Wits 4, Empathy 3, Air 5",
}
TURN, SHIFT = 10 * MINUTE, 6 * HOUR


def humans(game):
    return game.ann, game.bob, game.cat


def players(game):
    return *humans(game), game.dan


async def states(game):
    """Health and stress of the whole crew."""
    return [await state(game, name) for name in CREW]


async def test_a_derelict_freighter(game):
    await invite(game, "cat", "dan")
    for act in (waking, docking, the_cold_hold, the_body, the_explosion, the_rescue, by_post):
        await act(game)


async def waking(game):
    # 1. Bob runs GURPS in the next channel, where Ann has another character.
    other = game.guild.create_text_channel("mountains")
    await game.env.settle()
    await game.do("/table open game: gurps", by=game.bob, where=other)
    await game.do("/character create stats: Mara: HT 12", by=game.ann, where=other)
    await game.open("alien")
    await game.do("/clock advance by: 3h", by=game.bob, where=other)
    await game.refused("/clock advance by: 3h", by=game.bob)
    assert await game.now() == START

    # 2. One line for each character.
    for player, (name, stats) in zip(players(game), CREW.items(), strict=True):
        await game.do(f"/character create stats: {name}: {stats}", by=player)
    assert await states(game) == [(4, 0), (3, 0), (5, 0), (4, 0)]
    assert holds(await game.do("/status", by=game.ann, where=other), "11:00", "Mara", "FP 12/12")
    assert holds(await game.do("/status", by=game.ann), "08:00", "Reyes", "Health 4/4")

    # 3. Only Voss's player learns what Voss is.
    async with nothing_shows(game, *humans(game)):
        await game.do("/condition add name: android who: Voss secret: true")
        await game.press("Voss plays along")
    assert "synthetic" in game.dms(game.dan)[-1]

    # 4. The GM's DMs are closed.
    closed = f"/channels/{game.users[game.gm.id].dm_channel.id}/messages"
    game.env.inject_error("POST", closed, status=403, code=50007, times=1)
    async with nothing_shows(game, *players(game)):
        reply = await game.do("/gm roll what: Comtech who: Reyes", d("662"))
    assert all(message.ephemeral for message in reply.messages)
    assert holds(reply, "2 successes", "/gm log")
    assert game.dms(game.gm) == []
    assert "2 successes · Comtech" in await game.do("/gm log")

    # 5. Voss seems as thirsty as the rest.
    await game.do("/condition add name: dehydrated who: party")
    assert game.public()[-1].startswith("Reyes, Lund, Okafor and Voss are dehydrated")

    # 6. Drinking stops the harm at once, and the blocks after a Shift.
    assert "/condition remove" in await game.refused("/drink drinks: 1 who: party")
    reply = await game.do("/condition remove name: dehydrated who: party")
    assert holds(reply, "Voss", "one more Shift", "no healing or stress relief")
    assert holds(await game.do("/status who: Voss", by=game.ann), "dehydrated", "ends in 6 h")


async def docking(game):
    # 7. Agility 4 and Piloting 2, less 1.
    reply = await game.do("/roll what: Piloting-1", d("22345"), by=game.ann)
    assert holds(reply, "Reyes", "Failure", "6 dice, -1")

    # 8 and 9. One push, by its owner, with the new Stress die.
    assert (await game.press("Push", [], by=game.bob)).refused
    reply = await game.press("Push", d("62345 3"), by=game.ann)
    assert holds(reply, "1 success", "Base 6 2 3 4 5 · Stress 3", "+1 Stress → 1")
    assert (await game.press_late("Push", [], by=game.ann)).refused
    assert await state(game) == (4, 1)

    # 10. Each 1 costs a point of air, Voss's too.
    await game.do("/clock advance by: 1 turn", [])
    await game.do("/supply what: air who: party", d("13 23456 23456 11345"))
    assert [(await stock(game, name))["air"] for name in CREW] == [1, 5, 5, 3]
    assert holds(game.public()[-1], "Reyes", "-1 Air → 1", "Voss", "-2 Air → 3")


async def the_cold_hold(game):
    # 11.
    await game.do("/hazard cold temperature: space who: party")
    assert holds(await game.do("/status", by=game.cat), "freezing", "Stamina each Turn", "next roll in 10 min")

    # 13. Shifts for Turns: everyone fails twice, and the clock stops before Lund can be Broken.
    before = await game.rows()
    game.fixed_die = 2
    await game.do("/clock advance by: 3 shifts")
    game.fixed_die = None
    assert await state(game, "Lund") == (1, 2)
    await game.do("/undo")
    assert await game.rows() == before
    assert "undid" in game.public()[-1]

    # 12. Lund fails in the first Turn, and Okafor and Voss in the second.
    posted = len(game.public())
    turns = "62222 2  222    62222    6222", "62222 2  622 2  22222    2222", "62222 2  622 2  62222 2  6222 2"
    await game.do("/clock advance by: 3 turns", d(" ".join(turns)))
    assert await states(game) == [(4, 1), (2, 1), (4, 1), (3, 1)]
    [digest] = game.public()[posted:]
    assert digest.splitlines() == [
        "🕗 30 min later · day 1, 08:40",
        "Lund -1 Health → 2/3 (freezing) · +1 Stress → 1 (damage)",
        "Okafor -1 Health → 4/5 (freezing) · +1 Stress → 1 (damage)",
        "Voss -1 Health → 3/4 (freezing) · +1 Stress → 1 (damage)",
    ]

    # 14. A bane on a hidden roll waits for the GM's word.
    async with nothing_shows(game, *players(game)):
        reply = await game.do("/gm roll what: Observation who: Lund", d("222222 1"))
    assert "Panic Roll: Lund" in reply.buttons

    # 15. One die, then two, then three. The six shows as damage with no cause.
    assert "3 Rads in all" in await game.do("/hazard radiation dose: 3 who: Okafor secret: true", d("2 22 226"))
    assert await state(game, "Okafor") == (3, 2)
    assert "Okafor -1 Health → 3/5" in game.public()[-1]
    assert "3 Rads" in await game.do("/status who: Okafor")
    await game.do("/status", by=game.cat)
    never_seen(game, players(game), "Rad")

    # 16.
    await game.do("/roll what: Heavy Machinery", d("62222222 22"), by=game.cat)
    await game.do("/condition remove name: cold who: party")
    assert game.public()[-1] == "Reyes, Lund, Okafor and Voss are no longer freezing"
    assert not [name for name in CREW if "freezing" in await game.conditions(name)]


async def the_body(game):
    # 17.
    await game.do("/stress change: +1 who: party")
    assert await states(game) == [(4, 2), (2, 2), (3, 3), (3, 2)]

    # 18. A die of 6 and stress 2 make 8.
    reply = await game.do("/roll what: Medical Aid", d("6222222 12 6"), by=game.bob)
    assert holds(reply, "1 success", "panics at 8")
    assert "Push" not in reply.buttons

    # 19. A lower result becomes the last plus one, and 9 adds stress.
    assert "panics again at 9" in await game.do("/panic", [1], by=game.bob)
    assert await state(game, "Lund") == (2, 3)

    # 20. No sixes against Virulence's one.
    async with nothing_shows(game, *players(game)):
        await game.do("/afflict disease who: Lund", d("222 222 622"))
    assert holds(await game.do("/status who: Lund"), "🔒 Lund", "disease", "next effect in 6 h")


async def the_explosion(game):
    # 21. Nine dice each at Short range, where Okafor's armour stops his one six, and three at Medium.
    await game.do("/hazard explosion power: 9 range: short who: Okafor, Voss", d("622222222 622 662222222"))
    await game.do("/hazard explosion power: 9 range: medium who: Reyes", d("622"))
    assert await states(game) == [(3, 3), (2, 3), (3, 3), (1, 3)]

    # 22. Intensity 8, 9 and 10, each against armour. An attack that does no damage ends it.
    # Before each, Okafor fails to beat it out.
    await game.do("/hazard fire who: Okafor", d("66222222 622"))
    assert await state(game, "Okafor") == (2, 4)
    await game.do("/clock advance by: 2 rounds through: true", d("222 2222 622222222 222  222 22222 6222222222 622"))
    assert await state(game, "Okafor") == (1, 5)
    assert not [title for title in await game.conditions("Okafor") if "fire" in title or "burn" in title]

    # 23. Six metres are 3 damage, less two sixes.
    reply = await game.do("/hazard fall height: 6 controlled: true", d("66222 222"), by=game.ann)
    assert holds(reply, "6 m", "3 damage", "2 successes")

    # 24. Injury 52 calls for a Death Roll each Turn. The clock holds it for Cat, and the GM makes it for her.
    await game.do("/damage what: 2 who: Okafor", d("222 52 3 1"))
    assert await state(game) == (2, 4)
    assert (await state(game, "Okafor"))[0] == 0
    broken_at = await game.now()
    await game.do("/clock advance by: 15 min", [])
    assert await game.now() == broken_at + TURN
    assert "Okafor has a roll to make" in game.public()[-1]
    assert (await game.press("Okafor: ", [], by=game.bob)).refused
    assert holds(await game.press("Okafor: ", d("62222")), "1 success", "Death Roll")


async def the_rescue(game):
    # 25. Thirst keeps him down, but his life can be saved, at the injury's -1.
    assert "can't recover Health: dehydrated" in await game.do("/treat first-aid who: Okafor", [], by=game.bob)
    await game.do("/treat save-life who: Okafor", d("622222 222"), by=game.bob)
    assert not [title for title in await game.conditions("Okafor") if "dying" in title]

    # 26. Five Base dice, then four, then three, a Turn apart.
    airless_at = await game.now()
    assert "suffocation" in await game.do("/supply what: air", [1], by=game.ann)
    await game.do("/clock advance by: 1h", [])
    for faces in ("62222 2222", "6222 2222", "222 2222"):
        await game.press("Continue", d(faces))
    assert (await state(game))[0] == 0
    assert await game.now() == airless_at + 3 * TURN

    # 27. The GM reveals the android, whose harm from the cold was an act, and nothing else.
    await game.do("/condition remove name: suffocation who: Reyes")
    never_seen(game, humans(game), "synthetic", "android")
    await game.press("Reveal Voss: synthetic")
    assert "Voss is synthetic" in game.seen_by(game.ann)
    assert (await state(game, "Voss"))[0] == 2

    # 28. Thirst lifts at 14:00. At 14:40 a Rad stays for good, and Lund's first symptom stops the clock.
    reply = await game.do("/clock advance by: 1 shift doing: rest", [1])
    assert await game.now() == START + 4 * TURN + SHIFT
    assert holds(await account(game, reply), "14:40", "Healing a Rad")
    await game.press("Continue", [])
    assert [health for health, _ in await states(game)] == [4, 2, 5, 2]
    assert await state(game) == (4, 0)
    status = await game.do("/status who: Okafor")
    assert "2 Rads and 1 permanent" in status
    await game.do("/status who: party", by=game.bob)
    never_seen(game, players(game), "Rad", "disease", "Virulence", "Sickness")


async def by_post(game):
    # 29. Ticks wait while anyone is still to roll.
    thread = await game.thread("posts")
    await game.do("/clock run every: 1h advance: 1 turn", where=thread)
    await game.do("/gm ask what: Stamina who: Reyes, Okafor", where=thread)
    board = len(game.public(thread)) - 1
    asked_at = await game.now()
    await game.wait(5 * HOUR, [])
    assert "waiting for a roll by Reyes and Okafor" in await game.do("/clock advance by: 1 turn", [])
    await game.press("Okafor", d("62222"), by=game.cat)
    assert holds(game.public(thread)[board], "Reyes is still to roll", "Okafor has rolled")
    assert await game.now() == asked_at

    # 30. A day and a restart later, the push keeps the six. Once the GM has moved on, Reyes's is stale.
    await game.restart(downtime=DAY)
    reply = await game.press("Push", d("6222 3"), by=game.cat)
    assert holds(reply, "2 successes", "+1 Stress → 1")
    await game.press("Reyes", d("22222"), by=game.ann)
    await game.do("/clock advance by: 1 turn", [], where=thread)
    assert (await game.press_late("Push", [], by=game.ann)).refused
    assert await state(game) == (4, 0)
