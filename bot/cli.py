"""The `ordeal` command."""

import argparse
import asyncio
import contextlib
import importlib.util
import sys
from collections.abc import Sequence
from pathlib import Path

import discord

from bot.client import create_bot
from bot.rules.games import RULESETS
from bot.settings import Settings
from bot.store.database import NewerDatabase


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="ordeal", description="A Discord bot for GURPS 4e and the ALIEN RPG.")
    commands = parser.add_subparsers(required=True)
    commands.add_parser("run", help="connect to Discord").set_defaults(command=_run)
    demo = commands.add_parser("demo", help="open the practice table in a browser; needs no token")
    demo.add_argument("--game", type=str.lower, choices=RULESETS, default="gurps")
    demo.add_argument("--database", type=Path, help="where to keep the practice table (default: a temporary file)")
    demo.add_argument("--port", type=int)
    demo.add_argument("--no-browser", action="store_true", help="only print the address")
    demo.set_defaults(command=_demo)
    return parser


def _fail(message: str) -> int:
    print(message, file=sys.stderr)
    return 1


def _run(arguments: argparse.Namespace) -> int:
    settings = Settings()
    if settings.token is None:
        return _fail("No token. Set DISCORD_TOKEN in the environment, or in a .env file in this folder.")
    try:
        create_bot(settings).run(settings.token.get_secret_value().strip(), root_logger=True)
    except discord.LoginFailure:
        return _fail("Discord rejected the token. Copy a new one from the developer portal into DISCORD_TOKEN.")
    except NewerDatabase as error:
        return _fail(str(error))
    return 0


def _demo(arguments: argparse.Namespace) -> int:
    if importlib.util.find_spec("simcord") is None:
        return _fail("The practice table needs the demo extra. Install Ordeal again with [demo] after its path.")
    from bot.demo.table import serve

    with contextlib.suppress(KeyboardInterrupt):
        asyncio.run(serve(arguments.game, arguments.database, arguments.port, not arguments.no_browser))
    return 0


def main(argv: Sequence[str] | None = None) -> int:
    arguments = _parser().parse_args(argv)
    status: int = arguments.command(arguments)
    return status
