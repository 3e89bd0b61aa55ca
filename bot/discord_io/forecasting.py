"""Runs a forecast for an interaction, and shows its progress."""

import asyncio
import contextlib
from collections.abc import Callable
from typing import Any

import discord

from bot.discord_io.dispatcher import dispatcher_of
from bot.game.call import Call
from bot.game.forecast.forecaster import Simulation

_SECONDS_BETWEEN_UPDATES = 2


async def forecast(interaction: discord.Interaction, copy: Callable[[Call], Simulation[Any]]) -> None:
    dispatcher, clock = dispatcher_of(interaction), asyncio.get_running_loop().time
    updated = clock()

    async def progress(done: int, runs: int) -> None:
        nonlocal updated
        if interaction.response.is_done() and clock() - updated >= _SECONDS_BETWEEN_UPDATES:
            updated = clock()
            with contextlib.suppress(discord.HTTPException):
                await interaction.edit_original_response(content=f"Forecasting: {done:,} of {runs:,} runs")

    await dispatcher.serve(
        interaction, lambda origin, _: dispatcher.forecaster.forecast(dispatcher.engine, origin, copy, progress)
    )
