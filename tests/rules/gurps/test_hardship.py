"""Invariants of wounds, wants and care in any mixture."""

from hypothesis import given
from hypothesis import strategies as st

from bot.rules import timeline
from bot.rules.character import Activity
from bot.rules.gurps.body import PARTS
from bot.rules.gurps.damage.hit import hit
from bot.rules.gurps.fatigue.fp import tire
from bot.rules.gurps.fatigue.sleep import Sleepless
from bot.rules.gurps.medicine.physician import UnderCare
from bot.rules.gurps.needs.starvation import Starving
from bot.rules.gurps.needs.thirst import Parched
from tests.rules.test_every_condition import KEYS, SPANS, scene_with
from tests.stage import pass_time, stored, stored_and_reloaded

BLOWS = st.tuples(st.integers(0, 12), st.sampled_from(["cr", "cut", "imp", "burn", "fat"]), st.sampled_from(PARTS))
HARDSHIP = st.tuples(
    KEYS,
    st.lists(BLOWS, max_size=3),
    st.integers(0, 25),
    st.lists(st.sampled_from([Starving, Parched, Sleepless, UnderCare]), unique=True),
)


def suffering(key, blows, fatigue, kinds):
    """Mara, of HP 11 and FP 11."""
    scene = scene_with("gurps", None, key)
    mara = scene.characters[1]
    for kind in kinds:
        scene.attach(mara, kind())
    for amount, damage_type, location in blows:
        hit(scene, mara, amount, damage_type, location=location, knockback=True)
        timeline.resolve_consequences(scene)
    tire(scene, mara, fatigue)
    timeline.resolve_consequences(scene)
    return scene


@given(HARDSHIP, SPANS, st.sampled_from([None, *Activity]))
def test_splitting_an_advance_changes_nothing(hardship, spans, doing):
    whole, split = suffering(*hardship), suffering(*hardship)
    if not pass_time(whole, sum(spans), doing):
        return
    for span in spans:
        split = stored_and_reloaded(split)
        pass_time(split, span, doing)
    assert stored(split) == stored(whole)


@given(HARDSHIP, SPANS, st.sampled_from(Activity))
def test_pools_stay_in_bounds_and_thresholds_follow_them(hardship, spans, doing):
    scene = suffering(*hardship)
    mara = scene.characters[1]
    for span in spans:
        pass_time(scene, span, doing)
        hp, fp = mara.state.pools["hp"], mara.state.pools["fp"]
        assert hp <= 11
        assert -11 <= fp <= 11 - sum(mara.state.held.values())
        assert mara.state.dead or hp > -55
        titles = {condition.title for condition in mara.conditions}
        expected = {"reeling": hp <= 3, "barely conscious": hp <= 0, "tired": fp <= 3, "exhausted": fp <= 0}
        assert mara.state.dead or {name: name in titles for name in expected} == expected
        assert mara.state.dead or fp > -11 or "unconscious" in titles
