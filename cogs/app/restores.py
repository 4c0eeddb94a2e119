"""At each start, before any click is heard: allow for the database being a restored copy."""

import asyncio
import logging

from cogs.api.clock import now
from cogs.app.client import Croupier
from cogs.app.cog import Cog
from cogs.app.logs import startup_log
from engine.store import expiring_flags
from engine.store.privacy_log import PrivacyLog
from engine.store.schema import DAY
from engine.tables.privacy_replay import replay, unlogged
from engine.text.errors import CommandError

log = logging.getLogger(__name__)


class Restores(Cog):
    def __init__(self, bot: Croupier) -> None:
        super().__init__(bot)
        self._log = PrivacyLog(bot.settings.data_folder, bot.application_id)

    async def cog_load(self) -> None:
        store = self.bot.store
        # The login has only now set the clock. A client that replaces a failed one is no new start.
        store.database.started_at = store.database.started_at or now()
        try:
            entries = self._log.in_force(await store.read(expiring_flags.key_id), now())
        except OSError as error:
            raise CommandError(f"Cannot read {self._log.path}: {error.strerror}.") from None
        if made := await replay(store, entries, now()):
            what = "break or deletion" if made == 1 else "breaks or deletions"
            startup_log.info("The database lacked %d %s, now made.", made, what)
        lacking = await store.read(lambda db: unlogged(db, entries, now()))
        try:
            await asyncio.to_thread(self._log.add, *lacking)
        except OSError as error:
            log.error(
                "Cannot write to %s, so a restore would undo breaks and deletions: %s",
                self._log.path,
                error,
            )
        self.bot.jobs.every(DAY, self._purge)

    async def _purge(self) -> None:
        try:
            await asyncio.to_thread(self._log.purge, now())
        except OSError as error:
            log.warning("Could not remove what has expired from %s: %s", self._log.path, error)
