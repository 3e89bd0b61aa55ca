import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.rules.errors import Refusal
from bot.rules.text import choose, clean, completions, fold

SKILLS = ["ST", "Stealth", "Streetwise", "Guns (Rifle)", "Guns (Pistol)", "Fast-Talk", "Lance", "Épée"]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("st", "ST"),
        ("  STEALTH ", "Stealth"),
        ("stea", "Stealth"),
        ("stelth", "Stealth"),
        ("rifle", "Guns (Rifle)"),
        ("fast talk", "Fast-Talk"),
        ("fast–talk", "Fast-Talk"),
        ("epee", "Épée"),
        ("\ufeffLance", "Lance"),
    ],
)
def test_a_name_is_matched_loosely(typed, meant):
    assert choose(typed, SKILLS, "skill") == meant


@pytest.mark.parametrize(("typed", "message"), [("guns", "could be Guns"), ("dance", "Did you mean Lance")])
def test_an_unclear_name_is_never_guessed(typed, message):
    with pytest.raises(Refusal, match=message):
        choose(typed, SKILLS, "skill")


def test_a_wrong_number_is_not_a_typo():
    with pytest.raises(Refusal):
        choose("Bandit 5", ["Bandit 1"], "character")


def test_completions_put_beginnings_first():
    assert completions("p", ["Guns (Pistol)", "Poisons", "Rope"]) == ["Poisons", "Guns (Pistol)"]


def test_completions_put_an_exact_match_first_however_late_it_comes():
    names = [*(f"Stunt {number}" for number in range(30)), "ST"]
    assert completions(" st", names) == ["ST", *names[:24]]
    assert completions("", names) == names[:25]


@given(st.text())
def test_clean_text_is_one_trimmed_line(text):
    assert clean(text) == clean(text).strip()
    assert "\n" not in clean(text)
    assert fold(f" {text} ") == fold(text)
