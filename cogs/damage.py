"""A hit, with its armour, wounding and consequences."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.discord_io.slash import WHO, Line, Who, perform
from bot.examples import examples


class Damage(commands.Cog):
    @app_commands.command(
        extras=examples(gurps="/damage what: 6 cut to arm who: Mara", alien="/damage what: 2 who: Okafor")
    )
    @app_commands.describe(
        what="9 cut, 2d+1 imp to arm, 7 pi (2) to vitals, 2d cr random; in ALIEN, a number",
        who=WHO,
        injury="ALIEN: the critical injury by number, in place of a roll",
    )
    async def damage(
        self,
        interaction: discord.Interaction,
        what: Line,
        who: Who | None = None,
        injury: app_commands.Range[int, 1, 66] | None = None,
    ) -> None:
        """Apply a hit: armour, wounding and every consequence."""
        await perform(interaction)
