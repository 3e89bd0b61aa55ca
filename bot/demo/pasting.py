"""Discord runs a whole command line that is pasted into its box. The page would post it as chat, so this runs it."""

import re
from collections.abc import Callable
from typing import Any

import discord
import simcord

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
        # As in Discord, only an option's name begins an option, and it needs no space after its colon.
        loose, *parts = re.split(rf" ({'|'.join(options)}):", text) if options else [text]
        loose, typed = loose.strip(), dict(zip(parts[::2], parts[1::2], strict=True))
        if unknown := re.match(r"([a-z_]+): ", loose):
            raise Refusal(f"it has no option {unknown[1]}")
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
