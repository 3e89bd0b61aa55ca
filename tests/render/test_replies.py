"""Replies stay short enough for a phone, and lose nothing by it."""

from tests.harness import three_d


async def test_the_same_words_about_several_characters_are_told_once(game):
    await game.open("gurps", "Mara: HT 10", "Aldo: HT 10", "Ines: HT 10")
    reply = await game.do("/condition add name: starving who: party")
    assert reply.text.startswith("Mara, Aldo and Ines now: starving")
    assert len(reply.text.splitlines()) == 1


async def test_a_page_is_not_repeated_from_one_line_to_the_next(game):
    await game.open("gurps", "Mara: HT 10")
    reply = await game.do("/hp change: -7 who: Mara", three_d(9))
    assert "shock" in reply
    assert "reeling" in reply
    assert reply.text.count("B419") == 1


async def test_a_change_that_only_repeats_is_summed_in_the_account(game):
    await game.open("gurps", "Mara: HT 10")
    await game.do("/fp change: -4 who: Mara")
    account = (await game.do("/clock advance by: 1h")).text.partition("In full")[2]
    assert account.strip().splitlines() == ["-# 🕗 day 1, 08:40", "-# Mara +4 FP → 10/10 (rest, 4 times)"]


async def test_a_recap_of_a_long_entry_keeps_its_last_consequence(game):
    await game.open("gurps", "Mara: HT 10")
    await game.do("/hp change: -7 who: Mara", three_d(12))
    assert "Mara -7 HP → 3/10 · now: shock, reeling, prone, stunned" in await game.do("/recap", by=game.ann)


async def test_the_fright_table_does_not_give_a_hidden_modifier_away(game):
    await game.open("gurps", "Mara: Will 10")
    await game.do("/gm ask what: Fright Check hidden: -3 ghastly")
    await game.press("Mara", three_d(9, 5), by=game.ann)
    assert "stunned" in game.public()[-1]
    assert "3d+2" not in game.seen_by(game.ann)
    assert "3d+2" in game.dms(game.gm)[-1]
