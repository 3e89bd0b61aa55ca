"""A rendered message as arguments for discord.py."""

import io
from collections.abc import Sequence
from typing import Any, cast

import discord

from bot.render.controls import Button, Row, rows
from bot.render.mentions import with_mentions
from bot.render.message import Message, fits

_ROW = discord.ComponentType.action_row.value
_BUTTON = discord.ComponentType.button.value
_SELECT = discord.ComponentType.select.value


class _Controls(discord.ui.View):
    """Only drawn, since presses are routed by id. Building discord.py's items takes longer than a command's rules."""

    def __init__(self, buttons: Sequence[Button]) -> None:
        super().__init__(timeout=None)
        self._buttons = buttons
        # A stopped view is not kept in memory.
        self.stop()

    def to_components(self) -> list[dict[str, Any]]:
        return [
            {"type": _ROW, "components": [_menu(number, row)] if row.menu else list(map(_button, row.buttons))}
            for number, row in enumerate(rows(self._buttons))
        ]


def _button(button: Button) -> dict[str, Any]:
    style = discord.ButtonStyle.primary if button.main else discord.ButtonStyle.secondary
    return {"type": _BUTTON, "style": style.value, "label": button.label, "custom_id": button.id}


def _menu(number: int, row: Row) -> dict[str, Any]:
    options = [
        {"label": each.label, "value": each.id} | ({"description": each.detail} if each.detail else {})
        for each in row.buttons
    ]
    return {"type": _SELECT, "custom_id": f"menu:{number}", "placeholder": row.menu, "options": options}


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
        found["view"] = _Controls(message.buttons)
    if message.files:
        found["files"] = [
            discord.File(io.BytesIO(file.data), file.name, description=file.description or None)
            for file in message.files
        ]
    return found
