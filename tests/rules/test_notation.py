import os
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.rules.dice import Dice, Term, faces, read_dice
from bot.rules.errors import Refusal
from bot.rules.notation import plain_dice, read_attempt, split_roll


@pytest.mark.parametrize(
    ("text", "rolled", "total", "label"),
    [
        ("3d", [1, 2, 3], 6, ""),
        ("2D + 1 cut", [3, 4], 8, "cut"),
        ("1d−2cr", [5], 3, "cr"),
        ("2dx2", [1, 6], 14, ""),
        ("2d×3", [1, 1], 6, ""),
        ("4d6kh3", [1, 4, 5, 6], 15, ""),
        ("2d20kl1", [17, 3], 3, ""),
        ("d20+d4-1", [20, 4], 23, ""),
        ("2d(2) pi", [2, 2], 4, "(2) pi"),
    ],
)
def test_dice_add_up(text, rolled, total, label):
    dice, rest = plain_dice(text)
    script = iter(rolled)
    assert dice.roll(lambda count, _: [next(script) for _ in range(count)])[0] == total
    assert rest == label


@pytest.mark.parametrize("text", ["DX", "Dodge-2", "13", "Driving", "d"])
def test_a_skill_is_not_dice(text):
    assert plain_dice(text) is None


@pytest.mark.parametrize("text", ["1001d", "600d+401d", "0d", "1d0", "2d6kh3", "1d+99999999", "2d+1x3", "9" * 99 + "d"])
def test_dice_past_a_limit_or_without_a_meaning_are_refused(text):
    with pytest.raises(Refusal):
        read_dice(text)


@pytest.mark.parametrize(
    ("text", "name", "level", "modifiers"),
    [
        ("13", "", 13, []),
        ("HT-2", "HT", None, [(-2, "modifier")]),
        ("Fast-Talk − 2 +1 good tools", "Fast-Talk", None, [(-2, "modifier"), (1, "good tools")]),
        ("Stealth 12-1", "Stealth", 12, [(-1, "modifier")]),
        ("AK-47-3 range", "AK-47", None, [(-3, "range")]),
    ],
)
def test_a_signed_number_is_a_modifier_and_a_bare_one_a_level(text, name, level, modifiers):
    attempt = read_attempt(split_roll(text).body, {"ak 47"})
    assert (attempt.name, attempt.level) == (name, level)
    assert [(modifier.value, modifier.source) for modifier in attempt.modifiers] == modifiers


@pytest.mark.parametrize("text", ["3d+", "3d-", "1d+ST", "2d + bonus"])
def test_a_sign_with_no_number_is_refused_rather_than_read_as_a_label(text):
    with pytest.raises(Refusal, match="needs a number"):
        plain_dice(text)


def test_a_contest_and_a_comment_are_split_off():
    typed = split_roll("10 VS 12 // past the guard vs time")
    assert (typed.body, typed.versus, typed.comment) == ("10", "12", "past the guard vs time")


def test_roll_text_past_its_limit_is_refused():
    with pytest.raises(Refusal, match="500"):
        split_roll("a" * 501)


@given(
    st.lists(st.builds(Term, st.integers(1, 99), st.integers(1, 100), st.sampled_from([-2, -1, 1, 3])), max_size=4),
    st.integers(-99, 99),
)
def test_dice_read_back_as_they_are_shown(terms, adds):
    dice = Dice(tuple(terms), adds)
    assert read_dice(str(dice)) == dice


def test_faces_are_even():
    counts = Counter(faces(os.urandom(8 * 60_000), 6))
    # Eight standard deviations.
    assert sorted(counts) == [1, 2, 3, 4, 5, 6]
    assert all(abs(count - 10_000) < 730 for count in counts.values())
