"""A user's own data."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.discord_io.dispatcher import dispatcher_of
from bot.examples import examples
from bot.game import privacy


class Privacy(commands.Cog):
    @app_commands.command(extras=examples("/privacy"))
    async def privacy(self, interaction: discord.Interaction) -> None:
        """See what Ordeal keeps about you, privately, and erase it if you wish."""
        dispatcher = dispatcher_of(interaction)
        await dispatcher.serve(interaction, lambda origin, _: privacy.show(dispatcher.engine, origin))
