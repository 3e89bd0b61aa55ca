"""Medicine, and the other help that one character gives another."""

from typing import Literal, TypeAlias

import discord
from discord import app_commands
from discord.ext import commands

from bot.discord_io.slash import WHO, Another, Who, Word, perform
from bot.examples import examples

Bonus: TypeAlias = app_commands.Range[int, -99, 99]
Tl: TypeAlias = app_commands.Range[int, 0, 12]

_PATIENT = "The patient; your own character if left out"
_HELP = {"who": "The patient", "by": "The healer; your own character if left out", "modifier": "To the healer's roll"}
_TL = "GURPS: the medical TL; else the healer's, or the table's"
_CUT = "/hp change: -4 who: Mara"


class Treat(commands.GroupCog, group_name="treat", group_description="Give first aid, medicine or other help"):
    @app_commands.command(extras=examples(gurps=(_CUT, "/treat bandage who: Mara by: Aldo")))
    @app_commands.describe(**_HELP)
    async def bandage(
        self, interaction: discord.Interaction, who: Who, by: Another | None = None, modifier: Bonus | None = None
    ) -> None:
        """GURPS: restore 1 HP and stop any bleeding, in a minute."""
        await perform(interaction)

    @app_commands.command(
        name="first-aid",
        extras=examples(
            gurps=(_CUT, "/treat first-aid who: Mara by: Aldo"),
            alien=("/character set what: Reyes: Health 0/3", "/treat first-aid who: Reyes by: Lund"),
        ),
    )
    @app_commands.describe(**_HELP, tl=_TL)
    async def first_aid(
        self,
        interaction: discord.Interaction,
        who: Who,
        by: Another | None = None,
        modifier: Bonus | None = None,
        tl: Tl | None = None,
    ) -> None:
        """Treat fresh wounds for shock, or in ALIEN help someone who is Broken."""
        await perform(interaction)

    @app_commands.command(
        extras=examples(gurps=(_CUT, "/treat care who: Mara by: Aldo"), alien="/treat care who: Reyes by: Lund")
    )
    @app_commands.describe(**_HELP, tl=_TL)
    async def care(
        self,
        interaction: discord.Interaction,
        who: Who,
        by: Another | None = None,
        modifier: Bonus | None = None,
        tl: Tl | None = None,
    ) -> None:
        """Put someone under a doctor's care as time passes."""
        await perform(interaction)

    @app_commands.command(
        extras=examples(gurps=("/condition add name: mortal wound who: Mara", "/treat surgery who: Mara by: Aldo"))
    )
    @app_commands.describe(
        **_HELP,
        kind="Stabilize the dying, or repair a crippling injury; the most urgent if left out",
        part="Which crippled part, if there are several",
        tl=_TL,
        anesthetic="False: -2 at TL5 and up",
        clean="False: -3",
        diagnosed="False: -5",
        head_or_chest="True: -3",
    )
    async def surgery(
        self,
        interaction: discord.Interaction,
        who: Who,
        by: Another | None = None,
        kind: Literal["stabilize", "lasting", "permanent"] | None = None,
        modifier: Bonus | None = None,
        part: Word | None = None,
        tl: Tl | None = None,
        anesthetic: bool | None = None,
        clean: bool | None = None,
        diagnosed: bool | None = None,
        head_or_chest: bool | None = None,
    ) -> None:
        """GURPS: operate on a mortal wound, a coma or a crippled part."""
        await perform(interaction)

    @app_commands.command(
        extras=examples(gurps=("/condition add name: heart attack who: Mara", "/treat resuscitate who: Mara by: Aldo"))
    )
    @app_commands.describe(**_HELP, tl=_TL)
    async def resuscitate(
        self,
        interaction: discord.Interaction,
        who: Who,
        by: Another | None = None,
        modifier: Bonus | None = None,
        tl: Tl | None = None,
    ) -> None:
        """GURPS: revive someone after a heart attack, drowning or suffocation."""
        await perform(interaction)

    @app_commands.command(extras=examples(gurps=("/condition add name: asleep who: Mara", "/treat wake who: Mara")))
    @app_commands.describe(who=_HELP["who"], by=_HELP["by"])
    async def wake(self, interaction: discord.Interaction, who: Who, by: Another | None = None) -> None:
        """GURPS: shake someone out of sleep or a daze."""
        await perform(interaction)

    @app_commands.command(extras=examples(gurps=("/fp change: -2 who: party", "/treat meal who: party")))
    @app_commands.describe(who=WHO, rich="A rich meal is harder on nausea")
    async def meal(self, interaction: discord.Interaction, who: Who | None = None, rich: bool | None = None) -> None:
        """GURPS: eat a decent meal, for 1 FP while resting."""
        await perform(interaction)

    @app_commands.command(extras=examples(gurps="/treat water daily: 1.5 qt who: party"))
    @app_commands.describe(
        daily="Quarts a day, or litres: 2, 1.5 l",
        who=WHO,
        climate="They need 2, 3 or 5 quarts; as last given if left out",
    )
    async def water(
        self,
        interaction: discord.Interaction,
        daily: Word,
        who: Who | None = None,
        climate: Literal["temperate", "hot", "desert"] | None = None,
    ) -> None:
        """GURPS: set the water ration, which starts or ends dehydration."""
        await perform(interaction)

    @app_commands.command(
        name="save-life",
        extras=examples(alien=("/damage what: 0 injury: 44 who: Reyes", "/treat save-life who: Reyes by: Lund")),
    )
    @app_commands.describe(**_HELP)
    async def save_life(
        self, interaction: discord.Interaction, who: Who, by: Another | None = None, modifier: Bonus | None = None
    ) -> None:
        """ALIEN: stop the Death Rolls of someone who is dying."""
        await perform(interaction)

    @app_commands.command(
        extras=examples(alien=("/condition add name: panic who: Lund", "/treat calm who: Lund by: Reyes"))
    )
    @app_commands.describe(**_HELP)
    async def calm(
        self, interaction: discord.Interaction, who: Who, by: Another | None = None, modifier: Bonus | None = None
    ) -> None:
        """ALIEN: end someone's panic with Command."""
        await perform(interaction)

    @app_commands.command(
        extras=examples(
            alien=(
                "/condition add name: synthetic who: Lund",
                "/hp change: -1 who: Lund",
                "/treat repair who: Lund by: Okafor",
            )
        )
    )
    @app_commands.describe(**_HELP)
    async def repair(
        self, interaction: discord.Interaction, who: Who, by: Another | None = None, modifier: Bonus | None = None
    ) -> None:
        """ALIEN: repair or wake a synthetic with Comtech."""
        await perform(interaction)

    @app_commands.command(
        extras=examples(
            gurps=("/hazard fire kind: clothes who: Mara", "/treat extinguish who: Mara"),
            alien=("/condition add name: burning who: Okafor", "/treat extinguish who: Okafor by: Reyes"),
        )
    )
    @app_commands.describe(**_HELP | {"who": _PATIENT}, water="GURPS: jump into water, with no roll")
    async def extinguish(
        self,
        interaction: discord.Interaction,
        who: Who | None = None,
        by: Another | None = None,
        water: bool | None = None,
        modifier: Bonus | None = None,
    ) -> None:
        """Put out someone who is on fire."""
        await perform(interaction)

    @app_commands.command(extras=examples(gurps="/treat diagnose who: Mara by: Aldo"))
    @app_commands.describe(**_HELP, skill="Diagnosis if left out", sample="There is a sample of the poison to study")
    async def diagnose(
        self,
        interaction: discord.Interaction,
        who: Who,
        by: Another | None = None,
        modifier: Bonus | None = None,
        skill: Literal["Diagnosis", "Poisons", "Epidemiology", "Veterinary"] | None = None,
        sample: bool | None = None,
    ) -> None:
        """GURPS: find out what ails someone. The GM sees the roll."""
        await perform(interaction)

    @app_commands.command(extras=examples(gurps="/treat poison who: Mara by: Aldo"))
    @app_commands.describe(**_HELP, method="A physician's care if left out")
    async def poison(
        self,
        interaction: discord.Interaction,
        who: Who,
        by: Another | None = None,
        method: Literal["care", "suck wound", "induce vomiting", "wash", "antidote"] | None = None,
        modifier: Bonus | None = None,
    ) -> None:
        """GURPS: treat someone for poison."""
        await perform(interaction)

    @app_commands.command(extras=examples(gurps="/treat disease who: Mara by: Aldo"))
    @app_commands.describe(**_HELP | {"modifier": "A remedy's bonus"}, method="A physician's care if left out")
    async def disease(
        self,
        interaction: discord.Interaction,
        who: Who,
        by: Another | None = None,
        method: Literal["care", "antibiotics", "remedy", "relief", "quarantine"] | None = None,
        modifier: Bonus | None = None,
    ) -> None:
        """GURPS: treat someone for disease."""
        await perform(interaction)

    @app_commands.command(extras=examples(gurps="/treat infection who: Mara by: Aldo"))
    @app_commands.describe(**_HELP, method="Antibiotics if left out")
    async def infection(
        self,
        interaction: discord.Interaction,
        who: Who,
        by: Another | None = None,
        method: Literal["antibiotics", "surgery"] | None = None,
        modifier: Bonus | None = None,
    ) -> None:
        """GURPS: guard a wound against infection, or cure one."""
        await perform(interaction)

    @app_commands.command(
        extras=examples(gurps=("/condition add name: choking who: Mara", "/treat choking who: Mara by: Aldo"))
    )
    @app_commands.describe(**_HELP)
    async def choking(
        self, interaction: discord.Interaction, who: Who, by: Another | None = None, modifier: Bonus | None = None
    ) -> None:
        """GURPS: clear someone's airway."""
        await perform(interaction)

    @app_commands.command(extras=examples(gurps="/treat acid who: Mara by: Aldo"))
    @app_commands.describe(**_HELP)
    async def acid(
        self, interaction: discord.Interaction, who: Who, by: Another | None = None, modifier: Bonus | None = None
    ) -> None:
        """GURPS: halt swallowed acid with Physician or Poisons."""
        await perform(interaction)

    @app_commands.command(extras=examples(gurps="/treat altitude who: Mara by: Aldo"))
    @app_commands.describe(**_HELP)
    async def altitude(
        self, interaction: discord.Interaction, who: Who, by: Another | None = None, modifier: Bonus | None = None
    ) -> None:
        """GURPS: try, once a day, to end a coma from altitude sickness."""
        await perform(interaction)

    @app_commands.command(extras=examples(gurps="/treat radiation kind: drug who: Mara"))
    @app_commands.describe(kind="A drug halves doses, chelation clears fallout, therapy is +3 HT", who=_PATIENT)
    async def radiation(
        self,
        interaction: discord.Interaction,
        kind: Literal["drug", "chelation", "therapy", "repair"],
        who: Who | None = None,
    ) -> None:
        """GURPS: guard against radiation, or treat it."""
        await perform(interaction)

    @app_commands.command(extras=examples(gurps="/treat recompress who: Mara"))
    @app_commands.describe(who=_PATIENT)
    async def recompress(self, interaction: discord.Interaction, who: Who | None = None) -> None:
        """GURPS: treat the bends in a pressure chamber."""
        await perform(interaction)
