"""Each second, run the deadlines that have come."""

import asyncio
import logging
from functools import partial

from discord.ext import tasks

from cogs.app.client import Croupier
from cogs.app.cog import Cog
from cogs.clock import now
from engine.store import wake_times
from engine.store.db.errors import Locked, Unavailable
from engine.tables.run_deadline import run_deadline

log = logging.getLogger(__name__)

_MOST_WAKING = 300
_LOCKED_RETRY_SECONDS = 10
_MOST_EDITS = 8  # keeps channel edits near Discord's limit of 50 requests a second


class Sweeper(Cog):
    def __init__(self, bot: Croupier) -> None:
        super().__init__(bot)
        self._waking: dict[int, asyncio.Task[None]] = {}
        self._editing = asyncio.Semaphore(_MOST_EDITS)
        self._database_down = False

    async def cog_load(self) -> None:
        self.sweep.start()

    async def cog_unload(self) -> None:
        self.sweep.cancel()
        for task in self._waking.values():
            task.cancel()

    @tasks.loop(seconds=1)
    async def sweep(self) -> None:
        try:
            await self.bot.table_messages.flush()
            for shard_id in list(self.bot.online_since):
                await self._sweep_shard(shard_id)
        except Exception as error:  # the loop would stop for good
            self._report(error)
        else:
            # A locked or full database can still be read. So while any table is due, only
            # that table's write shows that the database is back.
            if not self._waking:
                self._note_recovery()

    async def _sweep_shard(self, shard_id: int) -> None:
        count = self.bot.shard_count or 1
        due = partial(
            wake_times.due, shard_id=shard_id, shard_count=count, now=now(), most=_MOST_WAKING
        )
        for table_id, guild_id in await self.bot.store.read(due):
            if table_id not in self._waking and len(self._waking) < _MOST_WAKING:
                # Not awaited: one channel's rate limit must not make other tables late.
                task = asyncio.create_task(self._wake(table_id, guild_id, shard_id))
                self._waking[table_id] = task

    async def _wake(self, table_id: int, guild_id: int, shard_id: int) -> None:
        try:
            while True:
                try:
                    return await self._wake_once(table_id, guild_id, shard_id)
                except Locked as error:
                    # Only this table's clock stops, and each try holds up its database worker.
                    log.warning("%s Table %d waits.", error, table_id)
                    await asyncio.sleep(_LOCKED_RETRY_SECONDS)
                    self.bot.outages.note_lock(table_id)
        except Exception as error:
            self._report(error)
        finally:
            del self._waking[table_id]

    async def _wake_once(self, table_id: int, guild_id: int, shard_id: int) -> None:
        table_messages = self.bot.table_messages
        async with self._editing, table_messages.lock(table_id):
            if shard_id not in self.bot.online_since:
                return
            since = max(self.bot.online_since[shard_id], self.bot.outages.latest(table_id))
            result = await self.bot.store.write(
                guild_id, lambda db: run_deadline(db, table_id, since, now())
            )
            self._note_recovery()
            self.bot.outages.forget_lock(table_id)
            if result is None:
                return
            if not table_messages.is_shown(result.table):
                await table_messages.redraw(result.table)
            await table_messages.delete_reminder(result.table)
            if result.remind:
                await table_messages.remind(result.table, result.remind)

    def _note_recovery(self) -> None:
        if self._database_down:
            self._database_down = False
            log.info("The database is back.")

    def _report(self, error: Exception) -> None:
        if not isinstance(error, Unavailable):
            log.error("The sweeper failed, and will go on.", exc_info=error)
            return
        if not self._database_down:
            log.warning("%s Clocks are stopped until it is back.", error)
        self._database_down = True
        self.bot.outages.note_failure()
