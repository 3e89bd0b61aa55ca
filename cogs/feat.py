"""/feat: GURPS physical feats."""

from typing import TypeAlias

import discord
from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.discord_io.slash import WHO, Another, Who, Word, complete_value, perform
from bot.examples import examples
from bot.rules.gurps.feats.climbing import Surface
from bot.rules.gurps.feats.digging import Soil, Tools
from bot.rules.gurps.feats.effort import InCombat
from bot.rules.gurps.feats.lifting import Drag
from bot.rules.gurps.hazards.breath import Lungful, Strain
from bot.rules.travel.terrain import Footing

_Modifier: TypeAlias = Range[int, -100, 100]
_Effort: TypeAlias = Range[int, 1, 500]

_GO = "Do it now, without weighing it up first"
_MODIFIER = "Any other modifier to the roll"
_EFFORT = "Extra effort: the gain to aim for, in percent"
_DRIVEN = "Extra effort out of fear, anger or love: +5"
_DISTANCE = "How far, such as 200 yd"
_TIME = "How long, in place of a distance"


class Feats(commands.GroupCog, group_name="feat", group_description="GURPS: how far, how long and how much"):
    @app_commands.command(extras=examples(gurps="/feat climb surface: stone wall height: 5 yd who: Ines"))
    @app_commands.describe(
        surface="What is climbed",
        who=WHO,
        height="How far, such as 10 yd",
        fast="At combat speed, for 1 FP a roll",
        gear="Hand and footwear made for climbing: +1",
        modifier=_MODIFIER,
        go=_GO,
    )
    async def climb(
        self,
        interaction: discord.Interaction,
        surface: Surface,
        who: Who | None = None,
        height: Word | None = None,
        fast: bool | None = None,
        gear: bool | None = None,
        modifier: _Modifier | None = None,
        go: bool | None = None,
    ) -> None:
        """Climb a wall, rope, tree or ladder."""
        await perform(interaction)

    @app_commands.command(extras=examples(gurps="/feat dig soil: ordinary volume: 6ft x 3ft x 2ft who: Mara"))
    @app_commands.describe(
        soil="The ground",
        who=WHO,
        volume="Cubic feet, 2 m3, or 6ft x 3ft x 6ft",
        time="How long, in place of a volume",
        tools="Steel if left out",
        effort=_EFFORT,
        driven=_DRIVEN,
        go=_GO,
    )
    async def dig(
        self,
        interaction: discord.Interaction,
        soil: Soil,
        who: Who | None = None,
        volume: Word | None = None,
        time: Word | None = None,
        tools: Tools | None = None,
        effort: _Effort | None = None,
        driven: bool | None = None,
        go: bool | None = None,
    ) -> None:
        """Dig a hole or trench."""
        await perform(interaction)

    @app_commands.command(extras=examples(gurps="/feat hike who: party terrain: forest weather: rain"))
    @app_commands.describe(
        who=WHO,
        terrain="Such as forest, swamp or paved road",
        weather="The table's if left out",
        effort=_EFFORT,
        driven=_DRIVEN,
        go=_GO,
    )
    @app_commands.autocomplete(terrain=complete_value)
    async def hike(
        self,
        interaction: discord.Interaction,
        who: Who | None = None,
        terrain: Word | None = None,
        weather: Footing | None = None,
        effort: _Effort | None = None,
        driven: bool | None = None,
        go: bool | None = None,
    ) -> None:
        """A day's march, alone or as a group."""
        await perform(interaction)

    @app_commands.command(extras=examples(gurps="/feat breath who: Mara exertion: mild"))
    @app_commands.describe(
        who=WHO, exertion="Sitting, walking or fighting; mild if left out", lungful="How the breath was taken", go=_GO
    )
    async def breath(
        self,
        interaction: discord.Interaction,
        who: Who | None = None,
        exertion: Strain | None = None,
        lungful: Lungful | None = None,
        go: bool | None = None,
    ) -> None:
        """Hold your breath."""
        await perform(interaction)

    @app_commands.command(extras=examples(gurps="/feat jump who: Mara run_up: 3 yd"))
    @app_commands.describe(
        who=WHO,
        run_up="The length of the run",
        unprepared="No time to crouch: half the distance",
        modifier=_MODIFIER,
        effort=_EFFORT,
        driven=_DRIVEN,
        go=_GO,
    )
    async def jump(
        self,
        interaction: discord.Interaction,
        who: Who | None = None,
        run_up: Word | None = None,
        unprepared: bool | None = None,
        modifier: _Modifier | None = None,
        effort: _Effort | None = None,
        driven: bool | None = None,
        go: bool | None = None,
    ) -> None:
        """Jump high or far."""
        await perform(interaction)

    @app_commands.command(extras=examples(gurps="/feat lift who: Mara weight: 150 lb"))
    @app_commands.describe(
        who=WHO,
        weight="Such as 150 lb; every limit if left out",
        drag="Pull it, and on what",
        smooth="Pull it over a smooth, level surface",
        time="How long to carry or pull it",
        effort=_EFFORT,
        driven=_DRIVEN,
        go=_GO,
    )
    async def lift(
        self,
        interaction: discord.Interaction,
        who: Who | None = None,
        weight: Word | None = None,
        drag: Drag | None = None,
        smooth: bool | None = None,
        time: Word | None = None,
        effort: _Effort | None = None,
        driven: bool | None = None,
        go: bool | None = None,
    ) -> None:
        """Lift, carry, shove or drag a weight."""
        await perform(interaction)

    @app_commands.command(extras=examples(gurps="/feat run who: Mara distance: 200 yd"))
    @app_commands.describe(
        who=WHO,
        distance=_DISTANCE,
        time=_TIME,
        paced="Half speed, with a roll each minute",
        effort=_EFFORT,
        driven=_DRIVEN,
        go=_GO,
    )
    async def run(
        self,
        interaction: discord.Interaction,
        who: Who | None = None,
        distance: Word | None = None,
        time: Word | None = None,
        paced: bool | None = None,
        effort: _Effort | None = None,
        driven: bool | None = None,
        go: bool | None = None,
    ) -> None:
        """Sprint, or run at a pace."""
        await perform(interaction)

    @app_commands.command(extras=examples(gurps="/feat swim who: Mara distance: 100 yd"))
    @app_commands.describe(
        who=WHO,
        distance=_DISTANCE,
        time=_TIME,
        slow="Half speed or treading water, with a fatigue roll each 30 minutes",
        fell_in="Not in the water on purpose",
        modifier=_MODIFIER,
        effort=_EFFORT,
        driven=_DRIVEN,
        go=_GO,
    )
    async def swim(
        self,
        interaction: discord.Interaction,
        who: Who | None = None,
        distance: Word | None = None,
        time: Word | None = None,
        slow: bool | None = None,
        fell_in: bool | None = None,
        modifier: _Modifier | None = None,
        effort: _Effort | None = None,
        driven: bool | None = None,
        go: bool | None = None,
    ) -> None:
        """Swim, or stay afloat."""
        await perform(interaction)

    @app_commands.command(extras=examples(gurps="/feat rescue victim: Aldo who: Mara"))
    @app_commands.describe(victim="Who is drowning", who=WHO, modifier=_MODIFIER, go=_GO)
    async def rescue(
        self,
        interaction: discord.Interaction,
        victim: Another,
        who: Who | None = None,
        modifier: _Modifier | None = None,
        go: bool | None = None,
    ) -> None:
        """Save someone from drowning."""
        await perform(interaction)

    @app_commands.command(extras=examples(gurps="/feat throw weight: 5 lb who: Mara"))
    @app_commands.describe(
        weight="Such as 5 lb",
        who=WHO,
        range="How far off the target is",
        area="Aim at a general area",
        modifier=_MODIFIER,
        effort=_EFFORT,
        driven=_DRIVEN,
        go=_GO,
    )
    async def throw(
        self,
        interaction: discord.Interaction,
        weight: Word,
        who: Who | None = None,
        range: Word | None = None,
        area: bool | None = None,
        modifier: _Modifier | None = None,
        effort: _Effort | None = None,
        driven: bool | None = None,
        go: bool | None = None,
    ) -> None:
        """Throw something."""
        await perform(interaction)

    @app_commands.command(extras=examples(gurps="/feat catch margin: 4 who: Ines"))
    @app_commands.describe(
        who=WHO, margin="The thrower's margin of success", unready="Not waiting for it: -4", modifier=_MODIFIER
    )
    async def catch(
        self,
        interaction: discord.Interaction,
        margin: Range[int, 0, 100],
        who: Who | None = None,
        unready: bool | None = None,
        modifier: _Modifier | None = None,
    ) -> None:
        """Catch something that was thrown to you."""
        await perform(interaction)

    @app_commands.command(extras=examples(gurps="/feat effort who: Mara effort: 10"))
    @app_commands.describe(who=WHO, effort=_EFFORT, driven=_DRIVEN, combat="1 FP and no Will roll", go=_GO)
    async def effort(
        self,
        interaction: discord.Interaction,
        who: Who | None = None,
        effort: _Effort | None = None,
        driven: bool | None = None,
        combat: InCombat | None = None,
        go: bool | None = None,
    ) -> None:
        """Extra effort, in or out of combat."""
        await perform(interaction)
