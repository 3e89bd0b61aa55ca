"""/fight odds: what a worker runs, and how it is reported."""

import random
import re
from collections import Counter
from dataclasses import dataclass

from msgspec import structs

from bot.game.call import Call
from bot.game.forecast.runs import RUNS, chance
from bot.rules.character import Character
from bot.rules.errors import Refusal
from bot.rules.events import Attached, Event, Heading, Note
from bot.rules.fight import fighters
from bot.rules.procedure import Reach
from bot.rules.skirmish import MOST_PASSES, Result, fight_once
from bot.rules.snapshot import Snapshot
from bot.rules.text import clean, counted

_VERSUS = re.compile(r" (?:vs\.?|versus|against) ", re.IGNORECASE)
_MOST_FIGHTERS = 30
_ALT_TEXT = 1024


@dataclass(frozen=True)
class Encounter:
    table: Snapshot
    sides: tuple[list[int], list[int]]
    runs: int

    def simulate(self, runs: int) -> list[Result]:
        draw, results = random.Random().random, []
        for _ in range(runs):
            scene = self.table.stage(roll_die=lambda sides: int(draw() * sides) + 1)
            party, foes = ([scene.characters[number] for number in side] for side in self.sides)
            results.append(fight_once(scene, (party, foes)))
        return results

    def report(self, batches: list[list[Result]]) -> list[Event]:
        # Loaded here so that the bot's own process is spared it.
        from bot.render.chart import draw_risks

        scene, results = self.table.stage(), [result for batch in batches for result in batch]
        runs, wins = len(results), Counter(result.winner for result in results)
        party, foes = ([scene.characters[number] for number in side] for side in self.sides)
        lengths = sorted(result.passes for result in results)
        short, middle, long = (lengths[runs * tenths // 10] for tenths in (1, 5, 9))
        unit = scene.ruleset.pass_name.lower()
        headline = f"{'The party' if party[0].in_party else 'The first side'} wins {chance(wins[0], runs)}"
        events: list[Event] = [
            Heading(f"⚔️ {headline}"),
            Note(
                f"It loses {chance(wins[1], runs)}"
                + (f", and {chance(wins[None], runs)} is undecided" if wins[None] else "")
            ),
            Note(f"The fight lasts about {counted(middle, unit)}; 8 in 10 take from {short} to {long}"),
        ]
        down, dead = (
            Counter(number for result in results for number in getattr(result, fate)) for fate in ("down", "dead")
        )
        for who in (*party, *foes):
            events.append(Note(f"down {down[who.id] / runs:.0%} · dead {dead[who.id] / runs:.0%}", who=who.subject))
        method = f"From {runs:,} runs of up to {counted(MOST_PASSES, unit)}; ± is the 95% margin."
        risks = [(who.name, down[who.id] / runs, dead[who.id] / runs) for who in (*party, *foes)]
        alt_text = f"{headline}. Each fighter's chance of going down and of dying, as in the text."
        chart = Attached("fight.png", draw_risks(risks, len(party)), alt_text[:_ALT_TEXT])
        return [*events, Note(f"{method} {scene.ruleset.combat.tactics}"), chart]


def _sides(call: Call, who: str | None) -> list[list[Character]]:
    roster, fight = call.roster, call.table.world.fight
    named = [roster.select(side, Reach.OWN, the_dead=False) for side in _VERSUS.split(clean(who), 1)] if who else []
    if len(named) == 2:
        return named
    among = named[0] if named else fighters(call.scene, fight) if fight else roster.known()
    party, foes = ([each for each in among if each.in_party == ours] for ours in (True, False))
    return [party or roster.party(), foes]


def encounter_at(call: Call, who: str | None) -> Encounter:
    """By default the fight that is under way, or else the party against every NPC."""
    call.require_gm()
    table, fight = call.table, call.table.world.fight
    party, foes = (
        [each for each in side if each.is_present and not table.ruleset.combat.is_down(each)]
        for side in _sides(call, who)
    )
    if not party or not foes or not set(party).isdisjoint(foes):
        raise Refusal("A fight needs two sides, each with someone standing and nobody on both, as in party vs goblins.")
    if len(party) + len(foes) > _MOST_FIGHTERS:
        raise Refusal(f"Odds are limited to {_MOST_FIGHTERS} fighters. Name the sides, as in party vs goblins.")
    for each in (*party, *foes):
        table.ruleset.combat.check_ready(each)
    as_it_stands = fight if fight and not who else None
    options = structs.replace(table.world.options, rolls="bot", npcs="auto")
    world = structs.replace(table.world, secret="", fight=as_it_stands, options=options, timers=[])
    return Encounter(
        Snapshot.of(world, (*party, *foes)), ([each.id for each in party], [each.id for each in foes]), RUNS
    )
