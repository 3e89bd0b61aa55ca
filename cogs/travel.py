"""Weather and journeys."""

from typing import TypeAlias

import discord
from discord import app_commands
from discord.ext import commands

from bot.discord_io.slash import Word, act, as_choices
from bot.examples import examples
from bot.game.actions.travel import EndJourney, SetWeather, ShowJourney, StartJourney
from bot.rules.text import completions
from bot.rules.travel.terrain import TERRAINS

Phrase: TypeAlias = app_commands.Range[str, 1, 300]

_START = "/journey start terrain: forest distance: 60"


async def _complete_terrain(interaction: discord.Interaction, current: str) -> list[app_commands.Choice[str]]:
    return as_choices(completions(current, TERRAINS))


class Weather(commands.Cog):
    @app_commands.command(
        extras=examples(
            gurps="/weather what: 105 F by day, 30 F at night, strong wind", alien="/weather what: -10 C, snow"
        )
    )
    @app_commands.describe(what="Temperatures, wind, rain, snow, shelter, fire or shade; also off, or show")
    async def weather(self, interaction: discord.Interaction, what: Phrase) -> None:
        """GM: set the party's surroundings, which bring heat and cold by day and night."""
        await act(interaction, SetWeather(what))


class Journeys(commands.GroupCog, group_name="journey", group_description="Days of travel that run themselves"):
    @app_commands.command(extras=examples(_START))
    @app_commands.describe(
        terrain="Such as desert, forest or paved road; average if left out",
        distance="What lies ahead: 120 miles, 80 km or 10 days; with none, it goes on until you end it",
        day="Such as hike 3h, rest until 17:00, hike 3h, forage, half rations; 8 hours' walk if left out",
    )
    @app_commands.autocomplete(terrain=_complete_terrain)
    async def start(
        self,
        interaction: discord.Interaction,
        terrain: Word | None = None,
        distance: Word | None = None,
        day: Phrase | None = None,
    ) -> None:
        """GM: have the party march, eat and camp as the clock runs. Run it again to change the terms."""
        await act(interaction, StartJourney(terrain, distance, day))

    @app_commands.command(extras=examples(_START, "/journey show"))
    async def show(self, interaction: discord.Interaction) -> None:
        """The distance covered and left, the day's plan, the supplies and the weather."""
        await act(interaction, ShowJourney())

    @app_commands.command(extras=examples(_START, "/journey end"))
    async def end(self, interaction: discord.Interaction) -> None:
        """GM: end the journey where the party stands."""
        await act(interaction, EndJourney())
