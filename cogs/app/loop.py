"""A background loop that is safe from the machine's clock.

discord.py's own keeps to a timetable, so it races or sleeps for days when that clock is changed.
"""

import logging
from collections.abc import Callable, Coroutine
from datetime import datetime, timedelta
from typing import Any

from discord import utils
from discord.ext import tasks

log = logging.getLogger(__name__)

_Job = Callable[[], Coroutine[Any, Any, None]]


class Loop(tasks.Loop[_Job]):
    """Runs `job` at once, and then `seconds` after the end of each run, even one that failed."""

    def __init__(self, job: _Job, seconds: float) -> None:
        async def run() -> None:
            try:
                await job()
            except Exception:
                log.exception("%s failed, and will be run again.", job.__qualname__)

        super().__init__(
            run,
            seconds,
            hours=0,
            minutes=0,
            time=utils.MISSING,
            count=None,
            reconnect=True,
            name=None,
        )

    def _try_sleep_until(self, dt: datetime) -> Any:
        # discord.py turns this straight back into a delay, on the monotonic clock.
        return super()._try_sleep_until(utils.utcnow() + timedelta(seconds=self.seconds or 0))
