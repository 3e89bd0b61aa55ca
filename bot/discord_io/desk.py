"""Where every interaction is served, and the one place that turns errors into replies."""

import logging
from collections import OrderedDict
from collections.abc import Awaitable, Callable
from typing import Any, cast

import discord
from discord import app_commands

from bot.discord_io import forms
from bot.discord_io.courier import Courier
from bot.discord_io.incoming import origin_of
from bot.discord_io.responder import Responder
from bot.game.engine import Engine, Question
from bot.game.origin import Origin
from bot.game.routing import Answer
from bot.render.escape import escape
from bot.render.message import Message, cut, fits
from bot.rules.errors import Refusal
from bot.store.store import AlreadyApplied, StoreUnavailable

log = logging.getLogger(__name__)

Work = Callable[[Origin, Responder], Awaitable[Answer]]

_IDS_REMEMBERED = 4096
_BUG = "⚠️ Something went wrong on my side, and nothing was changed."
_UNAVAILABLE = "⚠️ I can't save just now: my database is busy or its disk is full. Nothing was changed."
_DMS_CLOSED = "I could not send you a DM, so that is only here and in /gm log. Allow DMs from this server to get them."


def desk_of(interaction: discord.Interaction) -> "Desk":
    desk: Desk = cast("Any", interaction.client).desk
    return desk


class Desk:
    def __init__(self, engine: Engine, courier: Courier) -> None:
        self.engine = engine
        self._courier = courier
        self._seen: OrderedDict[int, None] = OrderedDict()

    async def receive(self, interaction: discord.Interaction) -> None:
        """Serve a button or a form. Commands come through their cogs."""
        data = cast("dict[str, Any]", interaction.data)
        if interaction.type is discord.InteractionType.component:
            await self.serve(interaction, lambda origin, _: self.engine.press(origin, data["custom_id"]))
        elif interaction.type is discord.InteractionType.modal_submit:
            await forms.submit(interaction, data)

    async def serve(self, interaction: discord.Interaction, work: Work) -> None:
        if interaction.id in self._seen:
            return
        self._seen[interaction.id] = None
        if len(self._seen) > _IDS_REMEMBERED:
            self._seen.popitem(last=False)
        origin = origin_of(interaction)
        responder = Responder(interaction, origin)
        self._courier.heard_from(origin.channel_id, interaction.user.id)
        try:
            answer = await work(origin, responder)
        except AlreadyApplied:
            responder.finish()
            return
        except Exception as error:
            answer = Answer(await self._explain(error, interaction, origin), private=True)
        await responder.answer(answer)
        copied = any(letter.destination == origin.user_id for letter in answer.letters)
        if copied and await self._courier.failed(interaction.user.id):
            await responder.send(Message(_DMS_CLOSED), True)

    async def _explain(self, error: Exception, interaction: discord.Interaction, origin: Origin) -> Message:
        if isinstance(error, Question):
            return error.message
        if isinstance(error, StoreUnavailable):
            log.error("The database refused a write: %s", error)
            return Message(_UNAVAILABLE)
        if not isinstance(error, Refusal):
            log.error("An interaction failed", exc_info=error)
            return Message(_BUG)
        text = f"⚠️ {escape(str(error))}"
        if interaction.command is not None and (examples := interaction.command.extras.get("examples")):
            table = await self.engine.table_at(origin)
            if lines := examples.get(table.world.game) if table else next(iter(examples.values())):
                example = f"-# For example: `{lines[-1]}`"
                return Message(cut(text, example))
        return Message(text if fits(text) else cut(text, "…"))


class Tree(app_commands.CommandTree[Any]):
    async def on_error(self, interaction: discord.Interaction[Any], error: app_commands.AppCommandError) -> None:
        """What fails outside `Desk.serve`: an outdated command, or an answer that Discord did not take."""
        log.error("A command failed", exc_info=error)
        if not isinstance(error, app_commands.CommandInvokeError) and not interaction.response.is_done():
            await interaction.response.send_message("⚠️ I could not read that command. Try it again.", ephemeral=True)
