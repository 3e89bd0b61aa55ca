"""Applies scheduled ticks. The next due time is kept in memory, so an idle bot never reads the database."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterable

from bot.game.actions.ticks import LoseChannel, PingGms, Tick
from bot.game.engine import Engine
from bot.game.origin import Origin
from bot.game.workload import TooBusy
from bot.store.store import StoreUnavailable

log = logging.getLogger(__name__)

# Few, since a command waits behind every tick that is ready to run.
_AT_ONCE = 4
_PAGE = 256
_RETRY_SECONDS = 60
_BUSY_SECONDS = 5
"""A long tick waits this long if its GM has other heavy work under way."""
# The loop's clock stands still while the machine sleeps, so the wall clock is checked this often.
_LONGEST_SLEEP = 900


async def _always_reached(user: int) -> bool:
    return False


class Scheduler:
    def __init__(self, engine: Engine, clock: Callable[[], float]) -> None:
        self._engine = engine
        self._clock = clock
        self._next: float | None = None
        self._alarm: asyncio.TimerHandle | None = None
        self._pass: asyncio.Task[None] | None = None
        self._stopped = False
        self._cannot_save = False
        self.cannot_reach: Callable[[int], Awaitable[bool]] = _always_reached
        """Whether a DM that has just been posted to a user could not be delivered."""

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
        """Try each due table once. A slow one takes up one place, and the others go past it."""
        running: set[asyncio.Task[None]] = set()
        self._cannot_save, after = False, (-1, 0)
        try:
            while rows := await self._engine.store.next_ticks(_PAGE, after):
                for moment, table_id in rows:
                    if len(running) >= _AT_ONCE:
                        _, running = await asyncio.wait(running, return_when=asyncio.FIRST_COMPLETED)
                    if self._stopped or self._cannot_save:
                        return
                    if moment > self._clock():
                        self.expect(moment)
                        return
                    running.add(asyncio.create_task(self._tick(table_id)))
                after = rows[-1]
        finally:
            if running:
                await asyncio.wait(running)

    async def pause_for(self, channel_id: int, table_ids: Iterable[int]) -> None:
        """Pause the ticks that these tables post in a channel which is gone."""
        for table_id in table_ids:
            await self._engine.act(self._origin("channel lost"), LoseChannel(table_id, channel_id))

    def _origin(self, typed: str) -> Origin:
        return Origin(-self._engine.store.serial(), None, 0, int(self._clock()), typed, private=True)

    async def _tick(self, table_id: int) -> None:
        try:
            answer = await self._engine.act(self._origin("scheduled tick"), Tick(table_id))
            if unreached := [user for user in answer.needs if await self.cannot_reach(user)]:
                await self._engine.act(self._origin("closed DMs"), PingGms(table_id, tuple(unreached)))
        except TooBusy:
            self.expect(self._clock() + _BUSY_SECONDS)
        except Exception as error:
            log.exception("The tick of table %d failed", table_id)
            self._cannot_save |= isinstance(error, StoreUnavailable)
            self.expect(self._clock() + _RETRY_SECONDS)
