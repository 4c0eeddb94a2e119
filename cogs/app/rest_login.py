"""Log in to Discord before the bot starts, without the gateway."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import discord

from cogs.api.http_trace import http_trace
from cogs.app.discord_faults import discord_faults_explained


@asynccontextmanager
async def rest_login(token: str) -> AsyncIterator[discord.Client]:
    with discord_faults_explained():
        intents = discord.Intents(guilds=True)
        async with discord.Client(intents=intents, http_trace=http_trace()) as client:
            await client.login(token)
            yield client
