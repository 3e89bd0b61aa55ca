"""The `ordeal` command."""

import argparse
import asyncio
import contextlib
import importlib.util
import logging
import sys
import time
from collections.abc import Sequence
from pathlib import Path

import aiohttp
import discord

from bot import logs, service
from bot.game import privacy
from bot.game.engine import Engine
from bot.rules.games import RULESETS
from bot.settings import Settings
from bot.store import files
from bot.store.database import Database
from bot.store.schema import UnusableDatabase
from bot.store.store import Store

_NO_TOKEN = "No token. Set DISCORD_TOKEN in the environment, or in a .env file in this folder."
_LATE_SECONDS = 300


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
    commands.add_parser("check", help="check the settings, the database and the backlog").set_defaults(command=_check)
    backup = commands.add_parser("backup", help="copy the database, even while the bot runs")
    backup.add_argument("file", nargs="?", type=Path, help="a new file, or a folder (default: the backups folder)")
    backup.set_defaults(command=_backup)
    restore = commands.add_parser("restore", help="put a backup in the database's place; stop the bot first")
    restore.add_argument("file", type=Path)
    restore.set_defaults(command=_restore)
    erase = commands.add_parser("erase", help="erase a user's data, as /privacy does; stop the bot first")
    erase.add_argument("user", type=_user_id, help="their Discord user id")
    erase.set_defaults(command=_erase)
    return parser


def _user_id(typed: str) -> int:
    if not (typed.isdecimal() and 10**16 <= int(typed) < 2**63):
        raise argparse.ArgumentTypeError("a Discord user id is a number of 17 to 19 digits")
    return int(typed)


def _fail(message: str) -> int:
    print(message, file=sys.stderr)
    return 1


def _run(arguments: argparse.Namespace) -> int:
    settings = Settings()
    token = settings.token
    if not token:
        return _fail(_NO_TOKEN)
    logs.set_up(token)
    with service.sole_use_of(settings.database):
        try:
            asyncio.run(service.serve(settings, token))
        except discord.LoginFailure:
            return _fail("Discord rejected the token. Copy a new one from the developer portal into DISCORD_TOKEN.")
        except (aiohttp.ClientError, OSError, discord.DiscordServerError, discord.GatewayNotFound):
            return _fail("Could not reach Discord. Check this computer's internet connection, and try again.")
        except UnusableDatabase:
            raise
        except Exception:
            logging.exception("Ordeal stopped on an error")
            return 1
    return 0


def _check(arguments: argparse.Namespace) -> int:
    settings = Settings()
    path = settings.database
    print(f"Token: {'set (only `ordeal run` can tell if Discord accepts it)' if settings.token else 'missing'}")
    with files.explaining(path):
        if path.exists():
            _report(path)
        else:
            print(f"Database: none yet; `ordeal run` will make {path.resolve()}")
    return 0 if settings.token else _fail(_NO_TOKEN)


def _report(path: Path) -> None:
    health, backups = files.examine(path, int(time.time()) - _LATE_SECONDS), files.backups(path)
    print(f"Database: {path.resolve()} is sound (format {health.version}, {path.stat().st_size / 2**20:.1f} MB)")
    print(f"Tables: {health.open_tables:,} open, {health.closed_tables:,} closed")
    print(f"Ticks over {_LATE_SECONDS // 60} minutes late: {health.late_ticks:,}")
    print(f"Messages: {health.waiting_letters:,} waiting, {health.parked_letters:,} parked")
    print(f"Backups: {len(backups)}" + (f", the latest {backups[-1]}" if backups else ""))


def _backup(arguments: argparse.Namespace) -> int:
    path, target = Settings().database, arguments.file
    if target is None or target.is_dir():
        name = files.backup_name(path)
        target = name if target is None else target / name.name
    print(f"Backed up to {files.back_up(path, target)}")
    return 0


def _restore(arguments: argparse.Namespace) -> int:
    path = Settings().database
    with service.sole_use_of(path):
        kept = files.restore(arguments.file, path.resolve())
    print(f"Restored {path} from {arguments.file}." + (f" What was there before is now {kept}." if kept else ""))
    return 0


def _erase(arguments: argparse.Namespace) -> int:
    path = Settings().database
    if not path.exists():
        return _fail(f"There is no database at {path}.")

    async def erase() -> None:
        database = await Database.open(path)
        try:
            await privacy.erase(Engine(await Store.on(database), None), arguments.user)
        finally:
            await database.close()

    with service.sole_use_of(path):
        asyncio.run(erase())
    print(f"Erased the data of user {arguments.user}.")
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
    try:
        status: int = arguments.command(arguments)
    except UnusableDatabase as error:
        return _fail(str(error))
    return status
