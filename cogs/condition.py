"""Conditions by name."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.discord_io.slash import SECRET, WHO, Line, Who, Word, act, complete_value, perform
from bot.examples import examples
from bot.game.actions.clarifying import PerformOrAsk
from bot.rules.events import Audience

_ADD = "/condition add name: starving who: party"
_SAVE = "/condition save name: Blessed: +1 to all rolls"
_DURATION = "Such as 10 min or 3 rounds"


class Conditions(commands.GroupCog, group_name="condition", group_description="Conditions and effects"):
    @app_commands.command(extras=examples(_ADD))
    @app_commands.describe(
        name="Such as starving, or an effect of your own: Shaken: -1 to all rolls",
        who=WHO,
        secret=SECRET,
        duration=_DURATION,
    )
    @app_commands.autocomplete(name=complete_value)
    async def add(
        self,
        interaction: discord.Interaction,
        name: Line,
        who: Who | None = None,
        secret: bool | None = None,
        duration: Word | None = None,
    ) -> None:
        """Give a character a condition, or an effect of your own."""
        options, veil = {"name": name, "duration": duration}, Audience.GM if secret else Audience.TABLE
        await act(interaction, PerformOrAsk("condition add", options, veil, who=who))

    @app_commands.command(extras=examples(_ADD, "/condition remove name: starving who: party"))
    @app_commands.describe(name="The condition or hazard", who=WHO)
    @app_commands.autocomplete(name=complete_value)
    async def remove(self, interaction: discord.Interaction, name: Word, who: Who | None = None) -> None:
        """End a condition, or the exposure to a hazard."""
        await perform(interaction)

    @app_commands.command(extras=examples(_SAVE))
    @app_commands.describe(
        name="The effect: its name, a colon and what it changes",
        duration=_DURATION,
        secret="Keep it out of the players' list",
    )
    async def save(
        self, interaction: discord.Interaction, name: Line, duration: Word | None = None, secret: bool | None = None
    ) -> None:
        """GM: keep an effect, so that its name is enough for /condition add."""
        await perform(interaction)

    @app_commands.command(extras=examples(_SAVE, "/condition forget name: Blessed"))
    @app_commands.describe(name="The saved effect")
    @app_commands.autocomplete(name=complete_value)
    async def forget(self, interaction: discord.Interaction, name: Word) -> None:
        """GM: drop a saved effect."""
        await perform(interaction)
