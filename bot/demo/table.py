"""Sets the practice table and serves it."""

import asyncio
import tempfile
import threading
import webbrowser
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path

import simcord

from bot.client import create_bot
from bot.demo.guide import Guide, seats
from bot.demo.script import GM, PLAYERS
from bot.demo.simulator import Page, Simulator
from bot.practice import PARTIES
from bot.rules.scene import RollDie
from bot.settings import Settings


@asynccontextmanager
async def open_table(
    game: str, database: Path | None = None, port: int | None = None, roll_die: RollDie | None = None
) -> AsyncIterator[Page]:
    """The running table's page. A database that has been used before carries on where it was left."""
    async with AsyncExitStack() as stack:
        database = database or Path(stack.enter_context(tempfile.TemporaryDirectory())) / "practice.db"
        bot = create_bot(Settings(token=None, database=database), roll_die)
        env = Simulator(bot, "Ordeal")

        # Ids come from the clock. Made before it moves, these are the same on every run, and later ones never are.
        guild = env.create_guild("Practice")
        users = [env.create_user(name) for name in (GM, *PLAYERS)]
        members = [guild.add_member(user) for user in users]
        channel = {key: guild.create_text_channel(key, topic=seats(key)) for key in PARTIES}[game]
        guide = Guide(env, bot, game, channel, members)
        page = Page(env, channel, members, guide, port or 0)
        env.catch_up()

        stack.enter_context(env.no_waiting_for_ticks())
        await env.start()
        stack.push_async_callback(env.shutdown)
        stack.push_async_callback(bot.shut_down)
        stack.enter_context(env.time_context())
        await guide.open()
        await stack.enter_async_context(page)
        stack.callback(asyncio.create_task(env.keep_time()).cancel)
        yield page


async def serve(game: str, database: Path | None, port: int | None, open_browser: bool) -> None:
    async with AsyncExitStack() as stack:
        try:
            page = await stack.enter_async_context(open_table(game, database, port))
        except (simcord.SetupError, OverflowError) as error:
            raise SystemExit(f"The practice table could not start: {str(error).rstrip('.')}.") from None
        print(f"The practice table is at {page.url}\nPress Ctrl-C to stop.", flush=True)
        if open_browser:
            # A text-mode browser would hold up this call, and with it the page.
            threading.Thread(target=webbrowser.open, args=(page.url,), daemon=True).start()
        await page.wait_closed()
