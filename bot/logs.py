"""The host's log. The host may be a player, and logs get pasted into bug reports, so it holds no text of a game."""

import logging
import sqlite3
import traceback
from typing import Any

import discord

from bot.store.schema import UnusableDatabase


def describe(error: BaseException) -> str:
    """An error's own message may quote what a user typed, so it is shown only where it can't."""
    kind = type(error).__name__
    if isinstance(error, discord.app_commands.CommandSyncFailure | discord.ConnectionClosed):
        # These quote only the commands' own definitions, and the gateway's close code.
        return f"{kind}: {error}"
    if isinstance(error, discord.HTTPException):
        return f"{kind}: status {error.status}, code {error.code}"
    if isinstance(error, OSError) and error.strerror:
        return f"{kind}: {error.strerror}"
    return f"{kind}: {error}" if isinstance(error, sqlite3.OperationalError | UnusableDatabase) else kind


class Discreet(logging.Formatter):
    def __init__(self, token: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        record = logging.makeLogRecord(vars(record) | {"exc_text": None})
        if record.name == "asyncio":
            # It goes on to quote the failed task or callback, with its arguments.
            record.msg, record.args = record.getMessage().partition("\n")[0].partition("(")[0], None
        return super().format(record).replace(self._token, "[token]")

    def formatException(self, ei: Any) -> str:
        chain: list[BaseException] = []
        error: BaseException | None = ei[1]
        while error is not None and error not in chain:
            chain.append(error)
            error = error.__cause__ or error.__context__
        return "\n".join("".join(traceback.format_tb(each.__traceback__)) + describe(each) for each in reversed(chain))


def set_up(token: str) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(Discreet(token))
    logging.basicConfig(level=logging.INFO, handlers=[handler])
    # Ordeal has no use for voice, nor for the text of messages.
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    logging.getLogger("discord.ext.commands.bot").setLevel(logging.ERROR)
