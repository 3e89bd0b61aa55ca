"""Dice, skills and attributes."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.discord_io.slash import SHOW, WHO, Line, Show, Who, complete_roll, perform
from bot.examples import examples


class Rolls(commands.Cog):
    @app_commands.command(extras=examples(gurps="/roll what: Mara: Stealth-2", alien="/roll what: Reyes: Piloting-1"))
    @app_commands.describe(what="3d, 2d+1 cut, 13, Stealth-2, 10 vs 12, Stamina-1 or 5s2", who=WHO, show=SHOW)
    @app_commands.autocomplete(what=complete_roll)
    async def roll(
        self, interaction: discord.Interaction, what: Line, who: Who | None = None, show: Show | None = None
    ) -> None:
        """Roll dice, a skill or an attribute."""
        await perform(interaction)
