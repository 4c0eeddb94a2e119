"""What every interaction passes through: duplicates, limits, the deadline, and errors."""

import asyncio
from collections import OrderedDict
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

import discord

from cogs.clock import now
from cogs.interactions.error_messages import explain
from cogs.interactions.outages import Outages
from cogs.interactions.rate_limit import RateLimit
from cogs.interactions.reply import Reply
from cogs.request_errors import UNDELIVERED
from engine.text.errors import Locked, Unavailable

MOST_AT_ONCE = 750
_REMEMBERED = 2048
_PATIENCE_SECONDS = 1.5
_LEAST_PATIENCE_SECONDS = 0.5

_BUSY = "I am very busy just now, so that changed nothing. Please try again in a moment."
_RESTARTING = "I am restarting, and your game is saved. Please try again in a moment."
_TOO_FAST = "That is too fast for me, so it changed nothing. Please slow down a little."


class InteractionGuard:
    def __init__(self, outages: Outages) -> None:
        self._outages = outages
        self._seen: OrderedDict[int, None] = OrderedDict()
        self._rate_limit = RateLimit(burst=30, interval=0.1)
        self._inside: set[asyncio.Task[Any] | None] = set()
        self._closing = False
        self._quickest_arrival = float("inf")

    async def serve(
        self,
        interaction: discord.Interaction,
        handle: Callable[[Reply], Awaitable[None]],
        *,
        public: bool = False,
    ) -> None:
        """`public` says whether a command's usual answer is for everyone."""
        if self._is_repeat(interaction.id):
            return
        reply = Reply(interaction, public=public, patience=self._patience(interaction))
        if excuse := self._excuse(interaction.user.id):
            await _tell(reply, excuse)
            return
        task = asyncio.current_task()
        self._inside.add(task)
        try:
            await handle(reply)
        except Exception as error:
            if isinstance(error, Unavailable) and not isinstance(error, Locked):
                self._outages.note_failure()
            if text := explain(error):
                await _tell(reply, text)
        finally:
            self._inside.discard(task)
            reply.close()

    async def close(self, seconds: float) -> None:
        """Turn newcomers away, and give those inside some time to finish."""
        self._closing = True
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while self._inside:
                    await asyncio.sleep(0.05)
        # They would find the connection closed. What they saved is shown after the restart.
        for task in filter(None, self._inside):
            task.cancel()

    def _is_repeat(self, interaction_id: int) -> bool:
        # Only saves work and noise: the store makes a repeated move harmless, across restarts too.
        if interaction_id in self._seen:
            return True
        self._seen[interaction_id] = None
        if len(self._seen) > _REMEMBERED:
            self._seen.popitem(last=False)
        return False

    def _excuse(self, user_id: int) -> str | None:
        if self._closing:
            return _RESTARTING
        if not self._rate_limit.allows(user_id):
            return _TOO_FAST
        return _BUSY if len(self._inside) >= MOST_AT_ONCE else None

    def _patience(self, interaction: discord.Interaction) -> float:
        # In a burst, events wait in the socket while Discord's clock runs. Measuring against the
        # quickest arrival so far counts that wait, and not the difference between two clocks.
        age = now() - interaction.created_at.timestamp()
        self._quickest_arrival = min(age, self._quickest_arrival)
        return max(_LEAST_PATIENCE_SECONDS, _PATIENCE_SECONDS - (age - self._quickest_arrival))


async def _tell(reply: Reply, text: str) -> None:
    try:
        await reply.privately(text)
    except UNDELIVERED as error:
        explain(error)
