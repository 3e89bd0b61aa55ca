"""One subcommand for each hazard. The games share a subcommand where they share the hazard."""

from typing import Literal, TypeAlias

import discord
from discord import app_commands
from discord.ext import commands

from bot.discord_io.slash import Who, Word, complete_value, perform
from bot.examples import examples
from bot.rules.gurps.hazards.acceleration import Posture
from bot.rules.gurps.hazards.air_pressure import BreathingGear
from bot.rules.gurps.hazards.atmospheres import Air
from bot.rules.gurps.hazards.impact import Shape
from bot.rules.travel.weather import Clothing

# The whole group must fit in 8,000 characters, so these are shorter than elsewhere.
_WHO = "Names, party or npcs"
_SECRET = "Hide the cause"

Count: TypeAlias = app_commands.Range[int, 0, 100]
HitPoints: TypeAlias = app_commands.Range[int, 1, 100_000]
Signed: TypeAlias = app_commands.Range[int, -30, 30]


class Hazards(commands.GroupCog, group_name="hazard", group_description="Expose characters to a hazard"):
    @app_commands.command(
        extras=examples(gurps="/hazard fall height: 5 yd who: Ines", alien="/hazard fall height: 4 m who: Reyes")
    )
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
    async def fall(
        self,
        interaction: discord.Interaction,
        height: Word,
        who: Who | None = None,
        controlled: bool | None = None,
        onto: Literal["hard", "soft", "water", "mattress", "net"] | None = None,
        gravity: Word | None = None,
        air: Word | None = None,
        diving: bool | None = None,
        locate: bool | None = None,
    ) -> None:
        """Fall from a height."""
        await perform(interaction)

    @app_commands.command(
        extras=examples(
            gurps="/hazard cold temperature: -10 C wind: light who: party",
            alien="/hazard cold temperature: space who: party",
        )
    )
    @app_commands.describe(
        temperature="Wind chill included, such as -10 C or 14 F",
        who=_WHO,
        secret=_SECRET,
        wind="GURPS: light, strong or a speed",
        clothing="GURPS: winter if left out",
        wet="GURPS: wet clothes",
        kind="GURPS: water, for shock if it is icy",
    )
    @app_commands.autocomplete(wind=complete_value)
    async def cold(
        self,
        interaction: discord.Interaction,
        temperature: Word,
        who: Who | None = None,
        secret: bool | None = None,
        wind: Word | None = None,
        clothing: Clothing | None = None,
        wet: bool | None = None,
        kind: Literal["air", "water"] | None = None,
    ) -> None:
        """Freezing weather or water. Run it again to change the terms."""
        await perform(interaction)

    @app_commands.command(
        extras=examples(gurps="/hazard fire who: Mara", alien="/hazard fire intensity: 8 who: Okafor")
    )
    @app_commands.describe(
        who=_WHO,
        kind="GURPS: standing in flames if left out",
        intensity="ALIEN: Intensity. GURPS: dice a second, such as 3 for molten metal",
        secret=_SECRET,
    )
    async def fire(
        self,
        interaction: discord.Interaction,
        who: Who | None = None,
        kind: Literal["flames", "passing", "incendiary", "clothes", "all clothes", "shield"] | None = None,
        intensity: app_commands.Range[int, 1, 100] | None = None,
        secret: bool | None = None,
    ) -> None:
        """Flames, and catching fire."""
        await perform(interaction)

    @app_commands.command(extras=examples(alien="/hazard explosion power: 9 range: medium who: Okafor"))
    @app_commands.describe(power="Blast Power", range="How far from the blast", who=_WHO)
    async def explosion(
        self,
        interaction: discord.Interaction,
        power: app_commands.Range[int, 1, 100],
        range: Literal["engaged", "short", "medium"],
        who: Who | None = None,
    ) -> None:
        """ALIEN: a blast."""
        await perform(interaction)

    @app_commands.command(
        extras=examples(
            gurps="/hazard radiation dose: 30 who: Mara", alien="/hazard radiation dose: strong who: Okafor"
        )
    )
    @app_commands.describe(
        dose="GURPS: rads, or a rate such as 5/min. ALIEN: weak, strong or extreme",
        who=_WHO,
        secret=_SECRET,
        shield="GURPS: a PF, or such as 1 in lead",
        kind="GURPS: the source",
    )
    @app_commands.autocomplete(dose=complete_value)
    async def radiation(
        self,
        interaction: discord.Interaction,
        dose: Word,
        who: Who | None = None,
        secret: bool | None = None,
        shield: Word | None = None,
        kind: Literal["ordinary", "fallout", "flare", "cosmic"] | None = None,
    ) -> None:
        """A dose or a source of radiation."""
        await perform(interaction)

    @app_commands.command(
        extras=examples(gurps="/hazard suffocation who: Mara", alien="/hazard suffocation who: Reyes")
    )
    @app_commands.describe(who=_WHO, secret=_SECRET)
    async def suffocation(
        self, interaction: discord.Interaction, who: Who | None = None, secret: bool | None = None
    ) -> None:
        """No air."""
        await perform(interaction)

    @app_commands.command(extras=examples(gurps="/hazard drowning who: Mara", alien="/hazard drowning who: Reyes"))
    @app_commands.describe(who=_WHO, secret=_SECRET)
    async def drowning(
        self, interaction: discord.Interaction, who: Who | None = None, secret: bool | None = None
    ) -> None:
        """Go under water."""
        await perform(interaction)

    @app_commands.command(extras=examples(gurps="/hazard vacuum who: Mara", alien="/hazard vacuum who: Reyes"))
    @app_commands.describe(
        who=_WHO,
        kind="Plain vacuum if left out",
        damage="ALIEN: base Damage of the shot at the bulkhead",
        armour="ALIEN: the bulkhead's; 6 if left out",
        secret=_SECRET,
        holding="GURPS: tries to hold a breath",
    )
    async def vacuum(
        self,
        interaction: discord.Interaction,
        who: Who | None = None,
        kind: Literal["vacuum", "decompression", "breach"] | None = None,
        damage: Count | None = None,
        armour: Count | None = None,
        secret: bool | None = None,
        holding: bool | None = None,
    ) -> None:
        """Vacuum and explosive decompression."""
        await perform(interaction)

    @app_commands.command(extras=examples(gurps="/hazard acid who: Ines"))
    @app_commands.describe(who=_WHO, kind="A splash if left out", face="It reaches the face", secret=_SECRET)
    async def acid(
        self,
        interaction: discord.Interaction,
        who: Who | None = None,
        kind: Literal["splash", "immersion", "swallowed", "item"] | None = None,
        face: bool | None = None,
        secret: bool | None = None,
    ) -> None:
        """GURPS: strong acid."""
        await perform(interaction)

    @app_commands.command(extras=examples(gurps="/hazard heat temperature: 100 F who: party"))
    @app_commands.describe(temperature="Such as 40 C or 104 F", who=_WHO, secret=_SECRET)
    async def heat(
        self, interaction: discord.Interaction, temperature: Word, who: Who | None = None, secret: bool | None = None
    ) -> None:
        """GURPS: hot weather, or the air of a furnace."""
        await perform(interaction)

    @app_commands.command(extras=examples(gurps="/hazard sunburn who: Ines"))
    @app_commands.describe(who=_WHO, secret=_SECRET)
    async def sunburn(
        self, interaction: discord.Interaction, who: Who | None = None, secret: bool | None = None
    ) -> None:
        """GURPS: days in full sun."""
        await perform(interaction)

    @app_commands.command(extras=examples(gurps="/hazard collision speed: 10 mph who: Mara"))
    @app_commands.describe(
        speed="Of the object, or with no hp of the character: 12 yd/s, 25 mph",
        who=_WHO,
        hp="The object's HP; for an obstacle that can break, HP + DR",
        kind="Side-on with hp, or else into a hard obstacle",
        own_speed="The character's, for head-on and rear-end",
        shape="Of the object",
        sm="The object's SM, for an overrun",
        st="The object's ST, for an overrun",
        restraint="For whiplash",
    )
    async def collision(
        self,
        interaction: discord.Interaction,
        speed: Word,
        who: Who | None = None,
        hp: HitPoints | None = None,
        kind: Literal["side-on", "head-on", "rear-end", "hard", "soft", "whiplash"] | None = None,
        own_speed: Word | None = None,
        shape: Shape | None = None,
        sm: Signed | None = None,
        st: HitPoints | None = None,
        restraint: Literal["seatbelt", "airbag", "open vehicle"] | None = None,
    ) -> None:
        """GURPS: be run into, run into something, or crash."""
        await perform(interaction)

    @app_commands.command(extras=examples(gurps="/hazard object height: 5 yd hp: 8 who: Mara"))
    @app_commands.describe(
        height="How far it falls", hp="Its HP", who=_WHO, sm="Its SM; a large one hampers", shape="Blunt if left out"
    )
    async def object(
        self,
        interaction: discord.Interaction,
        height: Word,
        hp: HitPoints,
        who: Who | None = None,
        sm: Signed | None = None,
        shape: Shape | None = None,
    ) -> None:
        """GURPS: something falls on a character."""
        await perform(interaction)

    @app_commands.command(extras=examples(gurps="/hazard ignite material: flammable"))
    @app_commands.describe(
        material="Powder, paper, dry wood, clothing or flesh, in that order",
        damage="The flame's; 1d-1 if left out",
        contact="How long it is held there, such as 30 s",
    )
    async def ignite(
        self,
        interaction: discord.Interaction,
        material: Literal["super-flammable", "highly flammable", "flammable", "resistant", "highly resistant"],
        damage: Word | None = None,
        contact: Word | None = None,
    ) -> None:
        """GURPS: see whether a flame sets something alight."""
        await perform(interaction)

    @app_commands.command(extras=examples(gurps="/hazard seasickness who: party"))
    @app_commands.describe(who=_WHO, secret=_SECRET)
    async def seasickness(
        self, interaction: discord.Interaction, who: Who | None = None, secret: bool | None = None
    ) -> None:
        """GURPS: put to sea."""
        await perform(interaction)

    @app_commands.command(extras=examples(gurps="/hazard atmosphere kind: pollutants who: party"))
    @app_commands.describe(kind="What is in it", who=_WHO, modifier="To the HT roll", secret=_SECRET)
    async def atmosphere(
        self,
        interaction: discord.Interaction,
        kind: Air,
        who: Who | None = None,
        modifier: Signed | None = None,
        secret: bool | None = None,
    ) -> None:
        """GURPS: air that harms or chokes."""
        await perform(interaction)

    @app_commands.command(extras=examples(gurps="/hazard air altitude: 12000 ft who: party"))
    @app_commands.describe(
        altitude="Such as 12000 ft, or a pressure such as 1.4 atm",
        who=_WHO,
        gear="Each includes those before it",
        oxygen="Per cent; 21 if left out",
        secret=_SECRET,
    )
    async def air(
        self,
        interaction: discord.Interaction,
        altitude: Word,
        who: Who | None = None,
        gear: BreathingGear | None = None,
        oxygen: Count | None = None,
        secret: bool | None = None,
    ) -> None:
        """GURPS: high altitude, or thin or dense air."""
        await perform(interaction)

    @app_commands.command(extras=examples(gurps="/hazard electricity damage: 1d who: Mara"))
    @app_commands.describe(
        who=_WHO,
        damage="Dice of a lethal shock, such as 3d",
        kind="Lethal with damage, or else a jolt",
        modifier="To the HT roll",
        contact="How long the current flows, such as 5 s",
        metal="The armour is metal",
    )
    async def electricity(
        self,
        interaction: discord.Interaction,
        who: Who | None = None,
        damage: Word | None = None,
        kind: Literal["jolt", "stunner", "lethal", "localised", "arm"] | None = None,
        modifier: Signed | None = None,
        contact: Word | None = None,
        metal: bool | None = None,
    ) -> None:
        """GURPS: an electric shock."""
        await perform(interaction)

    @app_commands.command(extras=examples(gurps="/hazard gravity g: 1.5 who: party"))
    @app_commands.describe(
        g="In G; 0 is free fall",
        who=_WHO,
        home="Home gravity; 1 G if left out",
        weight="Of the body; 150 lb if left out",
        suited="In a vacc suit, where retching drowns",
        secret=_SECRET,
    )
    async def gravity(
        self,
        interaction: discord.Interaction,
        g: Word,
        who: Who | None = None,
        home: Word | None = None,
        weight: Word | None = None,
        suited: bool | None = None,
        secret: bool | None = None,
    ) -> None:
        """GURPS: another gravity, or free fall."""
        await perform(interaction)

    @app_commands.command(extras=examples(gurps="/hazard acceleration g: 5 who: Mara"))
    @app_commands.describe(
        g="In G",
        who=_WHO,
        posture="Standing if left out",
        home="Home gravity; 1 G if left out",
        thrown="Thrown against something",
    )
    async def acceleration(
        self,
        interaction: discord.Interaction,
        g: Word,
        who: Who | None = None,
        posture: Posture | None = None,
        home: Word | None = None,
        thrown: bool | None = None,
    ) -> None:
        """GURPS: a sudden high acceleration."""
        await perform(interaction)

    @app_commands.command(extras=examples(gurps="/hazard pressure depth: 100 ft who: Mara"))
    @app_commands.describe(
        depth="Of water, such as 100 ft, or a pressure such as 50 atm",
        who=_WHO,
        native="Native pressure; 1 atm if left out",
        secret=_SECRET,
    )
    async def pressure(
        self,
        interaction: discord.Interaction,
        depth: Word,
        who: Who | None = None,
        native: Word | None = None,
        secret: bool | None = None,
    ) -> None:
        """GURPS: dive. Depth 0 is coming straight up."""
        await perform(interaction)

    @app_commands.command(extras=examples(gurps="/hazard bends who: Mara"))
    @app_commands.describe(who=_WHO, secret=_SECRET)
    async def bends(self, interaction: discord.Interaction, who: Who | None = None, secret: bool | None = None) -> None:
        """GURPS: decompress too fast."""
        await perform(interaction)
