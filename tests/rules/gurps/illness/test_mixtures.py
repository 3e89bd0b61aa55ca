"""Several illnesses at once."""

import random

from hypothesis import given, settings
from hypothesis import strategies as st

from bot.rules import timeline
from bot.rules.gurps.illness.catalogue import DISEASES, POISONS
from bot.rules.gurps.illness.disease import CAUGHT, Disease
from bot.rules.gurps.illness.drinking import Drink
from bot.rules.gurps.illness.drugs import Drug
from bot.rules.gurps.illness.infection import Infect
from bot.rules.gurps.illness.poisoning import Poison
from bot.rules.scene import Scene
from tests.harness import three_d
from tests.rules.test_every_condition import KEYS, SPANS, scene_with
from tests.stage import pass_time, stored, stored_and_reloaded

ILLS = [
    *(Poison(name=name, exposure="20s") for name in POISONS),
    *(Disease(name=name, contact=CAUGHT) for name in DISEASES),
    *(Drug(name=name, doses=2) for name in ("stimulant", "hallucinogen", "sedative", "heroin")),
    Infect(modifier=-9),
]


def afflicted(key, drinks, ills, secret):
    scene = scene_with("gurps", None, key)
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


async def test_cold_hunger_arsenic_and_a_disease_keep_one_timeline(game):
    await game.open("gurps", "Mara: HT 10")
    await game.do("/hazard cold temperature: 20 who: Mara")
    await game.do("/condition add name: starving who: Mara")
    await game.do("/afflict poison name: arsenic who: Mara")
    await game.do("/afflict disease name: camp flux who: Mara contact: already caught")

    # Cold is HT every half hour, and comes before arsenic's hourly HT-2.
    morning = [*three_d(11, 10, 9), 3, *three_d(10, 12, 9), 2, *three_d(10, 10, 8)]
    await game.do("/clock advance by: until 11:00 through: True", morning)
    assert await game.pools("Mara") == {"hp": 5, "fp": 8}

    # At 16:00 the cold bites and a meal is missed. At 20:00 the flux does its 1d-3.
    await game.do("/clock advance by: until 20:00 through: True", [*three_d(*[10] * 9, 11, *[10] * 8), 5])
    assert await game.pools("Mara") == {"hp": 3, "fp": 6}

    # Warmth brings back the cold's 3 FP. Two more meals are missed, and HT-1 ends the flux at 08:00.
    await game.do("/condition remove name: cold who: Mara")
    await game.do("/clock advance by: until 08:00 through: True", three_d(9))
    assert await game.pools("Mara") == {"hp": 3, "fp": 7}
    assert await game.conditions("Mara") == ["starving", "reeling"]
