"""One user does the heaviest things that are allowed, while a player at another table rolls."""

import asyncio
import time
from pathlib import Path

from tests.benchmarks.headline import skill_roll, with_imported_sheet
from tests.benchmarks.report import Row
from tests.benchmarks.rig import new_rig, succeeded
from tests.benchmarks.tables import MANY_SKILLS, Table

TABLES = 4
BETWEEN_ROLLS = 0.01
MOST_MEMORY = 250 * 2**20
RUNNERS = "/character create stats: R x190: HT 14, FP 500, Running 16"
WINTER = ("/character create stats: R x6: HT 16, FP 500, HP 500", "/hazard cold temperature: 20 who: party")
YEAR = "/clock advance by: 1y through: true"
# The game, the lines that set each table, and the lines that are then typed there over and over.
WORK = {
    "feats by a crowd": (
        "gurps",
        [RUNNERS],
        [f"/feat run time: {time} paced: true go: true who: R" for time in ("4h", "1h")] + ["/recap who: R 1", "/undo"],
    ),
    "commands on a crowd": (
        "gurps",
        [f"{RUNNERS}, {MANY_SKILLS}"],
        ["/damage what: 3d cut who: R", "/status who: R", "/roll what: 1000d who: R", "/undo", "/fight start", "/undo"],
    ),
    "long advances and their log": ("gurps", WINTER, [YEAR, "/gm log", "/recap who: R 1", "/undo"]),
    "radiation": (
        "alien",
        ["/character create stats: S x190: Strength 8, Synthetic npc: true"],
        ["/hazard radiation dose: extreme who: S", "/clock advance by: 3d", "/undo", "/undo"],
    ),
    "forecasts": ("gurps", WINTER, ["/forecast over: 1d"]),
    "table files": (
        "gurps",
        [*WINTER, *[YEAR] * 14],
        ["/table export", "/table close", "/table import file: table.json"],
    ),
}


def peak_bytes(bot):
    """The most that the bot's own process has held, on Linux."""
    status = Path(f"/proc/{bot.process.pid}/status").read_text()
    return 1024 * int(status.partition("VmHWM:")[2].split()[0])


async def keep_busy(table, lines, until):
    """Refusals are part of the load: the user tries again at once, as fast as a person could paste."""
    done = 0
    while time.monotonic() < until or not done:
        for line in lines:
            while "long jobs" in (await table.sender(line)()).text:  # noqa: ASYNC110
                await asyncio.sleep(0.25)
        done += 1


async def measure(run):
    for name, (game, setting, lines) in WORK.items():
        rolls, memory = f"Heavy: a roll during {name}", f"Heavy: peak memory in {name} ÷ 250 MB"
        if not (run.wants(rolls) or run.wants(memory)):
            continue
        async with new_rig(run, name.replace(" ", "-")) as rig:
            quiet, player = await with_imported_sheet(rig)
            tables = [Table(rig, game) for _ in range(TABLES)]
            for table in tables:
                table.gm = tables[0].gm
                await table.type(f"/table open game: {game}", *setting)
            await rig.settle()
            row = Row(rolls, 100, floors=[await rig.time_floor() for _ in range(200)], judged_at_p99=True)
            until = time.monotonic() + 10 * run.seconds
            load = asyncio.gather(*(keep_busy(table, lines, until) for table in tables))
            while not load.done():
                row.samples.append((await succeeded(quiet.sender(skill_roll(0), player)())).seconds)
                rig.discord.requests.clear()
                await asyncio.sleep(BETWEEN_ROLLS)
            await load
            run.report(row)
            run.report(Row(memory, 1, [peak_bytes(rig.bot)], [MOST_MEMORY], unit="MB"))
