"""What every interaction passes through: duplicates, limits, the deadline, and errors."""

import asyncio
from collections import OrderedDict
from collections.abc import Awaitable, Callable
from typing import Any

import discord

from cogs.api import clock
from cogs.api.request_errors import UNDELIVERED
from cogs.interactions.error_messages import report
from cogs.interactions.outages import Outages
from cogs.interactions.rate_limit import RateLimit
from cogs.interactions.reply import Reply
from engine.store.db.errors import Locked, Unavailable
from engine.text.messages import Text, msg

MOST_AT_ONCE = 750
_REMEMBERED = 2048
_DEFER_SECONDS = 1.5
_LEAST_DEFER_SECONDS = 0.5

_BUSY = msg("I am very busy just now, so that changed nothing. Please try again in a moment.")
_RESTARTING = msg("I am restarting, and your game is saved. Please try again in a moment.")
_TOO_FAST = msg("That is too fast for me, so it changed nothing. Please slow down a little.")


class InteractionGuard:
    def __init__(self, outages: Outages) -> None:
        self._outages = outages
        self._seen: OrderedDict[int, None] = OrderedDict()
        self._rate_limit = RateLimit(burst=30, interval=0.1)
        self._running: set[asyncio.Task[Any]] = set()
        self._closing = False

    async def run(
        self,
        interaction: discord.Interaction,
        handle: Callable[[Reply], Awaitable[None]],
        *,
        public: bool = False,
    ) -> None:
        """`public` says whether a command's usual answer is for everyone."""
        if self._is_repeat(interaction.id):
            return
        reply = Reply(interaction, public=public, defer_after=self._defer_after(interaction))
        if refusal := self._why_refuse(interaction.user.id):
            await _tell(reply, refusal)
            return
        task = asyncio.current_task()
        assert task
        self._running.add(task)
        try:
            await handle(reply)
        except Exception as error:
            if isinstance(error, Unavailable) and not isinstance(error, Locked):
                self._outages.note_failure()
            await _tell_error(reply, error)
        finally:
            self._running.discard(task)
            reply.close()

    async def close(self, seconds: float) -> None:
        """Refuse new interactions, and give the running ones some time to finish."""
        self._closing = True
        if self._running:
            await asyncio.wait(self._running, timeout=seconds)
        # The rest would find the connection closed. What they saved is shown after the restart.
        for task in self._running:
            task.cancel()

    def _is_repeat(self, interaction_id: int) -> bool:
        # This only saves work: the store ignores a repeated move too, even after a restart.
        if interaction_id in self._seen:
            return True
        self._seen[interaction_id] = None
        if len(self._seen) > _REMEMBERED:
            self._seen.popitem(last=False)
        return False

    def _why_refuse(self, user_id: int) -> Text | None:
        if self._closing:
            return _RESTARTING
        if not self._rate_limit.allows(user_id):
            return _TOO_FAST
        return _BUSY if len(self._running) >= MOST_AT_ONCE else None

    def _defer_after(self, interaction: discord.Interaction) -> float:
        created_at = clock.created_at(interaction.id)
        clock.note_past(created_at)
        # In a burst, events wait in the socket while Discord's three seconds run.
        return max(_LEAST_DEFER_SECONDS, _DEFER_SECONDS - max(0, clock.now() - created_at))


async def _tell_error(reply: Reply, error: Exception) -> None:
    try:
        text = report(error, reply.language)
    except Exception as fault:  # the refusal's own text could not be rendered
        text = report(fault, reply.language)
    if text:
        await _tell(reply, text)


async def _tell(reply: Reply, text: Text) -> None:
    try:
        await reply.privately(text)
    except UNDELIVERED as error:
        report(error, reply.language)
