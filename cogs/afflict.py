"""Poison, disease and drugs, which only the GM deals out."""

from typing import Literal, TypeAlias

import discord
from discord import app_commands
from discord.ext import commands

from bot.discord_io.forms import Field, Form
from bot.discord_io.slash import Line, Who, Word, act, complete_value, may_perform, perform
from bot.examples import examples
from bot.game.actions.perform import Perform
from bot.rules import limits
from bot.rules.gurps.illness.delivery import Route

Adjustment: TypeAlias = app_commands.Range[int, -20, 20]
Contact: TypeAlias = Literal[
    "avoided contact",
    "entered dwelling",
    "spoke close",
    "touched",
    "used belongings",
    "ate cooked flesh",
    "ate raw flesh",
    "prolonged contact",
    "intimate contact",
    "already caught",
]

_WHO = "A name, several with commas, party or npcs"
_SECRET = "Show only the symptoms, never the cause; true if left out"
_MODIFIER = "To the HT roll"
_LINE = "digestive, 1 hour delay, HT-2, 1d toxic hourly for 8 cycles"


async def _define(interaction: discord.Interaction, name: str, texts: dict[str, str]) -> None:
    name = texts.pop("name", name)
    line = ", ".join(part for text in texts.values() for part in text.splitlines() if part.strip())
    options = {"name": name, "line": line, "from_form": True}
    await act(interaction, Perform("afflict define", options))


_TERMS = (
    Field("kind", "Poison or disease, delivery and delay", "poison, digestive, 1 hour delay"),
    Field("resist", "Roll to resist", "HT-2, or no roll", required=False),
    Field("harm", "Damage and cycles", "1d toxic hourly for 8 cycles", required=False),
    Field("effects", "Effects and symptoms", "nauseated, coughing at 1/3 HP, DX -2 at 1/2 HP", 300, required=False),
)
_TITLE = "Define a poison or disease"
_NAMED_FORM = Form("define named", _TITLE, _TERMS, _define)
_FORM = Form("define", _TITLE, (Field("name", "Name", "nightshade", limits.NAME), *_TERMS), _define)


class Afflict(commands.GroupCog, group_name="afflict", group_description="GM: poison, disease and drugs"):
    @app_commands.command(extras=examples(gurps="/afflict poison name: arsenic who: Mara"))
    @app_commands.describe(
        name="Such as arsenic, one of yours, or a line such as HT-2, 1d toxic",
        who=_WHO,
        secret=_SECRET,
        doses="Each doubling is faster and deadlier; 0.5 is half a dose",
        modifier="To the HT rolls",
        exposure="Time spent in a gas, such as 30s",
        taste="Allow a roll to notice the taste in time",
        route="How it reaches the victim; the poison's usual way if left out",
        mask="A wet cloth over the face: +1 against a respiratory agent",
        radius="Of a cloud, such as 2 yd. The reply gives the doses that it takes",
        residue="A contact agent stays on the skin until it is washed off",
    )
    @app_commands.autocomplete(name=complete_value)
    async def poison(
        self,
        interaction: discord.Interaction,
        name: Word,
        who: Who | None = None,
        secret: bool = True,
        doses: app_commands.Range[float, 0.125, 64.0] | None = None,
        modifier: Adjustment | None = None,
        exposure: Word | None = None,
        taste: bool | None = None,
        route: Route | None = None,
        mask: bool | None = None,
        radius: Word | None = None,
        residue: bool | None = None,
    ) -> None:
        """GURPS: poison someone. The clock runs its delay and cycles."""
        await perform(interaction, secret=True)

    @app_commands.command(
        extras=examples(
            gurps="/afflict disease name: flu who: party contact: spoke close",
            alien="/afflict disease who: Lund virulence: 3",
        )
    )
    @app_commands.describe(
        name="Such as flu, or one of yours",
        who=_WHO,
        secret=_SECRET,
        contact="GURPS: the day's closest contact, rolled at midnight; if left out, HT is rolled now",
        modifier="GURPS: to the roll to catch it, as for a mask",
        virulence="ALIEN: its Virulence; 3 if left out",
    )
    @app_commands.autocomplete(name=complete_value)
    async def disease(
        self,
        interaction: discord.Interaction,
        name: Word | None = None,
        who: Who | None = None,
        secret: bool = True,
        contact: Contact | None = None,
        modifier: Adjustment | None = None,
        virulence: app_commands.Range[int, 1, 30] | None = None,
    ) -> None:
        """Expose someone to a disease."""
        await perform(interaction, secret=True)

    @app_commands.command(extras=examples(gurps="/afflict outbreak name: flu who: party"))
    @app_commands.describe(name="The disease", who=_WHO, modifier="To both rolls")
    @app_commands.autocomplete(name=complete_value)
    async def outbreak(
        self, interaction: discord.Interaction, name: Word, who: Who | None = None, modifier: Adjustment | None = None
    ) -> None:
        """GURPS: roll in secret to see who learns of a disease in the region."""
        await perform(interaction)

    @app_commands.command(extras=examples(gurps="/afflict infection who: Ines filth: True"))
    @app_commands.describe(
        who=_WHO,
        secret=_SECRET,
        filth="Dung or infected matter in the wound: -2",
        locale="The place harbours a special infection: -3",
        modifier=_MODIFIER,
    )
    async def infection(
        self,
        interaction: discord.Interaction,
        who: Who | None = None,
        secret: bool = True,
        filth: bool | None = None,
        locale: bool | None = None,
        modifier: Adjustment | None = None,
    ) -> None:
        """GURPS: roll to see whether a dirty wound is infected."""
        await perform(interaction, secret=True)

    @app_commands.command(extras=examples(gurps="/afflict drug name: sedative who: Ines"))
    @app_commands.describe(
        name="Such as stimulant or sedative",
        who=_WHO,
        secret=_SECRET,
        doses="Two or more of a depressant risk an overdose",
        modifier=_MODIFIER,
    )
    @app_commands.autocomplete(name=complete_value)
    async def drug(
        self,
        interaction: discord.Interaction,
        name: Word,
        who: Who | None = None,
        secret: bool = True,
        doses: app_commands.Range[int, 1, 16] | None = None,
        modifier: Adjustment | None = None,
    ) -> None:
        """GURPS: give someone a stimulant, hallucinogen or depressant."""
        await perform(interaction, secret=True)

    @app_commands.command(extras=examples(gurps="/afflict withdrawal who: Ines"))
    @app_commands.describe(
        who=_WHO,
        psychological="Roll Will, and not HT",
        grip="Highly addictive is -5 and totally addictive -10",
        supplied="The drug is at hand, so a failure is a relapse",
    )
    async def withdrawal(
        self,
        interaction: discord.Interaction,
        who: Who | None = None,
        psychological: bool | None = None,
        grip: Literal["addictive", "highly addictive", "totally addictive"] | None = None,
        supplied: bool | None = None,
    ) -> None:
        """GURPS: start giving up a drug, or change the terms."""
        await perform(interaction)

    @app_commands.command(extras=examples(gurps="/afflict vaccine name: flu who: Aldo"))
    @app_commands.describe(name="The disease", who=_WHO, secret=_SECRET)
    @app_commands.autocomplete(name=complete_value)
    async def vaccine(
        self, interaction: discord.Interaction, name: Word, who: Who | None = None, secret: bool = True
    ) -> None:
        """GURPS: make someone immune to a disease that they have not caught."""
        await perform(interaction, secret=True)

    @app_commands.command(extras=examples(gurps="/afflict resist name: daze who: Ines modifier: -2"))
    @app_commands.describe(
        name="Such as agony, daze or vomiting",
        who=_WHO,
        secret="Hide the roll, and show only a failure's effect; true if left out",
        modifier=_MODIFIER,
        duration="If left out, a minute for each point of failure",
    )
    @app_commands.autocomplete(name=complete_value)
    async def resist(
        self,
        interaction: discord.Interaction,
        name: Word,
        who: Who | None = None,
        secret: bool = True,
        modifier: Adjustment | None = None,
        duration: Word | None = None,
    ) -> None:
        """GURPS: roll HT, or suffer an affliction."""
        await perform(interaction, secret=True)

    @app_commands.command(extras=examples(gurps=f"/afflict define name: nightshade line: {_LINE}"))
    @app_commands.describe(
        name="Its name; one that you have used is replaced",
        line=f"Such as: {_LINE}. Leave out for a form",
        remove="Delete this definition",
    )
    @app_commands.autocomplete(name=complete_value)
    async def define(
        self,
        interaction: discord.Interaction,
        name: app_commands.Range[str, 1, limits.NAME] | None = None,
        line: Line | None = None,
        remove: bool | None = None,
    ) -> None:
        """GURPS: describe a poison or disease of your own."""
        if line is not None or remove or not await may_perform(interaction):
            await perform(interaction)
        else:
            await (_NAMED_FORM if name else _FORM).show(interaction, name or "")
