"""The two ways to reach a message that nobody has just pressed: a token, or the channel.

Each request raises one of UNDELIVERED if it fails.
"""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from copy import copy
from math import inf
from typing import Any

import aiohttp
import discord

from cogs.api import clock
from cogs.api.request_errors import (
    BLOCKED_BY_AUTOMOD,
    REQUEST_SECONDS,
    THREAD_ARCHIVED,
    TOO_MANY_FOLLOWUPS,
    UNKNOWN_MESSAGE,
)
from cogs.interactions.followups import followups_of
from cogs.interactions.places import may_be_public
from cogs.interactions.reply import ORIGINAL
from cogs.render.rendered import Rendered

TOKEN_SECONDS = 15 * 60 - 10  # less the time that a request takes to arrive
_REFUSED_SECONDS = 5 * 60  # many refused requests would get the bot's address banned
_DEAD_TOKEN = {10015, 50027}
# Discord allows a bot 50 requests a second, not counting those with an interaction's token.
_CHANNEL_BURST, _CHANNEL_INTERVAL = 15, 1 / 30
_MOST_BY_TOKEN = 300  # requests at once


class Transport:
    """What all of a process's routes share. It outlasts a client, so that no seat is lost."""

    client: discord.Client  # the latest that has logged in

    def __init__(self) -> None:
        connector = aiohttp.TCPConnector(limit=_MOST_BY_TOKEN)
        self.session = aiohttp.ClientSession(
            connector=connector, cookie_jar=aiohttp.DummyCookieJar()
        )
        self.token_requests = asyncio.Semaphore(_MOST_BY_TOKEN)
        self._free_at = 0.0

    async def channel_request(self) -> None:
        """Wait for a turn. Turns go by the clock, so a request that hangs delays no other."""
        now = time.monotonic()
        self._free_at = max(self._free_at, now) + _CHANNEL_INTERVAL
        if (wait := self._free_at - now - _CHANNEL_BURST * _CHANNEL_INTERVAL) > 0:
            await asyncio.sleep(wait)


class Token:
    """An interaction's token. It needs no permission, and reaches only its own messages."""

    __slots__ = (
        "_expires_at",
        "_followups",
        "_is_original",
        "_is_private",
        "_may_be_public",
        "_transport",
        "_webhook",
    )

    def __init__(
        self, interaction: discord.Interaction, transport: Transport, *, is_original: bool = True
    ) -> None:
        # Keeping the interaction itself would keep its whole payload in memory.
        self._webhook = discord.Webhook.partial(
            interaction.application_id, interaction.token, session=transport.session
        )
        self._webhook.type, self._transport = discord.WebhookType.application, transport
        self._expires_at = clock.created_at(interaction.id) + TOKEN_SECONDS
        self._is_original = is_original  # False if the message to show is a follow-up
        self._is_private = False  # whether the follow-up that `show` posts is ephemeral
        self._followups, self._may_be_public = followups_of(interaction), may_be_public(interaction)

    @property
    def is_open(self) -> bool:
        return clock.now() < self._expires_at

    @property
    def posts_left(self) -> float:
        """How many more messages it can post that everyone sees."""
        return self._followups.left if self.is_open and self._may_be_public else 0

    def for_followup(self, *, private: bool) -> "Token":
        """The same token, to show a message that it is yet to post."""
        token = copy(self)
        token._is_original, token._is_private = False, private
        return token

    async def show(self, message_id: int | None, rendered: Rendered) -> int:
        """Edit a message, or post it if it has no id yet. Returns its id."""
        if not (target := ORIGINAL if self._is_original else message_id):
            return await self.post(rendered, private=self._is_private)
        async with self._request():
            return (await self._webhook.edit_message(target, **rendered.as_edit())).id

    async def post(self, rendered: Rendered, *, private: bool = False) -> int:
        self._followups.take()
        async with self._request():
            return (await self._webhook.send(**rendered.as_post(), ephemeral=private, wait=True)).id

    async def delete(self, message_id: int) -> None:
        async with self._request():
            await self._webhook.delete_message(message_id)

    def note_failure(self, error: Exception) -> None:
        # After these two it can still edit.
        if is_refusal(error) and not (is_blocked(error) or _has_code(error, TOO_MANY_FOLLOWUPS)):
            self._expires_at = 0

    @asynccontextmanager
    async def _request(self) -> AsyncIterator[None]:
        try:
            async with asyncio.timeout(REQUEST_SECONDS), self._transport.token_requests:
                if not self._expires_at:  # it was refused while this request waited its turn
                    raise ConnectionError("the token is dead")
                yield
        except discord.HTTPException as error:
            if error.code in _DEAD_TOKEN:
                self._expires_at = 0
            elif error.code == TOO_MANY_FOLLOWUPS:  # discord.py's own retries are not counted
                self._followups.left = 0
            raise


class Channel:
    """The bot's own access to a channel. The client sets the timeout of these requests."""

    __slots__ = ("_id", "_refused_until", "_transport")

    def __init__(self, channel_id: int, transport: Transport, *, has_bot: bool = True) -> None:
        self._id, self._transport = channel_id, transport
        self._refused_until = 0.0 if has_bot else inf

    @property
    def is_open(self) -> bool:
        return clock.now() >= self._refused_until

    async def show(self, message_id: int | None, rendered: Rendered) -> int:
        if not message_id:
            return await self.post(rendered)
        await (await self._ready()).get_partial_message(message_id).edit(**rendered.as_edit())
        return message_id

    async def post(self, rendered: Rendered, *, nonce: Any = None) -> int:
        return (await (await self._ready()).send(**rendered.as_post(), nonce=nonce)).id

    async def delete(self, message_id: int) -> None:
        await (await self._ready()).get_partial_message(message_id).delete()

    def note_failure(self, error: Exception) -> None:
        if is_refusal(error):
            self._refused_until = clock.now() + _REFUSED_SECONDS

    async def _ready(self) -> discord.PartialMessageable:
        await self._transport.channel_request()
        if (client := self._transport.client).is_closed():
            raise ConnectionError("the client is being replaced")
        return client.get_partial_messageable(self._id)


Route = Token | Channel


def is_deleted(error: Exception) -> bool:
    return _has_code(error, UNKNOWN_MESSAGE)


def is_archived(error: Exception) -> bool:
    """Nothing in the thread can be edited. A post reopens it, unless it is locked too."""
    return _has_code(error, THREAD_ARCHIVED)


def is_blocked(error: Exception) -> bool:
    """AutoMod reads what a user install sends, and may object to a player's name."""
    return _has_code(error, BLOCKED_BY_AUTOMOD)


def is_refusal(error: Exception) -> bool:
    """The token, the message, the channel or the permission is gone."""
    return isinstance(error, discord.HTTPException) and error.status < 500 and error.status != 429


def _has_code(error: Exception, code: int) -> bool:
    return isinstance(error, discord.HTTPException) and error.code == code
