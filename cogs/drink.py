"""Alcohol."""

from typing import Literal

import discord
from discord import app_commands
from discord.ext import commands

from bot.discord_io.slash import WHO, Who, perform
from bot.examples import examples


class Drink(commands.Cog):
    @app_commands.command(extras=examples(gurps="/drink drinks: 4 who: Mara"))
    @app_commands.describe(
        drinks="How many beers, glasses of wine or shots",
        who=WHO,
        stomach="Empty is -2 and full +1",
        remedy="A bonus against the hangover, for water or medicine",
    )
    async def drink(
        self,
        interaction: discord.Interaction,
        drinks: app_commands.Range[int, 1, 100],
        who: Who | None = None,
        stomach: Literal["empty", "full"] | None = None,
        remedy: app_commands.Range[int, 0, 10] | None = None,
    ) -> None:
        """GURPS: drink alcohol. The clock does the sobering up."""
        await perform(interaction)
