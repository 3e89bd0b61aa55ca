"""Delivers the outbox, in order for each destination."""

import asyncio
import logging
from collections import deque
from collections.abc import Sequence

import discord

from bot.discord_io.outgoing import arguments
from bot.game.routing import decode_message
from bot.store.changes import Letter
from bot.store.outbox import Outbox

log = logging.getLogger(__name__)

_FIRST_RETRY = 10
_LONGEST_RETRY = 900
_UNKNOWN_MESSAGE = 10008
_OPENING_DMS_TOO_FAST = 40003


class Courier:
    def __init__(self, client: discord.Client, outbox: Outbox) -> None:
        self._client = client
        self._outbox = outbox
        self._queues: dict[int, deque[Letter]] = {}
        self._rounds: dict[int, asyncio.Task[None]] = {}
        self._retries: dict[int, tuple[asyncio.TimerHandle, float]] = {}
        self._parked: set[int] = set()
        self._stopped = False

    async def start(self) -> None:
        rows = await self._outbox.undelivered()
        self._parked = {letter.destination for letter, parked in rows if parked}
        self.accept([letter for letter, _ in rows])

    async def stop(self) -> None:
        self._stopped = True
        for timer, _ in self._retries.values():
            timer.cancel()
        if self._rounds:
            await asyncio.wait(self._rounds.values(), timeout=5)

    def accept(self, letters: Sequence[Letter]) -> None:
        for letter in letters:
            self._queues.setdefault(letter.destination, deque()).append(letter)
            if letter.destination not in self._parked and letter.destination not in self._retries:
                self._set_out(letter.destination)

    def heard_from(self, *destinations: int) -> None:
        """An interaction shows that a parked channel or user may be reachable again."""
        for destination in self._parked.intersection(destinations):
            self._parked.remove(destination)
            self._set_out(destination)

    async def failed(self, destination: int) -> bool:
        """Wait for the attempt under way, and say whether anything is left undelivered."""
        if under_way := self._rounds.get(destination):
            await asyncio.wait([under_way])
        return destination in self._queues

    def _set_out(self, destination: int) -> None:
        if destination in self._queues and destination not in self._rounds and not self._stopped:
            self._rounds[destination] = asyncio.create_task(self._deliver(destination))

    async def _deliver(self, destination: int) -> None:
        queue = self._queues[destination]
        _, waited = self._retries.pop(destination, (None, 0))
        try:
            while queue:
                await self._send(queue[0])
                await self._outbox.delivered(queue[0])
                queue.popleft()
            del self._queues[destination]
        except Exception as error:
            log.warning("Could not deliver to %d: %s", destination, type(error).__name__)
            if isinstance(error, discord.Forbidden | discord.NotFound) and error.code != _OPENING_DMS_TOO_FAST:
                self._parked.add(destination)
                await self._outbox.park(destination)
            else:
                wait = min(waited * 2 or _FIRST_RETRY, _LONGEST_RETRY)
                self._retries[destination] = (
                    asyncio.get_running_loop().call_later(wait, self._set_out, destination),
                    wait,
                )
        finally:
            del self._rounds[destination]

    async def _send(self, letter: Letter) -> None:
        channel_id = await self._dm_channel(letter.destination) if letter.is_dm else letter.destination
        try:
            channel = self._client.get_partial_messageable(channel_id)
            await channel.send(nonce=letter.id, **arguments(decode_message(letter.message)))
        except discord.NotFound as error:
            # The nonce belongs to a copy that arrived and has since been deleted.
            if error.code != _UNKNOWN_MESSAGE:
                raise

    async def _dm_channel(self, user_id: int) -> int:
        channel_id = await self._outbox.dm_channel(user_id)
        if channel_id is None:
            channel_id = (await self._client.create_dm(discord.Object(user_id))).id
            await self._outbox.remember_dm_channel(user_id, channel_id)
        return channel_id
