"""The GM's private commands."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.discord_io.calls import WHO, Line, Word, act, complete_character, complete_value
from bot.examples import examples
from bot.game.actions.history import ShowLog, Undo
from bot.game.actions.perform import Perform
from bot.game.actions.tables import UseTable
from bot.rules.events import Audience

_Number = app_commands.Range[int, 1, 2**40]


class Gm(commands.GroupCog, group_name="gm", group_description="The GM's private commands"):
    @app_commands.command(
        extras=examples(gurps="/gm roll what: Per who: party", alien="/gm roll what: Observation who: party")
    )
    @app_commands.describe(what="As for /roll", who=WHO)
    @app_commands.autocomplete(what=complete_value, who=complete_character)
    async def roll(self, interaction: discord.Interaction, what: Line | None = None, who: Line | None = None) -> None:
        """GM: a hidden roll, sent to you by DM. The channel shows nothing."""
        await act(interaction, Perform("roll", {"what": what or ""}, Audience.BLIND, as_gm=True, who=who))

    @app_commands.command(extras=examples("/gm log"))
    @app_commands.describe(entry="Show this entry in full")
    async def log(self, interaction: discord.Interaction, entry: _Number | None = None) -> None:
        """GM: every roll and change, hidden and undone ones included."""
        await act(interaction, ShowLog(entry=entry))

    @app_commands.command(extras=examples("/gm use"))
    @app_commands.describe(table="The name of its channel; this channel's table if left out")
    async def use(self, interaction: discord.Interaction, table: Word | None = None) -> None:
        """GM: choose the table that commands in your DM act on."""
        await act(interaction, UseTable(table))


class Undoing(commands.Cog):
    @app_commands.command(extras=examples("/clock advance by: 1h", "/undo"))
    async def undo(self, interaction: discord.Interaction) -> None:
        """GM: take back the last change, with all its consequences."""
        await act(interaction, Undo())
