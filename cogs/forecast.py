"""The odds of what lies ahead."""

import asyncio
import contextlib

import discord
from discord import app_commands
from discord.ext import commands

from bot.discord_io.dispatcher import dispatcher_of
from bot.discord_io.slash import Anyone, Doing, Word
from bot.examples import examples
from bot.game.forecast.forecaster import RUNS, Forecaster
from bot.rules.character import Activity

_SECONDS_BETWEEN_UPDATES = 2


class Forecasts(commands.Cog):
    def __init__(self) -> None:
        self._forecaster = Forecaster()

    @app_commands.command(extras=examples("/condition add name: starving who: party", "/forecast over: 3d"))
    @app_commands.describe(
        over="12h, 3d, 2 shifts or until 06:00", who="The party if left out", doing="What the party does meanwhile"
    )
    async def forecast(
        self, interaction: discord.Interaction, over: Word, who: Anyone | None = None, doing: Doing | None = None
    ) -> None:
        """Each character's chance of collapse and death if time passes. It changes nothing."""
        dispatcher, clock = dispatcher_of(interaction), asyncio.get_running_loop().time
        updated = clock()

        async def progress(runs: int) -> None:
            nonlocal updated
            if interaction.response.is_done() and clock() - updated >= _SECONDS_BETWEEN_UPDATES:
                updated = clock()
                with contextlib.suppress(discord.HTTPException):
                    await interaction.edit_original_response(content=f"Forecasting: {runs:,} of {RUNS:,} runs")

        activity = Activity(doing) if doing else None
        await dispatcher.serve(
            interaction,
            lambda origin, _: self._forecaster.forecast(dispatcher.engine, origin, over, who, activity, progress),
        )
