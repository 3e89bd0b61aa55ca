"""What cogs are written with: option types, autocomplete, and the two ways to make a call."""

from collections.abc import Callable, Iterable
from typing import Any, Literal, TypeAlias

import discord
from discord import app_commands

from bot.discord_io.desk import desk_of
from bot.discord_io.incoming import origin_of, typed_call
from bot.discord_io.responder import Responder
from bot.game import suggestions
from bot.game.action import Action
from bot.game.actions.perform import Perform
from bot.game.origin import Origin
from bot.game.roster import Roster
from bot.game.routing import Answer
from bot.rules import limits
from bot.rules.errors import Refusal
from bot.rules.events import Audience

Word: TypeAlias = app_commands.Range[str, 1, 100]
Line: TypeAlias = app_commands.Range[str, 1, 1000]
"""Longer than a roll may be, so that the refusal can name the limit."""
Block: TypeAlias = app_commands.Range[str, 1, 4000]
Doing: TypeAlias = Literal["routine", "rest", "sleep", "work", "hike"]
Show: TypeAlias = Literal["table", "gm", "me"]

WHO = "A name, several with commas, party or npcs; your own character if left out"
SECRET = "Show only the symptoms, never the cause"
SHOW = "Who sees the result: the table, the GM alone, or only you"

_VEILS = {None: Audience.TABLE, "table": Audience.TABLE, "gm": Audience.BLIND, "me": Audience.CALLER}
_ALWAYS_PRIVATE = ("gm ", "afflict ")
_ALIASES = {"gm roll": "roll", "gm ask": "roll", "character save": "roll"}
_CHOICE_LENGTH = 100
_LARGE_FILE = 512 * 1024
_MOST_CHOICES = 25
_PLAIN_ROLL = "3d"


async def act(interaction: discord.Interaction, action: Action) -> None:
    """Run an action on the table, and answer."""
    desk = desk_of(interaction)
    await desk.serve(interaction, lambda origin, _: desk.engine.act(origin, action))


async def refuse(interaction: discord.Interaction, reason: str) -> None:
    async def work(origin: Origin, _: Responder) -> Answer:
        raise Refusal(reason)

    await desk_of(interaction).serve(interaction, work)


async def act_on_file(
    interaction: discord.Interaction, file: discord.Attachment, action: Callable[[bytes], Action]
) -> None:
    desk = desk_of(interaction)

    async def work(origin: Origin, _: Responder) -> Answer:
        if file.size > limits.FILE_BYTES:
            raise Refusal(f"That file is past the limit of {limits.FILE_BYTES // 2**20} MB.")
        with desk.engine.share_of(origin.user_id) as share:
            if file.size > _LARGE_FILE:
                share.claim()
            return await desk.engine.act(origin, action(await file.read()), share)

    await desk.serve(interaction, work)


async def perform(
    interaction: discord.Interaction,
    who: str | None = None,
    *,
    show: Show | None = None,
    secret: bool | None = None,
    **options: object,
) -> None:
    """Run the procedure that the table's game has for this command. Options left out keep its defaults."""
    command = typed_call(interaction)[0]
    given = {name: value for name, value in options.items() if value is not None}
    veil = Audience.GM if secret else _VEILS[show]
    private = command.startswith(_ALWAYS_PRIVATE)
    action = Perform(
        command, given, veil, announce=show == "gm", always_private=private, to_table=show == "table", who=who
    )
    await act(interaction, action)


async def may_perform(interaction: discord.Interaction) -> bool:
    """Whether the caller is the GM of a table whose game has this command. Ask before showing a form."""
    origin = origin_of(interaction)
    table = await desk_of(interaction).engine.table_at(origin)
    return table is not None and Roster(table, origin).is_gm and typed_call(interaction)[0] in table.ruleset.commands


def as_choices(names: Iterable[str]) -> list[app_commands.Choice[str]]:
    # A label is its value, because a pasted command submits the label.
    return [app_commands.Choice(name=name, value=name) for name in names if len(name) <= _CHOICE_LENGTH]


def _completing(interaction: discord.Interaction) -> tuple[str, str, dict[str, Any]]:
    command, options = typed_call(interaction)
    data: Any = interaction.data
    while not data.get("focused"):
        data = next(option for option in data["options"] if option.get("focused") or "options" in option)
    return _ALIASES.get(command, command), data["name"], options


async def complete_character(interaction: discord.Interaction, current: str) -> list[app_commands.Choice[str]]:
    """For `who`, and for any option that names one character."""
    origin = origin_of(interaction)
    table = await desk_of(interaction).engine.table_at(origin)
    command, option, _ = _completing(interaction)
    return as_choices(suggestions.characters(table, origin, command, option, current) if table else ())


async def complete_value(interaction: discord.Interaction, current: str) -> list[app_commands.Choice[str]]:
    """Whatever the procedure's `suggest` gives for the option."""
    origin = origin_of(interaction)
    table = await desk_of(interaction).engine.table_at(origin)
    command, option, options = _completing(interaction)
    return as_choices(suggestions.values(table, origin, command, option, current, options.get("who")) if table else ())


async def complete_roll(interaction: discord.Interaction, current: str) -> list[app_commands.Choice[str]]:
    """The plain roll first, with or without a table, until something is typed: 3 is a level or a pool, and not 3d."""
    plain = [] if current.strip() else as_choices([_PLAIN_ROLL])
    return [*plain, *await complete_value(interaction, current)][:_MOST_CHOICES]
