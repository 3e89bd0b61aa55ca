"""Properties of every registered condition, so that a new one is covered without a new test."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.rules import timeline
from bot.rules.character import Activity
from bot.rules.decisions import waiting
from bot.rules.events import Audience
from bot.rules.games import RULESETS
from bot.rules.gametime import DAY, HOUR, MINUTE
from tests.stage import new_scene, pass_time, stored, stored_and_reloaded

KINDS = [
    pytest.param(ruleset.key, kind, id=f"{ruleset.key}-{kind.__name__}")
    for ruleset in RULESETS.values()
    for kind in ruleset.conditions
]
SPANS = st.lists(st.sampled_from([1, 7, MINUTE, 10 * MINUTE, 1700, HOUR, 5 * HOUR, DAY]), min_size=2, max_size=5)
KEYS = st.text("0123456789", min_size=1, max_size=4)


def scene_with(game, kind, key, *, secret=False, hurt=0):
    """The practice party, the first of whom has the condition, if one is given."""
    scene = new_scene(game, key=key, bleeding=True)
    first = scene.characters[1]
    first.state.pools[next(iter(scene.ruleset.pool_labels))] -= hurt
    scene.stir(first)
    if kind and not kind.standing:
        scene.attach(first, kind(secret=secret))
    timeline.resolve_consequences(scene)
    return scene


@pytest.mark.parametrize(("game", "kind"), KINDS)
@settings(max_examples=8)
@given(spans=SPANS, key=KEYS, doing=st.sampled_from([None, *Activity]), secret=st.booleans(), hurt=st.integers(0, 2))
def test_splitting_an_advance_changes_nothing(game, kind, spans, key, doing, secret, hurt):
    whole, split = (scene_with(game, kind, key, secret=secret, hurt=hurt) for _ in range(2))
    if not pass_time(whole, sum(spans), doing):
        spans = [whole.now - split.now]
    for span in spans:
        split = stored_and_reloaded(split)
        pass_time(split, span, doing)
    assert stored(split) == stored(whole)


@pytest.mark.parametrize(("game", "kind"), KINDS)
@settings(max_examples=6)
@given(key=KEYS, secret=st.booleans())
def test_the_clock_never_kills_without_stopping_first(game, kind, key, secret):
    scene = scene_with(game, kind, key, secret=secret)
    victim, end = scene.characters[1], scene.now + 20 * DAY
    for _ in range(30):
        if victim.state.dead or scene.now >= end:
            break
        scene = stored_and_reloaded(scene)
        victim, began, warned = scene.characters[1], scene.now, bool(waiting(scene))
        pass_time(scene, end - scene.now, through=False)
        assert not victim.state.dead or (warned and scene.now == began)


@pytest.mark.parametrize(("game", "kind"), KINDS)
@settings(max_examples=4)
@given(key=KEYS)
def test_a_secret_condition_never_names_itself_to_the_table(game, kind, key):
    scene = scene_with(game, kind, key, secret=True)
    pass_time(scene, 3 * DAY)
    title = kind().title
    public = [event for event in scene.events if event.audience is Audience.TABLE]
    assert all(event.cause_secret for event in scene.events if getattr(event, "cause", "") == title)
    # Some conditions, such as unconsciousness, can also follow openly from a secret one of their own kind.
    if scene.characters[1].state.doses.get(kind.__name__, 0) == 1:
        words = [getattr(event, part, "") for event in public for part in ("name", "text", "detail", "label")]
        assert not [text for text in words if re.search(rf"\b{re.escape(title)}\b", str(text), re.IGNORECASE)]
