"""A button that has been used or withdrawn goes from every message that shows it."""

from tests.harness import labels, three_d
from tests.rules.alien.crew import d


def on_offer(game, user):
    return [label for message in game.messages(user) for label in labels(message)]


async def test_every_copy_goes_and_undo_and_redo_follow(game):
    await game.open("gurps", "Mara: HT 10")
    await game.do("/condition add name: starving who: Mara secret: true")
    reveal = "Reveal Mara: starving"
    await game.restart()
    await game.press(reveal)
    assert reveal not in on_offer(game, game.gm)
    await game.do("/undo")
    assert reveal in on_offer(game, game.gm)
    await game.do("/undo")
    assert reveal not in on_offer(game, game.gm)
    await game.press("Redo")
    assert on_offer(game, game.gm).count("Redo") == 1
    await game.press(reveal)
    assert "Mara is starving" in game.public()[-1]


async def test_a_button_in_a_reply_and_in_the_channel_goes_from_both(game):
    await game.open("gurps", "Mara: Knife (12): 1d imp")
    await game.do("/roll what: Knife who: Mara show: table", three_d(10), where="dm")
    assert on_offer(game, game.gm) == ["Mara: roll 1d imp"] * 2
    await game.press("Mara: roll", [3], by=game.ann)
    assert on_offer(game, game.gm) == ["Apply 3 imp (GM)"]
    assert "already been used" in await game.press_late("Mara: roll", [], by=game.ann)


async def test_a_refused_press_leaves_the_button(game):
    await game.open("gurps", "Mara: Knife (12): 1d imp")
    await game.do("/roll what: Knife", three_d(10), by=game.ann)
    assert (await game.press("Mara: roll", [], by=game.bob)).refused
    assert on_offer(game, game.ann) == ["Mara: roll 1d imp"]


async def test_a_button_goes_where_there_is_no_table(game):
    await game.do("/roll what: 2s1", d("22 2"), by=game.ann)
    assert "1 success" in await game.press("Push", d("62 22"), by=game.ann)
    assert on_offer(game, game.ann) == []


async def test_a_private_message_too_old_to_edit_loses_its_button_as_it_is_pressed(game):
    await game.open("gurps", "Mara: HP 10", "Aldo: HP 10")
    await game.call(game.gm, "/hp change: -1")
    await game.wait(3600)
    hurt = await game.press("Mara")
    assert ("9/10" in hurt, hurt.private) == (True, False)
    assert on_offer(game, game.gm) == ["Aldo"]


async def test_many_unused_buttons_do_not_crowd_out_a_request(game):
    await game.open("gurps", "Mara: Knife (12): 1d imp")
    await game.do("/gm ask what: HT")
    game.fixed_die = 3
    for _ in range(55):
        await game.do("/roll what: Knife", by=game.ann)
    await game.press("Mara: HT", by=game.ann)
    assert "Mara: HT" not in on_offer(game, game.ann)
