"""Commands that only ALIEN has."""

from typing import Literal

import discord
from discord import app_commands
from discord.ext import commands

from bot.discord_io.slash import WHO, Who, Word, complete_value, perform
from bot.examples import examples


class Alien(commands.Cog):
    @app_commands.command(extras=examples(alien="/stress change: +1 who: party"))
    @app_commands.describe(change="A signed number or dice: +1, -2", who=WHO)
    async def stress(self, interaction: discord.Interaction, change: Word, who: Who | None = None) -> None:
        """ALIEN: gain or lose stress."""
        await perform(interaction)

    @app_commands.command(extras=examples(alien=("/stress change: +6 who: Lund", "/panic who: Lund")))
    @app_commands.describe(
        who=WHO, modifier="Added to the roll", trauma="After a game with a panic of 13 or more: roll for lasting trauma"
    )
    async def panic(
        self,
        interaction: discord.Interaction,
        who: Who | None = None,
        modifier: app_commands.Range[int, -20, 20] | None = None,
        trauma: bool | None = None,
    ) -> None:
        """ALIEN: make a Panic Roll."""
        await perform(interaction)

    @app_commands.command(extras=examples(alien="/supply what: air who: party"))
    @app_commands.describe(
        what="air, water, food, power, all or exertion to roll; air 5 or air +2 to set",
        who=WHO,
        clock="GM: roll it by itself as time passes, or stop",
    )
    @app_commands.autocomplete(what=complete_value)
    async def supply(
        self,
        interaction: discord.Interaction,
        what: Word,
        who: Who | None = None,
        clock: Literal["start", "stop"] | None = None,
    ) -> None:
        """ALIEN: roll or set air, water, food or power."""
        await perform(interaction)
