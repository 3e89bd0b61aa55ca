"""How characters are, and what they are doing."""

from typing import Literal

import discord
from discord import app_commands
from discord.ext import commands

from bot.discord_io.slash import WHO, OneOfYours, Who, act, perform
from bot.examples import examples
from bot.game.actions.history import Recap
from bot.game.actions.sheet import ShowSheet


class Status(commands.Cog):
    @app_commands.command(extras=examples("/status who: party"))
    @app_commands.describe(who=WHO)
    async def status(self, interaction: discord.Interaction, who: Who | None = None) -> None:
        """Pools, conditions, penalties and what is due next."""
        await perform(interaction)

    @app_commands.command(extras=examples(gurps="/sheet who: Mara", alien="/sheet who: Reyes"))
    @app_commands.describe(who="Your own character if left out")
    async def sheet(self, interaction: discord.Interaction, who: OneOfYours | None = None) -> None:
        """Your sheet as it stands now, in private. Pick an entry to roll it."""
        await act(interaction, ShowSheet(who=who))

    @app_commands.command(extras=examples(gurps="/recap who: Mara", alien="/recap who: Reyes"))
    @app_commands.describe(who="Your own character if left out")
    async def recap(self, interaction: discord.Interaction, who: Who | None = None) -> None:
        """Catch up, privately, on what happened to your character."""
        await act(interaction, Recap(who=who))

    @app_commands.command(extras=examples("/activity doing: rest who: party"))
    @app_commands.describe(doing="What they do as time passes; away leaves them out of time", who=WHO)
    async def activity(
        self,
        interaction: discord.Interaction,
        doing: Literal["routine", "rest", "sleep", "work", "hike", "away"],
        who: Who | None = None,
    ) -> None:
        """Say what a character is doing from now on."""
        await perform(interaction)
