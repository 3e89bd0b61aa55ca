"""What cogs are written with: option types, autocomplete, and the two ways to make a call."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, Literal, TypeAlias

import discord
from discord import app_commands

from bot.discord_io.dispatcher import dispatcher_of
from bot.discord_io.incoming import origin_of, typed_call
from bot.discord_io.responder import Responder
from bot.game import suggestions
from bot.game.action import Action
from bot.game.actions.perform import Perform
from bot.game.engine import Worded
from bot.game.origin import Origin
from bot.game.roster import Roster
from bot.game.routing import Answer
from bot.game.working_example import working_example
from bot.render.message import cut
from bot.rulebook.index import rules_using
from bot.rules import limits
from bot.rules.errors import Refusal
from bot.rules.events import Audience
from bot.rules.procedure import Procedure, Reach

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
_CHOICE_LENGTH = 100
_LARGE_FILE = 512 * 1024
_MOST_CHOICES = 25
_PLAIN_ROLL = "3d"


async def act(interaction: discord.Interaction, action: Action) -> None:
    """Run an action on the table, and answer."""
    dispatcher = dispatcher_of(interaction)

    async def work(origin: Origin, _: Responder) -> Answer:
        try:
            return await dispatcher.engine.act(origin, action)
        except Worded as refusal:
            shows_the_way = refusal.message.buttons or ", as in " in refusal.message.text
            if interaction.command is not None and not shows_the_way:
                name, typed = typed_call(interaction)
                examples = _examples(name, interaction.command.extras)
                if line := await working_example(dispatcher.engine, origin, action, name, typed, examples):
                    refusal.message.text = cut(refusal.message.text, f"-# For example: `{line}`")
            raise

    await dispatcher.serve(interaction, work)


def _examples(name: str, extras: Mapping[str, Any]) -> dict[str, list[str]]:
    """By game, a command's own example and those of the rules that use it."""
    own: dict[str, tuple[str, ...]] = extras.get("examples", {})
    return {game: [lines[-1], *(rule.example[-1] for rule in rules_using(name, game))] for game, lines in own.items()}


async def refuse(interaction: discord.Interaction, reason: str) -> None:
    async def work(origin: Origin, _: Responder) -> Answer:
        raise Refusal(reason)

    await dispatcher_of(interaction).serve(interaction, work)


async def act_on_file(
    interaction: discord.Interaction, file: discord.Attachment, action: Callable[[bytes], Action]
) -> None:
    dispatcher = dispatcher_of(interaction)

    async def work(origin: Origin, _: Responder) -> Answer:
        if file.size > limits.FILE_BYTES:
            raise Refusal(f"That file is past the limit of {limits.FILE_BYTES // 2**20} MB.")
        with dispatcher.engine.share_of(origin.user_id) as share:
            if file.size > _LARGE_FILE:
                share.claim()
            return await dispatcher.engine.act(origin, action(await file.read()), share)

    await dispatcher.serve(interaction, work)


async def perform(interaction: discord.Interaction, *, secret: bool = False) -> None:
    """Run the procedure that the table's game has for this command, with the options that were given as its fields.

    `secret` is for a command in which that is the default.
    """
    command, options = typed_call(interaction)
    who, show = options.pop("who", None), options.pop("show", None)
    veil = Audience.GM if options.pop("secret", secret) else _VEILS[show]
    await act(interaction, Perform(command, options, veil, announce=show == "gm", to_table=show == "table", who=who))


async def may_perform(interaction: discord.Interaction) -> bool:
    """Whether the caller is the GM of a table whose game has this command. Ask before showing a form."""
    origin = origin_of(interaction)
    table = await dispatcher_of(interaction).engine.table_at(origin)
    return table is not None and Roster(table, origin).is_gm and typed_call(interaction)[0] in table.ruleset.commands


def as_choices(names: Iterable[str]) -> list[app_commands.Choice[str]]:
    # A label is its value, because a pasted command submits the label.
    return [app_commands.Choice(name=name, value=name) for name in names if len(name) <= _CHOICE_LENGTH]


class _Names(app_commands.Transformer):
    """An option that names characters, and completes them."""

    def __init__(self, length: int, reach: Reach | None = None, *, several: bool = False) -> None:
        """With no `reach`, it is that of the command's procedure."""
        self._length, self._reach, self._several = length, reach, several

    @property
    def min_value(self) -> int:
        return 1

    @property
    def max_value(self) -> int:
        return self._length

    async def transform(self, interaction: discord.Interaction, value: str, /) -> str:
        return value

    async def autocomplete(self, interaction: discord.Interaction, value: object, /) -> list[app_commands.Choice[Any]]:
        origin = origin_of(interaction)
        if (table := await dispatcher_of(interaction).engine.table_at(origin)) is None:
            return []
        reach = self._reach or table.ruleset.commands.get(typed_call(interaction)[0], Procedure).reach
        return as_choices(suggestions.characters(table, origin, reach, str(value), several=self._several))


Who: TypeAlias = app_commands.Transform[str, _Names(1000, several=True)]
Anyone: TypeAlias = app_commands.Transform[str, _Names(1000, Reach.ANYONE, several=True)]
OneOfYours: TypeAlias = app_commands.Transform[str, _Names(1000, Reach.OWN)]
Another: TypeAlias = app_commands.Transform[str, _Names(100, Reach.ANYONE)]


async def _complete(
    interaction: discord.Interaction, current: str, command: str = ""
) -> list[app_commands.Choice[str]]:
    origin, engine = origin_of(interaction), dispatcher_of(interaction).engine
    if (table := await engine.table_at(origin)) is None:
        return []
    own_name, options = typed_call(interaction)
    data: Any = interaction.data
    while not data.get("focused"):
        data = next(option for option in data["options"] if option.get("focused") or "options" in option)
    option, who = data["name"], options.get("who")
    recent = await engine.recent.at(table) if option == "what" else {}
    return as_choices(suggestions.values(table, origin, command or own_name, option, current, who, recent))


async def complete_value(interaction: discord.Interaction, current: str) -> list[app_commands.Choice[str]]:
    """Whatever the procedure's `suggest` gives for the option."""
    return await _complete(interaction, current)


async def complete_roll(interaction: discord.Interaction, current: str) -> list[app_commands.Choice[str]]:
    """The plain roll first, with or without a table, until something is typed: 3 is a level or a pool, and not 3d."""
    plain = [] if current.strip() else as_choices([_PLAIN_ROLL])
    return [*plain, *await _complete(interaction, current, "roll")][:_MOST_CHOICES]
