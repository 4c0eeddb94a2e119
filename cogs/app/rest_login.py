"""Log in to Discord before the bot starts, without the gateway."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import discord

from cogs.app import http
from cogs.app.discord_faults import discord_faults_explained


@asynccontextmanager
async def rest_login(token: str) -> AsyncIterator[discord.Client]:
    with discord_faults_explained():
        async with discord.Client(intents=discord.Intents(guilds=True)) as client:
            http.configure(client.http)
            await client.login(token)
            yield client
