"""Reads what the game needs from an interaction."""

from typing import Any, cast

import discord

from bot.game.origin import Origin
from bot.rules.text import clean

_SUBCOMMANDS = (discord.AppCommandOptionType.subcommand.value, discord.AppCommandOptionType.subcommand_group.value)
_TYPED_WIDTH = 300


def wall_clock() -> float:
    return discord.utils.utcnow().timestamp()


def typed_call(interaction: discord.Interaction) -> tuple[str, dict[str, Any]]:
    """The command's full name and its options, as sent."""
    data = cast("dict[str, Any]", interaction.data)
    name, options = data.get("name", ""), data.get("options", ())
    while options and options[0]["type"] in _SUBCOMMANDS:
        name, options = f"{name} {options[0]['name']}", options[0].get("options", ())
    return name, {option["name"]: option.get("value") for option in options}


def origin_of(interaction: discord.Interaction) -> Origin:
    channel, in_dm = interaction.channel, interaction.guild_id is None
    parent_id = channel.parent_id if isinstance(channel, discord.Thread) else None
    allowed = interaction.app_permissions
    may_send = allowed.send_messages_in_threads if parent_id else allowed.send_messages
    name, options = typed_call(interaction)
    return Origin(
        id=interaction.id,
        user_id=interaction.user.id,
        channel_id=interaction.channel_id or 0,
        real_time=int(wall_clock()),
        typed=clean(f"/{name}" + "".join(f" {key}: {value}" for key, value in options.items()))[:_TYPED_WIDTH],
        parent_id=parent_id,
        channel_name=getattr(channel, "name", ""),
        in_dm=in_dm,
        is_admin=interaction.permissions.manage_guild or interaction.permissions.administrator,
        can_post=in_dm or allowed.administrator or (allowed.view_channel and may_send),
    )
