"""Slow background jobs: commands, card faces, the time, and deleting what has expired."""

import logging
from contextlib import suppress

from cogs.api.clock import now
from cogs.api.request_errors import UNDELIVERED, cause
from cogs.app.client import Croupier
from cogs.app.cog import Cog
from cogs.app.loop import Loop
from cogs.app.registration import register_commands
from engine.store import expiring_flags, history, quarantined_tables
from engine.store.db.connection import Connection
from engine.store.db.errors import Unavailable
from engine.store.schema import DAY

log = logging.getLogger(__name__)

_MINUTE, _HOUR = 60, 60 * 60
_FIRST_RETRY_SECONDS = 10
_MOST_DOUBLINGS = 5


class Maintenance(Cog):
    def __init__(self, bot: Croupier) -> None:
        super().__init__(bot)
        self._registering = Loop(self._register_commands, _FIRST_RETRY_SECONDS)
        self._loading = Loop(self._load_faces, _FIRST_RETRY_SECONDS)
        self._checking = Loop(self._check_time, _HOUR)
        self._loops = [self._checking, Loop(self._tidy_messages, _MINUTE)]
        if bot.settings.card_emoji:
            self._loops.append(self._loading)
        if bot.settings.is_primary:
            self._loops += [self._registering, Loop(self._purge, _HOUR)]

    async def cog_load(self) -> None:
        for loop in self._loops:
            loop.start()

    async def cog_unload(self) -> None:
        for loop in self._loops:
            loop.cancel()

    # In the background: Discord rate-limits this after quick restarts, and play must not wait.
    async def _register_commands(self) -> None:
        try:
            await register_commands(self.bot.tree)
        except UNDELIVERED as error:
            log.warning("Could not register the commands, and will try again: %s", cause(error))
            _back_off(self._registering)
        else:
            self._registering.stop()

    async def _load_faces(self) -> None:
        if await self.bot.faces.load(self.bot, upload=self.bot.settings.is_primary):
            self._loading.stop()
        else:
            _back_off(self._loading)

    async def _tidy_messages(self) -> None:
        self.bot.table_messages.tidy()

    async def _check_time(self) -> None:
        """A monotonic clock drifts, and the Date of any response corrects that."""
        if self._checking.current_loop:  # not at the start, when the login has just set the clock
            with suppress(*UNDELIVERED):
                await self.bot.application_info()

    async def _purge(self) -> None:
        try:
            # In portions, so that moves get their turn in between.
            while await self.bot.store.write(0, self._purge_some):
                pass
        except Unavailable as error:
            log.warning("Could not delete expired records. %s", error)

    def _purge_some(self, db: Connection) -> bool:
        expiring_flags.purge(db, now())
        quarantined_tables.purge(db, now())
        return history.purge(db, now() - self.bot.settings.history_days * DAY)


def _back_off(loop: Loop) -> None:
    loop.change_interval(seconds=_FIRST_RETRY_SECONDS << min(loop.current_loop, _MOST_DOUBLINGS))
