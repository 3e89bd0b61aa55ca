"""Applies scheduled ticks. The next due time is kept in memory, so an idle bot never reads the database."""

import asyncio
import logging
from collections.abc import Callable

from bot.game.actions.clock import Tick
from bot.game.engine import Engine
from bot.game.origin import Origin

log = logging.getLogger(__name__)

_BATCH = 8
_RETRY_SECONDS = 60
# The loop's clock stands still while the machine sleeps, so the wall clock is checked this often.
_LONGEST_SLEEP = 900


class Scheduler:
    def __init__(self, engine: Engine, clock: Callable[[], float]) -> None:
        self._engine = engine
        self._clock = clock
        self._next: float | None = None
        self._alarm: asyncio.TimerHandle | None = None
        self._pass: asyncio.Task[None] | None = None
        self._stopped = False

    def expect(self, moment: float | None) -> None:
        """Be sure to look for due ticks by this real time."""
        if moment is not None and (self._next is None or moment < self._next):
            self._next = moment
            self._wake()

    async def stop(self) -> None:
        self._stopped = True
        if self._alarm is not None:
            self._alarm.cancel()
        if self._pass is not None:
            await asyncio.wait([self._pass])

    def _wake(self) -> None:
        if self._alarm is not None:
            self._alarm.cancel()
        if self._stopped or self._pass is not None or self._next is None:
            return
        wait = self._next - self._clock()
        if wait > 0:
            self._alarm = asyncio.get_running_loop().call_later(min(wait, _LONGEST_SLEEP), self._wake)
        else:
            self._next = None
            self._pass = asyncio.create_task(self._run())

    async def _run(self) -> None:
        try:
            await self._apply_due()
        except Exception:
            log.exception("Could not read the schedule")
            self.expect(self._clock() + _RETRY_SECONDS)
        finally:
            self._pass = None
        self._wake()

    async def _apply_due(self) -> None:
        failed: set[int] = set()
        while not self._stopped:
            rows = [row for row in await self._engine.store.next_ticks(_BATCH + len(failed)) if row[1] not in failed]
            due = [table_id for moment, table_id in rows if moment <= self._clock()]
            if not due:
                self.expect(rows[0][0] if rows else None)
                return
            results = await asyncio.gather(*map(self._tick, due), return_exceptions=True)
            for table_id, result in zip(due, results, strict=True):
                if result is not None:
                    log.error("The tick of table %d failed", table_id, exc_info=result)
                    failed.add(table_id)
                    self.expect(self._clock() + _RETRY_SECONDS)

    async def _tick(self, table_id: int) -> None:
        origin = Origin(-self._engine.store.serial(), None, 0, int(self._clock()), "scheduled tick", private=True)
        await self._engine.act(origin, Tick(table_id))
