"""The GM's private commands."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.discord_io.slash import WHO, Line, Who, Word, act, complete_roll
from bot.examples import examples
from bot.game.actions.ask import Ask
from bot.game.actions.history import ShowLog
from bot.game.actions.perform import Perform
from bot.game.actions.tables import UseTable
from bot.game.actions.undo import Undo
from bot.rules.events import Audience

_Number = app_commands.Range[int, 1, 2**40]


class Gm(commands.GroupCog, group_name="gm", group_description="The GM's private commands"):
    @app_commands.command(
        extras=examples(gurps="/gm roll what: Per who: party", alien="/gm roll what: Observation who: party")
    )
    @app_commands.describe(what="As for /roll", who=WHO)
    @app_commands.autocomplete(what=complete_roll)
    async def roll(self, interaction: discord.Interaction, what: Line, who: Who | None = None) -> None:
        """GM: a hidden roll, sent to you by DM. The channel shows nothing."""
        await act(interaction, Perform("roll", {"what": what}, Audience.BLIND, as_gm=True, who=who))

    @app_commands.command(
        extras=examples(gurps="/gm ask what: HT-2 hidden: -1 foul air", alien="/gm ask what: Stamina")
    )
    @app_commands.describe(
        what="As for /roll",
        who="The party if left out",
        hidden="Modifiers that players do not see: -2 darkness",
        blind="Only you see the results",
    )
    @app_commands.autocomplete(what=complete_roll)
    async def ask(
        self,
        interaction: discord.Interaction,
        what: Line,
        who: Who | None = None,
        hidden: Word | None = None,
        blind: bool = False,
    ) -> None:
        """GM: ask players for a roll. Each gets a button, and the clock waits for them."""
        await act(interaction, Ask(what, hidden or "", blind, who=who))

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
