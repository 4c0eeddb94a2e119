"""Run the client, and make a new one whenever it fails."""

import asyncio
import logging
import time
from collections.abc import Callable

from cogs.app.client import Croupier
from cogs.app.discord_faults import Unreachable, discord_faults_explained
from engine.store.db.errors import Unavailable
from engine.text.errors import CommandError

log = logging.getLogger(__name__)

_MOST_WAIT_SECONDS = 90
_STABLE_SECONDS = 10 * 60  # a client that lasts this long ends a run of failures


async def keep_connected(new_client: Callable[[], Croupier]) -> None:
    """Raises if Discord refuses the bot, or if the first client never reaches the gateway."""
    wait, was_reached = 1, False
    while True:
        bot, started = new_client(), time.monotonic()
        try:
            async with bot:
                with discord_faults_explained():
                    await _run(bot)
        except Exception as error:
            was_reached |= bot.gateway.was_reached
            is_outage = isinstance(error, Unreachable | Unavailable)
            if not was_reached or (isinstance(error, CommandError) and not is_outage):
                raise
            if time.monotonic() - started > _STABLE_SECONDS:
                wait = 1
            log.warning("The client failed with %r. Making a new one in %d s.", error, wait)
            log.debug("Where it failed:", exc_info=True)
        await asyncio.sleep(wait)
        wait = min(2 * wait, _MOST_WAIT_SECONDS)


async def _run(bot: Croupier) -> None:
    await bot.login(bot.settings.token)
    await bot.logins.wait()  # before a socket is opened, since it may take hours
    tasks = [asyncio.create_task(bot.connect()), asyncio.create_task(bot.gateway.until_failed())]
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        done.pop().result()
    finally:
        # Not awaited: in mid-reconnect, discord.py ignores this until the client is closed.
        for task in tasks:
            task.cancel()
