"""Forms of text fields. A submission is routed by its id, so an open form outlives a restart."""

from collections.abc import Awaitable, Callable, Iterator, Sequence
from typing import Any, NamedTuple

import discord

Handler = Callable[[discord.Interaction, str, dict[str, str]], Awaitable[None]]


class Field(NamedTuple):
    key: str
    label: str
    example: str = ""
    limit: int = 100
    required: bool = True


_handlers: dict[str, Handler] = {}
_ONE_LINE = 200


class Form:
    """`on_submit` gets the interaction, the context given to `show`, and the text of each field by key."""

    def __init__(self, name: str, title: str, fields: Sequence[Field], on_submit: Handler) -> None:
        self._name, self._title, self._fields = name, title, fields
        _handlers[name] = on_submit

    async def show(self, interaction: discord.Interaction, context: str = "") -> None:
        modal = discord.ui.Modal(title=self._title, custom_id=f"{self._name}:{context}")
        for field in self._fields:
            style = discord.TextStyle.paragraph if field.limit > _ONE_LINE else discord.TextStyle.short
            box: discord.ui.TextInput[Any] = discord.ui.TextInput(
                custom_id=field.key,
                style=style,
                placeholder=field.example,
                max_length=field.limit,
                required=field.required,
            )
            modal.add_item(discord.ui.Label(text=field.label, component=box))
        modal.stop()
        await interaction.response.send_modal(modal)


def _texts(component: dict[str, Any]) -> Iterator[tuple[str, str]]:
    if "value" in component:
        yield component["custom_id"], component["value"] or ""
    for child in (*component.get("components", ()), *filter(None, [component.get("component")])):
        yield from _texts(child)


async def submit(interaction: discord.Interaction, data: dict[str, Any]) -> None:
    name, _, context = data["custom_id"].partition(":")
    await _handlers[name](interaction, context, dict(_texts(data)))
