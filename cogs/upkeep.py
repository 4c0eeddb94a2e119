"""Slow background chores: card faces, and deleting what has expired."""

import logging

from discord.ext import tasks

from cogs.kit.cog import Cog
from cogs.kit.reply import now
from engine.errors import Unavailable
from engine.store import damage, history, markers
from engine.store.transaction import Transaction
from engine.store.wallets import DAY

log = logging.getLogger(__name__)


class Upkeep(Cog):
    async def cog_load(self) -> None:
        if self.bot.settings.card_emoji:
            self.load_faces.start()
        if self.bot.settings.leads:
            self.purge.start()

    async def cog_unload(self) -> None:
        self.load_faces.cancel()
        self.purge.cancel()

    @tasks.loop(minutes=5)
    async def load_faces(self) -> None:
        if await self.bot.faces.load(self.bot, upload=self.bot.settings.leads):
            self.load_faces.stop()

    @tasks.loop(hours=1)
    async def purge(self) -> None:
        try:
            # In portions, so that moves get their turn in between.
            while await self.bot.store.write(0, self._purge_some):
                pass
        except Unavailable as error:
            log.warning("Could not delete expired records. %s", error)

    def _purge_some(self, tx: Transaction) -> bool:
        markers.purge(tx, now())
        damage.purge(tx, now())
        return history.purge(tx, now() - self.bot.settings.history_days * DAY)
