"""Characters and their sheets."""

from typing import Any, TypeAlias

import discord
from discord import app_commands
from discord.ext import commands

from bot.discord_io.dispatcher import dispatcher_of
from bot.discord_io.forms import Field, Form
from bot.discord_io.incoming import origin_of
from bot.discord_io.slash import (
    WHO,
    Block,
    Line,
    OneOfYours,
    Who,
    Word,
    act,
    act_on_file,
    as_choices,
    complete_roll,
    refuse,
)
from bot.examples import examples
from bot.game.actions import characters, typed
from bot.game.actions.copying import CopyCharacter, label_of, within_reach
from bot.game.actions.importing import ImportCharacter
from bot.rules import limits
from bot.rules.text import completions

Name: TypeAlias = app_commands.Range[str, 1, limits.NAME]

_ONE = "Your own character if left out"
_NPC = "GM: make an NPC, whose numbers players never see"
_PLAYER = "GM: who plays this character"


def _id(user: discord.User | None) -> int | None:
    return user.id if user else None


async def _import_pasted(interaction: discord.Interaction, context: str, fields: dict[str, str]) -> None:
    npc, player, replacing, given = context.split(":", 3)
    name, over = fields.get("name") or (None if replacing else given), given if replacing else None
    text = fields["text"].encode(errors="replace")
    handed_to = int(player) if player else None
    action = ImportCharacter(text, npc=npc == "1", pc=npc == "0", player=handed_to, name=name or None, over=over)
    await act(interaction, action)


async def _complete_source(interaction: discord.Interaction, current: str) -> list[app_commands.Choice[str]]:
    engine, origin = dispatcher_of(interaction).engine, origin_of(interaction)
    table = await engine.table_at(origin)
    everyone = await within_reach(engine.store, origin, table.world.game) if table else []
    return as_choices(completions(current, dict.fromkeys(map(label_of, everyone))))


_PASTE = Form(
    "import",
    "Paste a stat block",
    [
        Field("text", "Stat block", "ST 11; DX 12; IQ 10; HT 11.\nSkills: Brawling-14; Stealth-12.", 4000),
        Field("name", "Name, if the block gives none", limit=limits.NAME, required=False),
    ],
    _import_pasted,
)


class Characters(commands.GroupCog, group_name="character", group_description="Characters and their sheets"):
    @app_commands.command(
        extras=examples(
            gurps="/character create stats: Kell: ST 12, HT 11, DR 2, Stealth 13, High Pain Threshold",
            alien="/character create stats: Voss: Strength 4, Agility 3, Wits 4, Empathy 3, Comtech 3",
        )
    )
    @app_commands.describe(
        stats="Name: ST 11, HT 12, Stealth 14. For a group, Bandit x4: ST 11", npc=_NPC, player=_PLAYER
    )
    async def create(
        self,
        interaction: discord.Interaction,
        stats: Block,
        npc: bool | None = None,
        player: discord.User | None = None,
    ) -> None:
        """Make a character from one line. The rest is defaulted or derived."""
        await act(interaction, typed.CreateCharacter(stats, bool(npc), _id(player), pc=npc is False))

    @app_commands.command(
        extras=examples(
            gurps="/character set what: HT 12, Stealth 15 who: Mara", alien="/character set what: Stamina 2 who: Reyes"
        )
    )
    @app_commands.describe(
        what="Values as for create; HP 3/10 sets a current value, and no Stealth removes one",
        who=WHO,
        player=_PLAYER,
        revealed="GM: whether players know of this NPC",
        here="GM: they play in this thread while the party is split",
        companion="GM: this NPC counts as one of the party, and stops the clock",
    )
    async def set(
        self,
        interaction: discord.Interaction,
        what: Block | None = None,
        who: Who | None = None,
        player: discord.User | None = None,
        revealed: bool | None = None,
        here: bool | None = None,
        companion: bool | None = None,
    ) -> None:
        """Set any value by hand, with no consequences."""
        await act(interaction, typed.SetCharacter(what, _id(player), revealed, here, companion=companion, who=who))

    @app_commands.command(extras=examples(gurps="/character use who: Ines", alien="/character use who: Okafor"))
    @app_commands.describe(who="One of your characters")
    async def use(self, interaction: discord.Interaction, who: OneOfYours | None = None) -> None:
        """Choose the character that your commands are for."""
        await act(interaction, characters.UseCharacter(who=who))

    @app_commands.command(
        extras=examples(gurps="/character lend who: Ines to: @player", alien="/character lend who: Okafor to: @player")
    )
    @app_commands.describe(who=_ONE, to="Who may act for them; leave it out to end the loan")
    async def lend(
        self, interaction: discord.Interaction, who: OneOfYours | None = None, to: discord.User | None = None
    ) -> None:
        """Let someone else act for a character, without their secrets."""
        await act(interaction, characters.LendCharacter(_id(to), who=who))

    @app_commands.command(
        extras=examples(
            gurps="/character save name: sneak what: Stealth-2 +1 soft boots who: Mara",
            alien="/character save name: dock what: Piloting-1 who: Reyes",
        )
    )
    @app_commands.describe(name="What you will type after /roll", what="The roll; leave it out to forget it", who=_ONE)
    @app_commands.autocomplete(what=complete_roll)
    async def save(
        self, interaction: discord.Interaction, name: Word, what: Line | None = None, who: Who | None = None
    ) -> None:
        """Save a roll under a name."""
        await act(interaction, characters.SaveRoll(name, what, who=who))

    @app_commands.command(extras=examples(gurps="/character delete who: Ines", alien="/character delete who: Okafor"))
    @app_commands.describe(who="The character or characters")
    async def delete(self, interaction: discord.Interaction, who: Who | None = None) -> None:
        """Remove a character from the table."""
        await act(interaction, characters.DeleteCharacter(who=who))

    @app_commands.command(extras=examples(gurps="/character export who: Mara", alien="/character export who: Reyes"))
    @app_commands.describe(who=_ONE)
    async def export(self, interaction: discord.Interaction, who: OneOfYours | None = None) -> None:
        """Get a character as a JSON file, privately."""
        await act(interaction, characters.ExportCharacter(who=who))

    @app_commands.command(name="import", extras=examples("/character import file: kell.txt"))
    @app_commands.describe(
        file="A GCS, GCA5, Foundry, Fantasy Grounds, Ordeal or text file; leave it out to paste a stat block",
        npc=_NPC,
        player=_PLAYER,
        name="A name to use instead of the file's",
        who="Whose sheet to replace, if their name is not the file's",
        source="In place of a file, a character of yours at any table, or one deleted in the last 30 days",
        count="With from, how many numbered copies to make",
    )
    @app_commands.rename(source="from")
    @app_commands.autocomplete(source=_complete_source)
    async def import_(
        self,
        interaction: discord.Interaction,
        file: discord.Attachment | None = None,
        npc: bool | None = None,
        player: discord.User | None = None,
        name: Name | None = None,
        who: OneOfYours | None = None,
        source: Word | None = None,
        count: app_commands.Range[int, 1, limits.CHARACTERS] | None = None,
    ) -> None:
        """Bring in a character from a file, a pasted stat block or another table, or update one."""
        terms: dict[str, Any] = {"npc": bool(npc), "pc": npc is False, "player": _id(player), "name": name, "over": who}
        if source is not None and file is not None:
            await refuse(interaction, "Give a file or from, but not both.")
        elif source is not None:
            await act(interaction, CopyCharacter(source, count or 1, **terms))
        elif count is not None:
            await refuse(interaction, "The option count goes with from. Import the character first, then copy it.")
        elif file is not None:
            await act_on_file(interaction, file, lambda data: ImportCharacter(data, file.filename, **terms))
        else:
            context = (
                f"{'' if npc is None else int(npc)}:{_id(player) or ''}:{'over' if who else ''}:{who or name or ''}"
            )
            await _PASTE.show(interaction, context)
