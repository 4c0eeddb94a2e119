"""Run the coach's calculations off the event loop, with a rate limit for each member."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from cogs.interactions.rate_limit import RateLimit
from engine.text.errors import Refused
from engine.text.messages import msg

T = TypeVar("T")

_MOST_WAITING = 50


class CoachWorker:
    def __init__(self) -> None:
        # More threads would only take more of the interpreter from everyone's clicks.
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="coach")
        self._rate_limit = RateLimit(burst=8, interval=2)
        self._waiting = 0

    async def run(self, user_id: int, work: Callable[[], T]) -> T:
        if not self._rate_limit.allows(user_id):
            raise Refused(
                msg("That takes some working out. Please wait a few seconds and ask again.")
            )
        if self._waiting >= _MOST_WAITING:
            raise Refused(msg("Many people are asking just now. Please try again in a moment."))
        self._waiting += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(self._thread, work)
        finally:
            self._waiting -= 1

    def close(self) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)
