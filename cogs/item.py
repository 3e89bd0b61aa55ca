"""Gear, ammunition, provisions and plain counters."""

import re

import discord
from discord import app_commands
from discord.ext import commands

from bot.discord_io.dispatcher import dispatcher_of
from bot.discord_io.incoming import origin_of
from bot.discord_io.slash import WHO, Line, Who, act, as_choices, complete_value
from bot.examples import examples
from bot.game import suggestions
from bot.game.actions.clarifying import PerformOrAsk
from bot.rules.procedure import Reach

_RECEIVER = re.compile(r"((?:[^:]*: ?)?give .* to )(.*)", re.IGNORECASE)
_LAST_NAME = re.compile(
    r"([^:]*: ?)?((?:.*, )?(?:(?:give|use|drop|carry|no) )?(?:(?:all|[+-]?\d[\d.]*) )?)(.*)", re.IGNORECASE
)


async def _complete(interaction: discord.Interaction, current: str) -> list[app_commands.Choice[str]]:
    """The item, or the receiver of a gift, that is being typed at the end."""
    if gift := _RECEIVER.fullmatch(current):
        origin = origin_of(interaction)
        table = await dispatcher_of(interaction).engine.table_at(origin)
        names = suggestions.characters(table, origin, Reach.ANYONE, gift[2], several=False) if table else []
        return as_choices(gift[1] + name for name in names)
    owner, before, name = parts.groups("") if (parts := _LAST_NAME.fullmatch(current)) else ("", "", current)
    found = await complete_value(interaction, owner + name)
    if not before:
        return found
    return as_choices(owner + before + (each.value.rpartition(": ")[2]) for each in found if each.value != "list")


class Items(commands.Cog):
    @app_commands.command(
        extras=examples(
            gurps="/item what: Bolts 20, Rope 1 (5 lb) who: Mara", alien="/item what: Flares 3 (light) who: Reyes"
        )
    )
    @app_commands.describe(what="Bolts 20 sets, Bolts -1 changes; also give 3 Rations to Aldo, no Rope, list", who=WHO)
    @app_commands.autocomplete(what=_complete)
    async def item(self, interaction: discord.Interaction, what: Line, who: Who | None = None) -> None:
        """Count gear, ammunition, provisions or money, or give some away."""
        await act(interaction, PerformOrAsk("item", {"what": what}, who=who))
