"""The least that any discord.py bot must do: answer with a table, with no rules or storage.

FLOOR_TABLES names a JSON list of messages' components, which it shows in turn. It builds a view
for each answer and keeps none, which is the cheapest ordinary way to use the library.
"""

import itertools
import json
import os
from pathlib import Path
from typing import Any

import discord
from discord import ui
from discord.ext import commands


def build(part: dict[str, Any]) -> ui.Item[Any]:
    children = [build(child) for child in part.get("components", ())]
    match discord.ComponentType(part["type"]):
        case discord.ComponentType.container:
            return ui.Container(*children, accent_colour=part.get("accent_color"))
        case discord.ComponentType.action_row:
            return ui.ActionRow(*children)
        case discord.ComponentType.section:
            return ui.Section(*children, accessory=build(part["accessory"]))
        case discord.ComponentType.text_display:
            return ui.TextDisplay(part["content"])
        case discord.ComponentType.separator:
            return ui.Separator(visible=part.get("divider", True))
        case discord.ComponentType.button:
            return ui.Button(
                style=discord.ButtonStyle(part["style"]),
                label=part["label"],
                custom_id=part["custom_id"],
                disabled=part.get("disabled", False),
            )
        case other:
            raise ValueError(f"the floor cannot build a {other.name}")


class Floor(commands.AutoShardedBot):
    def __init__(self, tables: list[list[dict[str, Any]]]) -> None:
        super().__init__(commands.when_mentioned, intents=discord.Intents(guilds=True))
        self._tables = itertools.cycle(tables)

    async def setup_hook(self) -> None:
        @self.tree.command(description="Show a table")
        async def blackjack(interaction: discord.Interaction) -> None:
            await interaction.response.send_message(view=self._next_table())

        await self.tree.sync()

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type is discord.InteractionType.component:
            await interaction.response.edit_message(view=self._next_table())

    def _next_table(self) -> ui.LayoutView:
        view = ui.LayoutView(timeout=None)
        for part in next(self._tables):
            view.add_item(build(part))
        view.stop()  # or discord.py would keep it for ever
        return view


if __name__ == "__main__":
    Floor(json.loads(Path(os.environ["FLOOR_TABLES"]).read_bytes())).run(
        os.environ["DISCORD_TOKEN"]
    )
