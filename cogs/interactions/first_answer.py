"""The first answer to a click or a game command, sent without discord.py's InteractionResponse.

That class has Discord send the whole message back, and builds a Message from it which nothing
here reads.
"""

from typing import Any

import discord
from discord import InteractionResponseType, ui
from discord.http import Route
from discord.webhook.async_ import async_context, interaction_message_response_params

_PATH = "/interactions/{webhook_id}/{webhook_token}/callback"


async def update(interaction: discord.Interaction, view: ui.LayoutView) -> None:
    """Redraw the message that was clicked."""
    kind = InteractionResponseType.message_update
    await _send(interaction, kind, view, discord.AllowedMentions.none(), query=None)


async def post(
    interaction: discord.Interaction, view: ui.LayoutView, mentions: discord.AllowedMentions
) -> int:
    """Post a public message. Returns its id."""
    kind = InteractionResponseType.channel_message
    sent = await _send(interaction, kind, view, mentions, query={"with_response": "1"})
    return int(sent["interaction"]["response_message_id"])


async def _send(
    interaction: discord.Interaction,
    kind: InteractionResponseType,
    view: ui.LayoutView,
    mentions: discord.AllowedMentions,
    query: dict[str, str] | None,
) -> Any:
    route = Route("POST", _PATH, webhook_id=interaction.id, webhook_token=interaction.token)
    body = interaction_message_response_params(
        type=kind.value, view=view, allowed_mentions=mentions
    )
    return await async_context.get().request(
        route, interaction._session, payload=body.payload, params=query
    )
