"""Checks that hold for every command, so that a new one is covered without a new test."""

import pytest
from msgspec import structs

from bot.help.reference import all_commands
from bot.rulebook.index import topics
from bot.rules.games import RULESETS

COMMANDS = all_commands()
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


@pytest.mark.parametrize("ruleset", RULESETS.values(), ids=RULESETS)
def test_what_a_procedure_requires_is_an_option_of_its_command(ruleset):
    for name, procedure in ruleset.commands.items():
        if name == procedure.command:
            required = {field.name for field in structs.fields(procedure) if field.required}
            assert required <= {option.name for option in COMMANDS[name].parameters}, name
            assert ruleset.key in COMMANDS[name].extras["examples"], name


@pytest.mark.parametrize(("name", "rules", "lines"), EXAMPLES)
async def test_an_example_works(game, name, rules, lines):
    await game.open_practice(rules)
    for line in lines:
        reply = await game.do(line)
    assert reply.text or reply.result.modal


@pytest.mark.parametrize(
    ("rules", "rule"),
    [pytest.param(topic.game, rule, id=f"{topic.game}-{rule.name}") for topic in topics() for rule in topic.rule],
)
async def test_a_rules_example_works(game, rules, rule):
    await game.open_practice(rules)
    for line in rule.example:
        reply = await game.do(line)
    assert reply.text or reply.result.modal
