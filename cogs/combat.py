"""What a fighter does: attacks, defences and manoeuvres."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.discord_io.slash import Anyone, Line, Who, complete_value, perform
from bot.examples import examples

_WHO = "Who acts, or a group such as goblins; yours, or for the GM whoever has the turn"
_CARBINE = "/character set what: Reyes: Carbine (Bonus 1, Damage 2, Long, full auto)"
_PUNCH = "/attack what: Punch +9 at Aldo who: Mara"


class Fighting(commands.Cog):
    @app_commands.command(
        extras=examples(
            gurps="/attack what: Broadsword at Aldo to arm, deceptive 1 who: Mara",
            alien=(_CARBINE, "/attack what: Carbine at Okafor medium full auto who: Reyes"),
        )
    )
    @app_commands.describe(
        what="Weapon, target and options in any order: Axe at Goblin 2 to neck, Carbine medium full auto, again",
        target="Whom to attack, if what does not say",
        who=_WHO,
    )
    @app_commands.autocomplete(what=complete_value)
    async def attack(
        self, interaction: discord.Interaction, what: Line, target: Anyone | None = None, who: Who | None = None
    ) -> None:
        """Attack: the roll, the defence, the damage and the wound."""
        await perform(interaction)

    @app_commands.command(
        extras=examples(
            gurps=(_PUNCH, "/defend what: dodge retreat who: Aldo"),
            alien=("/attack what: unarmed at Lund who: Okafor", "/defend what: block who: Lund"),
        )
    )
    @app_commands.describe(
        what="dodge, parry retreat, block, best or none; add all for every attack. ALIEN: block or none",
        who="Who defends; whoever of yours is under attack if left out",
    )
    @app_commands.autocomplete(what=complete_value)
    async def defend(self, interaction: discord.Interaction, what: Line, who: Who | None = None) -> None:
        """Answer an attack, as its buttons do."""
        await perform(interaction)

    @app_commands.command(
        extras=examples(gurps="/maneuver what: evaluate Aldo who: Mara", alien="/maneuver what: cover 4 who: Reyes")
    )
    @app_commands.describe(
        what="aim, reload, stand; GURPS: feint, all-out defense dodge, wait; ALIEN: cover 4, overwatch, retreat",
        who=_WHO,
    )
    @app_commands.autocomplete(what=complete_value)
    async def maneuver(self, interaction: discord.Interaction, what: Line, who: Who | None = None) -> None:
        """Use a turn or an action for something other than an attack."""
        await perform(interaction)
