"""A public message that answers nobody, sent by the channel or else by a recent token."""

import discord
from discord import ui

from cogs.delivery.outbox import Outbox
from cogs.delivery.routes import Token, is_refusal
from cogs.interactions import raw_event


class Announcements:
    def __init__(self, outbox: Outbox) -> None:
        self._outbox = outbox
        self._tokens: dict[int, Token] = {}  # by channel

    def expect(self, interaction: discord.Interaction) -> None:
        """One will follow from this, in a channel where the bot may have no permission to post."""
        self._tokens = {channel: token for channel, token in self._tokens.items() if token.is_open}
        self._tokens[raw_event.channel_id(interaction)] = self._outbox.token(interaction)

    async def post(self, channel_id: int, view: ui.LayoutView, nonce: str) -> None:
        """Discord drops a post whose nonce it has seen in the last few minutes."""
        try:
            await self._outbox.channel(channel_id).post(view=view, nonce=nonce)
        except discord.HTTPException as error:
            token = self._tokens.get(channel_id)
            if not (is_refusal(error) and token and token.is_open):
                raise
            await token.post(view=view)
