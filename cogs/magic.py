"""GURPS spells."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.discord_io.slash import Anyone, Line, Who, complete_value, perform
from bot.examples import examples
from bot.rules import limits

_MAGE = "/character set what: Magery 2, Spells: Sleep 16 (cost 4, time 3 s, resisted by HT) who: Aldo"


class Magic(commands.Cog):
    @app_commands.command(extras=examples(gurps=(_MAGE, "/cast what: Sleep 2 yd target: Mara who: Aldo")))
    @app_commands.describe(
        what="The spell and options in any order: Sleep 2 yd, Create Fire radius 3, Light keep up, end Light",
        target="The subject, who is touched unless you give a distance; several for an Area spell",
        energy="For a spell whose cost varies, before size, area and skill change it",
        who="The caster; yours, or for the GM whoever has the turn",
        effect="What the spell does, such as DR +3, or none. Later castings reuse it",
    )
    @app_commands.autocomplete(what=complete_value)
    async def cast(
        self,
        interaction: discord.Interaction,
        what: Line,
        target: Anyone | None = None,
        energy: app_commands.Range[int, 0, limits.NUMBER] | None = None,
        who: Who | None = None,
        effect: Line | None = None,
    ) -> None:
        """Cast a spell: the roll, its cost, any resistance, and its time on the clock."""
        await perform(interaction)
