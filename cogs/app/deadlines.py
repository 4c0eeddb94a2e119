"""Each second, run the deadlines that have come. None waits for a request to Discord."""

import asyncio
import logging
from functools import partial

from cogs.api.clock import now
from cogs.app.client import Croupier
from cogs.app.cog import Cog
from cogs.app.loop import Loop
from engine.store import wake_times
from engine.store.db.connection import Connection
from engine.store.db.errors import Locked, Unavailable
from engine.tables.run_deadline import DeadlineResult, run_deadline

log = logging.getLogger(__name__)

_MOST_WAKING = 300
_LOCKED_RETRY_SECONDS = 10
_SERVER_RETRY_SECONDS = 5


class Sweeper(Cog):
    def __init__(self, bot: Croupier) -> None:
        super().__init__(bot)
        self._loop = Loop(self._sweep, seconds=1)
        self._waking: dict[int, asyncio.Task[None]] = {}
        self._database_down = False

    async def cog_load(self) -> None:
        self._loop.start()

    async def cog_unload(self) -> None:
        self._loop.cancel()
        for task in self._waking.values():
            task.cancel()

    async def _sweep(self) -> None:
        try:
            await self.bot.table_messages.flush()
            for shard_id in list(self.bot.online_since):
                await self._sweep_shard(shard_id)
        except Exception as error:
            self._report(error)
        else:
            # A locked or full database can still be read. So while any table is due, only
            # that table's write shows that the database is back.
            if not self._waking:
                self._note_recovery()

    async def _sweep_shard(self, shard_id: int) -> None:
        count = self.bot.total_shards
        due = partial(
            wake_times.due, shard_id=shard_id, shard_count=count, now=now(), most=_MOST_WAKING
        )
        for table_id, guild_id in await self.bot.store.read(due):
            if table_id not in self._waking and len(self._waking) < _MOST_WAKING:
                # Not awaited: one locked row must not make other tables late.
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
        bot = self.bot
        if not await bot.gateway.responds(shard_id) or shard_id not in bot.online_since:
            return
        if (guild := bot.get_guild(guild_id)) and guild.unavailable:
            bot.outages.note_server(guild_id)
            # Left due, a large server's tables would crowd all others out of each sweep.
            later = now() + _SERVER_RETRY_SECONDS
            await bot.store.write(guild_id, lambda db: wake_times.postpone(db, table_id, later))
            return
        messages = bot.table_messages
        since = max(bot.playable_since(table_id, guild_id), messages.shown_late_at(table_id))
        unshown = messages.unshown(table_id)

        def job(db: Connection) -> DeadlineResult | None:
            # Asked only now: a move may have been made and shown while this waited its turn.
            shown = messages.shown_version(table_id)
            return run_deadline(db, table_id, since, now(), shown, unshown)

        result = await bot.turns.write(guild_id, job)
        self._note_recovery()
        bot.outages.forget_lock(table_id)
        if result:
            messages.show(result.table, result.remind)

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
