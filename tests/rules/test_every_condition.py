"""Properties of every registered condition, so that a new one is covered without a new test."""

import os

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.game.records import decode_character, encode_state
from bot.practice import PARTIES
from bot.rules import timeline
from bot.rules.advance import advance
from bot.rules.character import Activity, Character, State
from bot.rules.events import Audience
from bot.rules.games import RULESETS
from bot.rules.gametime import DAY, HOUR, MINUTE
from bot.rules.scene import Scene
from bot.rules.world import Options, World
from bot.sheets.statblock import read_stats

KINDS = [
    pytest.param(ruleset, kind, id=f"{ruleset.key}-{kind.__name__}")
    for ruleset in RULESETS.values()
    for kind in ruleset.conditions
]
SPANS = st.lists(st.sampled_from([1, 7, MINUTE, 10 * MINUTE, 1700, HOUR, 5 * HOUR, DAY]), min_size=2, max_size=5)
KEYS = st.text("0123456789", min_size=1, max_size=4)


def scene_with(ruleset, kind, key, *, secret=False, hurt=0):
    """The practice party, the first of whom has the condition."""
    party = {}
    for number, line in enumerate(PARTIES[ruleset.key], 1):
        party[number] = Character(number, read_stats(line, ruleset.key).sheet, State(owner=number))
        ruleset.equip(party[number])
    scene = Scene(ruleset, World(ruleset.key, key, options=Options(bleeding=True)), party, bytes)
    party[1].state.pools[next(iter(ruleset.pool_labels))] -= hurt
    scene.stir(party[1])
    if not kind.standing:
        scene.attach(party[1], kind(secret=secret))
    timeline.resolve_consequences(scene)
    return scene


def stored_and_reloaded(scene):
    party = {
        number: decode_character(scene.ruleset, number, who.sheet, encode_state(who))
        for number, who in scene.characters.items()
    }
    return Scene(scene.ruleset, scene.world, party, os.urandom)


def pass_time(scene, seconds, doing=None, through=True):
    end = scene.now + seconds
    for _ in advance(scene, seconds, doing=doing, through=through):
        pass
    return scene.now == end


def stored(scene):
    party = scene.characters.values()
    return scene.now, [msgspec.json.decode(encode_state(who)) for who in party], [who.sheet for who in party]


@pytest.mark.parametrize(("ruleset", "kind"), KINDS)
@settings(max_examples=8)
@given(spans=SPANS, key=KEYS, doing=st.sampled_from([None, *Activity]), secret=st.booleans(), hurt=st.integers(0, 2))
def test_splitting_an_advance_changes_nothing(ruleset, kind, spans, key, doing, secret, hurt):
    whole, split = (scene_with(ruleset, kind, key, secret=secret, hurt=hurt) for _ in range(2))
    if not pass_time(whole, sum(spans), doing):
        spans = [whole.now - split.now]
    for span in spans:
        split = stored_and_reloaded(split)
        pass_time(split, span, doing)
    assert stored(split) == stored(whole)


@pytest.mark.parametrize(("ruleset", "kind"), KINDS)
@settings(max_examples=6)
@given(key=KEYS, secret=st.booleans())
def test_the_clock_never_kills_without_stopping_first(ruleset, kind, key, secret):
    scene = scene_with(ruleset, kind, key, secret=secret)
    victim, end = scene.characters[1], scene.now + 20 * DAY
    for _ in range(30):
        if victim.state.dead or scene.now >= end:
            break
        scene = stored_and_reloaded(scene)
        victim, began, warned = scene.characters[1], scene.now, bool(timeline.pending(scene))
        pass_time(scene, end - scene.now, through=False)
        assert not victim.state.dead or (warned and scene.now == began)


@pytest.mark.parametrize(("ruleset", "kind"), KINDS)
@settings(max_examples=4)
@given(key=KEYS)
def test_a_secret_condition_never_names_itself_to_the_table(ruleset, kind, key):
    scene = scene_with(ruleset, kind, key, secret=True)
    pass_time(scene, 3 * DAY)
    title = kind().title
    shown = {getattr(event, "name", "") for event in scene.events if event.audience is Audience.TABLE}
    causes = [event for event in scene.events if getattr(event, "cause", "") == title]
    assert all(event.cause_secret for event in causes)
    # Some conditions, such as unconsciousness, can also follow openly from a secret one of their own kind.
    assert title not in shown or scene.characters[1].state.doses.get(kind.__name__, 0) != 1
