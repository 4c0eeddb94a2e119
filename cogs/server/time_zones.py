"""The suggestions for an option that takes a time zone. `read_zone` reads what is then sent."""

import discord
from discord import app_commands

from engine.text.zones import zones_like

_MOST_CHOICES = 25  # Discord's limit


async def suggest_zones(
    interaction: discord.Interaction, typed: str
) -> list[app_commands.Choice[str]]:
    zones = zones_like(typed)[:_MOST_CHOICES]
    return [app_commands.Choice(name=zone, value=zone) for zone in zones]
