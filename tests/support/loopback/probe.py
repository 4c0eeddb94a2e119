"""A bot that answers in every way there is, for the stand-in's own tests."""

import asyncio
import io
import os

import discord
from discord import ui

bot = discord.AutoShardedClient(intents=discord.Intents(guilds=True))
tree = discord.app_commands.CommandTree(bot)


def table(text):
    names = ("update", "defer", "think", "modal", "channel")
    buttons = ui.ActionRow(*(ui.Button(label=name, custom_id=name) for name in names))
    view = ui.LayoutView().add_item(ui.Container(ui.TextDisplay(text), buttons))
    view.stop()
    return view


@tree.command(description="Show a table")
async def show(interaction: discord.Interaction, guest: discord.User | None = None):
    shard = interaction.guild.shard_id if interaction.guild else None
    text = f"{(guest or interaction.user).display_name} {interaction.channel.type} {shard}"
    await interaction.response.send_message(view=table(text))


@bot.event
async def setup_hook():
    await tree.sync()
    await bot.create_application_emoji(name=f"p{os.getpid()}", image=b"\x89PNG\r\n\x1a\n")


@bot.event
async def on_interaction(interaction):
    response = interaction.response
    match interaction.data.get("custom_id"):
        case "update":
            await response.edit_message(view=table("updated"))
        case "defer":
            await response.defer()
            await interaction.edit_original_response(view=table("edited"))
            proof = discord.File(io.BytesIO(b"AS KH"), "deal.txt")
            await interaction.followup.send("yours", file=proof, ephemeral=True)
        case "think":
            await response.defer(thinking=True, ephemeral=True)
            await interaction.followup.send("thought")
        case "modal":
            modal = ui.Modal(title="Cut", custom_id="typed")
            modal.add_item(ui.Label(text="Words", component=ui.TextInput(custom_id="words")))
            modal.stop()
            await response.send_modal(modal)
        case "typed":
            words = interaction.data["components"][0]["component"]["value"]
            await response.edit_message(view=table(words))
        case "channel":
            await response.defer()
            channel = bot.get_partial_messageable(interaction.channel_id)
            await channel.get_partial_message(interaction.message.id).edit(view=table("by channel"))
            await channel.send("posted")
            await interaction.message.delete()
        case "late":
            await asyncio.sleep(0.1)
            await response.send_message("late")


bot.run(os.environ["DISCORD_TOKEN"])
