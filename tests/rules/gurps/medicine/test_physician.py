"""A physician's care needs the physician."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.rules import timeline
from bot.rules.character import Activity
from bot.rules.gametime import HOUR, MINUTE, MONTH
from bot.rules.gurps.medicine.physician import Tending, UnderCare
from bot.rules.gurps.wounds.crippling import Crippled
from bot.rules.gurps.wounds.mortality import MortalWound
from bot.rules.gurps.wounds.unconsciousness import knock_out
from tests.harness import three_d
from tests.rules.test_every_condition import KEYS, SPANS, scene_with
from tests.stage import pass_time, stored, stored_and_reloaded

ABSENCES = pytest.mark.parametrize(
    ("leave", "come_back"),
    [
        ("/condition add name: unconscious who: Aldo duration: 5d", "/condition remove name: unconscious who: Aldo"),
        ("/activity doing: away who: Aldo", "/activity doing: routine who: Aldo"),
    ],
)


async def under_care(game, hp):
    await game.open("gurps", f"Mara: HT 10, HP {hp}/10", "Aldo: Physician 14")
    await game.do("/treat care who: Mara by: Aldo")


@ABSENCES
async def test_no_roll_and_no_bonus_until_the_doctor_is_back(game, leave, come_back):
    await under_care(game, 5)
    await game.do(leave)
    await game.do("/clock advance by: 1d doing: rest", three_d(11))
    assert (await game.pools("Mara"))["hp"] == 5
    await game.do(come_back)
    await game.do("/clock advance by: 1d doing: rest", three_d(11, 11))
    assert (await game.pools("Mara"))["hp"] == 7


@ABSENCES
async def test_a_mortal_wound_is_rolled_for_unaided(game, leave, come_back):
    await under_care(game, 5)
    await game.do("/condition add name: mortal wound who: Mara")
    await game.do(leave)
    await game.do("/clock advance by: 1h through: true", three_d(11))
    assert "dead" in await game.conditions("Mara")


@ABSENCES
async def test_a_lasting_injury_is_shortened_only_once_the_doctor_is_back(game, leave, come_back):
    await under_care(game, 5)
    await game.do(leave)
    assert "sooner" not in await game.do("/condition add name: crippled arm who: Mara duration: 5 months")
    assert "will mend sooner" in await game.do(come_back)


def with_a_fainting_doctor(key, seconds, mortal):
    scene = scene_with("gurps", None, key, hurt=6)
    patient, doctor = scene.characters[1], scene.characters[2]
    scene.attach(patient, UnderCare(doctor=doctor.id, skill=16))
    scene.attach(doctor, Tending())
    timeline.resolve_consequences(scene)
    knock_out(scene, doctor, seconds)
    scene.attach(patient, MortalWound() if mortal else Crippled.by_hand(scene, patient, 5 * MONTH))
    timeline.resolve_consequences(scene)
    return scene


def test_a_doctor_who_wakes_at_once_puts_off_the_roll_against_death():
    scene = with_a_fainting_doctor("1", MINUTE, mortal=True)
    began, wound = scene.now, scene.characters[1].find(MortalWound)
    assert wound.due == began + 30 * MINUTE
    pass_time(scene, MINUTE)
    assert wound.due == began + HOUR


@given(KEYS, st.sampled_from([5, 20 * MINUTE, 2 * HOUR]), st.booleans(), SPANS, st.sampled_from([None, *Activity]))
def test_splitting_an_advance_changes_nothing(key, seconds, mortal, spans, doing):
    whole, split = (with_a_fainting_doctor(key, seconds, mortal) for _ in range(2))
    assert pass_time(whole, sum(spans), doing)
    for span in spans:
        split = stored_and_reloaded(split)
        pass_time(split, span, doing)
    assert stored(split) == stored(whole)
