"""What runs in a worker process. It never sees the database or the table's dice."""

import math
import os
import secrets
from array import array
from dataclasses import dataclass

from bot.rules.character import Activity
from bot.rules.events import Attached, Event, Heading, Note
from bot.rules.forecast import SAMPLES, run_once
from bot.rules.gametime import show_duration
from bot.rules.snapshot import Snapshot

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

    def simulate(self, runs: int) -> list["Tally"]:
        return simulate(self, runs)

    def report(self, batches: list[list["Tally"]]) -> list[Event]:
        return report(self, batches, RUNS)


@dataclass
class Tally:
    """One character's results over some runs."""

    collapses: int
    deaths: int
    samples: dict[str, "array[int]"]


def simulate(job: Job, runs: int) -> list[Tally]:
    pools = job.table.stage().ruleset.pool_labels
    tallies = [Tally(0, 0, {key: array("q") for key in pools}) for _ in job.party]
    for _ in range(runs):
        scene = job.table.stage(os.urandom)
        scene.world.secret = secrets.token_hex(8)
        fates = run_once(scene, [scene.characters[number] for number in job.party], job.seconds, job.doing)
        for tally, fate in zip(tallies, fates, strict=True):
            tally.collapses += fate.collapsed
            tally.deaths += fate.died
            for key, samples in tally.samples.items():
                samples.extend(fate.pools[key])
    return tallies


def chance(count: int, runs: int) -> str:
    """A share of the runs, with the margin that covers its 95% Wilson interval."""
    share, spread = count / runs, _Z_95**2 / runs
    centre = (share + spread / 2) / (1 + spread)
    half = math.sqrt(share * (1 - share) * spread + spread**2 / 4) / (1 + spread)
    return f"{share * 100:.1f}".removesuffix(".0") + f"% ±{(half + abs(centre - share)) * 100:.1f}"


def report(job: Job, batches: list[list[Tally]], runs: int) -> list[Event]:
    # Loaded here so that the bot's own process, which imports this module, is spared them.
    import numpy as np

    from bot.render.chart import Panel, draw

    scene = job.table.stage()
    ruleset = scene.ruleset
    title = f"Forecast for {show_duration(job.seconds)}" + (f" of {job.doing}" if job.doing else "")
    events: list[Event] = [Heading(title)]
    panels, endings = [], []
    for index, number in enumerate(job.party):
        who = scene.characters[number]
        tallies = [batch[index] for batch in batches]
        collapse = chance(sum(tally.collapses for tally in tallies), runs)
        death = chance(sum(tally.deaths for tally in tallies), runs)
        events.append(Note(f"collapse {collapse} · death {death}", who=who.subject))
        if index < _PANELS:
            pools, bands = ruleset.pools(who), {}
            for pool in pools:
                samples = np.concatenate([tally.samples[pool.key] for tally in tallies]).reshape(runs, SAMPLES)
                bands[pool.key] = np.percentile(samples, (10, 50, 90), axis=0, method="nearest").tolist()
            panels.append(Panel(who.name, pools, bands, ruleset.thresholds(who.sheet)))
            medians = ", ".join(f"{pool.label} {pool.current} to {bands[pool.key][1][-1]}" for pool in pools)
            endings.append(f"{who.name}: {medians}.")
    charted = f" The chart shows the first {_PANELS}." * (len(job.party) > _PANELS)
    events.append(Note(f"From {runs:,} runs in which nobody steps in; ± is the 95% margin.{charted}"))
    alt_text = f"{title}. Median values from start to end. {' '.join(endings)}"
    return [*events, Attached("forecast.png", draw(panels, job.seconds), alt_text[:_ALT_TEXT])]
