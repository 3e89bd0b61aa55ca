"""DMs at the practice table. The page shows one channel only, so they are read and answered in the terminal."""

import asyncio
import os
import threading
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

import simcord

from bot.demo import realtime
from bot.demo.realtime import Payload


@dataclass(frozen=True)
class Button:
    user: simcord.UserHandle
    message_id: int
    custom_id: str
    value: str | None
    """Which option it is, if it is in a menu."""


def paragraphs(message: Payload) -> Iterator[str | None]:
    yield message["content"]
    for embed in message["embeds"]:
        yield from (embed.get("author", {}).get("name"), embed.get("title"), embed.get("description"))
        yield from (f"{field['name']}: {field['value']}" for field in embed.get("fields", ()))
        yield embed.get("footer", {}).get("text")


class Inbox:
    def __init__(self, env: simcord.Env, users: list[simcord.UserHandle]) -> None:
        self._env = env
        self._readers = {user.dm_channel.id: user for user in users}
        self._buttons: dict[str, Button] = {}
        self._has_buttons = asyncio.Event()
        realtime.on_message(env, self._show)

    async def take_presses(self) -> None:
        """Press the button whose number is typed."""
        # A program that reads the terminal is stopped if it runs in the background, so read only when there is cause.
        await self._has_buttons.wait()
        typed: asyncio.Queue[str] = asyncio.Queue()
        threading.Thread(target=_read_words, args=(asyncio.get_running_loop(), typed), daemon=True).start()
        while True:
            await self._press(await typed.get())

    async def _press(self, number: str) -> None:
        button = self._buttons.get(number)
        if button is None:
            print(f"No button has the number {number}.", flush=True)
            return
        await realtime.until_free(self._env)
        message = next(each for each in button.user.dm_channel.history() if each.id == button.message_id)
        try:
            if button.value is None:
                await button.user.click(message, custom_id=button.custom_id)
            else:
                await button.user.select(message, [button.value], custom_id=button.custom_id)
        except simcord.SetupError:
            print(f"Button {number} is no longer there.", flush=True)

    def _show(self, message: Payload) -> None:
        user = self._readers.get(int(message["channel_id"]))
        if user is None:
            return
        lines = [f"\n--- DM to {user.name} ---", *filter(None, paragraphs(message))]
        for attachment in message["attachments"]:
            lines.append(f"[{attachment['filename']}]")
            if attachment["content_type"].startswith("text/"):
                lines.append(realtime.download(self._env, attachment).decode())
        for component in (each for row in message.get("components", ()) for each in row["components"]):
            for choice in component.get("options", [component]):
                number = str(len(self._buttons) + 1)
                self._buttons[number] = Button(user, int(message["id"]), component["custom_id"], choice.get("value"))
                self._has_buttons.set()
                lines.append(f"Type {number} and Enter to press [{choice['label']}]")
        print(*lines, sep="\n", flush=True)


def _read_words(loop: asyncio.AbstractEventLoop, typed: asyncio.Queue[str]) -> None:
    # Unbuffered, because a thread left inside sys.stdin at exit aborts the interpreter.
    with suppress(OSError, RuntimeError):
        while data := os.read(0, 1024):
            for word in data.decode(errors="replace").split():
                loop.call_soon_threadsafe(typed.put_nowait, word)
