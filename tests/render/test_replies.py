"""Replies stay short enough for a phone, and lose nothing by it."""

import pytest

from bot.render.digest import summaries
from bot.render.phrases import for_several
from bot.render.viewer import TABLE
from bot.rules.events import ConditionChanged, Pool, PoolChanged, Subject
from tests.harness import three_d


async def test_the_same_words_about_several_characters_are_told_once(game):
    await game.open("gurps", "Mara: HT 10", "Aldo: HT 10", "Ines: HT 10")
    reply = await game.do("/condition add name: starving who: party")
    assert reply.text.startswith("Mara, Aldo and Ines are starving")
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
    assert "Mara -7 HP → 3/10 · is in shock · is reeling · is prone · is stunned" in await game.do(
        "/recap", by=game.ann
    )


async def test_the_fright_table_does_not_give_a_hidden_modifier_away(game):
    await game.open("gurps", "Mara: Will 10")
    await game.do("/gm ask what: Fright Check hidden: -3 ghastly")
    await game.press("Mara", three_d(9, 5), by=game.ann)
    assert "stunned" in game.public()[-1]
    assert "3d+2" not in game.seen_by(game.ann)
    assert "3d+2" in game.dms(game.gm)[-1]


@pytest.mark.parametrize(
    ("one", "several"),
    [
        ("sleeps", "sleep"),
        ("has a new sheet, and keeps wounds and conditions", "have a new sheet, and keep wounds and conditions"),
        ("🔒 now carries it (and loses 2) · B1", "🔒 now carry it (and loses 2) · B1"),
        ("passes out and is prone", "pass out and are prone"),
        ("loses HP", "lose HP"),
        ("can't act: it hurts", "can't act: it hurts"),
    ],
)
def test_a_phrase_agrees_with_several_names(one, several):
    assert for_several(one) == several


async def test_several_are_out_of_the_heat_and_sleep(game):
    await game.open("gurps", "Gav: HT 10", "Prusik: HT 10")
    assert "Gav and Prusik are in the heat" in await game.do("/hazard heat temperature: 110 who: party")
    assert (await game.do("/condition remove name: heat who: party")).text == "Gav and Prusik are out of the heat"
    assert (await game.do("/activity doing: sleep who: party")).text == "Gav and Prusik sleep"


async def test_a_modifiers_reason_never_runs_into_its_number(game):
    await game.open("gurps", "Gav: HT 10")
    assert "-3 for 5 drinks this hour" in await game.do("/drink drinks: 5 who: Gav", three_d(5))


async def test_a_digest_names_open_causes_and_leaves_out_what_came_and_went(game):
    await game.open("gurps", "Gav: HT 10", "Prusik: HT 10")
    await game.do("/condition add name: starving who: Gav")
    await game.do("/condition add name: starving who: Prusik secret: true")
    await game.do("/fp change: -2 who: party")
    await game.do("/clock advance by: 8h through: true")
    assert game.public()[-1].splitlines()[1] == "Gav +1 FP → 9/10 (+2 rest, -1 missed meal)"
    assert "Prusik +1 FP → 9/10 (+2 rest, -1 unexplained)" in game.public()[-1]


def test_a_digest_has_no_line_for_someone_who_is_as_they_were():
    gav, pool = Subject(1, "Gav", 1, False), Pool("fp", "FP", 10, 10)
    events = [ConditionChanged("tired", began, who=gav) for began in (True, False, True, False)]
    events += [PoolChanged(pool, change, "why", who=gav) for change in (-2, 2)]
    assert summaries(events, TABLE) == []
    assert summaries(events[1:3], TABLE) == []
    assert summaries(events[:3], TABLE) == ["**Gav** is tired"]


async def test_unhurt_npcs_share_a_line_of_status_that_tells_a_player_nothing(game):
    await game.open("gurps", "Gav: HT 10")
    await game.do("/character create stats: Goblin x3: HP 9 npc: true")
    await game.do("/roll what: 1d who: npcs")
    before = (await game.do("/status who: npcs", by=game.ann)).text
    assert before.splitlines()[1:] == ["Goblin 1, Goblin 2 and Goblin 3 show no condition"]
    await game.do("/condition add name: starving who: Goblin 2 secret: true")
    await game.do("/character set what: HP 8/9 who: Goblin 2")
    assert (await game.do("/status who: npcs", by=game.ann)).text == before
    status = await game.do("/status who: npcs")
    assert status.text.endswith("Goblin 1 and Goblin 3 are unhurt (HP 9, FP 10, Move 5, Dodge 8)")
    assert "HP 8/9" in status


async def test_alien_status_points_to_help_and_tells_of_radiations_death_rolls(game):
    await game.open("alien", "Reyes: Strength 1")
    game.fixed_die = 2
    await game.do("/afflict disease who: Reyes secret: false")
    assert "/treat care" in await game.do("/status who: Reyes")
    await game.do("/hazard radiation dose: strong who: Reyes")
    assert "Death Roll" not in await game.do("/status who: Reyes")
    assert "/treat first-aid" in await game.do("/hp change: -1 who: Reyes")
    assert "a Death Roll with each Rad" in await game.do("/status who: Reyes")


async def test_an_import_says_each_thing_once(game):
    await game.open("gurps")
    await game.do("/character import file: kell.txt", by=game.ann)
    assert [game.seen_by(game.ann).count(words) for words in ("joins the table", "HP 12/12", "Read from")] == [1, 1, 1]


async def test_a_gms_own_blind_roll_comes_once(game):
    await game.open("gurps", "Gav: Per 12")
    assert "Success by 2" in await game.do("/roll what: Per who: Gav", three_d(10))
    assert game.dms(game.gm) == []
