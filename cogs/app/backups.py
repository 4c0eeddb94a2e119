"""Back a SQLite database up daily."""

import asyncio
import logging
import threading
from pathlib import Path

from cogs.api.clock import now
from cogs.app.checkpoints import checkpoint
from cogs.app.client import Croupier
from cogs.app.cog import Cog
from cogs.app.loop import Loop
from engine.store.db import backups
from engine.store.db.errors import Unavailable

log = logging.getLogger(__name__)

_HOUR = 60 * 60


class Backups(Cog):
    def __init__(self, bot: Croupier) -> None:
        super().__init__(bot)
        self._database = bot.store.database
        self._loop = Loop(self._back_up, _HOUR)
        self._stop = threading.Event()
        self._working: asyncio.Future[None] | None = None

    async def cog_load(self) -> None:
        if self._database.path and self.bot.settings.is_primary:
            self._loop.start()

    async def cog_unload(self) -> None:
        self._loop.cancel()
        self._stop.set()
        if self._working:
            await asyncio.wait([self._working])

    async def _back_up(self) -> None:
        if path := self._database.path:
            # The log cannot be emptied while a backup reads, so it is emptied first.
            await checkpoint(self.bot.store)
            loop = asyncio.get_running_loop()
            self._working = loop.run_in_executor(None, self._make_and_expire, path, now())
            await asyncio.shield(self._working)

    def _make_and_expire(self, path: Path, moment: float) -> None:
        try:
            if backups.is_due(path, moment):
                made = backups.make(self._database, path, "daily", moment, self._stop)
                log.info("Backed up to %s", made)
        except (Unavailable, OSError) as error:
            if not self._stop.is_set():
                log.error("The daily backup failed, and will be tried again in an hour. %s", error)
        try:
            backups.expire(path, moment)
        except OSError as error:
            log.error("Could not delete the expired backups: %s", error)
