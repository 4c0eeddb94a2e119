"""A public message that answers nobody, sent by the channel or else by a recent token."""

import discord

from cogs.delivery.outbox import Outbox
from cogs.delivery.routes import Token, is_refusal
from cogs.interactions.reply import Reply
from cogs.render.rendered import Rendered


class Announcements:
    def __init__(self, outbox: Outbox) -> None:
        self._outbox = outbox
        self._tokens: dict[int, Token] = {}  # by channel

    def expect(self, reply: Reply) -> None:
        """Keep its token for a coming announcement, in case the bot may not post in the channel."""
        self._tokens = {channel: token for channel, token in self._tokens.items() if token.is_open}
        self._tokens[reply.place.channel_id] = self._outbox.token(reply.interaction)

    async def post(self, channel_id: int, rendered: Rendered, nonce: str) -> None:
        """Discord drops a post whose nonce it has seen in the last few minutes."""
        try:
            await self._outbox.channel(channel_id).post(rendered, nonce=nonce)
        except discord.HTTPException as error:
            token = self._tokens.get(channel_id)
            if not (is_refusal(error) and token and token.is_open):
                raise
            await token.post(rendered)
