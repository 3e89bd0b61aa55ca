"""Builds the bot and wires its parts together."""

import asyncio
import hashlib
import json
from collections.abc import Sequence
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot.discord_io.courier import Courier
from bot.discord_io.dispatcher import Dispatcher, Tree
from bot.discord_io.incoming import wall_clock
from bot.discord_io.sender import Sender
from bot.game.engine import Engine
from bot.game.records import Seat
from bot.game.scheduler import Scheduler
from bot.game.table import Table
from bot.rules.ruleset import subclasses_in
from bot.rules.scene import RollDie
from bot.rules.snapshot import load_rules
from bot.settings import Settings
from bot.store.changes import Letter
from bot.store.database import Database
from bot.store.outbox import Outbox
from bot.store.store import Store

PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, attach_files=True
)
_SERVED_BY_THE_TREE = (discord.InteractionType.application_command, discord.InteractionType.autocomplete)
_UNKNOWN_PERSON = (10007, 10013)


class Ordeal(commands.AutoShardedBot):
    def __init__(self, settings: Settings, roll_die: RollDie | None) -> None:
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            # Anywhere else there would be commands but no bot to post ticks, digests or a call's public part.
            allowed_installs=app_commands.AppInstallationType(guild=True, user=False),
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True, private_channel=False),
            max_messages=None,
            guild_ready_timeout=0.1,
            tree_cls=Tree,
        )
        self.settings = settings
        self.command_ids: dict[str, int] = {}
        """By full name, the id that mentions each command."""
        self._roll_die = roll_die
        self._database: Database | None = None

    async def setup_hook(self) -> None:
        database = await Database.open(self.settings.database)
        outbox = Outbox(database)
        self.engine = Engine(await Store.on(database), self._roll_die)
        self.scheduler = Scheduler(self.engine, wall_clock)
        self.courier = Courier(
            Sender(self, outbox, self.engine.draw_boards), outbox, wall_clock, self.scheduler.pause_for
        )
        self.dispatcher = Dispatcher(self.engine, self.courier)
        self.scheduler.cannot_reach = self.courier.has_failed
        self.engine.on_commit = self._committed
        self.engine.has_left = self._has_left
        self._database = database
        for cog in subclasses_in("cogs", commands.Cog):
            if cog.__cog_app_commands__:
                await self.add_cog(cog())
        load_rules()
        await self._sync_if_changed()
        self.courier.start()
        self.scheduler.expect(0)
        invite = discord.utils.oauth_url(self.application_id or 0, permissions=PERMISSIONS)
        if self.settings.token is not None:
            print(f"Invite Ordeal to a server: {invite}", flush=True)

    def _committed(self, table: Table, letters: Sequence[Letter]) -> None:
        self.courier.accept(letters)
        self.scheduler.expect(table.seat.next_tick)

    async def _has_left(self, seat: Seat, user: int) -> bool:
        """Discord is asked each time, since without the members intent it tells of nobody leaving."""
        channel = self.get_channel(seat.channel_id)
        guild_id = channel.guild.id if isinstance(channel, discord.abc.GuildChannel | discord.Thread) else seat.guild_id
        try:
            if guild_id is not None:
                await self.http.get_member(guild_id, user)
        except (discord.NotFound, discord.Forbidden) as error:
            # If it is the bot that has been removed, the GM can still rescue the campaign.
            return error.code in _UNKNOWN_PERSON
        return False

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel | discord.Thread) -> None:
        await self.scheduler.pause_for(channel.id, await self.engine.store.ticking_in(channel.id))

    async def on_thread_delete(self, thread: discord.Thread) -> None:
        await self.on_guild_channel_delete(thread)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        for channel in (*guild.channels, *guild.threads):
            await self.on_guild_channel_delete(channel)

    async def _sync_if_changed(self) -> None:
        payload = [self.application_id, *(command.to_dict(self.tree) for command in self.tree.get_commands())]
        digest = hashlib.sha256(json.dumps(payload, sort_keys=True).encode()).hexdigest()
        # Discord is asked too, since commands can be cleared there, and a database can move between applications.
        ours = {command.name for command in self.tree.get_commands()}
        synced = await self.tree.fetch_commands() if await self.engine.store.fact("commands") == digest else []
        if ours != {command.name for command in synced}:
            synced = await self.tree.sync()
            await self.engine.store.set_fact("commands", digest)
        ids = {command.name: command.id for command in synced}
        leaves = (each for each in self.tree.walk_commands() if isinstance(each, app_commands.Command))
        self.command_ids = {each.qualified_name: ids[(each.root_parent or each).name] for each in leaves}

    def dispatch(self, event: str, /, *arguments: Any, **named: Any) -> None:
        # The tree serves commands, and a second task for each would run before its answer is sent.
        if event != "interaction" or arguments[0].type not in _SERVED_BY_THE_TREE:
            super().dispatch(event, *arguments, **named)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        # Buttons and forms are routed from here and not from views in memory, so that they outlive a restart.
        await self.dispatcher.receive(interaction)

    async def close(self) -> None:
        await self.shut_down()
        await super().close()

    async def shut_down(self) -> None:
        """Refuse new work, finish what is under way, and close the database."""
        if self._database is not None:
            database, self._database = self._database, None
            await asyncio.gather(self.dispatcher.close(), self.scheduler.stop())
            await self.courier.stop()
            await database.close()


def create_bot(settings: Settings, roll_die: RollDie | None = None) -> Ordeal:
    """If given, `roll_die(sides)` supplies every die but a forecast's."""
    return Ordeal(settings, roll_die)
