"""A scene is played twice, with and without a secret. Until a symptom shows, a player can tell no difference."""

import re
from functools import cache

import pytest

from bot.examples import parse_line
from bot.game.action import Action
from bot.game.origin import Origin
from bot.help.reference import all_commands
from bot.rules.games import RULESETS
from tests.harness import run_fresh

SECRETS = [
    pytest.param(ruleset.key, kind, id=f"{ruleset.key}-{kind.__name__}")
    for ruleset in RULESETS.values()
    for kind in ruleset.conditions
    if kind.shown
]
PROBES = ["/status", "/status who: party", "/clock show", "/recap", "/condition remove name: x"]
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
# Only the id of a message or a button may differ.
RANDOM_IDS = re.compile(r"\d{15,}")


class Plant(Action):
    """Give the first character a secret, as any command that takes `secret` would."""

    private = True
    kind: type

    async def run(self, play):
        with play.scene.secretly():
            play.scene.attach(play.table.characters[1], self.kind())


def _treatments(rules):
    for name, command in all_commands().items():
        if name.startswith("treat ") and rules in command.extras["examples"]:
            options = parse_line(command.extras["examples"][rules][-1])[1]
            yield f"/{name}" + "".join(f" {key}: {value}" for key, value in options.items() if key not in ("who", "by"))


async def _visible_state(game):
    """Whatever counts as a symptom: pools, modifiers, blocks and open conditions."""
    who = (await game.table()).characters[1]
    tags = {
        "action",
        "dx",
        "iq",
        "ht",
        "st",
        "defense",
        "resist ht",
        "skill",
        "strength",
        "agility",
        "stamina",
        "mobility",
    }
    tags |= {"sense", "vision", "hearing", "load", "exertion cost", "max fp", "self-control"}
    blocked = [what for what in ("acting", "healing") if who.blocker(what)]
    return who.state.pools, who.modifiers(tags), blocked, [c.title for c in who.conditions if c.shown and not c.secret]


async def _frames(game, rules, kind):
    """After each step of a scene: the symptoms around it, what others have seen, and what the owner has."""
    await game.open_practice(rules)
    game.fixed_die = 3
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
def test_a_secret_changes_nothing_for_players_until_a_symptom(rules, kind):
    plain_frames = iter(_without_a_secret(rules))

    async def scene(game):
        async for line, symptoms, others, owner in _frames(game, rules, kind):
            _, no_symptoms, plain_others, plain_owner = next(plain_frames)
            if symptoms != no_symptoms:
                return
            assert others == plain_others, line
            assert owner == plain_owner or kind.known_to_owner, line

    run_fresh(scene)
