"""Copies a table under its lock, then lets the lock go while workers run the copy."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from dataclasses import replace
from typing import Protocol, TypeVar
from weakref import WeakValueDictionary

from msgspec import structs

from bot.game.action import Aimed
from bot.game.call import Call
from bot.game.engine import Engine
from bot.game.forecast.runs import RUNS, Job
from bot.game.origin import Origin
from bot.game.routing import Answer, table_line
from bot.game.worker import WORKERS, in_worker
from bot.render.message import compose
from bot.render.viewer import Viewer
from bot.rules import gametime
from bot.rules.character import Activity, Character
from bot.rules.common.requests import Asked
from bot.rules.condition import Condition
from bot.rules.errors import Refusal
from bot.rules.events import Event
from bot.rules.procedure import Reach
from bot.rules.snapshot import Snapshot

_BATCH = 50

B = TypeVar("B")
Progress = Callable[[int], Awaitable[None]]


class Simulation(Protocol[B]):
    """It is sent to worker processes, which run it in batches."""

    def simulate(self, runs: int) -> B: ...

    def report(self, batches: list[B]) -> list[Event]: ...


def _helpers(who: Character) -> Iterator[int]:
    """The ids of those on whom a character's open conditions depend, such as their doctor."""
    ties = (getattr(condition, field) for condition in who.every(Condition) for field in condition.ties)
    return (tie for tie in ties if isinstance(tie, int))


def _is_copied(condition: Condition, who: Character, *, to_gm: bool) -> bool:
    unknown = condition.secret or (who.state.unrevealed and condition.shown)
    return (to_gm or not unknown) and not isinstance(condition, Asked)


def time_ahead(call: Call, over: str, who: str | None, doing: Activity | None) -> Job:
    """A player's copy holds no secret, and no NPC but one who is looking after someone."""
    table, roster = call.table, call.roster
    seconds = gametime.span(over, table.world.now, table.ruleset.time_units)
    party = call.targets(Aimed(who=who or "party"), Reach.ANYONE, the_dead=False)
    if not roster.is_gm and roster.named_npc:
        raise Refusal("Only the GM can forecast for an NPC.")
    cast = [each for each in table.characters.values() if each in party or (each.is_present and not each.state.npc)]
    needed = {*(each.id for each in cast), *(number for each in cast for number in _helpers(each))}
    characters = [
        replace(each, conditions=[c for c in each.conditions if _is_copied(c, each, to_gm=roster.is_gm)])
        for each in table.characters.values()
        if each.id in needed or (roster.is_gm and each.is_present)
    ]
    world = structs.replace(table.world, secret="", fight=None)
    return Job(Snapshot.of(world, characters), [each.id for each in party], seconds, doing)


class Forecaster:
    def __init__(self) -> None:
        self._turns: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._asking: set[tuple[int, int | None]] = set()

    async def forecast(
        self, engine: Engine, origin: Origin, copy: Callable[[Call], Simulation[B]], progress: Progress
    ) -> Answer:
        table = await engine.table_at(origin)
        if table is None:
            raise await engine.no_table(origin)
        with engine.share_of(origin.user_id) as share:
            async with table.lock:
                call = Call(table, origin, engine.store, share, None)
                job = await share.run(lambda: copy(call))
            asker = table.id, origin.user_id
            if asker in self._asking:
                raise Refusal("Your last forecast is still running.")
            # The GM's forecast knows the secrets.
            origin.private = origin.private or call.roster.is_gm
            self._asking.add(asker)
            try:
                async with self._turns.setdefault(table.id, asyncio.Lock()):
                    events = await _run(job, progress)
            finally:
                self._asking.remove(asker)
        top = table_line(table) if call.delivery.names_table else ""
        return Answer(compose(events, Viewer(origin.user_id, call.roster.is_gm), top=top), origin.private)


async def _run(job: Simulation[B], progress: Progress) -> list[Event]:
    batches: list[B] = []
    to_do = list(range(RUNS // _BATCH))

    async def work() -> None:
        # One batch at a time, so that another table's forecast takes turns with this one.
        while to_do:
            to_do.pop()
            batches.append(await in_worker(job.simulate, _BATCH))
            await progress(len(batches) * _BATCH)

    try:
        await asyncio.gather(*(work() for _ in range(WORKERS)))
    finally:
        to_do.clear()
    return await in_worker(job.report, batches)
