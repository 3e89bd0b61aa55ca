"""Help on any command or rule."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.discord_io.dispatcher import dispatcher_of
from bot.discord_io.incoming import origin_of
from bot.discord_io.slash import Word, as_choices
from bot.examples import examples
from bot.game.origin import Origin
from bot.game.routing import Answer
from bot.help.screens import help_text, pages
from bot.render.message import Message, fitted
from bot.rules.text import completions


async def _complete_topic(interaction: discord.Interaction, current: str) -> list[app_commands.Choice[str]]:
    table = await dispatcher_of(interaction).engine.table_at(origin_of(interaction))
    return as_choices(completions(current, pages(table.world.game if table else None)))


class Help(commands.Cog):
    @app_commands.command(extras=examples("/help topic: clock advance"))
    @app_commands.describe(topic="A command, a rule, players or gm")
    @app_commands.autocomplete(topic=_complete_topic)
    async def help(self, interaction: discord.Interaction, topic: Word | None = None) -> None:
        """How to start, or how any command or rule works."""
        dispatcher = dispatcher_of(interaction)

        async def work(origin: Origin, _: object) -> Answer:
            table = await dispatcher.engine.table_at(origin)
            is_gm = table is not None and table.seat.gm_id == origin.user_id
            text = help_text(topic, table.world.game if table else None, is_gm)
            return Answer(Message(fitted(text)), private=True)

        await dispatcher.serve(interaction, work)
