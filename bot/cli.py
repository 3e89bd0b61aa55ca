"""The `ordeal` command."""

import argparse
import asyncio
import contextlib
import importlib.util
import logging
import os
import sqlite3
import sys
import time
from collections.abc import Sequence
from pathlib import Path

import aiohttp
import discord

from bot import __version__, logs, service
from bot.game import privacy
from bot.game.engine import Engine
from bot.rules.games import RULESETS
from bot.settings import Settings, UnusableSettings
from bot.store import files
from bot.store.database import Database
from bot.store.schema import UnusableDatabase
from bot.store.store import Store, StoreUnavailable

_NO_TOKEN = "No token. Set DISCORD_TOKEN in the environment, or in a .env file in this folder."
_BAD_TOKEN = "Discord rejected the token. Copy a new one from the developer portal into DISCORD_TOKEN."
_CERTIFICATE_CURES = (
    'On macOS, run "Install Certificates.command" from the Python folder in Applications. Elsewhere, check the'
    " computer's date and its root certificates (ca-certificates), and whether a proxy or virus scanner is in the way."
)
_AUTHENTICATION_FAILED = 4004
_LATE_SECONDS = 300


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="ordeal", description="A Discord bot for GURPS 4e and the ALIEN RPG.")
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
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
    backup.add_argument("file", nargs="?", help="a new file, or a folder (default: the backups folder)")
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
            return _fail(_BAD_TOKEN)
        except aiohttp.ClientConnectorCertificateError as error:
            return _fail(f"Discord's certificate could not be verified: {error.strerror}.\n{_CERTIFICATE_CURES}")
        except UnusableDatabase:
            raise
        except Exception as error:
            logging.exception("Ordeal stopped on an error")
            revoked = isinstance(error, discord.ConnectionClosed) and error.code == _AUTHENTICATION_FAILED
            return _fail(_BAD_TOKEN) if revoked else 1
    return 0


def _check(arguments: argparse.Namespace) -> int:
    settings = Settings()
    path = settings.database
    print(f"Token: {'set (only `ordeal run` can tell if Discord accepts it)' if settings.token else 'missing'}")
    with files.explaining(path):
        files.require_not_lost(path)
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
    path = Settings().database
    print(f"Backed up to {files.back_up(path, _backup_target(path, arguments.file))}")
    return 0


def _backup_target(database: Path, typed: str | None) -> Path:
    # A Path forgets the closing slash that marks a folder.
    if typed is not None and os.path.basename(typed) not in ("", ".") and not Path(typed).is_dir():
        return Path(typed)
    return files.backup_name(database, folder=None if typed is None else Path(typed))


def _restore(arguments: argparse.Namespace) -> int:
    path = Settings().database
    with service.sole_use_of(path):
        kept = files.restore(arguments.file, path.resolve())
    print(f"Restored {path} from {arguments.file}." + (f" What was there before is now {kept}." if kept else ""))
    return 0


def _erase(arguments: argparse.Namespace) -> int:
    path, user = Settings().database, arguments.user

    async def erase() -> None:
        database = await Database.open(path)
        try:
            await privacy.erase(Engine(await Store.on(database), None), user)
        finally:
            await database.close()

    with service.sole_use_of(path):
        known = files.knows_user(path, user)
        try:
            # Even for an unknown user, since an erasure that was cut short may have left only its last step.
            asyncio.run(erase())
        except (StoreUnavailable, sqlite3.DatabaseError) as error:
            return _fail(f"Can't write to {path}: {error}. The erasure is not complete; put that right and repeat it.")
    if not known:
        return _fail(f"{path} holds nothing about user {user}. Check the id.")
    print(f"Erased the data of user {user}.")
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
    except (UnusableDatabase, UnusableSettings) as error:
        return _fail(str(error))
    except OSError as error:
        return _fail(f"Can't use {error.filename or 'a file'}: {error.strerror}.")
    return status
