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
from bot.help.finding import subjects
from bot.help.screens import help_text, pages
from bot.render.message import beginning, own_words
from bot.rules.text import completions

_ROOM = 1400
"""A longer page comes as two messages, which leaves each room to make its commands tappable."""


async def _complete_topic(interaction: discord.Interaction, current: str) -> list[app_commands.Choice[str]]:
    table = await dispatcher_of(interaction).engine.table_at(origin_of(interaction))
    topics = pages(table.world.game if table else None)
    return as_choices(completions(current, topics) or completions(current, subjects()))


class Help(commands.Cog):
    @app_commands.command(extras=examples("/help topic: clock advance"))
    @app_commands.describe(topic="A command, a rule or a plain word; commands, players or gm")
    @app_commands.autocomplete(topic=_complete_topic)
    async def help(self, interaction: discord.Interaction, topic: Word | None = None) -> None:
        """How to start, or how any command or rule works."""
        dispatcher = dispatcher_of(interaction)

        async def work(origin: Origin, _: object) -> Answer:
            table = await dispatcher.engine.table_at(origin)
            is_gm = table is not None and origin.user_id in table.seat.gms
            text = help_text(topic, table.world.game if table else None, is_gm)
            first = beginning(text, _ROOM)
            rest = text[len(first) :].strip()
            return Answer(own_words(first), private=True, aside=own_words(rest) if rest else None)

        await dispatcher.serve(interaction, work)
