"""The bot as a long-lived process: one copy to a database, daily chores, and a clean stop."""

import asyncio
import contextlib
import gc
import logging
import signal
import time
from collections.abc import Iterator
from pathlib import Path

import aiohttp
import discord
import filelock

from bot import logs
from bot.client import Ordeal, create_bot
from bot.discord_io.incoming import wall_clock
from bot.game import privacy
from bot.rules.gametime import DAY, HOUR
from bot.settings import Settings
from bot.store import files
from bot.store.database import Database
from bot.store.schema import UnusableDatabase

log = logging.getLogger(__name__)

_OUT_OF_REACH = (aiohttp.ClientError, OSError, discord.DiscordServerError, discord.GatewayNotFound)
_LONGEST_WAIT = 60


@contextlib.contextmanager
def sole_use_of(database: Path) -> Iterator[None]:
    """Discord would let two copies run at once. The system drops this lock however the process ends."""
    with files.explaining(database):
        lock = filelock.FileLock(f"{database.resolve()}.lock", timeout=0, mode=0o600)
        try:
            lock.acquire()
        except filelock.Timeout:
            raise UnusableDatabase(f"Ordeal is already running on {database}. Stop that copy first.") from None
    try:
        yield
    finally:
        lock.release()


async def serve(settings: Settings, token: str) -> None:
    """Run until SIGTERM or Ctrl+C."""
    loop, stop = asyncio.get_running_loop(), asyncio.Event()
    for kind in (signal.SIGTERM, signal.SIGINT):
        # The loop's own way is the safer, but Windows lacks it.
        try:
            loop.add_signal_handler(kind, stop.set)
        except NotImplementedError:
            signal.signal(kind, lambda *_: loop.call_soon_threadsafe(stop.set))
    # A file that won't do is reported before Discord is troubled.
    await (await Database.open(settings.database)).close()
    wait = 1
    while not stop.is_set():
        try:
            await _run_until(stop, settings, token)
            break
        except aiohttp.ClientConnectorCertificateError:
            raise
        except _OUT_OF_REACH as error:
            # These come only before the gateway is joined, so a retry spends none of the day's 1,000 connections.
            log.warning("Could not reach Discord (%s); trying again in %d s", logs.describe(error), wait)
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(stop.wait(), wait)
        wait = min(wait * 2, _LONGEST_WAIT)
    log.info("Stopped cleanly")


async def _run_until(stop: asyncio.Event, settings: Settings, token: str) -> None:
    async with create_bot(settings) as bot:
        running, stopping = asyncio.create_task(_run(bot, token)), asyncio.create_task(stop.wait())
        await asyncio.wait([running, stopping], return_when=asyncio.FIRST_COMPLETED)
        stopping.cancel()
        await bot.shut_down()
        running.cancel()
        with contextlib.suppress(asyncio.CancelledError):
            await running


async def _run(bot: Ordeal, token: str) -> None:
    await bot.login(token)
    # What start-up built lives for good, so the collector need never stop a command to look through it.
    gc.freeze()
    chores = asyncio.create_task(_do_chores(bot))
    try:
        await bot.connect()
    finally:
        chores.cancel()


async def _do_chores(bot: Ordeal) -> None:
    while True:
        try:
            await privacy.delete_expired_tables(bot.engine, int(wall_clock()))
        except Exception:
            log.exception("Could not delete the tables that were closed long ago")
        try:
            await asyncio.to_thread(back_up_if_due, bot.settings.database)
        except Exception:
            log.exception("Could not make the daily backup")
        await asyncio.sleep(HOUR)


def back_up_if_due(database: Path) -> None:
    """Going by the files' ages means that no number of restarts can rotate the good backups away."""
    if not any(abs(time.time() - backup.stat().st_mtime) < DAY - HOUR / 2 for backup in files.backups(database)):
        files.rotate(database)
