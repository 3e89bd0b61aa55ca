"""Every word of a casting counts, wherever it stands."""

from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.rules.errors import Refusal
from bot.rules.gurps.magic.order import Answers, Funds, Order
from bot.rules.gurps.magic.words import read_casting
from tests.stage import Stage

ODA = (
    "Oda: FP 30, Magery 2, Energy Reserve 2, Spells: Lend Energy 14, Fireball 14 (Missile),"
    " Create Fire 16 (Area, cost Varies, resisted by HT), Iron Arm 14 (Blocking, cost 1), Minor Healing 15,"
    " Light 15 (cost 1, upkeep 1, lasts 1 min), Seek 14 (Information, cost 1, lasts 1 min, resisted by Will)"
)
PARTS = ("Create Fire", "on Goblin 2", "energy 3", "radius 2", "4 yd", "unseen", "2 HP", "lasts 1 min", "powerstone")
WHOLE = Order("Create Fire", (2,), 3, 2, 4, unseen=True, funds=Funds(2, "Powerstone"), told=Answers(duration="1 min"))
WORDS = (
    *PARTS,
    *("Light", "Seek", "Fireball", "Iron Arm", "Lend Energy", "Minor Healing", "me", "3", "0", "999999", "-2", "SM 2"),
    *("keep up", "end", "maintain", "continue", "remember", "join", "oppose", "ceremonial", "anyway", "willing"),
    *("upkeep half", "time 2 s", "1d burn", "class Area", "resisted by Will", "concentrating", "hp", "fp", ": DX +1"),
)


def circle(seed=1):
    stage = Stage("gurps", ODA, "Goblin 2: HP 5/10", seed=seed)
    stage.do("/item what: Powerstone 5/5")
    return stage


def read(text):
    stage = circle()
    stage.scene.caller = stage
    return read_casting(stage.scene, stage["Oda"], text, None, None)


@settings(max_examples=60)
@given(st.permutations(PARTS), st.sampled_from([" ", ", "]), st.sampled_from([str, str.upper, str.lower]))
def test_any_order_and_case_reads_the_same(parts, joint, case):
    deed, order = read(case(joint.join(parts)))
    assert (deed, order) == ("cast", WHOLE)


@pytest.mark.parametrize(
    "text",
    [
        "Lend Energy 3 Goblin 2",
        "Lend Energy on Goblin 2 energy 3",
        "3 energy lend energy Goblin 2",
        "lend ener Goblin 2, cost 3",
    ],
)
def test_a_figure_goes_with_the_right_word(text):
    assert read(text) == ("cast", Order("Lend Energy", (2,), 3))


@settings(max_examples=150)
@given(st.lists(st.lists(st.sampled_from(WORDS), min_size=1, max_size=3), max_size=6), st.booleans(), st.randoms())
def test_any_words_and_presses_are_carried_out_or_refused(lines, fighting, chance):
    stage = circle(chance.randrange(100))
    if fighting:
        stage.start_fight()
    for words in lines:
        with suppress(Refusal):
            stage.do(f"/cast what: {chance.choice(['', 'Light', 'Create Fire', 'Seek'])} , {' , '.join(words)}")
        for _ in range(3):
            with suppress(Refusal):
                stage.press(chance.choice(stage.buttons)) if stage.buttons else stage.wait(60)
    oda = stage["Oda"]
    assert oda.state.pools["energy_reserve"] >= 0
    assert oda.state.pools["fp"] >= -30
