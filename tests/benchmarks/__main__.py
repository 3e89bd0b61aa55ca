"""The command line of `make bench`."""

import argparse
import asyncio
import gc
import os
import platform
import pstats
import sqlite3
import sys
import tempfile
from functools import partial
from pathlib import Path

from tests.benchmarks import headline, heavy, scale, tree
from tests.benchmarks.report import HEADING
from tests.benchmarks.rig import Run
from tests.benchmarks.tables import SIZES

PARTS = {"headline": headline.measure, **{size: partial(tree.measure, size=size) for size in SIZES}}
PARTS |= {"scale": scale.measure, "heavy": heavy.measure}
BUILD = Path(__file__).parents[2] / "build"


def parse(argv):
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks", description="Time the bot against the floor.")
    add = parser.add_argument
    add("parts", nargs="*", metavar="part", help=f"any of {', '.join(PARTS)} (default: all)")
    add("-k", dest="pattern", default="", help="only the rows whose names match this regular expression")
    add("--samples", type=int, default=Run.samples, help="most samples for a row; ten times this for a headline row")
    add("--seconds", type=float, default=Run.seconds, help="most time for a row; ten times this for a headline row")
    add("--stored-tables", type=int, default=Run.stored_tables, help="the size of the scale runs")
    add("--profile", action="store_true", help="profile the bot during the timed samples; name one part, and use -k")
    options = parser.parse_args(argv)
    if unknown := set(options.parts) - set(PARTS):
        parser.error(f"no such part: {', '.join(unknown)}")
    if options.profile and len(options.parts) != 1:
        parser.error("--profile takes one part")
    return options


async def measure(run, parts):
    print(f"Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}, {os.cpu_count()} cores. Times in ms.")
    print(HEADING)
    for part in parts:
        await PARTS[part](run)


def main(argv=None):
    options = parse(argv)
    BUILD.mkdir(exist_ok=True)
    profile = BUILD / "bench.prof" if options.profile else None
    if profile:
        profile.unlink(missing_ok=True)
    # Not the system's temporary folder: that may be in memory, where a sync costs nothing.
    with tempfile.TemporaryDirectory(dir=BUILD) as folder:
        run = Run(Path(folder), options.pattern, options.samples, options.seconds, options.stored_tables, profile)
        # Keeps this process's garbage collections short, since one can land inside a sample.
        gc.freeze()
        asyncio.run(measure(run, options.parts or PARTS))
    if profile and profile.exists():
        stats = pstats.Stats(str(profile)).strip_dirs()
        stats.sort_stats("cumulative").print_stats(45).sort_stats("tottime").print_stats(25)
        print(f"The profile is in {profile}. It slows the bot, so the times above mean little.")
    print(f"\n{len(run.rows)} rows, {sum(row.missed for row in run.rows)} past their target.")
    for failure in run.failures:
        print(f"FAILED {failure}")
    return 1 if run.failures or not run.rows else 0


if __name__ == "__main__":
    sys.exit(main())
