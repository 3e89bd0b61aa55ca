"""Makes SimCord, which is built to run tests on a frozen clock, follow the real one.

Every use of SimCord's internals is here, and is why its version is pinned.
"""

import asyncio
from collections.abc import Awaitable, Callable, Iterator, Mapping
from contextlib import contextmanager
from datetime import UTC, datetime
from typing import Any, NoReturn
from unittest.mock import patch

import discord
import simcord
from simcord._settlement import _callback_is_parked

from bot.render.message import fitted

PULSE_SECONDS = 0.25
MESSAGE_EVENTS = ("MESSAGE_CREATE", "MESSAGE_UPDATE")

Payload = dict[str, Any]
RunLine = Callable[[simcord.MemberActor, str], Awaitable[simcord.InteractionResult | str]]
"""Gives a command's result, or text for the sender alone."""


def catch_up(env: simcord.Env) -> None:
    """Move the clock to now. Unlike `advance_time`, this cannot collide with something done in the browser."""
    env.backend.advance_clock(max(0.0, (datetime.now(UTC) - env.now()).total_seconds()))


@contextmanager
def no_waiting_for_ticks() -> Iterator[None]:
    """SimCord holds back a reply until every timer within its time limit has fired, the next tick included."""

    def is_parked(state: Any, record: Any, deadline: float) -> bool:
        return _callback_is_parked(state, record, min(deadline, state.loop.time() + PULSE_SECONDS))

    with patch("simcord.env._callback_is_parked", is_parked):
        yield


def on_message(env: simcord.Env, listener: Callable[[Payload], None]) -> None:
    """Call `listener` with each message that is sent or edited."""
    env.backend.subscribers.append(lambda event, payload: listener(dict(payload)) if event in MESSAGE_EVENTS else None)


def name_bot(env: simcord.Env, name: str) -> None:
    env.backend.bot_user.name = name


def clear(env: simcord.Env, channel: simcord.ChannelHandle) -> None:
    env.backend.messages[channel.id].clear()


def run_as_commands(preview: "simcord.Preview", run: RunLine) -> None:
    """Give `run` each message that begins with a slash, in place of posting it.

    It runs as the page's own action, so the page shows its reply or form as it does a picked command's. SimCord tells
    no listener of a private message.
    """
    prepare = preview._prepare_action

    def prepare_action(page: Any, kind: str, body: Mapping[str, Any]) -> Any:
        usual = prepare(page, kind, body)
        if kind != "send_message" or not (line := body["content"].strip()).startswith("/"):
            return usual

        async def run_line(action: Any, cursor: int) -> Payload:
            result = await run(page.viewer, line)
            if isinstance(result, str):
                _tell_privately(preview, page.viewer, result)
            elif result.modal is not None:
                page.modal, page.modal_handle = result, f"m_{action.request_id}"
            # Whoever copied the line has scrolled up. The page goes to a new target, and otherwise stays where it is.
            page.target_id, page.window_end_id = preview._initial_target(page.viewer, page.channel_id), None
            finished = preview._finish_action(page, action, "settled", cursor)
            preview._publish_message_pages()
            return finished

        return run_line

    preview._prepare_action = prepare_action  # type: ignore[method-assign]


def _tell_privately(preview: "simcord.Preview", member: simcord.MemberActor, text: str) -> None:
    backend = preview.env.backend
    backend.create_message(
        preview.channel.id,
        backend.bot_user.id,
        fitted(text),
        flags=discord.MessageFlags(ephemeral=True).value,
        interaction_metadata={"user": {"id": str(member.id)}},
        broadcast=False,
    )


async def until_free(env: simcord.Env) -> None:
    """SimCord does one thing at a time, and refuses a second."""
    while env._operation_task is not None:  # noqa: ASYNC110
        await asyncio.sleep(0.02)


def download(env: simcord.Env, attachment: Payload) -> bytes:
    return env.backend.cdn.get(attachment["url"]) or b""


async def keep_time(env: simcord.Env, preview: "simcord.Preview") -> NoReturn:
    """Keep the clock moving, and show messages that arrive on their own.

    A refresh makes the page's next action stale until it has polled, so there is none without news.
    """
    news = asyncio.Event()
    on_message(env, lambda _: news.set() if preview._active_action is None else None)
    while True:
        await asyncio.sleep(PULSE_SECONDS)
        # A jump of the clock in the middle of a command could use up its three seconds.
        await until_free(env)
        catch_up(env)
        if news.is_set():
            await preview.refresh()
            news.clear()
