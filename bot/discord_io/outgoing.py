"""A rendered message as arguments for discord.py."""

import io
from collections.abc import Sequence
from typing import Any, cast

import discord

from bot.render.controls import Button, rows
from bot.render.mentions import with_mentions
from bot.render.message import Message, fits


def _view(buttons: Sequence[Button]) -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    for number, row in enumerate(rows(buttons)):
        if row.menu:
            options = [
                discord.SelectOption(label=each.label, value=each.id, description=each.detail or None)
                for each in row.buttons
            ]
            view.add_item(
                discord.ui.Select(custom_id=f"menu:{number}", placeholder=row.menu, options=options, row=number)
            )
        else:
            for button in row.buttons:
                style = discord.ButtonStyle.primary if button.main else discord.ButtonStyle.secondary
                view.add_item(discord.ui.Button(label=button.label, custom_id=button.id, style=style, row=number))
    # A stopped view is drawn but not kept in memory.
    view.stop()
    return view


def _content(client: discord.Client, message: Message) -> str:
    """A mention is longer than a name, so a message that has no room for them goes without."""
    if not message.tappable:
        return message.text
    linked = with_mentions(message.text, message.tappable, cast("Any", client).command_ids)
    return linked if fits(linked) else message.text


def arguments(client: discord.Client, message: Message) -> dict[str, Any]:
    found: dict[str, Any] = {"content": _content(client, message)}
    if message.pings:
        users = [discord.Object(user) for user in message.pings]
        found["allowed_mentions"] = discord.AllowedMentions(everyone=False, users=users, roles=False)
    if message.buttons:
        found["view"] = _view(message.buttons)
    if message.files:
        found["files"] = [
            discord.File(io.BytesIO(file.data), file.name, description=file.description or None)
            for file in message.files
        ]
    return found
