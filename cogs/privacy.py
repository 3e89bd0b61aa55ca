"""A user's own data."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.discord_io.desk import desk_of
from bot.examples import examples
from bot.game import privacy


class Privacy(commands.Cog):
    @app_commands.command(extras=examples("/privacy"))
    async def privacy(self, interaction: discord.Interaction) -> None:
        """See what Ordeal keeps about you, privately, and erase it if you wish."""
        desk = desk_of(interaction)
        await desk.serve(interaction, lambda origin, _: privacy.show(desk.engine, origin))
