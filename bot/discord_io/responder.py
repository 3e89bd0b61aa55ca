"""Answers one interaction inside Discord's three seconds, with the right visibility."""

import asyncio
import contextlib
from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

import aiohttp
import discord

from bot.discord_io.outgoing import arguments
from bot.discord_io.pressed import view_without
from bot.game.origin import Origin
from bot.game.routing import Answer
from bot.render.message import Message, cut

T = TypeVar("T")

_DEFER_AFTER = 1.5
_NO_UPLOAD = "-# Discord would not take the file that goes with this."
_ALREADY_ACKNOWLEDGED = 40060
_BROKEN_CONNECTION = (OSError, aiohttp.ClientError)
UNSENT = (discord.HTTPException, *_BROKEN_CONNECTION)
"""What a request to Discord raises when it fails."""


async def _insist(request: Callable[[], Awaitable[T]]) -> T | None:
    """Make a request that is safe to repeat: discord.py gives up at the first broken connection."""
    try:
        try:
            return await request()
        except _BROKEN_CONNECTION:
            return await request()
    except discord.HTTPException as error:
        # An earlier attempt arrived, and only Discord's response to it was lost.
        if error.code != _ALREADY_ACKNOWLEDGED:
            raise
        return None


class Responder:
    def __init__(self, interaction: discord.Interaction, origin: Origin) -> None:
        self._interaction = interaction
        self._origin = origin
        self._timer = asyncio.get_running_loop().call_later(_DEFER_AFTER, self.defer)
        self._deferring: asyncio.Task[object] | None = None
        self._answered = False
        self._responding: asyncio.Task[object] | None = None
        self._tidy_later: Callable[[], Awaitable[object]] | None = None
        self.unsent: list[tuple[Message, bool]] = []
        """What Discord has yet to take of the answer, and whether each part is private."""
        self.placed: list[tuple[int, int, str | None]] = []
        """For each kept message that it has taken: the key, its id and, if it is ephemeral, the token."""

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

    def tidy_pressed(self, spent: str | None) -> None:
        """Redraw the pressed message without a spent button. Until it is edited, a pick cannot be made again."""
        interaction = self._interaction
        if (pressed := interaction.message) is None:
            return
        if not pressed.flags.ephemeral:
            self._tidy_later = lambda: pressed.edit(view=view_without(pressed, spent))
        elif self._deferring is None:
            # A private message can be edited only if the first response is about it, so the reply follows that.
            self._respond(interaction.response.defer)
            self._tidy_later = lambda: interaction.edit_original_response(view=view_without(pressed, spent))

    def _respond(self, request: Callable[[], Awaitable[object]]) -> None:
        """Make a first response that is no new message, while other work goes on."""
        self._answered = True
        self._responding = asyncio.create_task(_insist(request))

    async def answer(self, answer: Answer) -> None:
        self.finish()
        reply = answer.reply
        if answer.spent is not None:
            self.tidy_pressed(answer.spent)
        if (update := answer.update) is not None and self._deferring is None:
            self._respond(lambda: self._interaction.response.edit_message(**self._arguments(update)))
        else:
            reply = reply or answer.update
        parts = ((reply, answer.private), (answer.board, False), (answer.aside, True))
        self.unsent = [(message, private) for message, private in parts if message is not None]
        if self._responding is not None:
            await self._responding
        elif not self.unsent:
            await self.send(Message("Done."), answer.private)
        while self.unsent:
            message, private = self.unsent[0]
            if (message_id := await self.send(message, private)) and message.key is not None:
                self.placed.append(
                    (message.key, message_id, self._interaction.token if self._ephemeral(private) else None)
                )
            del self.unsent[0]
        if self._tidy_later is not None:
            with contextlib.suppress(*UNSENT):
                await self._tidy_later()

    def _arguments(self, message: Message) -> dict[str, Any]:
        return arguments(self._interaction.client, message)

    async def send(self, message: Message, private: bool) -> int | None:
        """Returns the message's id, if Discord gave it."""
        self.finish()
        if message.files and self._deferring is None and not self._answered:
            # An upload can outlast the three seconds. Nothing has been shown yet, so this message decides who sees it.
            self._origin.private = private
            self.defer()
        interaction, ephemeral = self._interaction, self._ephemeral(private)
        first, self._answered = not self._answered, True
        if first and self._deferring is None:
            response = interaction.response
            sent = await _insist(lambda: response.send_message(ephemeral=ephemeral, **self._arguments(message)))
            return sent.message_id if sent else None
        if first and self._deferring is not None:
            await self._deferring
            if self._origin.private or not private:
                return await self._fill_placeholder(message)
            # The defer was public and this is not. Until its placeholder is filled, a followup would land in it.
            await self._fill_placeholder(Message("…"))
        followup = await interaction.followup.send(ephemeral=ephemeral, wait=True, **self._arguments(message))
        if first:
            await interaction.delete_original_response()
        return int(followup.id)

    async def _fill_placeholder(self, message: Message) -> int | None:
        try:
            return await _insist(lambda: self._edit_response(message))
        except UNSENT:
            if message.files:
                # Otherwise it would go on "thinking" until the token expires.
                await self._fill_placeholder(Message(cut(message.text, _NO_UPLOAD)))
            raise

    async def _edit_response(self, message: Message) -> int:
        sending = self._arguments(message)
        return (await self._interaction.edit_original_response(attachments=sending.pop("files", []), **sending)).id
