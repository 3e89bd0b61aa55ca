"""Sends one letter, inside Discord's global rate limit."""

import asyncio
import itertools
import logging
from collections import deque
from collections.abc import Awaitable, Callable
from http import HTTPStatus
from typing import Any

import discord
from msgspec import structs

from bot.discord_io.outgoing import arguments
from bot.render.message import Message, decode_message, own_words
from bot.store.changes import Letter
from bot.store.outbox import Outbox
from bot.store.store import StoreUnavailable

log = logging.getLogger(__name__)

# Discord allows 50 requests a second. Digests leave some of them free for letters that someone is waiting for.
_URGENT_PER_SECOND = 46
_ROUTINE_PER_SECOND = 40
_SWEEP_EVERY = 500

_UNKNOWN_MESSAGE = 10008
_MISSING_PERMISSION = 50013
_DMS_CLOSED = {50007, 50278}
_GONE = {10003, 50001}
"""An unknown channel, and no access to it, as after removal from its server."""
_PASSING = {20028, 20029, 40003, 40004}
"""Write limits, DMs opened too fast, and sending disabled for now."""
_FILTERED = {200000, 240000}
"""AutoMod, and the link filter."""
_NO_SUCH_PLACE = {40058, 50008, 50024, 50033, 50083, 160005, *_DMS_CLOSED}
"""A forum, a channel without text, an unknown user, or a thread that stays shut. These may come with any status."""
_PERMANENT = {HTTPStatus.BAD_REQUEST, HTTPStatus.FORBIDDEN, HTTPStatus.NOT_FOUND}
_REFUSED = "Discord refused a message of mine here. The GM can read it with /gm log."
Placed = tuple[int, int]
"""The key of a kept message, and its id on Discord."""


class Unreachable(Exception):
    """The destination takes no messages until someone changes something."""

    def __init__(self, code: int) -> None:
        super().__init__(code)
        self.gone = code in _GONE


def _is_dead_end(error: discord.HTTPException) -> bool:
    if error.code in _PASSING or error.code in _FILTERED:
        return False
    return error.code in _NO_SUCH_PLACE or error.status in _PERMANENT


def _blames_the_message(error: discord.HTTPException) -> bool:
    if error.code in _PASSING or error.code in _NO_SUCH_PLACE:
        return False
    return error.code in _FILTERED or error.status in (HTTPStatus.BAD_REQUEST, HTTPStatus.REQUEST_ENTITY_TOO_LARGE)


def _sweep_buckets_seldom(client: discord.Client) -> None:
    """discord.py scans all its rate-limit buckets at each new channel, which is quadratic in a wave of ticks."""
    sweep, calls = client.http._try_clear_expired_ratelimits, itertools.count(1)
    client.http._try_clear_expired_ratelimits = lambda: None if next(calls) % _SWEEP_EVERY else sweep()  # type: ignore[method-assign]


class Sender:
    def __init__(
        self, client: discord.Client, outbox: Outbox, draw: Callable[[Letter, Message], Awaitable[None]]
    ) -> None:
        self._client = client
        self._outbox = outbox
        self._draw = draw
        self._recent: deque[float] = deque(maxlen=_URGENT_PER_SECOND)
        _sweep_buckets_seldom(client)

    async def send(self, letter: Letter, urgent: bool) -> Placed | None:
        """Returns once the letter needs no more tries. Any error but `Unreachable` may pass."""
        message = decode_message(letter.message)
        if message.drawing:
            await self._draw_boards(letter, message)
            return None
        try:
            channel_id = await self._dm_channel(letter.destination, urgent) if letter.is_dm else letter.destination
            if letter.revises is None:
                return await self._post(channel_id, letter, message, urgent)
            await self._revise(channel_id, letter, letter.revises, message, urgent)
            return None
        except discord.HTTPException as error:
            if not _is_dead_end(error):
                raise
            if letter.is_dm and error.code not in _DMS_CLOSED:
                # The stored DM channel may be another application's, if the database has moved.
                await self._outbox.remember_dm_channel(letter.destination, None)
            raise Unreachable(error.code) from error

    async def _draw_boards(self, letter: Letter, order: Message) -> None:
        try:
            await self._draw(letter, order)
        except StoreUnavailable:
            raise
        except Exception:
            # It would fail again, and hold up every later letter. The next change draws the boards afresh.
            log.exception("Could not draw the boards of table %d", letter.table_id)

    async def _post(self, channel_id: int, letter: Letter, whole: Message, urgent: bool) -> Placed | None:
        """A message that Discord will never take gives way to a plainer one, so that it blocks no others."""
        without_files = [structs.replace(whole, files=())] if whole.files and whole.text else []
        for message in (whole, *without_files, structs.replace(own_words(_REFUSED), buttons=whole.buttons)):
            await self._wait_for_turn(urgent)
            try:
                sent = await self._client.get_partial_messageable(channel_id).send(
                    nonce=letter.id, **arguments(self._client, message)
                )
                return None if whole.key is None else (whole.key, sent.id)
            except discord.HTTPException as error:
                if error.code == _UNKNOWN_MESSAGE:
                    # The nonce belongs to a copy that arrived and has since been deleted.
                    return None
                if not _blames_the_message(error) and not (message.files and error.code == _MISSING_PERMISSION):
                    raise
                log.warning("Discord refused a message for %d with code %d", letter.destination, error.code)
        return None

    async def _revise(self, channel_id: int, letter: Letter, key: int, message: Message, urgent: bool) -> None:
        """An edit that Discord refuses is dropped: the buttons that it would take off refuse a press anyway."""
        if (place := await self._outbox.place_of(letter.table_id, key)) is None:
            return
        message_id, token = place
        given = arguments(self._client, message)
        edit: dict[str, Any] = {"view": None} | {name: value for name, value in given.items() if value}
        await self._wait_for_turn(urgent)
        try:
            if token is not None:
                hook = discord.Webhook.partial(self._client.application_id or 0, token, client=self._client)
                await hook.edit_message(message_id, **edit)
            else:
                sent = self._client.get_partial_messageable(channel_id).get_partial_message(message_id)
                await (sent.delete() if message.gone else sent.edit(**edit))
        except discord.HTTPException as error:
            if error.status >= HTTPStatus.TOO_MANY_REQUESTS:
                raise

    async def _dm_channel(self, user_id: int, urgent: bool) -> int:
        channel_id = await self._outbox.dm_channel(user_id)
        if channel_id is None:
            await self._wait_for_turn(urgent)
            channel_id = (await self._client.create_dm(discord.Object(user_id))).id
            await self._outbox.remember_dm_channel(user_id, channel_id)
        return channel_id

    async def _wait_for_turn(self, urgent: bool) -> None:
        allowed, now = _URGENT_PER_SECOND if urgent else _ROUTINE_PER_SECOND, asyncio.get_running_loop().time
        while len(self._recent) >= allowed and (wait := self._recent[-allowed] + 1 - now()) > 0:  # noqa: ASYNC110
            await asyncio.sleep(wait + 0.001)
        self._recent.append(now())
