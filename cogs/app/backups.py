"""Back a SQLite database up daily, and keep its file close behind its log."""

import asyncio
import logging
import threading
from contextlib import suppress
from pathlib import Path

from cogs.app.client import Croupier
from cogs.app.cog import Cog
from cogs.app.loop import Loop
from cogs.clock import now
from engine.store.db import backups
from engine.store.db.connection import Connection
from engine.store.db.database import Database
from engine.store.db.errors import Unavailable

log = logging.getLogger(__name__)

_MINUTE, _HOUR = 60, 60 * 60


class Backups(Cog):
    def __init__(self, bot: Croupier) -> None:
        super().__init__(bot)
        self._database = Database(bot.settings.database_url)
        self._loops = [Loop(self._checkpoint, _MINUTE)] if self._database.path else []
        if self._database.path and bot.settings.is_primary:
            self._loops.append(Loop(self._back_up, _HOUR))
        self._stop = threading.Event()
        self._working: asyncio.Future[None] | None = None

    async def cog_load(self) -> None:
        for loop in self._loops:
            loop.start()

    async def cog_unload(self) -> None:
        for loop in self._loops:
            loop.cancel()
        self._stop.set()
        if self._working:
            await asyncio.wait([self._working])

    async def _checkpoint(self) -> None:
        """From here on, a crash's log fits no copy of the file that was taken earlier."""
        with suppress(Unavailable):
            await self.bot.store.write(0, Connection.empty_log_after_commit)

    async def _back_up(self) -> None:
        if path := self._database.path:
            await self._checkpoint()  # which a backup under way would put off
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
