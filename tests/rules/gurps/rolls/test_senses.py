import pytest

from bot.rules.gurps.rolls.senses import range_penalty, size_modifier
from tests.harness import three_d


def test_the_size_and_range_table():
    yards = (2, 3, 4, 7, 20, 21, 70, 100, 101, 200, 1000)
    assert [range_penalty(each) for each in yards] == [0, -1, -2, -3, -6, -7, -9, -10, -11, -12, -16]
    assert [size_modifier(each) for each in (10, 2, 1.5, 1, 1 / 3, 1 / 36)] == [4, 0, -1, -2, -5, -11]


@pytest.mark.parametrize(
    ("stats", "options", "target"),
    [
        ("Per 10", "Vision range: 100 in_plain_sight: true", 10),
        ("Acute Vision 2", "Vision range: 5 speed: 5 size: 10 yd darkness: -3", 9),
        ("Per 10", "Vision size: +2", 12),
        ("Per 10", "Vision size: SM −3", 7),
        ("Per 10", "Vision size: 0 darkness: 1", 9),
        ("Per 10", "Hearing sound: leaves rustling range: 1", 8),
        ("Per 10", "Hearing sound: Metallica range: 1024", 9),
        ("Night Vision 5", "Vision darkness: 3", 10),
        ("Per 14, Nearsighted", "Vision range: 2", 8),
        ("Per 10", "Hearing sound: normal conversation range: 8", 7),
        ("Per 10", "Hearing sound: normal conversation range: 5", 7),
        ("Hard of Hearing", "Hearing sound: jet takeoff range: 32", 8),
        ("Parabolic Hearing 2", "Hearing sound: light traffic range: 8", 10),
        ("Discriminatory Smell", "smell-1", 13),
    ],
)
async def test_a_sense_roll_goes_to_the_gm_with_its_modifiers(game, stats, options, target):
    await game.open("gurps", f"Mara: {stats}")
    await game.do(f"/sense what: {options}", three_d(10), by=game.ann)
    assert f"= 10 vs {target}\n" in game.dms(game.gm)[-1]
    assert "= 10" not in game.seen_by(game.ann)


async def test_danger_sense_rolls_unseen_after_a_miss(game):
    await game.open("gurps", "Mara: Danger Sense")
    before = game.public()
    assert "warned" in await game.do("/sense what: Mara: Hearing danger: true secret: true", three_d(12, 9))
    assert game.public() == before
    assert "total darkness" in await game.refused("/sense what: Mara: Vision darkness: 10")
    await game.refused("/sense what: Mara: Hearing range: 5")
    await game.refused("/sense what: Mara: Hearing darkness: 2")


async def test_noticing_is_no_effort_but_needs_a_waking_mind(game):
    await game.open("gurps", "Mara: ST 10")
    await game.do("/character set what: Mara: HP 0/10, FP 0/10")
    await game.do("/condition add name: stunned who: Mara")
    await game.do("/roll what: Vision", three_d(10), by=game.ann)
    await game.do("/condition add name: knocked out who: Mara")
    await game.refused("/roll what: Vision", by=game.ann)
