import os
from types import SimpleNamespace

import msgspec
import pytest

from bot.game.character_file import export_character, resume
from bot.rules.character import Character, State
from bot.rules.games import RULESETS
from bot.rules.scene import Scene
from bot.rules.sheet import Sheet
from bot.rules.world import World
from bot.sheets.files import read_file

KINDS = [(game, kind) for game, ruleset in RULESETS.items() for kind in ruleset.conditions if kind.shown]


def staged(game, now, is_gm=True):
    who = Character(1, Sheet("Mara"), State())
    RULESETS[game].equip(who)
    world = World(game, "key")
    world.now = now
    scene = Scene(RULESETS[game], world, {1: who}, os.urandom, lambda sides: min(sides, 3))
    scene.caller = SimpleNamespace(is_gm=is_gm, knows_secrets_of=lambda who: True)
    return scene, who


@pytest.mark.parametrize("is_gm", [True, False])
@pytest.mark.parametrize(("game", "kind"), KINDS, ids=[f"{game} {kind.__name__}" for game, kind in KINDS])
def test_every_condition_carries_on_at_a_table_with_another_clock(game, kind, is_gm):
    scene, who = staged(game, 50_000, is_gm)
    scene.attach(who, kind())
    exported = export_character(scene, who)
    reading = read_file(msgspec.json.encode(exported), game)
    later, arrival = staged(game, 900_000, is_gm)
    assert all(resume(later, arrival, ailment.state, ailment.secret) for ailment in reading.conditions)
    assert export_character(later, arrival).conditions == exported.conditions


@pytest.mark.parametrize("state", [{}, {"type": "Levitating"}, {"type": "Starving", "due": 10**30}, {"type": [1]}])
def test_a_damaged_state_is_not_used(state):
    scene, who = staged("gurps", 0)
    before = who.conditions
    assert not resume(scene, who, state, False)
    assert who.conditions == before
