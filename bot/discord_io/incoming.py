"""Reads what the game needs from an interaction."""

from typing import Any, cast

import discord

from bot.game.origin import Origin
from bot.rules.text import clean

_SUBCOMMANDS = (discord.AppCommandOptionType.subcommand.value, discord.AppCommandOptionType.subcommand_group.value)
_TYPED_WIDTH = 300
_ADMINISTRATOR = discord.Permissions(administrator=True).value
_TO_HAND_OVER = discord.Permissions(administrator=True, manage_guild=True).value
_TO_POST = discord.Permissions(view_channel=True, send_messages=True).value
_TO_POST_IN_THREADS = discord.Permissions(view_channel=True, send_messages_in_threads=True).value


def wall_clock() -> float:
    return discord.utils.utcnow().timestamp()


def typed_call(interaction: discord.Interaction) -> tuple[str, dict[str, Any]]:
    """The command's full name and its options, as sent."""
    data = cast("dict[str, Any]", interaction.data)
    name, options = data.get("name", ""), data.get("options", ())
    while options and options[0]["type"] in _SUBCOMMANDS:
        name, options = f"{name} {options[0]['name']}", options[0].get("options", ())
    return name, {option["name"]: option.get("value") for option in options}


def _may_post(interaction: discord.Interaction) -> bool:
    channel, allowed = interaction.channel, interaction.app_permissions.value
    if allowed & _ADMINISTRATOR:
        return True
    if not isinstance(channel, discord.Thread):
        return allowed & _TO_POST == _TO_POST
    # Discord tells the bot only of the private threads that it has been added to.
    left_out = channel.is_private() and interaction.client.get_channel(channel.id) is None
    return allowed & _TO_POST_IN_THREADS == _TO_POST_IN_THREADS and not left_out


def origin_of(interaction: discord.Interaction) -> Origin:
    # A call with no server may come from a DM between people, where a private reply must still be ephemeral.
    channel, in_dm = interaction.channel, interaction.context.dm_channel
    parent_id = channel.parent_id if isinstance(channel, discord.Thread) else None
    name, options = typed_call(interaction)
    return Origin(
        id=interaction.id,
        user_id=interaction.user.id,
        channel_id=interaction.channel_id or 0,
        real_time=int(wall_clock()),
        typed=clean(f"/{name}" + "".join(f" {key}: {value}" for key, value in options.items()))[:_TYPED_WIDTH],
        parent_id=parent_id,
        channel_name=getattr(channel, "name", ""),
        guild_id=interaction.guild_id,
        in_dm=in_dm,
        is_admin=bool(interaction.permissions.value & _TO_HAND_OVER),
        can_post=in_dm or _may_post(interaction),
    )
