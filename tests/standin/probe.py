"""A small bot that uses each part of the stand-in, so that the stand-in can be tested on its own."""

import os

import discord
from discord import app_commands

from tests.standin.launch import point_at_stand_in

client = discord.AutoShardedClient(intents=discord.Intents(guilds=True))
tree = app_commands.CommandTree(client)
group = app_commands.Group(name="probe", description="Probe")
tree.add_command(group)
calls = []


@client.event
async def setup_hook():
    await tree.sync()


class Form(discord.ui.Modal, title="Form"):
    word = discord.ui.TextInput(label="Word", custom_id="word")

    async def on_submit(self, interaction):
        await interaction.response.edit_message(content=self.word.value)


class Opener(discord.ui.View):
    @discord.ui.button(label="Open")
    async def open(self, interaction, _):
        await interaction.response.send_modal(Form())


@group.command()
async def where(interaction: discord.Interaction, word: str = ""):
    calls.append(interaction.id)
    if calls.count(interaction.id) == 1:
        text = f"{type(interaction.channel).__name__} {len(calls)}"
        await interaction.response.send_message(text, view=Opener(), ephemeral=True)


@where.autocomplete("word")
async def words(_, typed: str):
    return [app_commands.Choice(name=typed + "!", value=typed)]


@group.command()
async def echo(interaction: discord.Interaction, file: discord.Attachment):
    await interaction.response.defer()
    await interaction.edit_original_response(content="Here", attachments=[await file.to_file()])


@group.command()
async def send(interaction: discord.Interaction, nonce: str, to: discord.User | None = None):
    try:
        await (to or interaction.channel).send("Hello", nonce=nonce)
        outcome = "sent"
    except discord.HTTPException as error:
        outcome = f"{error.status} {error.code}"
    except OSError:
        outcome = "reset"
    await interaction.response.send_message(outcome, ephemeral=True)


if __name__ == "__main__":
    point_at_stand_in()
    client.run(os.environ["DISCORD_TOKEN"])
