import ast
import warnings
from pathlib import Path

import pytest

import bot.rules
from bot.rules.sheet import Sheet, Trait
from bot.rules.text import fold
from bot.sheets.applied import APPLIED, applied, known_spelling

LOOKUPS = ("trait", "level", "has_trait")
# The rules build these names from parts.
COMPOSED = {"enhanced parry", "enhanced block", *(f"discriminatory {sense}" for sense in ("hearing", "smell", "taste"))}


def nodes(game):
    files = (Path(bot.rules.__file__).parent / game).rglob("*.py")
    return [node for file in files for node in ast.walk(ast.parse(file.read_text(encoding="utf-8")))]


def texts(candidates):
    return {fold(node.value) for node in candidates if isinstance(node, ast.Constant) and isinstance(node.value, str)}


@pytest.mark.parametrize("game", APPLIED)
def test_every_trait_said_to_apply_is_named_by_the_rules(game):
    source = nodes(game)
    assert APPLIED[game].keys() - texts(source) - COMPOSED == set()
    calls = [node for node in source if isinstance(node, ast.Call)]
    lookups = [call for call in calls if getattr(call.func, "attr", getattr(call.func, "id", "")) in LOOKUPS]
    if unlisted := texts(argument for call in lookups for argument in call.args) - APPLIED[game].keys():
        warnings.warn(f"Add to bot/sheets/applied.py: {sorted(unlisted)}", stacklevel=1)


def test_a_self_control_number_applies_and_a_trait_at_level_0_does_not():
    traits = (Trait("Greed", control=12), Trait("Fearlessness", 0), Trait("Fit"), Trait("Luck"))
    assert applied(Sheet("Mara", traits=traits), "gurps") == [traits[0], traits[2]]


@pytest.mark.parametrize("name", ["Hard to Hit", "Outfit", "Lifting", "Breath Control", "Discovery", "Hearing"])
def test_a_different_name_is_not_taken_for_a_misspelling(name):
    assert known_spelling(name, "gurps") is None
