"""A rendered message as arguments for discord.py."""

import io
from typing import Any

import discord

from bot.render.message import Message


def arguments(message: Message) -> dict[str, Any]:
    found: dict[str, Any] = {"content": message.text}
    if message.buttons:
        view = found["view"] = discord.ui.View(timeout=None)
        for button in message.buttons:
            view.add_item(discord.ui.Button(label=button.label, custom_id=button.id))
        # A stopped view is drawn but not kept in memory.
        view.stop()
    if message.files:
        found["files"] = [
            discord.File(io.BytesIO(file.data), file.name, description=file.description or None)
            for file in message.files
        ]
    return found
