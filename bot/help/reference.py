"""The command tree, read for /help and the manual."""

from collections.abc import Iterator
from functools import cache
from typing import Any

from discord import app_commands
from discord.ext import commands

from bot.rules.ruleset import subclasses_in

Command = app_commands.Command[Any, ..., Any]


def _walk() -> Iterator[Command]:
    for kind in subclasses_in("cogs", commands.Cog):
        cog = kind()
        for command in cog.app_command.walk_commands() if cog.app_command else cog.walk_app_commands():
            if isinstance(command, app_commands.Command):
                yield command


@cache
def all_commands() -> dict[str, Command]:
    return dict(sorted((command.qualified_name, command) for command in _walk()))


def usage(command: Command) -> str:
    options = (option.display_name if option.required else f"[{option.display_name}]" for option in command.parameters)
    return " ".join((f"/{command.qualified_name}", *options))


def option_help(option: app_commands.Parameter) -> str:
    choices = f" ({', '.join(choice.name for choice in option.choices)})" if option.choices else ""
    return f"{option.description}{choices}"


def example_lines(command: Command, game: str | None = None) -> list[str]:
    """The example for a game, or each game's where the command has none for it."""
    examples: dict[str, tuple[str, ...]] = command.extras["examples"]
    return list(dict.fromkeys(lines[-1] for key, lines in examples.items() if key == game or game not in examples))
