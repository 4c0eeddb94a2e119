"""Slow background jobs: commands, card faces, the time, and deleting what has expired."""

import logging
from contextlib import suppress

from cogs.api.clock import now
from cogs.api.request_errors import UNDELIVERED, cause
from cogs.app.cog import Cog
from cogs.app.registration import register_commands
from engine.store import (
    drills,
    expiring_flags,
    history,
    moderation_log,
    puzzles,
    quarantined_tables,
)
from engine.store.db.connection import Connection
from engine.store.schema import DAY

log = logging.getLogger(__name__)

_MINUTE, _HOUR = 60, 60 * 60


class Maintenance(Cog):
    async def cog_load(self) -> None:
        jobs, settings = self.bot.jobs, self.bot.settings
        jobs.every(_MINUTE, self._tidy_messages)
        jobs.every(_HOUR, self._check_time, at_once=False)
        if settings.card_emoji:
            jobs.until_done(self._load_faces)
        if settings.is_primary:
            # Discord rate-limits this after quick restarts, and play must not wait for it.
            jobs.until_done(self._register_commands)
            jobs.every(_HOUR, self._purge)

    async def _register_commands(self) -> bool:
        try:
            await register_commands(self.bot.tree)
        except UNDELIVERED as error:
            log.warning("Could not register the commands, and will try again: %s", cause(error))
            return False
        return True

    async def _load_faces(self) -> bool:
        return await self.bot.faces.load(self.bot, upload=self.bot.settings.is_primary)

    async def _tidy_messages(self) -> None:
        self.bot.table_messages.tidy()

    async def _check_time(self) -> None:
        """A monotonic clock drifts, and the Date of any response corrects that."""
        with suppress(*UNDELIVERED):
            await self.bot.application_info()

    async def _purge(self) -> None:
        # In portions, so that moves get their turn in between.
        while await self.bot.store.write(0, self._purge_some):
            pass

    def _purge_some(self, db: Connection) -> bool:
        expiring_flags.purge(db, now())
        quarantined_tables.purge(db, now())
        moderation_log.purge(db, now())
        drills.purge(db, now())
        puzzles.purge(db, now())
        return history.purge(db, now() - self.bot.settings.history_days * DAY)
