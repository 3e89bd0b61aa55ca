"""Answers one interaction inside Discord's three seconds, with the right visibility."""

import asyncio
from typing import Any

import discord

from bot.discord_io.outgoing import arguments
from bot.game.origin import Origin
from bot.game.routing import Answer
from bot.render.message import Message

_DEFER_AFTER = 1.5


class Responder:
    def __init__(self, interaction: discord.Interaction, origin: Origin) -> None:
        self._interaction = interaction
        self._origin = origin
        self._timer = asyncio.get_running_loop().call_later(_DEFER_AFTER, self.defer)
        self._deferring: asyncio.Task[object] | None = None
        self._answered = False

    def defer(self) -> None:
        if self._deferring is not None or self._answered:
            return
        # If the router has yet to decide, private is safe: it then posts the public part separately.
        if self._origin.private is None:
            self._origin.private = True
        ephemeral = self._ephemeral(self._origin.private)
        self._deferring = asyncio.create_task(self._interaction.response.defer(ephemeral=ephemeral, thinking=True))

    def finish(self) -> None:
        self._timer.cancel()

    def _ephemeral(self, private: bool) -> bool:
        # A DM is private already, and a lasting message there serves better.
        return private and not self._origin.in_dm

    async def answer(self, answer: Answer) -> None:
        if answer.board is not None:
            await self._replace_pressed(answer.board)
        if answer.reply is not None or not self._answered:
            await self.send(answer.reply or Message("Done."), answer.private)
        if answer.aside is not None:
            await self.send(answer.aside, True)

    async def _replace_pressed(self, board: Message) -> None:
        self.finish()
        edit: dict[str, Any] = {"view": None} | arguments(Message(board.text, board.buttons))
        if self._deferring is None:
            self._answered = True
            await self._interaction.response.edit_message(**edit)
        elif self._interaction.message is not None:
            await self._interaction.message.edit(**edit)

    async def send(self, message: Message, private: bool) -> None:
        self.finish()
        interaction, sending = self._interaction, arguments(message)
        first, self._answered = not self._answered, True
        if first and self._deferring is None:
            await interaction.response.send_message(ephemeral=self._ephemeral(private), **sending)
            return
        if first and self._deferring is not None:
            await self._deferring
            if self._origin.private or not private:
                await interaction.edit_original_response(attachments=sending.pop("files", []), **sending)
                return
            # The defer was public and this is not, so its placeholder must go first.
            await interaction.delete_original_response()
        await interaction.followup.send(ephemeral=self._ephemeral(private), **sending)
