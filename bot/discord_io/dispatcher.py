"""Where every interaction is served, and the one place that turns errors into replies."""

import asyncio
import contextlib
import logging
from collections import OrderedDict
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any, cast

import aiohttp
import discord
from discord import app_commands
from msgspec import structs

from bot.discord_io import forms
from bot.discord_io.courier import Courier
from bot.discord_io.incoming import origin_of
from bot.discord_io.responder import UNSENT, Responder
from bot.game import privacy
from bot.game.actions import sheet
from bot.game.engine import Engine, Worded
from bot.game.forecast.forecaster import Forecaster
from bot.game.origin import Origin
from bot.game.routing import Answer, table_line
from bot.render.escape import escape
from bot.render.message import Message, encode_message, fits, fitted, own_words
from bot.rules.errors import Refusal
from bot.store.changes import NO_TABLE, Changes, Letter
from bot.store.store import AlreadyApplied, StoreUnavailable

log = logging.getLogger(__name__)

Work = Callable[[Origin, Responder], Awaitable[Answer]]

_IDS_REMEMBERED = 4096
_BUG = "⚠️ Something went wrong on my side, and nothing was changed."
_UNAVAILABLE = "⚠️ I can't save just now: my database is busy or its disk is full. Nothing was changed."
_NO_FILE = "⚠️ Discord would not give me that file just now. Nothing was changed; try again."
_CLOSING = "⚠️ I am shutting down or restarting. Nothing was changed; try again in a minute."
_LATE = "-# Discord did not take my reply in time, but this did happen."
_DRAIN_SECONDS = 20


def dispatcher_of(interaction: discord.Interaction) -> "Dispatcher":
    dispatcher: Dispatcher = cast("Any", interaction.client).dispatcher
    return dispatcher


class Dispatcher:
    def __init__(self, engine: Engine, courier: Courier) -> None:
        self.engine = engine
        self.forecaster = Forecaster()
        self._courier = courier
        self._seen: OrderedDict[int, None] = OrderedDict()
        self._serving = 0
        self._placing: dict[asyncio.Event, int] = {}
        """Answers on their way that hold a kept message, with the table of each."""
        self._drained: asyncio.Event | None = None

    async def close(self) -> None:
        """Refuse new calls, and wait until those under way are answered."""
        self._drained = asyncio.Event()
        if self._serving:
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(self._drained.wait(), _DRAIN_SECONDS)

    async def receive(self, interaction: discord.Interaction) -> None:
        """Serve a button, a menu or a form. Commands come through their cogs."""
        data = cast("dict[str, Any]", interaction.data)
        if interaction.type is discord.InteractionType.component:
            await self.serve(interaction, partial(self._press, data))
        elif interaction.type is discord.InteractionType.modal_submit:
            await forms.submit(interaction, data)

    def _press(self, data: dict[str, Any], origin: Origin, responder: Responder) -> Awaitable[Answer]:
        # The value of a menu's option is a button's id.
        button_id = data["values"][0] if "values" in data else data["custom_id"]
        if "values" in data and button_id.startswith(sheet.PREFIX):
            responder.tidy_pressed(None)
        if button_id.startswith(privacy.BUTTON):
            return privacy.confirm(self.engine, origin, button_id)
        return self.engine.press(origin, button_id)

    async def serve(self, interaction: discord.Interaction, work: Work) -> None:
        if interaction.id in self._seen:
            return
        self._seen[interaction.id] = None
        if len(self._seen) > _IDS_REMEMBERED:
            self._seen.popitem(last=False)
        origin = origin_of(interaction)
        responder = Responder(interaction, origin)
        if self._drained is not None:
            await responder.send(Message(_CLOSING), True)
            return
        self._serving += 1
        try:
            answer = await self._answer(interaction, origin, responder, work)
        finally:
            responder.finish()
            self._serving -= 1
            if self._drained is not None and not self._serving:
                self._drained.set()
        await self._courier.heard_from(origin.channel_id, interaction.user.id)
        if answer is not None and answer.to_gm and (answer.private or answer.aside is not None):
            await self._tell_of_parked(answer, origin, responder)

    async def _answer(
        self, interaction: discord.Interaction, origin: Origin, responder: Responder, work: Work
    ) -> Answer | None:
        """Do the work and reply. The answer is given back if Discord took it."""
        try:
            answer = await work(origin, responder)
        except AlreadyApplied:
            return None
        except Exception as error:
            table_id = error.table_id if isinstance(error, Worded) else NO_TABLE
            answer = Answer(await self._explain(error, interaction, origin), private=True, table_id=table_id)
        earlier, placed = [each for each, table in self._placing.items() if table == answer.table_id], asyncio.Event()
        if any(part and part.key is not None for part in (answer.reply, answer.board, answer.aside)):
            self._placing[placed] = answer.table_id
        try:
            await responder.answer(answer)
        except UNSENT:
            log.warning("Discord did not take an answer", exc_info=True)
            if await self.engine.store.is_logged(origin.id):
                await self._post_instead(answer, origin, responder.unsent)
            return None
        finally:
            # Only now, so that they follow the reply in the channel.
            with contextlib.suppress(StoreUnavailable):
                await self._note_places(answer.table_id, responder)
            placed.set()
            self._placing.pop(placed, None)
            # A message can be edited only once Discord has said where it is.
            for each in earlier if answer.letters else ():
                await each.wait()
            self._courier.accept(answer.letters)
        return answer

    async def _note_places(self, table_id: int, responder: Responder) -> None:
        changes = Changes(table_id)
        for placed in responder.placed:
            changes.place_kept(*placed)
        await self.engine.store.commit(changes)

    async def _post_instead(self, answer: Answer, origin: Origin, unsent: list[tuple[Message, bool]]) -> None:
        """Someone who sees a committed call fail would make it again, so its answer goes by the outbox."""
        table_id, mentions, store = answer.table_id, answer.mentions(), self.engine.store
        changes = Changes(table_id)
        for message, private in unsent:
            text = f"{message.text}\n{_LATE}"
            late = encode_message(structs.replace(message, text=text if fits(text) else message.text))
            is_dm = private or origin.in_dm
            destination = (origin.user_id or 0) if is_dm else origin.channel_id
            changes.post(Letter(store.serial(), table_id, destination, is_dm, True, late, mentions))
        await store.commit(changes)
        self._courier.accept(changes.letters)

    async def _tell_of_parked(self, answer: Answer, origin: Origin, responder: Responder) -> None:
        tried = [origin.channel_id, origin.user_id or 0, *(letter.destination for letter in answer.letters)]
        parked = await self._courier.newly_parked(answer.table_id, tried)
        if answer.if_no_dm is not None and await self._courier.is_held(origin.user_id or 0):
            with contextlib.suppress(*UNSENT):
                await responder.send(answer.if_no_dm, True)
        if parked:
            text = "\n".join(_parked_notice(destination, is_dm, origin) for destination, is_dm in parked)
            with contextlib.suppress(*UNSENT, StoreUnavailable):
                await responder.send(own_words(fitted(text)), True)
                await self._courier.gm_told(answer.table_id)

    async def _explain(self, error: Exception, interaction: discord.Interaction, origin: Origin) -> Message:
        if isinstance(error, StoreUnavailable):
            log.error("The database refused a write: %s", error)
            return Message(_UNAVAILABLE)
        if not isinstance(error, Refusal):
            log.error("An interaction failed", exc_info=error)
            return Message(_NO_FILE if isinstance(error, discord.HTTPException | aiohttp.ClientError) else _BUG)
        message = error.message if isinstance(error, Worded) else Message(f"⚠️ {escape(str(error))}")
        # A button may belong to any table, and its message has named it.
        table = await self.engine.table_at(origin) if origin.in_dm and interaction.command is not None else None
        return structs.replace(message, text=fitted(f"{message.text}\n{table_line(table)}" if table else message.text))


def _parked_notice(destination: int, is_dm: bool, origin: Origin) -> str:
    if destination == origin.user_id:
        return "📭 I could not send you a DM; /gm log has everything. Allow DMs from this server to get them."
    if is_dm:
        return f"📭 I could not send a DM to <@{destination}>. It waits until they allow DMs and use a command."
    return (
        f"📭 I could not post in <#{destination}>; /gm log has everything."
        " If it still exists, allow me View Channel and Send Messages, then use any command there."
    )


class Tree(app_commands.CommandTree[Any]):
    async def on_error(self, interaction: discord.Interaction[Any], error: app_commands.AppCommandError) -> None:
        """What fails outside `Dispatcher.serve`: most often, a command changed since the user's app loaded it."""
        log.error("A command failed", exc_info=error)
        if not isinstance(error, app_commands.CommandInvokeError) and not interaction.response.is_done():
            await interaction.response.send_message("⚠️ I could not read that command. Try it again.", ephemeral=True)
