"""Checks that hold for every command, so that a new one is covered without a new test."""

import pytest

from bot.help.reference import all_commands
from bot.rulebook.index import topics
from bot.rules.games import RULESETS

COMMANDS = all_commands()
PROCEDURES = {kind.command for ruleset in RULESETS.values() for kind in ruleset.commands.values()} - {""}
EXAMPLES = [
    pytest.param(name, rules, lines, id=f"{name}-{rules}")
    for name, command in COMMANDS.items()
    for rules, lines in command.extras.get("examples", {}).items()
]


def _size(node):
    own = sum(len(str(node.get(key, ""))) for key in ("name", "description", "value"))
    return own + sum(map(_size, [*node.get("options", ()), *node.get("choices", ())]))


def _walk(node):
    yield node
    for child in node.get("options", ()):
        yield from _walk(child)


async def test_the_tree_fits_discords_limits(game):
    payloads = [command.to_dict(game.bot.tree) for command in game.bot.tree.get_commands()]
    assert 0 < len(payloads) <= 100
    for payload in payloads:
        assert _size(payload) <= 8000, payload["name"]
        for node in _walk(payload):
            assert 1 <= len(node["name"]) <= 32
            assert 1 < len(node["description"]) <= 100, node["name"]
            assert not node["description"].endswith("…"), f"{node['name']}: cut short"
            assert len(node.get("options", ())) <= 25
            assert len(node.get("choices", ())) <= 25
            if node.get("type") == 3 and not node.get("choices"):
                assert node.get("max_length"), f"{payload['name']} {node['name']} takes text of any length"


@pytest.mark.parametrize("name", COMMANDS)
def test_a_command_has_an_example(name):
    examples = COMMANDS[name].extras["examples"]
    assert all(lines[-1].startswith(f"/{name}") for lines in examples.values())


@pytest.mark.parametrize("name", sorted(PROCEDURES))
def test_a_commands_options_are_the_fields_of_its_procedures(name):
    kinds = {key: ruleset.commands[name] for key, ruleset in RULESETS.items() if name in ruleset.commands}
    options = {option.name for option in COMMANDS[name].parameters} - {"who", "show", "secret"}
    assert options == {field for kind in kinds.values() for field in kind.__struct_fields__} - {"from_form"}
    assert set(kinds) <= set(COMMANDS[name].extras["examples"])


@pytest.mark.parametrize(("name", "rules", "lines"), EXAMPLES)
async def test_an_example_works(game, few_runs, name, rules, lines):
    await game.open_practice(rules)
    for line in lines:
        reply = await game.do(line)
    assert reply.text or reply.result.modal


@pytest.mark.parametrize(
    ("rules", "rule"),
    [pytest.param(topic.game, rule, id=f"{topic.game}-{rule.name}") for topic in topics() for rule in topic.rule],
)
async def test_a_rules_example_works(game, few_runs, rules, rule):
    await game.open_practice(rules)
    for line in rule.example:
        reply = await game.do(line)
    assert reply.text or reply.result.modal
