"""What runs in a worker process. It never sees the database or the table's dice."""

import math
import os
import secrets
from array import array
from collections.abc import Sequence
from dataclasses import dataclass, field
from statistics import median_low

from bot.rules.character import Activity, Character
from bot.rules.events import Attached, Event, Heading, Note
from bot.rules.forecast import SAMPLES, run_once
from bot.rules.gametime import show_duration, show_minute
from bot.rules.scene import Scene
from bot.rules.snapshot import Snapshot
from bot.rules.travel.account import show_distance
from bot.rules.travel.arrival import journey_ahead

RUNS = 1_000
_PANELS = 8
_Z_95 = 1.96
_ALT_TEXT = 1024


@dataclass(frozen=True)
class Job:
    table: Snapshot
    """Of everyone whom the caller may know of."""
    party: list[int]
    seconds: int
    doing: Activity | None
    to_arrival: bool = False
    runs: int = RUNS

    def simulate(self, runs: int) -> "Batch":
        return simulate(self, runs)

    def report(self, batches: list["Batch"]) -> list[Event]:
        return report(self, batches, self.runs)


@dataclass
class Tally:
    """One character's results over some runs."""

    collapses: int
    deaths: int
    samples: dict[str, "array[int]"]
    on_arrival: list[dict[str, int]] = field(default_factory=list)


@dataclass
class Batch:
    tallies: list[Tally]
    arrivals: list[int] = field(default_factory=list)
    """When the journey ended, in each run in which it did."""
    shortfalls: list[int] = field(default_factory=list)
    """The distance that was left, in the others."""


def simulate(job: Job, runs: int) -> Batch:
    pools = job.table.stage().ruleset.pool_labels
    batch = Batch([Tally(0, 0, {key: array("q") for key in pools}) for _ in job.party])
    for _ in range(runs):
        scene = job.table.stage(os.urandom)
        scene.world.secret = secrets.token_hex(8)
        party = [scene.characters[number] for number in job.party]
        journey = journey_ahead(scene, party)
        fates = run_once(scene, party, job.seconds, job.doing, to_arrival=job.to_arrival)
        if journey and journey.arrived is not None:
            batch.arrivals.append(journey.arrived)
        elif journey:
            batch.shortfalls.append(journey.way.goal - journey.way.distance(scene.now))
        for tally, fate in zip(batch.tallies, fates, strict=True):
            tally.on_arrival += [fate.on_arrival] if fate.on_arrival else []
            tally.collapses += fate.collapsed
            tally.deaths += fate.died
            for key, samples in tally.samples.items():
                samples.extend(fate.pools[key])
    return batch


def chance(count: int, runs: int) -> str:
    """A share of the runs, with the margin that covers its 95% Wilson interval."""
    share, spread = count / runs, _Z_95**2 / runs
    centre = (share + spread / 2) / (1 + spread)
    half = math.sqrt(share * (1 - share) * spread + spread**2 / 4) / (1 + spread)
    return f"{share * 100:.1f}".removesuffix(".0") + f"% ±{(half + abs(centre - share)) * 100:.1f}"


def _arrival(scene: Scene, job: Job, batches: Sequence[Batch]) -> list[Event]:
    journey = journey_ahead(scene, [scene.characters[number] for number in job.party])
    if journey is None:
        return []
    times = sorted(time for batch in batches for time in batch.arrivals)
    shortfalls = [left for batch in batches for left in batch.shortfalls]
    text = f"Arrival {chance(len(times), job.runs)}"
    if times:
        early, late = show_minute(times[len(times) // 10]), show_minute(times[-1 - len(times) // 10])
        text += f" · typically on {show_minute(median_low(times))}"
        text += f" · 8 times in 10 between {early} and {late}" if early != late else ""
    if shortfalls:
        text += f" · {'otherwise ' if times else ''}typically {show_distance(journey, median_low(shortfalls))} short"
    return [Note(text)]


def _state_on_arrival(scene: Scene, who: Character, tallies: Sequence[Tally]) -> str:
    arrivals = [pools for tally in tallies for pools in tally.on_arrival]
    if not arrivals:
        return ""
    medians = (f"{pool.label} {median_low(each[pool.key] for each in arrivals)}" for pool in scene.ruleset.pools(who))
    return f" · on arrival, typically {', '.join(medians)}".replace("-", "−")


def report(job: Job, batches: list[Batch], runs: int) -> list[Event]:
    # Loaded here so that the bot's own process, which imports this module, is spared them.
    import numpy as np

    from bot.render.chart import Panel, draw

    scene = job.table.stage()
    ruleset = scene.ruleset
    title = f"Forecast for {'the journey, up to ' if job.to_arrival else ''}{show_duration(job.seconds)}"
    title += f" of {job.doing}" if job.doing else ""
    events: list[Event] = [Heading(title), *_arrival(scene, job, batches)]
    panels, endings = [], []
    for index, number in enumerate(job.party):
        who = scene.characters[number]
        tallies = [batch.tallies[index] for batch in batches]
        collapse = chance(sum(tally.collapses for tally in tallies), runs)
        death = chance(sum(tally.deaths for tally in tallies), runs)
        events.append(
            Note(f"collapse {collapse} · death {death}{_state_on_arrival(scene, who, tallies)}", who=who.subject)
        )
        if index < _PANELS:
            pools, bands = ruleset.pools(who), {}
            for pool in pools:
                samples = np.concatenate([tally.samples[pool.key] for tally in tallies]).reshape(runs, SAMPLES)
                bands[pool.key] = np.percentile(samples, (10, 50, 90), axis=0, method="nearest").tolist()
            panels.append(Panel(who.name, pools, bands, ruleset.thresholds(who.sheet)))
            medians = ", ".join(f"{pool.label} {pool.current} to {bands[pool.key][1][-1]}" for pool in pools)
            endings.append(f"{who.name}: {medians}.")
    charted = f" The chart shows the first {_PANELS}." if len(job.party) > _PANELS else ""
    events.append(Note(f"From {runs:,} runs in which nobody steps in; ± is the 95% margin.{charted}"))
    alt_text = f"{title}. Median values from start to end. {' '.join(endings)}"
    return [*events, Attached("forecast.png", draw(panels, job.seconds), alt_text[:_ALT_TEXT])]
