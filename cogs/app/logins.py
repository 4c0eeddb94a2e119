"""Keep within Discord's daily allowance of logins. One too many resets the bot's token.

Discord does the counting, so this holds across shards, processes and restarts.
"""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import discord

from cogs.api.http_trace import http_trace
from cogs.app.discord_faults import discord_faults_explained

log = logging.getLogger(__name__)


class Logins:
    """Half the allowance may go at any pace. The rest is spread over what is left of the day."""

    def __init__(self, client: discord.AutoShardedClient) -> None:
        self._client = client
        self._waiting: asyncio.Task[None] | None = None

    async def wait(self) -> None:
        """Until a login is allowed. The wait outlasts a try that discord.py cuts short."""
        self._waiting = self._waiting or asyncio.create_task(self._wait())
        try:
            await asyncio.shield(self._waiting)
        except Exception:
            self._waiting = None
            raise

    async def take(self) -> None:
        await self.wait()
        self._waiting = None

    def close(self) -> None:
        if self._waiting:
            self._waiting.cancel()

    async def _wait(self) -> None:
        shards = self._client.shard_count or 1
        our_share = len(self._client.shard_ids or range(shards)) / shards
        while True:
            try:
                limits = await self._client.fetch_session_start_limits()
            except discord.GatewayNotFound as error:
                if getattr(error.__cause__, "status", None) == 401:
                    return  # the gateway will refuse the token too, which stops the bot
                raise
            # Every shard may be between this check and its login, which Discord has yet to count.
            spare = limits.remaining - shards
            if spare > limits.total / 2:
                return
            wait = limits.reset_after / 1000 / max(1, spare * our_share)
            text = "Only %d of today's %d logins to Discord are left. Waiting %.0f s for the next."
            log.warning(text, limits.remaining, limits.total, wait)
            if spare > 0:
                await asyncio.sleep(wait)
                return
            await asyncio.sleep(wait + 1)


@asynccontextmanager
async def rest_login(token: str) -> AsyncIterator[discord.Client]:
    """Without the gateway, so it uses none of the allowance."""
    with discord_faults_explained():
        intents = discord.Intents(guilds=True)
        async with discord.Client(intents=intents, http_trace=http_trace()) as client:
            await client.login(token)
            yield client
