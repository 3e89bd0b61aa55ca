"""Discord runs a whole command line that is pasted into its box. The page would post it as chat, so this runs it."""

import asyncio
from collections.abc import Callable
from typing import Any

import discord
import simcord
from discord.ext import commands

from bot.demo import realtime
from bot.demo.realtime import Payload
from bot.examples import parse_line

_Option = discord.AppCommandOptionType
_UNREADABLE = "⚠️ I could not run that line. Type `/`, pick the command from the list, and then fill in its options."


class Pasting:
    def __init__(
        self,
        env: simcord.Env,
        bot: commands.AutoShardedBot,
        channel: simcord.ChannelHandle,
        members: list[simcord.MemberActor],
    ) -> None:
        self._env, self._bot, self._channel = env, bot, channel
        self._members = {member.id: member for member in members}
        self._pasted: asyncio.Queue[Payload] = asyncio.Queue()
        names = {member.name.casefold(): member for member in members}
        self._readers: dict[_Option, Callable[[str], Any]] = {
            _Option.boolean: lambda text: {"true": True, "false": False}[text.lower()],
            _Option.integer: int,
            _Option.number: float,
            _Option.user: lambda text: names[text.removeprefix("@").casefold()],
        }
        realtime.on_message(env, self._notice)

    def _notice(self, message: Payload) -> None:
        if int(message["author"]["id"]) in self._members and message["content"].startswith("/"):
            self._pasted.put_nowait(message)

    async def run_lines(self) -> None:
        while True:
            message = await self._pasted.get()
            await realtime.until_free(self._env)
            # The line may hold a secret, and Discord would not show it either.
            realtime.remove(self._env, self._channel, int(message["id"]))
            try:
                name, options = self._read(message["content"].strip())
                await self._members[int(message["author"]["id"])].slash(self._channel, name, **options)
            except (KeyError, ValueError, simcord.SetupError):
                await self._bot.get_partial_messageable(self._channel.id).send(_UNREADABLE)

    def _read(self, line: str) -> tuple[str, dict[str, Any]]:
        name, typed = parse_line(line)
        kinds = {
            parameter.display_name: parameter.type
            for command in self._bot.tree.walk_commands()
            if command.qualified_name == name and isinstance(command, discord.app_commands.Command)
            for parameter in command.parameters
        }
        return name, {key: self._readers.get(kinds[key], str)(text.strip()) for key, text in typed.items()}
