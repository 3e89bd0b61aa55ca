"""Several illnesses at once."""

import random

from hypothesis import given, settings
from hypothesis import strategies as st

from bot.rules import timeline
from bot.rules.games import RULESETS
from bot.rules.gurps.illness.aging import Aging
from bot.rules.gurps.illness.catalogue import DISEASES, POISONS
from bot.rules.gurps.illness.disease import CAUGHT, Disease
from bot.rules.gurps.illness.drinking import Drink
from bot.rules.gurps.illness.drugs import Drug
from bot.rules.gurps.illness.infection import Infect
from bot.rules.gurps.illness.poison import Poison
from bot.rules.scene import Scene
from tests.rules.test_every_condition import KEYS, SPANS, pass_time, scene_with, stored, stored_and_reloaded

ILLS = [
    *(Poison(name=name, exposure="20s") for name in POISONS),
    *(Disease(name=name, contact=CAUGHT) for name in DISEASES),
    *(Drug(name=name, doses=2) for name in ("stimulant", "hallucinogen", "sedative", "heroin")),
    Infect(modifier=-9),
]


def afflicted(key, drinks, ills, secret):
    scene = scene_with(RULESETS["gurps"], Aging, key)
    scene = Scene(scene.ruleset, scene.world, scene.characters, random.Random(key).randbytes)
    Drink(drinks=drinks).apply(scene, scene.characters[1])
    with scene.secretly() if secret else scene.openly():
        for ill in ills:
            ill.apply(scene, scene.characters[1])
    timeline.resolve_consequences(scene)
    return scene


@settings(max_examples=100)
@given(KEYS, st.integers(1, 9), st.lists(st.sampled_from(ILLS), max_size=4), st.booleans(), SPANS)
def test_splitting_an_advance_changes_no_mixture(key, drinks, ills, secret, spans):
    whole, split = (afflicted(key, drinks, ills, secret) for _ in range(2))
    assert pass_time(whole, sum(spans))
    for span in spans:
        split = stored_and_reloaded(split)
        pass_time(split, span)
    assert stored(split) == stored(whole)
