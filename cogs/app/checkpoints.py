"""Keep a SQLite file close behind its log, so that a crash's log fits no earlier copy of it."""

from contextlib import suppress

from cogs.app.client import Croupier
from cogs.app.cog import Cog
from cogs.app.loop import Loop
from engine.store.db.connection import Connection
from engine.store.db.errors import Unavailable
from engine.store.db.workers import Store

_MINUTE = 60


class Checkpoints(Cog):
    def __init__(self, bot: Croupier) -> None:
        super().__init__(bot)
        self._loop = Loop(self._repeat, _MINUTE)

    async def cog_load(self) -> None:
        if self.bot.store.database.path:
            await checkpoint(self.bot.store)
            self._loop.start()

    async def cog_unload(self) -> None:
        self._loop.cancel()

    async def _repeat(self) -> None:
        if self._loop.current_loop:  # `cog_load` has just made the first
            await checkpoint(self.bot.store)


async def checkpoint(store: Store) -> None:
    with suppress(Unavailable):
        await store.write(0, Connection.empty_log_after_commit)
