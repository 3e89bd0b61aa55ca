"""Conditions by name."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.discord_io.slash import SECRET, WHO, Who, Word, complete_value, perform
from bot.examples import examples

_ADD = "/condition add name: starving who: party"


class Conditions(commands.GroupCog, group_name="condition", group_description="Add or remove a condition"):
    @app_commands.command(extras=examples(_ADD))
    @app_commands.describe(name="Such as starving or nauseated", who=WHO, secret=SECRET, duration="Such as 10 min")
    @app_commands.autocomplete(
        name=complete_value,
    )
    async def add(
        self,
        interaction: discord.Interaction,
        name: Word,
        who: Who | None = None,
        secret: bool | None = None,
        duration: Word | None = None,
    ) -> None:
        """Give a character a condition."""
        await perform(interaction)

    @app_commands.command(extras=examples(_ADD, "/condition remove name: starving who: party"))
    @app_commands.describe(name="The condition or hazard", who=WHO)
    @app_commands.autocomplete(
        name=complete_value,
    )
    async def remove(self, interaction: discord.Interaction, name: Word, who: Who | None = None) -> None:
        """End a condition, or the exposure to a hazard."""
        await perform(interaction)
