"""Whatever waits for someone: it is settled once, by its own options, and every message about it stays true."""

import pytest

from tests.harness import labels, three_d
from tests.rules.alien.crew import crew, d, state, wait


async def fail_in_vacuum(game):
    await crew(game)
    await game.do("/table settings rolls: players")
    await game.do("/hazard vacuum who: Reyes")
    await game.do("/clock advance by: 1 round", [])


async def test_suiting_up_neither_skips_nor_erases_the_roll_against_vacuum(game):
    await fail_in_vacuum(game)
    assert "Stamina roll" in await game.press("Suit up", [], by=game.ann)
    await game.press("Reyes: vacuum", d("2222"), by=game.ann)
    assert (await game.press("Suit up", [], by=game.ann)).refused
    await game.press("Accept", [], by=game.ann)
    assert await state(game) == (0, 0)


async def test_there_is_one_try_at_suiting_up_in_a_round(game):
    await crew(game)
    await game.do("/hazard vacuum who: Reyes")
    await game.press("Suit up", d("2222"), by=game.ann)
    assert "next Round" in await game.press("Suit up", [], by=game.ann)
    await wait(game, "1 round", "6222")
    await game.press("Suit up", d("6222"), by=game.ann)
    assert await game.conditions("Reyes") == []


async def dying(game, extra=""):
    """Reyes is Broken, with a Death Roll each Round."""
    await crew(game, extra)
    await game.do("/character set what: Reyes: Health 0/3")
    await game.do("/damage what: 0 injury: 61 who: Reyes")


async def test_a_failed_death_roll_that_waits_for_a_story_point_is_not_erased_by_treatment(game):
    await dying(game, "Story Points 1")
    await game.do("/clock advance by: 1 round", [])
    reply = await game.press("Reyes: dying", d("222"), by=game.ann)
    assert reply.buttons == ["Story Point", "Accept: Reyes dies"]
    game.fixed_die = 6
    assert "must be settled first" in await game.refused("/treat save-life who: Reyes", by=game.bob)
    await game.press("Accept", [], by=game.ann)
    assert (await game.character("Reyes")).state.dead


@pytest.mark.parametrize("peril", ["dying", "vacuum"])
async def test_the_end_of_a_fight_leaves_a_perilous_roll_to_its_player(game, peril):
    await (dying(game) if peril == "dying" else crew(game))
    await game.do("/fight start", [9, 1])
    if peril == "vacuum":
        await game.do("/hazard vacuum who: Reyes")
    for _ in range(2):
        await game.do("/fight next", [])
    await game.do("/fight end", [])
    assert any(label.startswith(f"Reyes: {peril}") for each in game.messages(game.ann) for label in labels(each))
    assert not (await game.character("Reyes")).state.dead


async def test_with_no_air_in_vacuum_there_is_one_death_roll_a_round(game):
    await crew(game)
    for line in (
        "/character set what: Reyes: Health 0/3",
        "/supply what: air 0 who: Reyes",
        "/hazard vacuum who: Reyes",
    ):
        await game.do(line)
    await wait(game, "3 rounds", "6222 6222 6222")
    assert not (await game.character("Reyes")).state.dead


async def test_the_roll_after_exertion_with_no_air_can_be_pushed(game):
    await crew(game)
    await game.do("/supply what: air 0 who: Reyes")
    await game.do("/supply what: exertion", d("2222"), by=game.ann)
    await game.press("Push", d("6222 2"), by=game.ann)
    assert await state(game) == (3, 1)


def boards(game):
    return [text for text in game.public() if "asks for a roll" in text]


@pytest.mark.parametrize("moving_on", ["/fight next", "/clock advance by: 1 min through: true"])
async def test_a_request_is_redrawn_when_play_moves_on_and_when_that_is_undone(game, moving_on):
    await game.open("gurps", "Mara: HT 10")
    if "fight" in moving_on:
        await game.do("/fight start")
    await game.do("/gm ask what: HT")
    await game.do(moving_on, three_d(10))
    assert boards(game) == ["The GM asks for a roll: HT\n☑️ Mara has rolled"]
    await game.do("/undo")
    assert boards(game) == ["The GM asks for a roll: HT\n⏳ Mara is still to roll"]


async def test_two_requests_have_buttons_that_name_their_rolls(game):
    await game.open("gurps", "Mara: HT 10")
    await game.do("/gm ask what: HT")
    await game.do("/gm ask what: Stealth")
    assert (await game.do("/clock show")).buttons == ["Mara: HT", "Mara: Stealth"]


async def test_continuing_past_an_old_request_shows_no_false_time(game):
    await game.open("gurps", "Mara: HT 10")
    await game.do("/gm ask what: HT")
    await game.do("/clock advance by: 1h", [])
    await game.press("Continue", three_d(10))
    assert "00:00" not in game.seen_by(game.gm)


async def test_a_settled_decision_loses_its_buttons_on_every_message_even_after_a_restart(game):
    await game.open("gurps", "Mara: HT 10")
    await game.do("/table settings rolls: players")
    await game.do("/damage what: 6 cr nkb who: Mara", [])
    await game.do("/clock show")
    assert sum(bool(labels(message)) for message in game.messages(game.ann)) == 2
    await game.restart()
    await game.press("against knockdown", three_d(9), by=game.ann)
    assert not [label for message in game.messages(game.ann) for label in labels(message)]


async def test_a_board_is_not_edited_for_a_secret(game):
    await game.open("gurps", "Mara: HT 10", "Aldo: HT 10")
    await game.do("/fight start")
    await game.do("/gm ask what: HT")
    game.edited.clear()
    await game.do("/afflict poison name: arsenic who: Mara")
    await game.do("/gm roll what: Per who: Aldo")
    assert game.edited == []


async def test_a_wound_in_the_victims_own_turn_gives_shock_for_one_turn_and_spares_the_present_penalty(game):
    async def level():
        return (await game.do("/odds what: DX who: Mara")).text.partition("DX at ")[2].split()[0]

    await game.open("gurps", "Mara: DX 12, HP 19, Basic Speed 6", "Aldo: DX 10")
    await game.do("/fight start")
    await game.do("/fight next")
    await game.do("/damage what: 4 cr nkb who: Mara", [])
    await game.do("/fight next")
    await game.do("/damage what: 1 cr who: Mara", [])
    levels = [await level()]
    for _ in range(2):
        await game.do("/fight next")
        await game.do("/fight next")
        levels.append(await level())
    assert levels == ["8", "11", "12"]


async def test_a_roll_that_a_friends_six_rescues_says_so(game):
    await crew(game)
    await game.do("/table settings rolls: players")
    await game.do("/hazard drowning who: party")
    await game.do("/clock advance by: 1 round", [])
    await game.press("Lund: drowning", d("2222"), by=game.bob)
    await game.press("Reyes: drowning", d("6622"), by=game.ann)
    assert "succeeds after all" in await game.press("Give Lund a success", [], by=game.ann)
    assert await state(game, "Lund") == (3, 0)


async def test_a_roll_that_panic_cancels_is_not_headed_as_a_success(game):
    await crew(game, "Stress 5")
    reply = await game.do("/roll what: Stamina", d("6622 12222 6"), by=game.ann)
    assert "success" not in reply.text.splitlines()[0]
    assert "loses the action to panic" in reply


async def test_an_npc_who_is_hidden_again_leaves_the_order(game):
    await game.open("gurps", "Mara: DX 14")
    await game.do("/character create stats: Lurker: DX 10 npc: true")
    await game.do("/fight start who: Mara, Lurker")
    await game.do("/character set who: Lurker revealed: false")
    assert "Lurker" not in [text for text in game.public() if "'s turn" in text][-1]


async def test_hidden_rolls_are_revealed_for_one_character_or_an_unmet_npc(game):
    await game.open("gurps", "Mara: DX 14", "Aldo: DX 10")
    await game.do("/character create stats: Lurker: DX 10 npc: true")
    await game.do("/gm roll what: DX who: Lurker", three_d(9))
    await game.press("Reveal outcome", [])
    assert "Lurker DX: success" in game.public()[-1]
    await game.do("/gm roll what: DX who: party", three_d(9, 15))
    await game.press("Aldo", [])
    assert "Aldo" in game.public()[-1]
    assert "Mara" not in game.public()[-1]


async def test_the_limit_on_characters_does_not_betray_unmet_npcs(game):
    await game.open("gurps")
    await game.do("/character create stats: Rat x200: ST 2 npc: true")
    await game.do("/character create stats: Mara: DX 12", by=game.ann)
    assert await game.pools("Mara")
