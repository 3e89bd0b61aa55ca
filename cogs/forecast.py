"""The odds of what lies ahead."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.discord_io.forecasting import forecast
from bot.discord_io.slash import Anyone, Doing, Word
from bot.examples import examples
from bot.game.forecast.forecaster import time_ahead
from bot.rules.character import Activity


class Forecasts(commands.Cog):
    @app_commands.command(extras=examples("/condition add name: starving who: party", "/forecast over: 3d"))
    @app_commands.describe(
        over="12h, 3d, 2 shifts, until 06:00 or journey",
        who="The party if left out",
        doing="What the party does meanwhile",
    )
    async def forecast(
        self, interaction: discord.Interaction, over: Word, who: Anyone | None = None, doing: Doing | None = None
    ) -> None:
        """Each character's chance of collapse and death if time passes. It changes nothing."""
        await forecast(interaction, lambda call: time_ahead(call, over, who, Activity(doing) if doing else None))
