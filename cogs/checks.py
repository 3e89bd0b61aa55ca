"""Odds, contests, and the GURPS rolls that have a procedure of their own."""

import discord
from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.discord_io.slash import SHOW, WHO, Another, Line, Show, Who, Word, complete_value, perform
from bot.examples import examples
from bot.rules.gurps.checks.task import Equipment
from bot.rules.gurps.fright.check import Body, Nearness
from bot.rules.gurps.rolls.contest import Kind


class Checks(commands.Cog):
    @app_commands.command(extras=examples(gurps="/odds what: Mara: Stealth-2", alien="/odds what: Reyes: Piloting-1"))
    @app_commands.describe(what="Anything that /roll takes", who=WHO)
    @app_commands.autocomplete(what=complete_value)
    async def odds(self, interaction: discord.Interaction, what: Line, who: Who | None = None) -> None:
        """The exact odds of a roll."""
        await perform(interaction)

    @app_commands.command(
        extras=examples(
            gurps="/contest what: Mara: ST against: Aldo: ST",
            alien="/contest what: Reyes: Command against: Okafor: Manipulation",
        )
    )
    @app_commands.describe(
        what="Your roll, such as Stealth-2",
        against="The other side: a level, or a name and a roll, such as Lookout: Hearing",
        who=WHO,
        kind="GURPS: quick unless it is an Influence skill against Will; supernatural has the Rule of 16",
        show=SHOW,
    )
    @app_commands.autocomplete(what=complete_value, against=complete_value)
    async def contest(
        self,
        interaction: discord.Interaction,
        what: Line,
        against: Line | None = None,
        who: Who | None = None,
        kind: Kind | None = None,
        show: Show | None = None,
    ) -> None:
        """A contest or opposed roll."""
        await perform(interaction)

    @app_commands.command(extras=examples(gurps="/task what: Aldo: Surgery equipment: improvised time: x2"))
    @app_commands.describe(
        what="The skill, as for /roll",
        who=WHO,
        equipment="The quality of the tools",
        difficulty="From +10 to -10, or a word such as easy or hard",
        time="Extra time such as x4, or haste such as -30%",
        missing="How many important items are missing",
        damaged="The penalty for damaged equipment",
        hours="Makes it a long task of this many hours of work, done day by day on the clock",
        shift="Hours worked each day of a long task; 8 if left out",
        supervisor="Who oversees a long task",
        show=SHOW,
    )
    @app_commands.autocomplete(what=complete_value, difficulty=complete_value, time=complete_value)
    async def task(
        self,
        interaction: discord.Interaction,
        what: Line,
        who: Who | None = None,
        equipment: Equipment | None = None,
        difficulty: Word | None = None,
        time: Word | None = None,
        missing: Range[int, 0, 20] | None = None,
        damaged: Range[int, 0, 3] | None = None,
        hours: Range[int, 1, 1_000_000] | None = None,
        shift: Range[int, 1, 24] | None = None,
        supervisor: Another | None = None,
        show: Show | None = None,
    ) -> None:
        """GURPS: a roll with equipment, difficulty and time spent, or a long task."""
        await perform(interaction)

    @app_commands.command(extras=examples(gurps="/sense what: Vision who: party range: 10 yd darkness: 2"))
    @app_commands.describe(
        what="Vision, Hearing, Taste/Smell, Touch or a Per-based skill, with any modifier",
        who=WHO,
        range="How far off it is",
        size="Its longest dimension, or a Size Modifier such as -2",
        speed="How fast it moves",
        darkness="The darkness penalty; 10 is total darkness",
        in_plain_sight="Nothing hides it: +10",
        sound="What it sounds like",
        danger="It is a threat, so Danger Sense gets a secret roll after a miss",
        secret="GM: leave no trace in the channel",
    )
    @app_commands.autocomplete(what=complete_value, sound=complete_value)
    async def sense(
        self,
        interaction: discord.Interaction,
        what: Line,
        who: Who | None = None,
        range: Word | None = None,
        size: Word | None = None,
        speed: Word | None = None,
        darkness: Range[int, -10, 10] | None = None,
        in_plain_sight: bool | None = None,
        sound: Word | None = None,
        danger: bool | None = None,
        secret: bool | None = None,
    ) -> None:
        """GURPS: a sense roll with range, size, darkness or loudness."""
        await perform(interaction)

    @app_commands.command(extras=examples(gurps="/fright who: party modifier: -2 night: true"))
    @app_commands.describe(
        who=WHO,
        modifier="Any other modifier, such as a monster's own",
        monsters="How many monsters there are",
        nearness="Where the horror is",
        body="The state of a dead body",
        loved_one="The victim is a Dependent or loved one: -6",
        night="At night or in the dark: -1",
        alone="Alone: -2",
        isolated="Far from any help: -1",
        prepared="1 for past experience of the kind, plus up to 3 for knowing what to expect",
        battle="In the heat of battle: +5. True by itself during /fight",
        show=SHOW,
    )
    async def fright(
        self,
        interaction: discord.Interaction,
        who: Who | None = None,
        modifier: Range[int, -100, 100] | None = None,
        monsters: Range[int, 0, 1_000_000] | None = None,
        nearness: Nearness | None = None,
        body: Body | None = None,
        loved_one: bool | None = None,
        night: bool | None = None,
        alone: bool | None = None,
        isolated: bool | None = None,
        prepared: Range[int, 0, 4] | None = None,
        battle: bool | None = None,
        show: Show | None = None,
    ) -> None:
        """GURPS: a Fright Check, with its result applied."""
        await perform(interaction)
