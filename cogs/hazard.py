"""One subcommand for each hazard. The games share a subcommand where they share the hazard."""

from typing import Literal, TypeAlias

import discord
from discord import app_commands
from discord.ext import commands

from bot.discord_io.calls import Line, Word, complete_character, complete_value, perform
from bot.examples import examples

# The whole group must fit in 8,000 characters, so these are shorter than elsewhere.
_WHO = "Names, party or npcs"
_SECRET = "Hide the cause"

Count: TypeAlias = app_commands.Range[int, 0, 1000]


class Hazards(commands.GroupCog, group_name="hazard", group_description="Expose characters to a hazard"):
    @app_commands.command(extras=examples(gurps="/hazard fall height: 5 yd who: Ines"))
    @app_commands.describe(
        height="Such as 5 yd or 12 m",
        who=_WHO,
        controlled="Roll to land well",
        onto="GURPS: hard ground if left out",
        gravity="GURPS: in G",
        air="GURPS: air pressure in atm",
        diving="GURPS: head first, for a higher terminal velocity",
        locate="GURPS: roll a hit location",
    )
    @app_commands.autocomplete(who=complete_character)
    async def fall(
        self,
        interaction: discord.Interaction,
        height: Word,
        who: Line | None = None,
        controlled: bool | None = None,
        onto: Literal["hard", "soft", "water", "mattress", "net"] | None = None,
        gravity: Word | None = None,
        air: Word | None = None,
        diving: bool | None = None,
        locate: bool | None = None,
    ) -> None:
        """Fall from a height."""
        await perform(
            interaction,
            who,
            height=height,
            controlled=controlled,
            onto=onto,
            gravity=gravity,
            air=air,
            diving=diving,
            locate=locate,
        )

    @app_commands.command(extras=examples())
    @app_commands.describe(
        temperature="Wind chill included, such as -10 C or 14 F",
        who=_WHO,
        secret=_SECRET,
        wind="GURPS: light, strong or a speed",
        clothing="GURPS: winter if left out",
        wet="GURPS: wet clothes",
        kind="GURPS: water for thermal shock",
    )
    @app_commands.autocomplete(who=complete_character, wind=complete_value)
    async def cold(
        self,
        interaction: discord.Interaction,
        temperature: Word,
        who: Line | None = None,
        secret: bool | None = None,
        wind: Word | None = None,
        clothing: Literal["light", "winter", "arctic", "heated"] | None = None,
        wet: bool | None = None,
        kind: Literal["air", "water"] | None = None,
    ) -> None:
        """Freezing weather or water. Run it again to change the terms."""
        await perform(
            interaction, who, secret=secret, temperature=temperature, wind=wind, clothing=clothing, wet=wet, kind=kind
        )

    @app_commands.command(extras=examples())
    @app_commands.describe(
        who=_WHO,
        kind="GURPS: standing in flames if left out",
        intensity="ALIEN: Intensity. GURPS: dice a second, such as 3 for molten metal",
        secret=_SECRET,
    )
    @app_commands.autocomplete(who=complete_character)
    async def fire(
        self,
        interaction: discord.Interaction,
        who: Line | None = None,
        kind: Literal["flames", "passing", "incendiary", "clothes", "all clothes", "shield"] | None = None,
        intensity: app_commands.Range[int, 1, 100] | None = None,
        secret: bool | None = None,
    ) -> None:
        """Flames, and catching fire."""
        await perform(interaction, who, secret=secret, kind=kind, intensity=intensity)

    @app_commands.command(extras=examples())
    @app_commands.describe(power="Blast Power", range="How far from the blast", who=_WHO)
    @app_commands.autocomplete(who=complete_character)
    async def explosion(
        self,
        interaction: discord.Interaction,
        power: app_commands.Range[int, 1, 100],
        range: Literal["engaged", "short", "medium"],
        who: Line | None = None,
    ) -> None:
        """ALIEN: a blast."""
        await perform(interaction, who, power=power, range=range)

    @app_commands.command(extras=examples())
    @app_commands.describe(
        dose="GURPS: rads, or a rate such as 5/min. ALIEN: weak, strong or extreme",
        who=_WHO,
        secret=_SECRET,
        shield="GURPS: a PF, or such as 1 in lead",
        kind="GURPS: the source",
    )
    @app_commands.autocomplete(who=complete_character, dose=complete_value)
    async def radiation(
        self,
        interaction: discord.Interaction,
        dose: Word,
        who: Line | None = None,
        secret: bool | None = None,
        shield: Word | None = None,
        kind: Literal["ordinary", "fallout", "flare", "cosmic"] | None = None,
    ) -> None:
        """A dose or a source of radiation."""
        await perform(interaction, who, secret=secret, dose=dose, shield=shield, kind=kind)

    @app_commands.command(extras=examples(gurps="/hazard suffocation who: Mara"))
    @app_commands.describe(who=_WHO, secret=_SECRET)
    @app_commands.autocomplete(who=complete_character)
    async def suffocation(
        self, interaction: discord.Interaction, who: Line | None = None, secret: bool | None = None
    ) -> None:
        """No air."""
        await perform(interaction, who, secret=secret)

    @app_commands.command(extras=examples(gurps="/hazard drowning who: Mara"))
    @app_commands.describe(who=_WHO, secret=_SECRET)
    @app_commands.autocomplete(who=complete_character)
    async def drowning(
        self, interaction: discord.Interaction, who: Line | None = None, secret: bool | None = None
    ) -> None:
        """Go under water."""
        await perform(interaction, who, secret=secret)

    @app_commands.command(extras=examples())
    @app_commands.describe(
        who=_WHO,
        kind="Plain vacuum if left out",
        damage="ALIEN: damage to the hull",
        armour="ALIEN: the hull's armour",
        secret=_SECRET,
        holding="GURPS: tries to hold a breath",
    )
    @app_commands.autocomplete(who=complete_character)
    async def vacuum(
        self,
        interaction: discord.Interaction,
        who: Line | None = None,
        kind: Literal["vacuum", "decompression", "breach"] | None = None,
        damage: Count | None = None,
        armour: Count | None = None,
        secret: bool | None = None,
        holding: bool | None = None,
    ) -> None:
        """Vacuum and explosive decompression."""
        await perform(interaction, who, secret=secret, kind=kind, damage=damage, armour=armour, holding=holding)
