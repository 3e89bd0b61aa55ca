"""Sends stored messages, in order for each destination and urgent ones first, and retries failures.

A round delivers to one destination until nothing is left or something fails. Memory holds only the rounds under way.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterable, Sequence

from bot.discord_io.sender import Placed, Sender, Unreachable
from bot.store.changes import Letter
from bot.store.outbox import Head, Outbox

log = logging.getLogger(__name__)

_ROUNDS = 32
"""At once. An urgent letter starts its own round whatever the number."""
_FIRST_RETRY = 8
_LONGEST_RETRY = 900
_FLUSH_SECONDS = 3
_REMEMBERED = 8192

OnGone = Callable[[int, list[int]], Awaitable[None]]
"""Told of a channel that is gone, and of the tables that write to it."""


def _remember(known: set[int], key: int) -> None:
    if len(known) >= _REMEMBERED:
        known.clear()
    known.add(key)


class Courier:
    def __init__(self, sender: Sender, outbox: Outbox, clock: Callable[[], float], on_gone: OnGone) -> None:
        self._on_gone = on_gone
        self._sender = sender
        self._outbox = outbox
        self._clock = clock
        self._rounds: dict[int, asyncio.Task[None]] = {}
        self._insisting: set[int] = set()
        """Destinations to try now, even if they are held."""
        self._search: asyncio.Task[None] | None = None
        self._backlog = False
        """There may be letters on disk that no round is delivering."""
        self._alarm: asyncio.TimerHandle | None = None
        self._sent: dict[int, Placed | None] = {}
        """Letters that have gone, but that the database has not yet let us remove."""
        # What is known to need no look at the disk, so that an ordinary call costs none.
        self._not_held: set[int] = set()
        self._no_news: set[int] = set()
        self._stopped = False

    def start(self) -> None:
        self._wake()

    async def stop(self) -> None:
        """Give the rounds under way a moment to finish. Whatever is left goes after the next start."""
        self._stopped = True
        if self._alarm is not None:
            self._alarm.cancel()
        if tasks := [*self._rounds.values(), *filter(None, [self._search])]:
            _, late = await asyncio.wait(tasks, timeout=_FLUSH_SECONDS)
            # Cancelling a send can jam discord.py's rate limiter, so it is done only here, at the very end.
            for task in late:
                task.cancel()
            await asyncio.wait(tasks)

    def accept(self, letters: Sequence[Letter]) -> None:
        """These have just been committed."""
        for letter in letters:
            if letter.urgent:
                self._insist(letter.destination)
            elif letter.destination not in self._rounds and len(self._rounds) < _ROUNDS and not self._backlog:
                self._set_out(letter.destination)
            else:
                self._backlog = True
                self._look_for_more()

    async def heard_from(self, *destinations: int) -> None:
        """An interaction shows that a channel or user may be reachable again."""
        for destination in destinations:
            if destination not in self._not_held and not self._stopped:
                _remember(self._not_held, destination)
                if await self._outbox.is_held(destination):
                    self._insist(destination)

    async def newly_parked(self, table_id: int, tried: Iterable[int]) -> list[tuple[int, bool]]:
        """What the table's GM has yet to hear of, once the rounds for `tried` are over; see `Outbox.untold`."""
        if under_way := {self._rounds[destination] for destination in tried if destination in self._rounds}:
            await asyncio.wait(under_way)
        if table_id in self._no_news or self._stopped:
            return []
        _remember(self._no_news, table_id)
        if parked := await self._outbox.untold(table_id):
            self._no_news.discard(table_id)
        return parked

    async def is_held(self, destination: int) -> bool:
        return not self._stopped and await self._outbox.is_held(destination)

    async def has_failed(self, destination: int) -> bool:
        """Whether letters are held for a destination, once any round under way for it is over."""
        if under_way := self._rounds.get(destination):
            await asyncio.wait([under_way])
        return await self.is_held(destination)

    async def gm_told(self, table_id: int) -> None:
        if not self._stopped:
            await self._outbox.mark_told(table_id)

    def _insist(self, destination: int) -> None:
        self._insisting.add(destination)
        self._set_out(destination)

    def _set_out(self, destination: int) -> None:
        if destination not in self._rounds and not self._stopped:
            self._rounds[destination] = asyncio.create_task(self._round(destination))

    async def _round(self, destination: int) -> None:
        try:
            while await self._deliver_next(destination) or destination in self._insisting:
                pass
        except Exception:
            self._wait_for_the_database()
        finally:
            del self._rounds[destination]
        self._look_for_more()

    async def _deliver_next(self, destination: int) -> bool:
        """Whether a letter went."""
        insisting = destination in self._insisting
        self._insisting.discard(destination)
        head = await self._outbox.head(destination)
        if head is None:
            return False
        if head.retry_at != 0 and not insisting:
            # Newer letters join the wait.
            await self._hold(destination, head.retry_at, head.failures)
            return False
        if head.letter.id not in self._sent and not await self._attempt(head):
            return False
        if head.retry_at != 0 or head.failures:
            await self._outbox.release(destination)
        await self._outbox.remove(head.letter, self._sent[head.letter.id])
        del self._sent[head.letter.id]
        return True

    async def _attempt(self, head: Head) -> bool:
        destination = head.letter.destination
        try:
            self._sent[head.letter.id] = await self._sender.send(head.letter, head.awaited)
        except Unreachable as error:
            log.warning("Parked the letters for %d after code %s", destination, error)
            await self._hold(destination, None, 0)
            if error.gone and not head.letter.is_dm:
                await self._on_gone(destination, await self._outbox.tables_writing_to(destination))
        except Exception:
            wait = min(_FIRST_RETRY * 2**head.failures, _LONGEST_RETRY)
            log.warning("Could not deliver to %d; trying again in %d s", destination, wait, exc_info=True)
            await self._hold(destination, int(self._clock()) + wait, head.failures + 1)
            self._wake_in(wait)
        else:
            return True
        return False

    async def _hold(self, destination: int, retry_at: int | None, failures: int) -> None:
        await self._outbox.hold(destination, retry_at, failures)
        self._not_held.discard(destination)
        if retry_at is None:
            self._no_news.difference_update(await self._outbox.tables_writing_to(destination))

    def _wake_in(self, seconds: float) -> None:
        loop = asyncio.get_running_loop()
        if self._stopped or (self._alarm is not None and self._alarm.when() <= loop.time() + seconds):
            return
        if self._alarm is not None:
            self._alarm.cancel()
        self._alarm = loop.call_later(seconds, self._wake)

    def _wake(self) -> None:
        self._alarm, self._backlog = None, True
        self._look_for_more()

    def _look_for_more(self) -> None:
        if self._backlog and self._search is None and len(self._rounds) <= _ROUNDS // 2 and not self._stopped:
            self._search = asyncio.create_task(self._fill_rounds())

    async def _fill_rounds(self) -> None:
        self._backlog, now = False, int(self._clock())
        try:
            if (soonest := await self._outbox.release_due(now, now + _LONGEST_RETRY)) is not None:
                self._wake_in(max(soonest - now, _FIRST_RETRY))
            ready = await self._outbox.ready(_ROUNDS // 2, but=self._rounds)
            self._backlog |= bool(ready)
            for destination in ready:
                self._set_out(destination)
        except Exception:
            self._wait_for_the_database()
        finally:
            self._search = None
        self._look_for_more()

    def _wait_for_the_database(self) -> None:
        log.exception("Could not update the outbox")
        self._backlog = False
        self._wake_in(_FIRST_RETRY)
