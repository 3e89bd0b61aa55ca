"""The floor: a bare discord.py bot whose one command answers with a fixed embed."""

import os

import discord

from tests.standin.launch import point_at_stand_in

client = discord.Client(intents=discord.Intents(guilds=True))
tree = discord.app_commands.CommandTree(client)


@tree.command()
async def floor(interaction: discord.Interaction):
    await interaction.response.send_message(embed=discord.Embed(title="Success by 2", description="3, 4, 3 = 10 vs 12"))


if __name__ == "__main__":
    point_at_stand_in()
    client.run(os.environ["DISCORD_TOKEN"])
