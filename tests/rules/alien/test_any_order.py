"""Whatever is typed or pressed, in whatever order, the table stays sound and loads again."""

import random

import pytest

from bot.rules.alien.nature import is_synthetic
from tests.harness import labels

LINES = (
    *(f"/condition add name: {name}" for name in ("starving", "dehydrated", "exhausted", "panic", "asleep")),
    *(f"/condition remove name: {name}" for name in ("starving", "vacuum", "drowning", "Broken", "dead", "synthetic")),
    *(
        f"/{hazard} secret: {secret}"
        for secret in ("true", "false")
        for hazard in (
            *("hazard vacuum", "hazard vacuum kind: breach", "hazard drowning", "hazard suffocation", "hazard fire"),
            *("hazard cold temperature: space", "hazard radiation dose: strong", "hazard radiation dose: 2"),
            *("afflict disease", "condition add name: synthetic", "condition add name: exhausted"),
        )
    ),
    *(f"/treat {aid} by: Lund" for aid in ("first-aid", "save-life", "care", "calm", "extinguish", "repair")),
    *("/hazard fall height: 5 controlled: true", "/damage what: 2", "/damage what: 0 injury: 45", "/hp change: +3"),
    *("/roll what: Mobility", "/roll what: Command vs Lund", "/stress change: +3", "/panic", "/status"),
    *("/supply what: all 1 clock: start", "/supply what: exertion", "/character set what: Story Points 2"),
)
SPANS = ("1 round", "1 turn", "1 shift doing: rest", "1d through: true")


@pytest.mark.parametrize("seed", range(6))
async def test_any_order_of_play_leaves_a_sound_table(game, seed):
    await game.open_practice("alien")
    await game.do(f"/table settings rolls: {('bot', 'players')[seed % 2]}")
    choose = random.Random(seed).choice
    buttons = []
    for _ in range(80):
        kind = choose(("type", "type", "press", "press", "wait"))
        if kind == "press" and buttons:
            await game.press(choose(buttons))
        elif kind == "wait":
            await game.call(game.gm, f"/clock advance by: {choose(SPANS)}")
        else:
            await game.call(game.gm, f"{choose(LINES)} who: {choose(('Reyes', 'Lund', 'Okafor', 'party'))}")
        newest = sorted(game.messages(game.gm), key=lambda message: message.id)[-3:]
        buttons = [label for message in newest for label in labels(message)]
        buttons = [label for label in buttons if buttons.count(label) == 1]

        for who in (await game.table()).characters.values():
            health, stress = who.state.pools["health"], who.state.pools["stress"]
            broken = "Broken" in [condition.title for condition in who.conditions]
            assert 0 <= health <= who.sheet.attributes["strength"]
            assert who.state.dead or broken == (health == 0 and not is_synthetic(who))
            assert stress >= 0
            assert not (stress and is_synthetic(who))
