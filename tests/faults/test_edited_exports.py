"""A player can edit a character's export and import it. No condition in it may stop the table's clock."""

import msgspec
import pytest

from bot.game.character_file import resume
from bot.rules import timeline
from bot.rules.condition import Condition
from bot.rules.decisions import Decision
from bot.rules.games import RULESETS
from bot.rules.gametime import DAY
from tests.faults.parsers import SHEETS, finish, perform, scene_of
from tests.faults.scenes import SOAK
from tests.faults.typing_in import some

# An export holds no decisions.
KINDS = {
    (rules, kind.__name__): kind
    for rules, ruleset in RULESETS.items()
    for kind in ruleset.conditions
    if not issubclass(kind, Decision)
}


def spelt_out(value):
    """As JSON would hold it, with the defaults written too."""
    plain = msgspec.to_builtins(value)
    if isinstance(value, msgspec.Struct) and isinstance(plain, dict):
        return plain | {field: spelt_out(getattr(value, field)) for field in value.__struct_fields__}
    return [spelt_out(item) for item in value] if isinstance(value, list | tuple) else plain


def edits(value):
    """Copies with one thing changed."""
    if isinstance(value, dict):
        return [value | {key: edit} for key in value if key != "type" for edit in edits(value[key])]
    if isinstance(value, list):
        return [[], *([*value[:at], edit, *value[at + 1 :]] for at, item in enumerate(value) for edit in edits(item))]
    if isinstance(value, bool | str):
        return [not value if isinstance(value, bool) else "zq"]
    return [0, -1, -(10**9), 5000, 10**9, None]


def exported(rules, name):
    scene, kind = scene_of(rules, SHEETS[rules][:1]), KINDS[rules, name]
    condition = kind() if kind.standing else scene.attach(scene.characters[1], kind())
    return spelt_out(condition) | {"started": 0, "due": condition.due and condition.due - scene.now}


def is_taken(rules, state):
    scene = scene_of(rules, SHEETS[rules][:1])
    taken = resume(scene, scene.characters[1], state, False)
    perform(scene, "status")
    finish(scene)
    next(timeline.run(scene, scene.now + DAY, timeline.Stops.NEVER), None)
    assert scene.now > scene_of(rules, ()).now
    return taken


@pytest.mark.parametrize("rules", RULESETS)
def test_an_edited_condition_is_left_out_or_runs(rules, record_property):
    states = [exported(*key) for key in KINDS if key[0] == rules]
    assert [state["type"] for state in states if not is_taken(rules, state)] == []
    edited = [edit for state in states for edit in edits(state)]
    for state in edited if SOAK else some(edited, 150, rules):
        is_taken(rules, state)
    record_property("counts", {"edits": len(edited)})


@pytest.mark.parametrize(
    ("name", "edit"), [("Agony", {"recurred": -(10**9)}), ("Poisoned", {"doses": 0}), ("Impaired", {"attribute": "zq"})]
)
def test_a_condition_that_would_stop_the_clock_is_left_out(name, edit):
    assert not is_taken("gurps", exported("gurps", name) | edit)


def test_a_condition_that_never_leaves_its_second_is_stopped_and_does_not_hang():
    class Endless(Condition):
        def fall_due(self, scene, who):
            self.due = scene.now

    scene = scene_of("alien", SHEETS["alien"][:1])
    scene.attach(scene.characters[1], Endless(due=scene.now))
    timeline.resolve_consequences(scene)
    assert timeline.is_overdue(scene)
