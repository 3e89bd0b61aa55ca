"""The game clock."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.discord_io.slash import Doing, Word, act
from bot.examples import examples
from bot.game.actions.clock import Advance, PauseClock, RunClock, ShowClock, StopClock
from bot.rules.character import Activity

_RUN = "/clock run every: 1d advance: 6h at: 20:00 Europe/Berlin"


class Clock(commands.GroupCog, group_name="clock", group_description="The game clock"):
    @app_commands.command(extras=examples(gurps="/clock advance by: 8h", alien="/clock advance by: 2 shifts"))
    @app_commands.describe(
        by="8h, 1d 6h, 30 min, 2 shifts, 3 turns or until 06:00",
        doing="What the party does, for this advance only",
        through="Do not stop at turning points or wait for rolls",
    )
    async def advance(
        self, interaction: discord.Interaction, by: Word, doing: Doing | None = None, through: bool = False
    ) -> None:
        """GM: let time pass, resolving every wound, poison and hazard."""
        await act(interaction, Advance(by, Activity(doing) if doing else None, through))

    @app_commands.command(extras=examples(_RUN))
    @app_commands.describe(
        every="Real time between ticks: 1h, 1d",
        advance="Game time for each tick; the same as every if left out",
        at="When a tick falls: 20:00 Europe/Berlin; UTC if no zone is given",
    )
    async def run(
        self, interaction: discord.Interaction, every: Word, advance: Word | None = None, at: Word | None = None
    ) -> None:
        """GM: move the clock by itself, on a real-time schedule."""
        await act(interaction, RunClock(every, advance, at))

    @app_commands.command(extras=examples(_RUN, "/clock pause"))
    async def pause(self, interaction: discord.Interaction) -> None:
        """GM: pause the scheduled ticks."""
        await act(interaction, PauseClock())

    @app_commands.command(extras=examples(_RUN, "/clock stop"))
    async def stop(self, interaction: discord.Interaction) -> None:
        """GM: remove the schedule, so that time moves only by hand."""
        await act(interaction, StopClock())

    @app_commands.command(extras=examples("/clock show"))
    async def show(self, interaction: discord.Interaction) -> None:
        """The game time, the schedule and any roll that it waits for."""
        await act(interaction, ShowClock())
