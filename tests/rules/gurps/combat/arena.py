"""Shorthand for fights on a stage."""

from bot.rules.events import SuccessRolled
from tests.harness import three_d
from tests.stage import Stage

HIT, MISS = 8, 16
"""Totals that hit and miss at ordinary levels, and are critical at none."""


def duel(attacker="", defender="", *, fight=True, npc=False, **options):
    """Ann's turn comes first. Her HP and Bob's are too many for most blows to force a roll."""
    stage = Stage("gurps", f"Ann: Basic Speed 7, Dodge 9, HP 19, {attacker}", f"Bob: {defender}", **options)
    stage["Bob"].state.npc = npc
    if fight:
        stage.start_fight()
    return stage


def dice(*steps):
    """A number is the total of 3d, and a list is single dice."""
    return [face for step in steps for face in (step if isinstance(step, list) else three_d(step))]


def targets(stage):
    """The target of each success roll in the last step."""
    return [event.target for event in stage.scene.events if isinstance(event, SuccessRolled)]


def lost(stage, name):
    who = stage[name]
    return stage.scene.ruleset.maximum(who.sheet, "hp") - who.state.pools["hp"]
