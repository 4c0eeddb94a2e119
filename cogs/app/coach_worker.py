"""Run the coach's calculations off the event loop, with a rate limit for each member."""

import asyncio
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from typing import TypeVar

from cogs.interactions.rate_limit import RateLimit
from engine.text.errors import Refused
from engine.text.messages import msg

T = TypeVar("T")

_MOST_WAITING = 50
_MOST_LONG_JOBS = 32  # so that the last is done while its interaction's token lives
_SLICE_SECONDS = 0.02
_TOO_SOON = msg("That takes some working out. Please wait a few seconds and ask again.")
_BUSY = msg("Many people are asking just now. Please try again in a moment.")


class CoachWorker:
    def __init__(self) -> None:
        # More threads would only take more of the interpreter from everyone's clicks.
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="coach")
        self._rate_limit = RateLimit(burst=8, interval=2)
        self._waiting = 0
        self._reserved: set[int] = set()  # the users who have a long job, running or waiting
        self.long_job = asyncio.Lock()  # one at a time, so a hint waits behind one step at most

    async def run(self, user_id: int, work: Callable[[], T]) -> T:
        if not self._rate_limit.allows(user_id):
            raise Refused(_TOO_SOON)
        if self._waiting >= _MOST_WAITING:
            raise Refused(_BUSY)
        self._waiting += 1
        try:
            return await self.run_step(work)
        finally:
            self._waiting -= 1

    @contextmanager
    def reserve(self, user_id: int) -> Iterator[None]:
        """A place in the queue for `long_job`. A member can hold only one."""
        if user_id in self._reserved or not self._rate_limit.allows(user_id):
            raise Refused(_TOO_SOON)
        if len(self._reserved) >= _MOST_LONG_JOBS:
            raise Refused(_BUSY)
        self._reserved.add(user_id)
        try:
            yield
        finally:
            self._reserved.remove(user_id)

    async def run_step(self, work: Callable[[], T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._thread, work)

    async def run_steps(self, steps: Iterator[None]) -> None:
        """Whatever else is asked meanwhile is answered between them."""
        while await self.run_step(partial(_run_slice, steps)):
            pass

    def close(self) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)


def _run_slice(steps: Iterator[None]) -> bool:
    """False once no step is left."""
    until = time.perf_counter() + _SLICE_SECONDS
    return any(time.perf_counter() >= until for _ in steps)
