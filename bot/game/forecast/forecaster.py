"""Copies a table under its lock, then lets the lock go while workers run the copy."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from typing import Protocol, TypeVar
from weakref import WeakValueDictionary

from msgspec import structs

from bot.game.action import Aimed
from bot.game.call import Call
from bot.game.engine import Engine
from bot.game.forecast.runs import RUNS, Job
from bot.game.origin import Origin
from bot.game.roster import GROUP_WORDS, PARTY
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
from bot.rules.text import fold
from bot.rules.travel.arrival import means_arrival, time_for_journey
from bot.rules.travel.journey import journey_of

_BATCHES = 20
_FEWEST_RUNS = 100
_TRAVELLER_DAYS = 8_000
"""In all the runs of a journey together. A long one gets fewer runs, and so a wider margin."""

B = TypeVar("B")
Progress = Callable[[int, int], Awaitable[None]]
"""Takes the runs that are done, and how many there will be."""


class Simulation(Protocol[B]):
    """It is sent to worker processes, which run it in batches."""

    @property
    def runs(self) -> int: ...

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
    """A player's copy holds no secret, and no NPC but a companion or one who is looking after someone."""
    table, roster = call.table, call.roster
    party = call.targets(Aimed(who=who or "party"), Reach.ANYONE, the_dead=False)
    if not roster.is_gm and GROUP_WORDS.get(fold(who or PARTY)) == PARTY:
        party = [each for each in party if not each.state.npc]
        roster.named_npc = not party
    if not roster.is_gm and roster.named_npc:
        raise Refusal("Only the GM can forecast for an NPC.")
    to_arrival = means_arrival(over)
    now, units = table.world.now, table.ruleset.time_units
    seconds = time_for_journey(call.scene, party) if to_arrival else gametime.span(over, now, units)
    cast = [each for each in table.characters.values() if each in party or (each.is_present and each.in_party)]
    needed = {*(each.id for each in cast), *(number for each in cast for number in _helpers(each))}
    characters = [
        Character(
            each.id, each.sheet, each.state, [c for c in each.conditions if _is_copied(c, each, to_gm=roster.is_gm)]
        )
        for each in table.characters.values()
        if each.id in needed or (roster.is_gm and each.is_present)
    ]
    world = structs.replace(table.world, secret="", fight=None)
    effort = seconds * sum(journey_of(call.scene, each) is not None for each in characters) // gametime.DAY
    runs = min(RUNS, max(1, _TRAVELLER_DAYS // max(1, effort) // _FEWEST_RUNS) * _FEWEST_RUNS)
    return Job(Snapshot.of(world, characters), [each.id for each in party], seconds, doing, to_arrival, runs)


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
    to_do, size = list(range(_BATCHES)), job.runs // _BATCHES

    async def work() -> None:
        # One batch at a time, so that another table's forecast takes turns with this one.
        while to_do:
            to_do.pop()
            batches.append(await in_worker(job.simulate, size))
            await progress(len(batches) * size, job.runs)

    try:
        await asyncio.gather(*(work() for _ in range(WORKERS)))
    finally:
        to_do.clear()
    return await in_worker(job.report, batches)
