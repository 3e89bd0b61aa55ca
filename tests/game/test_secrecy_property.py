"""A scene is played twice, with and without a secret. Until a symptom shows, a player can tell no difference."""

import re
from functools import cache

import pytest

from bot.examples import parse_line
from bot.game.action import Action
from bot.game.origin import Origin
from bot.help.reference import all_commands
from bot.rules.common.death import Dead
from bot.rules.games import RULESETS
from bot.rules.tags import Ability, Quantity, RollContext, Tag
from tests.harness import run_fresh

SECRETS = [
    pytest.param(ruleset.key, kind, id=f"{ruleset.key}-{kind.__name__}")
    for ruleset in RULESETS.values()
    for kind in ruleset.conditions
    # Death is its own symptom.
    if kind.shown and kind is not Dead
]
PROBES = ["/sheet", "/status", "/status who: party", "/clock show", "/recap", "/condition remove name: x"]
OWN_PROBES = {
    "gurps": [
        "/odds what: DX",
        "/odds what: Dodge",
        "/roll what: HT",
        "/roll what: Stealth",
        "/hp change: -1",
        "/fp change: -1",
    ],
    "alien": ["/odds what: Stamina", "/roll what: Mobility", "/hp change: -1", "/stress change: +1"],
}
SKILLS = ("stamina", "mobility", "observation")
# Only the id of a message or a button may differ.
RANDOM_IDS = re.compile(r"\d{15,}")


class Plant(Action):
    """Give the first character a secret, as any command that takes `secret` would."""

    private = True
    kind: type

    async def run(self, call):
        with call.scene.secretly():
            call.scene.attach(call.table.characters[1], self.kind())


def _treatments(rules):
    for name, command in all_commands().items():
        if name.startswith("treat ") and rules in command.extras["examples"]:
            options = parse_line(command.extras["examples"][rules][-1])[1]
            yield f"/{name}" + "".join(f" {key}: {value}" for key, value in options.items() if key not in ("who", "by"))


async def _visible_state(game):
    """Whatever counts as a symptom: pools, modifiers, blocks and open conditions."""
    who = (await game.table()).characters[1]
    rolls = [RollContext(frozenset({tag})) for tag in Tag] + [RollContext(frozenset(), frozenset(SKILLS))]
    return (
        who.state.pools,
        [who.modifiers(roll) for roll in rolls],
        [who.adjustment(quantity) for quantity in Quantity],
        [who.can(what) for what in (*Ability, *Tag)],
        [each.title for each in who.conditions if each.shown and not each.secret],
    )


async def _frames(game, rules, kind):
    """After each step of a scene: the symptoms around it, what others have seen, and what the owner has."""
    await game.open_practice(rules)
    game.fixed_die = 3
    # Harm that comes every second makes an advance of thousands of events, which is slow on a busy machine.
    game.env.settle_timeout = 60
    name = (await game.table()).characters[1].name
    if kind is not None:
        await game.bot.engine.act(Origin(1, game.gm.id, game.channel.id, 0), Plant(kind))
    steps = [(game.gm, "/clock advance by: 1s through: true")]
    steps += [(game.ann, line) for line in (*PROBES, *OWN_PROBES[rules])]
    steps += [(game.bob, f"{line} who: {name}") for line in _treatments(rules)]
    steps += [(game.gm, f"/clock advance by: {span} through: true") for span in ("10 min", "2h")]
    steps += [(game.gm, "/undo"), (game.ann, "/status"), (game.ann, "/recap"), (game.ann, "/character export")]
    symptoms = await _visible_state(game)
    for user, line in steps:
        await game.call(user, line)
        before, symptoms = symptoms, await _visible_state(game)
        others, owner = (RANDOM_IDS.sub("", game.seen_by(each)) for each in (game.bob, game.ann))
        offered = line == "/status" and await game.suggest(game.ann, "condition remove", "name")
        yield line, (before, symptoms), others, (owner, offered, game.files.get("json"))


@cache
def _without_a_secret(rules):
    async def scene(game):
        return [frame async for frame in _frames(game, rules, None)]

    return run_fresh(scene)


@pytest.mark.parametrize(("rules", "kind"), SECRETS)
def test_a_secret_changes_nothing_for_players_until_a_symptom_and_is_not_named_after(rules, kind):
    plain_frames, title = iter(_without_a_secret(rules)), re.compile(rf"\b{re.escape(kind().title)}\b", re.IGNORECASE)

    async def scene(game):
        shows = False
        async for line, symptoms, others, owner in _frames(game, rules, kind):
            _, no_symptoms, plain_others, plain_owner = next(plain_frames)
            shows = shows or symptoms != no_symptoms
            if not shows:
                assert others == plain_others, line
                assert owner == plain_owner or kind.known_to_owner, line
            # One of the same kind may follow in the open, as unconsciousness does.
            elif (await game.table()).characters[1].state.doses.get(kind.__name__) == 1:
                assert len(title.findall(others)) <= len(title.findall(plain_others)), line
                assert len(title.findall(owner[0])) <= len(title.findall(plain_owner[0])) or kind.known_to_owner, line

    run_fresh(scene)
