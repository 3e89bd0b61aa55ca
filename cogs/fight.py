"""Turn order."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.discord_io.forecasting import forecast
from bot.discord_io.slash import Anyone, Who, act
from bot.examples import examples
from bot.game.actions.fight import EndFight, NextTurn, RemoveFighter, StartFight
from bot.game.forecast.fight_odds import encounter_at
from bot.rules.combat import Surprise


class Fights(commands.GroupCog, group_name="fight", group_description="Turn order"):
    @app_commands.command(extras=examples("/fight start"))
    @app_commands.describe(who="Such as party, bandits; the party and every revealed NPC if left out")
    async def start(self, interaction: discord.Interaction, who: Who | None = None) -> None:
        """GM: start a fight, or add fighters to this one."""
        await act(interaction, StartFight(who=who))

    @app_commands.command(
        extras=examples(
            gurps="/fight surprise who: Aldo by: Mara kind: total",
            alien="/fight surprise who: Lund by: Reyes kind: roll",
        )
    )
    @app_commands.describe(
        who="Who is caught unawares",
        by="The other side; the rest of the party and every revealed NPC if left out",
        kind="Partial if left out. With roll, dice decide: the leaders' in GURPS, a sneak attack in ALIEN",
    )
    async def surprise(
        self, interaction: discord.Interaction, who: Who, by: Anyone | None = None, kind: Surprise = "partial"
    ) -> None:
        """GM: start a fight, or join one, with an ambush."""
        await act(interaction, StartFight(who, kind, who=by))

    @app_commands.command(extras=examples("/fight start", "/fight next"))
    async def next(self, interaction: discord.Interaction) -> None:
        """End your turn or, as GM, anyone's."""
        await act(interaction, NextTurn())

    @app_commands.command(
        extras=examples(
            gurps=("/fight start", "/fight remove who: Aldo"), alien=("/fight start", "/fight remove who: Lund")
        )
    )
    @app_commands.describe(who="Who flees, gives up or is out of it")
    async def remove(self, interaction: discord.Interaction, who: Who) -> None:
        """GM: take someone out of the fight."""
        await act(interaction, RemoveFighter(who=who))

    @app_commands.command(
        extras=examples(gurps="/fight odds who: Mara vs Aldo, Ines", alien="/fight odds who: Okafor vs Reyes, Lund")
    )
    @app_commands.describe(who="The foes, or two sides as in Mara, Aldo vs goblins; else this fight, or every NPC")
    async def odds(self, interaction: discord.Interaction, who: Who | None = None) -> None:
        """GM: run the fight 1,000 times on a copy, to see who wins and at what cost."""
        await forecast(interaction, lambda call: encounter_at(call, who))

    @app_commands.command(extras=examples("/fight start", "/fight end"))
    async def end(self, interaction: discord.Interaction) -> None:
        """GM: end the fight. In GURPS this charges its FP."""
        await act(interaction, EndFight())
