"""Tell Discord which commands there are."""

from typing import Any

from discord import app_commands
from discord.http import Route

from cogs.app import user_install

_ENTRY_POINT = 4  # the type of the command that Discord adds when Activities are turned on


async def register_commands(tree: app_commands.CommandTree[Any]) -> None:
    _set_installs(tree)
    if any(command.type.value == _ENTRY_POINT for command in await tree.fetch_commands()):
        await _sync_with_entry_point(tree)
    else:
        await tree.sync()


def _set_installs(tree: app_commands.CommandTree[Any]) -> None:
    """A user install gets the commands that work in a group DM, and so need no server.

    If the application has none, nothing names one, since Discord may then refuse the whole list.
    """
    is_on = user_install.is_on(tree.client)
    for command in tree.get_commands():
        own = command.allowed_contexts
        contexts = tree.allowed_contexts.merge(own or app_commands.AppCommandContext())
        contexts.private_channel = for_users = is_on and contexts.private_channel
        command.allowed_contexts = contexts
        command.allowed_installs = app_commands.AppInstallationType(guild=True, user=for_users)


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
