"""Changing a pool, with its consequences."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.discord_io.slash import WHO, Who, Word, perform
from bot.examples import examples

_CHANGE = "A signed number or dice: -3, +1d"


class Points(commands.Cog):
    @app_commands.command(extras=examples(gurps="/hp change: -3 who: Mara", alien="/hp change: -1 who: Reyes"))
    @app_commands.describe(change=_CHANGE, who=WHO)
    async def hp(self, interaction: discord.Interaction, change: Word, who: Who | None = None) -> None:
        """Lose or regain HP, or Health in ALIEN."""
        await perform(interaction)

    @app_commands.command(extras=examples(gurps="/fp change: -2 who: Mara"))
    @app_commands.describe(change=_CHANGE, who=WHO)
    async def fp(self, interaction: discord.Interaction, change: Word, who: Who | None = None) -> None:
        """GURPS: lose or regain FP."""
        await perform(interaction)
