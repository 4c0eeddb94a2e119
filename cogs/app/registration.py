"""Tell Discord which commands there are."""

from typing import Any

from discord import app_commands
from discord.http import Route

_ENTRY_POINT = 4  # the type of the command that Discord adds when Activities are turned on


async def register_commands(tree: app_commands.CommandTree[Any]) -> None:
    if any(command.type.value == _ENTRY_POINT for command in await tree.fetch_commands()):
        await _sync_with_entry_point(tree)
    else:
        await tree.sync()


async def _sync_with_entry_point(tree: app_commands.CommandTree[Any]) -> None:
    """Discord refuses a list that leaves this command out, and discord.py cannot include it."""
    http, application_id = tree.client.http, tree.client.application_id
    assert tree.translator
    route = Route("GET", "/applications/{application_id}/commands", application_id=application_id)
    listed = await http.request(route, params={"with_localizations": "true"})
    kept = [command for command in listed if command["type"] == _ENTRY_POINT]
    ours = [
        await command.get_translated_payload(tree, tree.translator)
        for command in tree.get_commands()
    ]
    await http.bulk_upsert_global_commands(application_id, ours + kept)
