"""Whether cost stays flat as the database grows, and grows no faster than the events in an advance."""

import asyncio
import random
import time
from contextlib import AsyncExitStack

from bot.store.database import Database
from bot.store.store import Store
from tests.benchmarks.headline import long_advance, skill_roll, with_imported_sheet
from tests.benchmarks.report import Row
from tests.benchmarks.rig import Failure, new_rig, resident_bytes, succeeded
from tests.benchmarks.tables import Table

FEW = 10
ENTRIES_A_TABLE = 10
FLAT = 1.25
HOUR = 3600
BETWEEN_ROLLS = 0.01
TICK_LIMIT_SECONDS = 1800


async def compare(run, name, target, work, baseline, rounds):
    """A row whose floor is the same work at the small size."""
    row = Row(name, target)
    for number in range(rounds + 1):
        floor, sample = await baseline(number), await work(number)
        if number:
            row.floors.append(floor)
            row.samples.append(sample)
    run.report(row)


def tick_rows(count):
    return (
        f"Scale: a roll while {count:,} ticks are applied",
        f"Scale: applying {count:,} ticks",
        "Scale: memory after the ticks ÷ before",
    )


class Host:
    """A bot with `count` stored tables, a tenth of which tick hourly, and one more that is being played."""

    async def fill(self, rig, count):
        self.rig, discord = rig, rig.discord
        self.table, self.player = await with_imported_sheet(rig)
        idle, ticking = await Table.of(rig, "gurps", "one"), await Table.of(rig, "gurps", "six")
        await idle.type("/roll what: Stealth who: Mara")
        # Each tick changes all six, so that it posts a digest.
        await ticking.type("/condition add name: starving who: party", "/clock run every: 1h advance: 8h")
        await rig.settle()
        await rig.bot.kill()
        self.ticking, self.idle_player = count // 10, idle.players[0]
        self.idle = [discord.snowflake() for _ in range(count - self.ticking)]
        for table in (idle, ticking):
            rig.storage.lengthen_log(table.id, ENTRIES_A_TABLE)
        rig.storage.copy_table(idle.id, [(channel, channel) for channel in self.idle])
        places = [(discord.channel().id, discord.user("GM").id) for _ in range(self.ticking)]
        rig.storage.copy_table(ticking.id, places)
        await rig.bot.start()
        return self

    async def start_up(self, _):
        await self.rig.bot.kill()
        began = time.perf_counter()
        await self.rig.bot.start()
        return (await self.roll()).answered_at - began

    async def roll(self):
        return await succeeded(self.table.sender(skill_roll(0), self.player)())

    async def command(self, _):
        return (await self.roll()).seconds

    async def first_command(self, number):
        """The first roll at a table that is not in the cache."""
        if number % (FEW - 1) == 0:
            self._unplayed = random.sample(self.idle, FEW - 1)
            await self.start_up(number)
        channel = self.rig.discord.channel(id=self._unplayed.pop())
        return (await succeeded(self.rig.discord.slash(self.idle_player, channel, "roll", what="Stealth"))).seconds

    async def idle_pass(self, _):
        """The scheduler's one read when nothing is due. It has no outward sign, so it is timed in this process."""
        database = await Database.open(self.rig.bot.database)
        try:
            await Store(database).next_ticks(1)
            began = time.perf_counter()
            for _ in range(20):
                await Store(database).next_ticks(8)
            return (time.perf_counter() - began) / 20
        finally:
            await database.close()

    async def ticks(self, run):
        rig = self.rig
        roll_row, total_row, memory_row = tick_rows(self.ticking)
        floors = [await rig.time_floor() for _ in range(200)]
        await self.roll()
        at_rest = await resident_bytes(rig.bot)
        await rig.bot.kill()
        await rig.bot.start(ahead=HOUR)
        began, due_by = time.perf_counter(), time.time() + HOUR
        during = Row(roll_row, 100, floors=floors, judged_at_p99=True)
        async with rig.profiling():
            while not during.samples or rig.storage.ticks_due(due_by):
                if time.perf_counter() - began > TICK_LIMIT_SECONDS:
                    raise Failure("the ticks were never all applied")
                during.samples.append(await self.command(0))
                rig.discord.requests.clear()
                await asyncio.sleep(BETWEEN_ROLLS)
        run.report(during)
        run.report(Row(total_row, None, [time.perf_counter() - began], floors))
        after = await resident_bytes(rig.bot)
        run.report(Row(memory_row, None, [after], [at_rest], unit="MB"))


async def stored_tables(run):
    sizes = f"{run.stored_tables:,} tables ÷ {FEW}"
    rows = {
        f"Scale: start-up, {sizes}": ("start_up", 7),
        f"Scale: a roll, {sizes}": ("command", run.samples * 5),
        f"Scale: the first roll at a table, {sizes}": ("first_command", 44),
        f"Scale: an idle scheduler pass, {sizes}": ("idle_pass", 50),
    }
    rows = {name: how for name, how in rows.items() if run.wants(name)}
    with_ticks = any(map(run.wants, tick_rows(run.stored_tables // 10)))
    if not rows and not with_ticks:
        return
    async with AsyncExitStack() as stack:
        few = await Host().fill(await stack.enter_async_context(new_rig(run, "few")), FEW)
        many = await Host().fill(await stack.enter_async_context(new_rig(run, "many")), run.stored_tables)
        for name, (method, rounds) in rows.items():
            await compare(run, name, FLAT, getattr(many, method), getattr(few, method), rounds)
        if with_ticks:
            await many.ticks(run)


async def measure(run):
    await stored_tables(run)
    name = "Scale: ten times the events, 5,000 rolls ÷ 500"
    if run.wants(name):
        async with new_rig(run, "events") as rig:
            await compare(run, name, 12, await long_advance(rig, 420), await long_advance(rig, 42), 15)
