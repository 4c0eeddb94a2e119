"""Run the requests that nobody waits for, and make the routes that they take."""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from typing import Any

import discord

from cogs.delivery.routes import Channel, Limits, Token

log = logging.getLogger(__name__)

_MOST_RETRIES = 10


class Outbox:
    def __init__(self, client: discord.Client) -> None:
        self._client, self._limits = client, Limits()
        self._tasks: set[asyncio.Task[None]] = set()  # asyncio itself holds a task only weakly
        self._retries: list[tuple[Callable[[], bool], int]] = []
        self._closed = False

    def channel(self, channel_id: int) -> Channel:
        return Channel(self._client, channel_id, self._limits)

    def token(self, interaction: discord.Interaction, *, is_original: bool = True) -> Token:
        return Token(interaction, self._limits, is_original=is_original)

    def start(self, work: Coroutine[Any, Any, None]) -> None:
        if self._closed:
            work.close()
            return
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._finish)

    def try_later(self, attempt: Callable[[], bool]) -> None:
        """`attempt` is called at each of the next few `retry`s, for as long as it returns True."""
        self._retries.append((attempt, _MOST_RETRIES))

    def retry(self) -> None:
        retries, self._retries = self._retries, []
        self._retries += [(attempt, left - 1) for attempt, left in retries if left and attempt()]

    async def close(self, seconds: float) -> None:
        """Give what is under way some time to finish, and start nothing more."""
        self._closed = True
        if self._tasks:
            await asyncio.wait(self._tasks, timeout=seconds)
        for task in self._tasks:
            task.cancel()

    def _finish(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and (error := task.exception()):
            log.error("Could not update a message.", exc_info=error)
