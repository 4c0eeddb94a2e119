"""The one runner of background jobs. Each run is a task of its own, so none delays another."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Awaitable, Callable, Hashable, Iterator
from itertools import chain, repeat

import discord
from discord.ext import tasks

from engine.store.db.errors import Unavailable

log = logging.getLogger(__name__)

Job = Callable[..., Awaitable[bool | None]]

_RETRY_SECONDS = (10, 20, 40, 80, 160, 320)
_FAULT_SECONDS = 60
_MOST_DRIFT_SECONDS = 3


class Jobs:
    """A job that raises is logged, and run again. One that returns True is finished."""

    def __init__(self) -> None:
        self._waits: dict[Job, Iterator[int]] = {}  # the seconds between each job's runs
        self._seconds_left: dict[Job, int] = {}  # of the jobs that are between runs
        self._running: dict[Job, dict[Hashable, asyncio.Task[None]]] = defaultdict(dict)
        self._ticked_at = 0.0

    def every(self, seconds: int, job: Job, *, at_once: bool = True) -> None:
        self._waits[job] = repeat(seconds)
        self._seconds_left[job] = 0 if at_once else seconds

    def until_done(self, job: Job) -> None:
        """Run it at once, and again after a wait that grows."""
        self._waits[job] = chain(_RETRY_SECONDS, repeat(_RETRY_SECONDS[-1]))
        self._seconds_left[job] = 0

    def spawn(self, job: Job, *arguments: object, key: Hashable = None) -> asyncio.Task[None]:
        """Run `job(*arguments)` once, unless it is still running for this `key`."""
        if key not in self._running[job]:
            self._running[job][key] = asyncio.create_task(self._run(job, arguments, key))
        return self._running[job][key]

    def count_running(self, job: Job) -> int:
        return len(self._running[job])

    def start(self) -> None:
        self._ticked_at = asyncio.get_running_loop().time()
        self._tick.start()

    def stop(self) -> None:
        self._tick.cancel()
        self._seconds_left.clear()
        for running in self._running.values():
            for task in running.values():
                task.cancel()

    @tasks.loop(seconds=1)
    async def _tick(self) -> None:
        # `tasks.loop` goes by the machine's clock, and would race or stall if that changed.
        moment = discord.utils.utcnow()
        drift = (self._tick.next_iteration or moment) - moment
        if abs(drift.total_seconds()) > _MOST_DRIFT_SECONDS:
            self._tick.restart()
            return
        before, self._ticked_at = self._ticked_at, asyncio.get_running_loop().time()
        passed = max(1, round(self._ticked_at - before))  # more, if this tick is late
        for job in list(self._seconds_left):
            self._seconds_left[job] -= passed
            if self._seconds_left[job] <= 0:
                del self._seconds_left[job]
                self.spawn(job)

    async def _run(self, job: Job, arguments: tuple[object, ...], key: Hashable) -> None:
        try:
            if await job(*arguments):
                return
        except Unavailable as error:  # deadlines.py tells the host, once for each outage
            log.debug("%s waits for the database. %s", job.__qualname__, error)
        except Exception:
            log.exception("%s failed, and will be run again.", job.__qualname__)
            if job not in self._waits:  # hold its key, or every sweep would log the fault again
                await asyncio.sleep(_FAULT_SECONDS)
        finally:
            del self._running[job][key]
        if job in self._waits:
            self._seconds_left[job] = next(self._waits[job])
