"""Answers one interaction inside Discord's three seconds, with the right visibility."""

import asyncio
import contextlib
from collections.abc import Awaitable, Callable
from typing import Any

import aiohttp
import discord

from bot.discord_io.outgoing import arguments
from bot.game.origin import Origin
from bot.game.routing import Answer
from bot.render.message import Message, cut

_DEFER_AFTER = 1.5
_NO_UPLOAD = "-# Discord would not take the file that goes with this."
_ALREADY_ACKNOWLEDGED = 40060
_BROKEN_CONNECTION = (OSError, aiohttp.ClientError)
UNSENT = (discord.HTTPException, *_BROKEN_CONNECTION)
"""What a request to Discord raises when it fails."""


async def _insist(request: Callable[[], Awaitable[object]]) -> None:
    """Make a request that is safe to repeat: discord.py gives up at the first broken connection."""
    try:
        try:
            await request()
        except _BROKEN_CONNECTION:
            await request()
    except discord.HTTPException as error:
        # An earlier attempt arrived, and only Discord's response to it was lost.
        if error.code != _ALREADY_ACKNOWLEDGED:
            raise


class Responder:
    def __init__(self, interaction: discord.Interaction, origin: Origin) -> None:
        self._interaction = interaction
        self._origin = origin
        self._timer = asyncio.get_running_loop().call_later(_DEFER_AFTER, self.defer)
        self._deferring: asyncio.Task[None] | None = None
        self._answered = False
        self.unsent: list[tuple[Message, bool]] = []
        """What Discord has yet to take of the answer, and whether each part is private."""

    def defer(self) -> None:
        if self._deferring is not None or self._answered:
            return
        # If the router has yet to decide, private is safe: it then posts the public part separately.
        if self._origin.private is None:
            self._origin.private = True
        ephemeral = self._ephemeral(self._origin.private)
        response = self._interaction.response
        self._deferring = asyncio.create_task(_insist(lambda: response.defer(ephemeral=ephemeral, thinking=True)))

    def finish(self) -> None:
        self._timer.cancel()

    def _ephemeral(self, private: bool) -> bool:
        # A DM is private already, and a lasting message there serves better.
        return private and not self._origin.in_dm

    async def answer(self, answer: Answer) -> None:
        self.finish()
        if answer.reply is not None:
            self.unsent.append((answer.reply, answer.private))
        if answer.aside is not None:
            self.unsent.append((answer.aside, True))
        if answer.board is not None:
            await self._replace_pressed(answer.board)
        if answer.reply is None and not self._answered:
            await self.send(Message("Done."), answer.private)
        while self.unsent:
            await self.send(*self.unsent[0])
            del self.unsent[0]

    async def _replace_pressed(self, board: Message) -> None:
        edit: dict[str, Any] = {"view": None} | arguments(Message(board.text, board.buttons))
        if self._deferring is None:
            self._answered = True
            await _insist(lambda: self._interaction.response.edit_message(**edit))
        elif self._interaction.message is not None:
            # This way needs access to the channel, which the reply does not.
            with contextlib.suppress(*UNSENT):
                await self._interaction.message.edit(**edit)

    async def send(self, message: Message, private: bool) -> None:
        self.finish()
        if message.files and self._deferring is None and not self._answered:
            # An upload can outlast the three seconds. Nothing has been shown yet, so this message decides who sees it.
            self._origin.private = private
            self.defer()
        interaction, ephemeral = self._interaction, self._ephemeral(private)
        first, self._answered = not self._answered, True
        if first and self._deferring is None:
            await _insist(lambda: interaction.response.send_message(ephemeral=ephemeral, **arguments(message)))
            return
        if first and self._deferring is not None:
            await self._deferring
            if self._origin.private or not private:
                await self._fill_placeholder(message)
                return
            # The defer was public and this is not. Until its placeholder is filled, a followup would land in it.
            await self._fill_placeholder(Message("…"))
        await interaction.followup.send(ephemeral=ephemeral, **arguments(message))
        if first:
            await interaction.delete_original_response()

    async def _fill_placeholder(self, message: Message) -> None:
        try:
            await _insist(lambda: self._edit_response(message))
        except UNSENT:
            if message.files:
                # Otherwise it would go on "thinking" until the token expires.
                await self._fill_placeholder(Message(cut(message.text, _NO_UPLOAD)))
            raise

    async def _edit_response(self, message: Message) -> None:
        sending = arguments(message)
        await self._interaction.edit_original_response(attachments=sending.pop("files", []), **sending)
