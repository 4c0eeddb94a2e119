"""Tell Discord which commands there are."""

from typing import Any

from discord import app_commands
from discord.http import Route

_ENTRY_POINT = 4  # the type of the command that Discord adds when Activities are turned on


async def register_commands(tree: app_commands.CommandTree[Any]) -> None:
    """Not `tree.sync`, which leaves out an Entry Point command. Discord then refuses them all."""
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
