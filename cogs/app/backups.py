"""Back a SQLite database up daily, and checkpoint it every minute."""

import asyncio
import logging
import threading
from contextlib import suppress
from pathlib import Path

from cogs.api.clock import now
from cogs.app.client import Croupier
from cogs.app.cog import Cog
from engine.store.db import backups
from engine.store.db.connection import Connection
from engine.store.db.errors import Unavailable

log = logging.getLogger(__name__)

_MINUTE, _HOUR = 60, 60 * 60


class Backups(Cog):
    def __init__(self, bot: Croupier) -> None:
        super().__init__(bot)
        self._database = bot.store.database
        self._stop = threading.Event()
        self._working: asyncio.Future[None] | None = None

    async def cog_load(self) -> None:
        if self._database.path:
            await self._checkpoint()
            self.bot.jobs.every(_MINUTE, self._checkpoint, at_once=False)
            if self.bot.settings.is_primary:
                self.bot.jobs.every(_HOUR, self._back_up)

    async def cog_unload(self) -> None:
        self._stop.set()
        if self._working:
            await asyncio.wait([self._working])

    async def _checkpoint(self) -> None:
        """Keep the file close behind its log, so that a crash's log fits no earlier copy of it."""
        with suppress(Unavailable):
            await self.bot.store.write(0, Connection.empty_log_after_commit)

    async def _back_up(self) -> None:
        if path := self._database.path:
            await self._checkpoint()  # the log cannot be emptied while a backup reads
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
