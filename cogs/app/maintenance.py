"""Slow background jobs: commands, card faces, and deleting what has expired."""

import logging
from typing import Any

from discord.ext import tasks

from cogs.app.cog import Cog
from cogs.clock import now
from cogs.request_errors import UNDELIVERED, cause
from engine.store import expiring_flags, history, quarantined_tables
from engine.store.db.connection import Connection
from engine.store.db.errors import Unavailable
from engine.store.schema import DAY

log = logging.getLogger(__name__)

_FIRST_RETRY_SECONDS = 10
_MOST_DOUBLINGS = 5


class Maintenance(Cog):
    async def cog_load(self) -> None:
        if self.bot.settings.card_emoji:
            self.load_faces.start()
        if self.bot.settings.is_primary:
            self.register_commands.start()
            self.purge.start()

    async def cog_unload(self) -> None:
        self.load_faces.cancel()
        self.register_commands.cancel()
        self.purge.cancel()

    # In the background: after a few quick restarts Discord makes this wait, and hands must not.
    @tasks.loop(seconds=_FIRST_RETRY_SECONDS)
    async def register_commands(self) -> None:
        try:
            await self.bot.tree.sync()
        except UNDELIVERED as error:
            log.warning("Could not register the commands, and will try again: %s", cause(error))
            _back_off(self.register_commands)
        else:
            self.register_commands.stop()

    @tasks.loop(seconds=_FIRST_RETRY_SECONDS)
    async def load_faces(self) -> None:
        if await self.bot.faces.load(self.bot, upload=self.bot.settings.is_primary):
            self.load_faces.stop()
        else:
            _back_off(self.load_faces)

    @tasks.loop(hours=1)
    async def purge(self) -> None:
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


def _back_off(loop: tasks.Loop[Any]) -> None:
    loop.change_interval(seconds=_FIRST_RETRY_SECONDS << min(loop.current_loop, _MOST_DOUBLINGS))
