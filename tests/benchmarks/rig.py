"""The bot and the floor, each in its own process, and the loop that times one against the other."""

import asyncio
import re
import signal
import time
from asyncio.subprocess import PIPE
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path

from tests.benchmarks import profiled
from tests.benchmarks.report import Row
from tests.benchmarks.storage import Storage
from tests.standin.process import BotProcess
from tests.standin.server import StandIn

SIGNAL_SECONDS = 0.002
FEWEST_SAMPLES = 3
BLOCK = 10


class Failure(Exception):
    """A row could not be timed, because the bot did not do what was asked."""


@dataclass
class Run:
    """What was asked for on the command line, and what came of it."""

    folder: Path
    pattern: str = ""
    samples: int = 200
    seconds: float = 1.0
    stored_tables: int = 100_000
    profile: Path | None = None
    rows: list[Row] = field(default_factory=list)
    failures: list[str] = field(default_factory=list)

    def wants(self, name):
        return re.search(self.pattern, name, re.IGNORECASE) is not None

    def report(self, row):
        if self.wants(row.name):
            self.rows.append(row)
            print(row, flush=True)

    def fail(self, name, reason):
        self.failures.append(f"{name}: {reason}")
        print(f"{name}  FAILED", flush=True)


async def succeeded(interaction):
    try:
        await interaction
    except TimeoutError:
        raise Failure(f"no answer to {interaction.payload['data']}") from None
    if interaction.failed:
        raise Failure(interaction.text)
    return interaction


async def resident_bytes(bot):
    """The memory of the bot and of any workers, which share its process group."""
    ps = await asyncio.create_subprocess_exec("ps", "-A", "-o", "pgid=,rss=", stdout=PIPE)
    rows = [map(int, line.split()) for line in (await ps.communicate())[0].splitlines()]
    return 1024 * sum(size for group, size in rows if group == bot.process.pid)


class Rig:
    def __init__(self, run, bot, floor):
        self.run = run
        self.bot, self.floor = bot, floor
        self.discord = bot.discord
        self.storage = None
        self._side_seat = bot.discord.user("Waker"), bot.discord.channel()
        self._floor_seat = floor.discord.user("Floor"), floor.discord.channel()

    async def time_floor(self):
        return (await self.floor.discord.slash(*self._floor_seat, "floor")).seconds

    async def wake(self):
        """An untimed plain roll elsewhere. The floor's calls run back to back, so they never meet an idle process."""
        await self.discord.slash(*self._side_seat, "roll", what="3d")

    async def settle(self):
        """Wait until the outbox is empty, so that no sample pays for the one before."""
        await self.discord.until(self.storage.outbox_is_empty)

    @asynccontextmanager
    async def profiling(self):
        if self.run.profile:
            self.bot.process.send_signal(profiled.START)
            await asyncio.sleep(SIGNAL_SECONDS)
        yield
        if self.run.profile:
            self.bot.process.send_signal(profiled.STOP)

    async def timed(self, *senders):
        """Send these together. Returns them, with the seconds from the first event to the last answer."""
        await self.settle()
        async with self.profiling():
            sent = [send() for send in senders]
            for interaction in sent:
                await succeeded(interaction)
        return sent, max(each.answered_at for each in sent) - sent[0].sent_at

    async def measure(self, name, target, sample, *, effort=1):
        """Alternate blocks of `sample(number)`, which returns seconds, with blocks of the floor."""
        if not self.run.wants(name):
            return None
        row = Row(name, target)
        numbers, end = count(), time.monotonic() + self.run.seconds * effort

        def more():
            taken = len(row.samples)
            return taken < FEWEST_SAMPLES or (taken < self.run.samples * effort and time.monotonic() < end)

        try:
            while more():
                # Each block begins with an untimed call, which wakes a process that has been idle.
                await sample(next(numbers))
                for _ in range(BLOCK):
                    if more():
                        row.samples.append(await sample(next(numbers)))
                await self.settle()
                row.floors += [await self.time_floor() for _ in range(BLOCK + 1)][1:]
        except Failure as failure:
            self.run.fail(name, failure)
            return None
        finally:
            self.discord.forget()
            self.floor.discord.forget()
        self.run.report(row)
        return row


@asynccontextmanager
async def new_rig(run, name):
    async with AsyncExitStack() as stack:
        how = {"module": profiled.__name__, "env": {"BENCH_PROFILE": str(run.profile)}} if run.profile else {}
        bot = BotProcess(await stack.enter_async_context(StandIn()), run.folder / f"{name}.db", **how)
        floor = BotProcess(
            await stack.enter_async_context(StandIn()), run.folder / "floor.db", module="tests.benchmarks.floor"
        )
        rig = Rig(run, await stack.enter_async_context(bot), await stack.enter_async_context(floor))
        rig.storage = stack.enter_context(Storage(bot.database))
        for _ in range(50):
            await rig.time_floor()
        try:
            yield rig
        except Failure as failure:
            run.fail(name, failure)
        if run.profile:
            await bot.stop(signal.SIGINT)
        if "Traceback" in bot.output:
            run.fail(name, "the bot logged an error:\n" + bot.output[bot.output.index("Traceback") :][:3000])
