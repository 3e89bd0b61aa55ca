"""A channel's table."""

from typing import Literal

import discord
from discord import app_commands
from discord.ext import commands

from bot.discord_io.slash import Line, Word, act, act_on_file
from bot.examples import examples
from bot.game.actions.closing import CloseTable, ReopenTable
from bot.game.actions.table_transfer import ExportTable, ImportTable
from bot.game.actions.tables import ChangeSettings, HandOver, OpenTable


class Tables(commands.GroupCog, group_name="table", group_description="This channel's table"):
    @app_commands.command(
        extras=examples(
            gurps=("/table close", "/table open game: gurps"), alien=("/table close", "/table open game: alien")
        )
    )
    @app_commands.describe(game="The rules to play by")
    async def open(self, interaction: discord.Interaction, game: Literal["gurps", "alien"]) -> None:
        """Open a table in this channel, with you as its GM."""
        await act(interaction, OpenTable(game))

    @app_commands.command(extras=examples("/table settings rolls: players"))
    @app_commands.describe(
        rolls="Who makes forced rolls: the bot at once, or players by button",
        npcs="NPCs take their best defence by themselves (auto), or the GM chooses (ask)",
        pings="Ping whoever must act",
        wait="Real time after which a waiting roll or turn is made for its player, such as 24h; or off",
        mana="GURPS: the mana level, for spells (B235)",
        blind="Rolls that only the GM sees: +Traps, -Search, none or default",
        tech_level="GURPS: the TL of medicine, where a sheet gives none",
        bleeding="GURPS: wounds bleed (B420)",
        aging="GURPS: characters age (B444)",
        hazard_injuries="ALIEN: which hazards give critical injuries; violent is falls, blasts and fire",
        synthetic_radiation="ALIEN: radiation harms synthetics",
    )
    async def settings(
        self,
        interaction: discord.Interaction,
        rolls: Literal["bot", "players"] | None = None,
        npcs: Literal["auto", "ask"] | None = None,
        pings: bool | None = None,
        wait: Word | None = None,
        mana: Literal["none", "low", "normal", "high", "very high"] | None = None,
        blind: Line | None = None,
        tech_level: app_commands.Range[int, 0, 12] | None = None,
        bleeding: bool | None = None,
        aging: bool | None = None,
        hazard_injuries: Literal["violent", "all", "none"] | None = None,
        synthetic_radiation: bool | None = None,
    ) -> None:
        """Show this table's settings or, as GM, change them."""
        given = {name: value for name, value in interaction.namespace if name != "blind"}
        await act(interaction, ChangeSettings(given, blind))

    @app_commands.command(extras=examples("/table gm user: @player"))
    @app_commands.describe(
        user="Who it is. A GM sees every secret", role="The only GM, which is the default; also a GM; or no longer one"
    )
    async def gm(
        self, interaction: discord.Interaction, user: discord.User, role: Literal["only", "also", "none"] = "only"
    ) -> None:
        """GM or server admin: hand the table to someone, or share it."""
        await act(interaction, HandOver(user.id, user.bot, role))

    @app_commands.command(extras=examples("/table close"))
    async def close(self, interaction: discord.Interaction) -> None:
        """GM: close this table. It can be reopened for 30 days, and is then deleted."""
        await act(interaction, CloseTable())

    @app_commands.command(extras=examples("/table close", "/table reopen"))
    async def reopen(self, interaction: discord.Interaction) -> None:
        """GM: bring back, in this channel, a table that you closed in the last 30 days."""
        await act(interaction, ReopenTable())

    @app_commands.command(extras=examples("/table export"))
    async def export(self, interaction: discord.Interaction) -> None:
        """GM: get the whole campaign, or a closed one, as a private file with every secret."""
        await act(interaction, ExportTable())

    @app_commands.command(
        name="import", extras=examples("/table export", "/table close", "/table import file: table.ordeal.json")
    )
    @app_commands.describe(file="A file from /table export")
    async def import_(self, interaction: discord.Interaction, file: discord.Attachment) -> None:
        """Open an exported campaign in this channel, with you as its GM."""
        await act_on_file(interaction, file, ImportTable)
