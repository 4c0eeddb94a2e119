"""Keep within Discord's daily allowance of logins. One too many resets the bot's token.

Discord does the counting, so this holds across shards, processes and restarts.
"""

import asyncio
import logging

import discord

log = logging.getLogger(__name__)


async def wait_for_login(client: discord.AutoShardedClient) -> None:
    """Half the allowance may go at any pace, and the rest is spread over what is left of the day.

    A process's shards must call this one at a time.
    """
    shards = client.shard_count or 1
    share = len(client.shard_ids or range(shards)) / shards  # this process's
    while True:
        try:
            limits = await client.fetch_session_start_limits()
        except discord.GatewayNotFound as error:
            if getattr(error.__cause__, "status", None) == 401:
                return  # the gateway will refuse the token too, which stops the bot
            raise
        # Every shard may be between this check and its login, which Discord has yet to count.
        spare = limits.remaining - shards
        if spare > limits.total / 2:
            return
        wait = limits.reset_after / 1000 / max(1, spare * share)
        log.warning(
            "Only %d of today's %d logins to Discord are left. Waiting %.0f s for the next.",
            limits.remaining,
            limits.total,
            wait,
        )
        if spare > 0:
            await asyncio.sleep(wait)
            return
        await asyncio.sleep(wait + 1)
