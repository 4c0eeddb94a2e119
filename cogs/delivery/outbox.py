"""Run the requests that nobody waits for, and make the routes that they take."""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from typing import Any

import discord

from cogs.delivery.routes import Channel, Token, Transport, is_refusal
from cogs.interactions.reply import Reply
from cogs.render.rendered import Rendered

log = logging.getLogger(__name__)

_MOST_RETRIES = 10


class Outbox:
    def __init__(self) -> None:
        self.transport = Transport()
        self._tasks: set[asyncio.Task[None]] = set()  # asyncio itself holds a task only weakly
        self._retries: list[tuple[Callable[[], bool], int]] = []
        self._announcers: dict[int, Token] = {}  # by channel

    def channel(self, channel_id: int, *, has_bot: bool = True) -> Channel:
        """Without the bot it is never open."""
        return Channel(channel_id, self.transport, has_bot=has_bot)

    def token(self, interaction: discord.Interaction, *, is_original: bool = True) -> Token:
        return Token(interaction, self.transport, is_original=is_original)

    def expect_announcement(self, reply: Reply) -> None:
        """Keep this interaction's token, in case the bot may not post in its channel."""
        self._announcers = {at: token for at, token in self._announcers.items() if token.is_open}
        self._announcers[reply.place.channel_id] = self.token(reply.interaction)

    async def announce(self, channel_id: int, rendered: Rendered, nonce: str) -> None:
        """Discord drops a post whose nonce it has seen in the last few minutes."""
        try:
            await self.channel(channel_id).post(rendered, nonce=nonce)
        except discord.HTTPException as error:
            token = self._announcers.get(channel_id)
            if not (is_refusal(error) and token and token.is_open):
                raise
            await token.post(rendered)

    def start(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._finish)
        return task

    def try_later(self, attempt: Callable[[], bool]) -> None:
        """`attempt` is called at each of the next few `retry`s, for as long as it returns True."""
        self._retries.append((attempt, _MOST_RETRIES))

    def retry(self) -> None:
        retries, self._retries = self._retries, []
        self._retries += [(attempt, left - 1) for attempt, left in retries if left and attempt()]

    async def drain(self, seconds: float) -> None:
        if self._tasks:
            await asyncio.wait(self._tasks, timeout=seconds)

    async def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        await self.transport.session.close()

    def _finish(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and (error := task.exception()):
            log.error("Could not update a message.", exc_info=error)
