"""When the GM rolls (B344), and what players may know of NPCs."""

import pytest

from tests.harness import three_d


@pytest.fixture
async def game(game):
    return await game.open("gurps", "Mara: Per 12, Detect Lies 13, Stealth 14", "Aldo: Per 9")


async def test_a_gm_roll_goes_by_dm_and_leaves_no_trace(game):
    before = game.public()
    reply = await game.do("/gm roll what: Per who: party", three_d(10, 11))
    assert reply.private
    assert reply.text.splitlines()[:2] == ["🔒 Mara Per: success by 2", "🔒 Aldo Per: failure by 2"]
    assert "🎲" not in reply
    (message,) = game.dms(game.gm)
    assert "Success by 2" in message
    assert "Failure by 2" in message
    assert game.public() == before


@pytest.mark.parametrize("command", ["/gm roll", "/roll"])
async def test_a_roll_in_the_gms_dm_is_hidden_and_names_the_table(game, command):
    before = game.public()
    await game.do(f"{command} what: Mara: Stealth", three_d(10), where="dm")
    (message,) = game.dms(game.gm)
    assert "Table crossing" in message
    assert "Success by 4" in message
    assert game.public() == before


@pytest.mark.parametrize("line", ["/roll what: Stealth-1 show: gm", "/roll what: Detect Lies"])
async def test_a_blind_roll_tells_the_table_only_that_it_was_made(game, line):
    reply = await game.do(line, three_d(9), by=game.ann)
    assert reply.private
    assert "Mara rolls" in game.public()[-1]
    assert "Success" not in game.seen_by(game.ann)
    assert "Success by 4" in game.dms(game.gm)[-1]

    await game.press("Reveal outcome")
    assert "success" in game.public()[-1]
    assert "by 4" not in game.seen_by(game.ann)
    await game.press("Reveal everything")
    assert "Success by 4" in game.public()[-1]


async def test_the_gm_edits_the_blind_list(game):
    await game.do("/table settings blind: +stealth, -detect lies")
    assert (await game.do("/roll what: Stealth", by=game.ann)).private
    assert not (await game.do("/roll what: Detect Lies", by=game.ann)).private


async def test_a_roll_for_oneself_reaches_only_the_log(game):
    before = game.public()
    assert "Success by 4" in await game.do("/roll what: Stealth show: me", three_d(10), by=game.ann)
    assert (game.public(), game.dms(game.gm)) == (before, [])
    assert "Success by 4" in await game.do("/gm log")


async def test_with_dms_closed_the_result_stays_private_and_in_the_log(game):
    game.env.inject_error("POST", "/users/@me/channels", status=403, code=50007, times=None)
    before = game.public()
    reply = await game.do("/gm roll what: Per who: Mara", three_d(10))
    assert all(message.ephemeral for message in reply.messages)
    assert "Success by 2" in reply
    assert "/gm log" in reply
    assert game.public() == before
    assert "Success by 2" in await game.do("/gm log")


async def test_an_unrevealed_npc_is_as_if_it_did_not_exist(game):
    async def probes():
        calls = [
            "/status who: Bandit 1",
            "/status who: npcs",
            "/roll what: Bandit: HT",
            "/forecast over: 1h who: bandits",
        ]
        replies = [(await game.call(game.ann, line)).text for line in calls]
        return replies, await game.suggest(game.ann, "status", "who"), game.public()

    before = await probes()
    await game.do("/character create stats: Bandit x4: ST 13, HT 11 npc: true")
    await game.do("/hp change: -2 who: bandits")
    await game.do("/undo")
    assert await probes() == before
    assert "Bandit 4" in await game.suggest(game.gm, "status", "who", "ban")


async def test_players_see_an_npcs_outcomes_and_never_its_numbers(game):
    await game.do("/character create stats: Ogre: ST 37, Brawling 17 npc: true")
    assert "Success by 7" in await game.do("/roll what: Ogre: Brawling", three_d(10))
    assert game.public()[-1] == "Ogre ✅ Success · Brawling"
    await game.do("/hp change: -9 who: Ogre")
    await game.do("/status who: Ogre", by=game.ann)
    assert "loses HP" in game.public()[-1]
    assert not any(number in game.seen_by(game.ann).partition("Ogre")[2] for number in ("37", "28", "17", "-9"))


async def test_a_loan_gives_control_without_secrets(game):
    await game.do("/character lend who: Mara to: @bob", by=game.ann)
    await game.do("/condition add name: starving who: Mara secret: true")
    await game.do("/fp change: -1 who: Mara", by=game.bob)
    assert (await game.export("Mara", by=game.bob))["conditions"] == []
    await game.refused("/character delete who: Mara", by=game.bob)
    await game.do("/character lend who: Mara", by=game.ann)
    await game.refused("/hp change: -1 who: Mara", by=game.bob)


async def test_a_secret_shows_its_cost_and_never_its_cause_until_revealed(game):
    await game.do("/condition add name: starving who: Mara secret: true")
    await game.do("/clock advance by: 8h")
    await game.do("/status", by=game.ann)
    assert "-1 FP" in await game.do("/recap", by=game.ann)
    assert not any(word in game.seen_by(game.ann) for word in ("starving", "meal", "hunger"))
    await game.press("Reveal Mara")
    assert "starving" in game.public()[-1]


async def test_a_split_partys_lines_go_only_to_their_thread(game):
    thread = await game.thread()
    await game.do("/character set who: Aldo here: true", where=thread)
    await game.do("/condition add name: starving who: party", where=thread)
    assert (await game.conditions("Mara"), await game.conditions("Aldo")) == ([], ["starving"])
    await game.do("/clock advance by: 8h")
    assert "Aldo -1 FP" in game.public(thread)[-1]
    assert "8 h later" in game.public()[-1]
    assert "Aldo" not in game.public()[-1]
    await game.do("/undo")
    assert "Aldo -1 FP" in game.public(thread)[-1]
    assert "undid" in game.public()[-1]
    assert "Aldo" not in game.public()[-1]


async def test_revealing_a_secret_leaves_one_condition_of_its_kind(game):
    await game.do("/condition add name: starving who: Mara")
    await game.do("/condition add name: starving who: Mara secret: true")
    await game.press("Reveal Mara")
    assert await game.conditions("Mara") == ["starving"]


async def test_the_gm_is_told_when_an_open_condition_takes_a_secret_ones_place(game):
    await game.do("/condition add name: starving who: Mara secret: true")
    assert "secret" not in await game.do("/condition add name: starving", by=game.ann)
    assert "in place of the secret one" in game.dms(game.gm)[-1]
    assert await game.conditions("Mara") == ["starving"]
