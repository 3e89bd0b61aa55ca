"""Every word of a roll or a blow is read or refused, in any order."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.rules.errors import Refusal
from bot.rules.events import SuccessRolled
from bot.rules.gurps.damage.command import read_blow
from bot.rules.gurps.rolls.catalogue import CATALOGUE
from tests.harness import three_d
from tests.rules.alien.crew import crew, d, state
from tests.stage import Stage

MARA = "Mara: ST 11, DX 12, IQ 11, HP 30, Stealth 14, Windstorm 13, Broadsword (14): 1d+2 cut, Rifle (13): 5d pi"


def target_of(stage, what):
    stage.do(f"/roll what: {what}", three_d(10))
    return next(event.target for event in stage.scene.events if isinstance(event, SuccessRolled))


@pytest.mark.parametrize(
    ("what", "target"),
    [
        *[(what, 12) for what in ("Stealth-2", "-2 Stealth", "Stealth -2 bad leg", "Stealth -2 pain in the leg")],
        *[(what, 11) for what in ("Stealth 11", "11 Stealth", "Stealth at 11", "Stealth -2 13", "Stealth roll 11")],
        *[
            (what, 9)
            for what in ("Broadsword to neck", "neck Broadsword", "Broadsword-5 neck", "Broadsword -5 to neck")
        ],
        ("Broadsword -2 to neck", 7),
        ("Broadsword -3 face", 11),
        ("Broadsword -2 wounded arm", 12),
        ("Broadsword -2 darkness neck", 7),
        ("Sword", 14),
        ("DX-2 Stealth gear", 10),
        ("Sword Dancing 12", 12),
        ("Fast Draw Knife 15", 15),
        ("Driving", 7),
        ("Lance", 7),
        ("Shadowing", 10),
        ("Thaumatology", 4),
    ],
)
def test_a_roll_means_the_same_however_it_is_put(what, target):
    assert target_of(Stage("gurps", MARA), what) == target


@pytest.mark.parametrize(
    "what",
    [
        *("Broadsword at Goblin 5", "Windstorm cost 3", "Stealth 12 13", "6 2", "Stealth past the guard"),
        *("Electronics Operation fast", "Stealth to neck to arm", "2d 1d", "4d+2/2", "2d cut to the moon", "4d/0"),
    ],
)
async def test_a_word_or_number_with_no_place_is_refused(game, what):
    await game.open("gurps", MARA)
    await game.refused(f"/roll what: {what}", by=game.ann)


async def test_a_location_after_a_modifier_is_hit_and_wounded(game):
    await game.open("gurps", MARA, "Aldo: HP 20")
    assert "10 vs 13" in await game.do("/roll what: Broadsword +4 AoA to neck", three_d(10), by=game.ann)
    await game.press("roll 1d+2 cut", [1], by=game.ann)
    await game.press("Apply 3 cut to neck")
    await game.press("Aldo")
    assert (await game.pools("Aldo"))["hp"] == 14


@pytest.mark.parametrize(
    ("what", "faces", "total"), [("4d/2", [3, 3, 3, 2], 5), ("4d/2+1", [6] * 4, 13), ("1d luck +2", [3], 5)]
)
async def test_dice_are_divided_and_added_to(game, what, faces, total):
    assert (await game.do(f"/roll what: {what}", faces)).text.startswith(f"🎲 {total} ")


@pytest.mark.parametrize("what", ["2d+2 cut to skull", "sw+3 cut to skull"])
async def test_any_rolled_damage_has_a_button_to_apply_it(game, what):
    await game.open("gurps", MARA)
    game.fixed_die = 2
    await game.do(f"/roll what: {what}", by=game.ann)
    assert "Apply 6 cut to skull" in game.seen_by(game.gm)


@pytest.mark.parametrize(
    ("sheet", "what", "faces", "lost"),
    [
        # The blast, a location for the one fragment, and its damage.
        ("", "4d cr ex nkb [2d]", [1, 1, 1, 1, 1, 1, *three_d(10)], 4 + 3),
        ("", "1d+1 imp + follow-up 2d tox", [1, 2, 3], 4 + 5),
        ("DR 2", "1d+1 imp + follow-up 2d tox", [1], 0),
        ("DR 1", "1d+1 imp plus 2d tox follow-up", [1, 2, 3], 2 + 5),
        ("", "6 pi inc", [], 7),
        ("", "cut 2 +2", [], 6),
        ("Injury Tolerance (Damage Reduction 2)", "8 cut", [], 6),
        *[("", f"21 cr ex nkb at {yards} yd", [], lost) for yards, lost in ((1, 7), (2, 3), (7, 1), (8, 0))],
        # Fragments at 5 yd roll against 13, and a margin of 6 is three hits.
        ("", "0 cr ex [2d] 5 yd", [*three_d(7), *[1, 1, *three_d(10)] * 3], 9),
        ("", "0 cr ex [2d] 11 yd", [], 0),
    ],
)
async def test_every_part_of_a_blow_lands(game, sheet, what, faces, lost):
    await game.open("gurps", f"Aldo: HP 40, {sheet}")
    await game.do(f"/damage what: {what} who: Aldo", faces)
    assert (await game.pools("Aldo"))["hp"] == 40 - lost


@pytest.mark.parametrize(("trait", "target"), [("", 9), ("Perfect Balance", 13)])
async def test_double_knockback_doubles_the_yards_and_perfect_balance_helps(game, trait, target):
    await game.open("gurps", f"Aldo: HP 40, {trait}")
    reply = await game.do("/damage what: 12 cr dkb who: Aldo", three_d(9))
    assert "2 yd" in reply
    assert f"9 vs {target}" in reply


async def test_two_numbers_are_base_and_stress_dice(game):
    await crew(game)
    assert "Base 2 2 2 2 2 2 · Stress 3 3" in await game.do("/roll what: 6 2", d("222222 33"), by=game.ann)
    await game.refused("/roll what: Ranged Combat at Lund 5", by=game.ann)


async def test_doubled_armour_rolls_twice_the_dice(game):
    await crew(game, "Armour 2")
    await game.do("/damage what: 3 armor doubled who: Reyes", d("2266"))
    assert await state(game) == (2, 1)


def test_every_basic_set_skill_is_known_with_defaults_that_exist():
    attributes = {"st", "dx", "iq", "ht", "will", "per"}
    assert len(CATALOGUE) == 275
    assert all(
        source in CATALOGUE or source in attributes for each in CATALOGUE.values() for source, _ in each.defaults
    )


ROLL_PARTS = ["Broadsword", "to neck", "-2 darkness", "+1", "13"]
BLOW_PARTS = ["2d+1", "imp", "(2)", "to left arm", "inc", "nkb"]


@given(st.permutations(BLOW_PARTS))
def test_the_order_of_a_blows_words_does_not_matter(parts):
    assert read_blow(" ".join(parts)) == read_blow(" ".join(BLOW_PARTS))


@settings(max_examples=300)
@given(st.permutations(ROLL_PARTS), st.integers(1, len(ROLL_PARTS)))
def test_dropping_or_moving_words_never_changes_a_roll_unseen(parts, kept):
    """Whatever is typed is refused, or has its effect, or is shown in the reply as a reason."""
    parts, stage = parts[:kept], Stage("gurps", MARA)
    try:
        reply = stage.do(f"/roll what: {' '.join(parts)}", three_d(10))
    except Refusal:
        return
    rolled = next(event for event in stage.scene.events if isinstance(event, SuccessRolled))
    reasons = " ".join(modifier.source for modifier in rolled.modifiers)
    worth = {"to neck": -5, "-2 darkness": -2, "+1": 1}
    assert rolled.target - rolled.level == sum(worth.get(part, 0) for part in parts)
    assert rolled.level == (13 if "13" in parts and "13" not in reasons else 14)
    assert all(part.split()[-1] in reply for part in parts)
