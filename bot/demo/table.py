"""Sets the practice table and serves it."""

import asyncio
import tempfile
import threading
import webbrowser
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from itertools import chain, repeat
from pathlib import Path

import simcord

from bot.client import create_bot
from bot.demo import realtime
from bot.demo.inbox import Inbox
from bot.demo.pasting import Pasting
from bot.demo.welcome import GM, PLAYERS, welcome
from bot.practice import PARTIES
from bot.rules.scene import RollDie
from bot.settings import Settings

# Enough for a forecast on a slow machine.
_ACTION_SECONDS = 60


@asynccontextmanager
async def open_table(
    game: str, database: Path | None = None, port: int | None = None, roll_die: RollDie | None = None
) -> AsyncIterator["simcord.Preview"]:
    """The running table's page. A database that has been used before carries on where it was left."""
    async with AsyncExitStack() as stack:
        database = database or Path(stack.enter_context(tempfile.TemporaryDirectory())) / "practice.db"
        bot = create_bot(Settings(token=None, database=database), roll_die)
        env = simcord.Env(bot, shard_count=1, settle_timeout=_ACTION_SECONDS)
        realtime.name_bot(env, "Ordeal")

        # Ids come from the clock. Made before it moves, these are the same on every run, and later ones never are.
        guild = env.create_guild("Practice")
        users = [env.create_user(name) for name in (GM, *PLAYERS)]
        members = [guild.add_member(user) for user in users]
        channel = {key: guild.create_text_channel(key) for key in PARTIES}[game]
        inbox = Inbox(env, users)
        realtime.catch_up(env)

        stack.enter_context(realtime.no_waiting_for_ticks())
        await env.start()
        stack.push_async_callback(env.shutdown)
        stack.push_async_callback(bot.shut_down)
        stack.enter_context(env.time_context())
        if await bot.engine.tables.in_channel(channel.id) is None:
            await _seat_party(game, channel, members)
            realtime.clear(env, channel)
        await bot.get_partial_messageable(channel.id).send(welcome(game))

        preview = await stack.enter_async_context(env.preview(channel, viewers=members, layout="channel", port=port))
        realtime.run_as_commands(preview, Pasting(channel, members).run)
        for work in (realtime.keep_time(env, preview), inbox.take_presses()):
            stack.callback(asyncio.create_task(work).cancel)
        yield preview


async def _seat_party(game: str, channel: simcord.ChannelHandle, members: list[simcord.MemberActor]) -> None:
    gm, *players = members
    await gm.slash(channel, "table open", game=game)
    for stats, maker in zip(PARTIES[game], chain(players, repeat(gm)), strict=False):
        await maker.slash(channel, "character create", stats=stats)


async def serve(game: str, database: Path | None, port: int | None, open_browser: bool) -> None:
    async with AsyncExitStack() as stack:
        try:
            preview = await stack.enter_async_context(open_table(game, database, port))
        except simcord.SetupError as error:
            raise SystemExit(f"The practice table could not start: {error}.") from None
        print(f"The practice table is at {preview.url}\nDMs appear here. Press Ctrl-C to stop.", flush=True)
        if open_browser:
            # A text-mode browser would hold up this call, and with it the page.
            threading.Thread(target=webbrowser.open, args=(preview.url,), daemon=True).start()
        await preview.wait_closed()
