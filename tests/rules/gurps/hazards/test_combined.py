"""Hazards in any mix, on terms other than the typical ones that the tests of every condition use."""

from contextlib import suppress
from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.rules import timeline
from bot.rules.errors import Refusal
from bot.rules.events import Audience
from bot.rules.gurps.hazards.acceleration import Accelerate
from bot.rules.gurps.hazards.acid import Corrode
from bot.rules.gurps.hazards.air_pressure import ChangeAir
from bot.rules.gurps.hazards.atmospheres import BreatheBadAir
from bot.rules.gurps.hazards.bends import AscendFast, Recompress
from bot.rules.gurps.hazards.cold import Freeze
from bot.rules.gurps.hazards.collisions import Collide
from bot.rules.gurps.hazards.electricity import Electrify
from bot.rules.gurps.hazards.falling import DropObject, Fall
from bot.rules.gurps.hazards.flame import Burn
from bot.rules.gurps.hazards.gravity import ChangeGravity
from bot.rules.gurps.hazards.heat import Swelter
from bot.rules.gurps.hazards.pressure import Dive
from bot.rules.gurps.hazards.radiation import Irradiate, TreatRadiation
from bot.rules.gurps.hazards.suffocation import Drown
from bot.rules.gurps.hazards.vacuum import EnterVacuum
from tests.rules.test_every_condition import KEYS, SPANS, scene_with
from tests.stage import pass_time, stored, stored_and_reloaded

PROCEDURES = [
    *(Freeze(temperature=degrees, wind="strong", wet=True) for degrees in ("-40", "30", "60")),
    Freeze(temperature="30", kind="water"),
    *(Swelter(temperature=degrees) for degrees in ("70", "130", "500")),
    *(ChangeAir(altitude=air) for air in ("0", "9000 ft", "9 km", "0 atm", "20 atm")),
    *(BreatheBadAir(kind=kind) for kind in ("pollutants", "corrosive", "mostly corrosive", "no oxygen")),
    *(ChangeGravity(g=g, suited=True) for g in ("0", "1", "3")),
    *(Dive(depth=depth) for depth in ("0", "40 ft", "30 atm")),
    *(Irradiate(dose=dose, kind="fallout") for dose in ("90", "900", "2/day", "2000/h")),
    *(TreatRadiation(kind=kind) for kind in ("drug", "chelation")),
    *(Burn(kind=kind) for kind in ("flames", "shield")),
    *(Corrode(kind=kind, face=True) for kind in ("immersion", "swallowed")),
    *(EnterVacuum(kind="decompression"), Electrify(damage="2d"), Fall(height="3"), AscendFast(), Recompress(), Drown()),
]
STEPS = st.lists(st.tuples(st.sampled_from(PROCEDURES), st.booleans(), st.sampled_from([1, 90, 4000])), max_size=4)


def exposed(key, steps):
    scene = scene_with("gurps", None, key)
    scene.caller = SimpleNamespace(is_gm=True)
    scene._noise = lambda size: (key.encode() * size)[:size]
    for procedure, secret, seconds in steps:
        if scene.characters[1].state.dead:
            break
        try:
            with scene.told_to(Audience.GM if secret else Audience.TABLE):
                procedure.apply(scene, scene.characters[1])
        except Refusal as refusal:
            assert "without secret" in str(refusal)
        timeline.resolve_consequences(scene)
        pass_time(scene, seconds)
    return scene


@settings(max_examples=80)
@given(key=KEYS, steps=STEPS, spans=SPANS)
def test_splitting_an_advance_changes_nothing_under_any_mix(key, steps, spans):
    whole, split = exposed(key, steps), exposed(key, steps)
    assert pass_time(whole, sum(spans))
    for span in spans:
        split = stored_and_reloaded(split)
        pass_time(split, span)
    assert stored(split) == stored(whole)


FIGURES = st.tuples(
    st.sampled_from(["", "0", "0.0000001", ".5", "1/0", "7", "1,5", "−2", "999999", "999999999", "pf", "2d"]),
    st.sampled_from(["", " g", " atm", " ft", " mi", "/s", "/99y", " per ", " mph", " lead", " mi lead", " a day"]),
).map("".join)


@pytest.mark.parametrize(
    "build",
    [
        lambda one, two: Fall(height=one, gravity=two),
        lambda one, two: Fall(height=one, air=two, onto="water"),
        lambda one, two: DropObject(height=one, hp=9),
        lambda one, two: Collide(speed=one, own_speed=two, hp=9, kind="head-on"),
        lambda one, two: Freeze(temperature=one, wind=two),
        lambda one, two: Irradiate(dose=one, shield=two),
        lambda one, two: ChangeGravity(g=one, home=two),
        lambda one, two: Accelerate(g=one, home=two, thrown=True),
        lambda one, two: Dive(depth=one, native=two),
        lambda one, two: ChangeAir(altitude=one),
        lambda one, two: Electrify(damage=one, contact=two),
    ],
)
@given(one=FIGURES, two=FIGURES)
def test_any_figure_is_refused_or_leaves_a_state_that_can_be_stored(build, one, two):
    scene = exposed("1", [])
    with suppress(Refusal):
        build(one, two).apply(scene, scene.characters[1])
        timeline.resolve_consequences(scene)
        pass_time(scene, 120)
        assert stored(stored_and_reloaded(scene)) == stored(scene)
