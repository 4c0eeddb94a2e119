"""The least that any discord.py bot must do: answer with a table, with no rules or storage.

FLOOR_TABLES names a JSON list of messages' components, which it sends in turn, as they are.
"""

import itertools
import json
import os
from pathlib import Path
from typing import Any

import discord
from discord import ui
from discord.ext import commands

Components = list[dict[str, Any]]


class Prebuilt(ui.LayoutView):
    """Not imported from Croupier, whose modules would then count in the floor's memory."""

    def __init__(self, components: Components) -> None:
        super().__init__(timeout=None)
        self._components = components
        self.stop()  # or discord.py would keep it for ever

    def has_components_v2(self) -> bool:
        return True

    def to_components(self) -> Components:
        return self._components


class Floor(commands.AutoShardedBot):
    def __init__(self, tables: list[Components]) -> None:
        intents = discord.Intents(guilds=True)
        super().__init__(commands.when_mentioned, intents=intents, max_messages=None)
        self._views = itertools.cycle(map(Prebuilt, tables))

    async def setup_hook(self) -> None:
        @self.tree.command(description="Show a table")
        async def blackjack(interaction: discord.Interaction) -> None:
            await interaction.response.send_message(view=next(self._views))

        await self.tree.sync()

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type is discord.InteractionType.component:
            await interaction.response.edit_message(view=next(self._views))


if __name__ == "__main__":
    Floor(json.loads(Path(os.environ["FLOOR_TABLES"]).read_bytes())).run(
        os.environ["DISCORD_TOKEN"]
    )
