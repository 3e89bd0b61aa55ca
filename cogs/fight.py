"""Turn order."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.discord_io.slash import Who, act
from bot.examples import examples
from bot.game.actions.fight import EndFight, NextTurn, StartFight


class Fights(commands.GroupCog, group_name="fight", group_description="Turn order"):
    @app_commands.command(extras=examples("/fight start"))
    @app_commands.describe(who="Such as party, bandits; the party and every revealed NPC if left out")
    async def start(self, interaction: discord.Interaction, who: Who | None = None) -> None:
        """GM: start a fight, or add fighters to this one."""
        await act(interaction, StartFight(who=who))

    @app_commands.command(extras=examples("/fight start", "/fight next"))
    async def next(self, interaction: discord.Interaction) -> None:
        """End your turn or, as GM, anyone's."""
        await act(interaction, NextTurn())

    @app_commands.command(extras=examples("/fight start", "/fight end"))
    async def end(self, interaction: discord.Interaction) -> None:
        """GM: end the fight. In GURPS this charges its FP."""
        await act(interaction, EndFight())
