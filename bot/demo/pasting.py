"""Discord runs a whole command line that is pasted into its box. The page would post it as chat, so this runs it."""

import re
from collections.abc import Callable
from typing import Any

import discord
import simcord

from bot.examples import parse_line
from bot.help.reference import Command, all_commands, usage
from bot.render.escape import escape
from bot.rules.errors import Refusal
from bot.rules.text import listed

_Option = discord.AppCommandOptionType


class Pasting:
    def __init__(self, channel: simcord.ChannelHandle, members: list[simcord.MemberActor]) -> None:
        self._channel = channel
        names = {member.name.casefold(): member for member in members}
        self._readers: dict[_Option, Callable[[str], Any]] = {
            _Option.boolean: lambda text: {"true": True, "false": False}[text.lower()],
            _Option.integer: int,
            _Option.number: float,
            _Option.user: lambda text: names[text.removeprefix("@").casefold()],
        }

    async def run(self, member: simcord.MemberActor, line: str) -> simcord.InteractionResult | str:
        """The command's result, or why the line could not be run."""
        found = (each for name, each in all_commands().items() if f"{line.lower()} ".startswith(f"/{name} "))
        command = next(found, None)
        if command is None:
            return "⚠️ I could not run that line: I know no such command. Type `/`, and pick one from the list."
        try:
            options = self._read(command, line[len(command.qualified_name) + 1 :])
            return await member.slash(self._channel, command.qualified_name, **options)
        except (Refusal, simcord.SetupError) as error:
            cause = escape(str(error).rstrip("."))
            return f"⚠️ I could not run that line: {cause}.\n-# Its form is `{usage(command)}`."

    def _read(self, command: Command, text: str) -> dict[str, Any]:
        options = {option.display_name: option for option in command.parameters}
        # A line copied from Discord has no space after an option's name.
        loose, typed = parse_line(re.sub(r" ([a-z_]+):", lambda m: f"{m[0]} " if m[1] in options else m[0], text))
        if unknown := [name for name in typed if name not in options]:
            raise Refusal(f"it has no option {listed(unknown, 'or')}")
        missing = [name for name, option in options.items() if option.required and name not in typed]
        if loose:
            if not missing:
                raise Refusal(f"“{loose}” needs the name of an option before it")
            typed[missing.pop(0)] = loose
        if missing:
            raise Refusal(f"it needs the option {listed(missing)}")
        return {name: self._value(options[name], value.strip()) for name, value in typed.items()}

    def _value(self, option: discord.app_commands.Parameter, text: str) -> Any:
        if option.type is _Option.attachment:
            raise Refusal("to attach a file, type / and pick the command from the list")
        try:
            return self._readers.get(option.type, str)(text)
        except (KeyError, ValueError):
            raise Refusal(f"{option.display_name} can't be “{text}”") from None
