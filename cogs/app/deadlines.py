"""Each second, run the deadlines that have come. None waits for a request to Discord."""

import asyncio
import logging
from functools import partial

from cogs.api.clock import now
from cogs.app.cog import Cog
from engine.store import wake_times
from engine.store.db.connection import Connection
from engine.store.db.errors import Locked, Unavailable
from engine.tables.run_deadline import DeadlineResult, run_deadline

log = logging.getLogger(__name__)

_MOST_WAKING = 300
_LOCKED_RETRY_SECONDS = 10
_SERVER_RETRY_SECONDS = 5


class Sweeper(Cog):
    _database_down = False

    async def cog_load(self) -> None:
        self.bot.jobs.every(1, self._sweep)

    async def _sweep(self) -> None:
        jobs = self.bot.jobs
        try:
            await self.bot.table_messages.flush()
            due = await self.read_due(partial(wake_times.due, most=_MOST_WAKING))
        except Unavailable as error:
            self._note_outage(error)
            return
        for table_id, guild_id, shard_guild_id in due:
            if jobs.count_running(self._wake) < _MOST_WAKING:
                jobs.spawn(self._wake, table_id, guild_id, shard_guild_id, key=table_id)
        # A locked or full database can still be read. So while any table is due, only that
        # table's write shows that the database is back.
        if not jobs.count_running(self._wake):
            self._note_recovery()

    async def _wake(self, table_id: int, guild_id: int, shard_guild_id: int) -> None:
        while True:
            try:
                return await self._wake_once(table_id, guild_id, shard_guild_id)
            except Locked as error:
                # Only this table's clock stops. Each try holds up a database worker, so wait.
                log.warning("%s Table %d waits.", error, table_id)
                await asyncio.sleep(_LOCKED_RETRY_SECONDS)
                self.bot.outages.note_lock(table_id)
            except Unavailable as error:
                return self._note_outage(error)

    async def _wake_once(self, table_id: int, guild_id: int, shard_guild_id: int) -> None:
        bot = self.bot
        if not await bot.gateway.responds(bot.shard_of(shard_guild_id)):
            return
        if (guild := bot.get_guild(guild_id)) and guild.unavailable:
            bot.outages.note_server(guild_id)
            # If they stayed due, a large server's tables would crowd all others out of each sweep.
            later = now() + _SERVER_RETRY_SECONDS
            await bot.store.write(guild_id, lambda db: wake_times.postpone(db, table_id, later))
            return
        messages = bot.table_messages
        since = max(bot.playable_since(table_id, shard_guild_id), messages.shown_late_at(table_id))
        unshown, menus = messages.unshown(table_id), messages.open_menus(table_id)
        has_token = messages.has_token(table_id)

        def job(db: Connection) -> DeadlineResult | None:
            # Read inside the job: a move may have been made and shown while it was queued.
            shown = messages.shown_version(table_id)
            return run_deadline(db, table_id, since, now(), shown, unshown, menus, has_token)

        result = await bot.turns.write(guild_id, job)
        self._note_recovery()
        bot.outages.forget_lock(table_id)
        if result:
            messages.show(result.table, result.remind)

    def _note_recovery(self) -> None:
        if self._database_down:
            self._database_down = False
            log.info("The database is back.")

    def _note_outage(self, error: Unavailable) -> None:
        if not self._database_down:
            log.warning("%s Clocks are stopped until it is back.", error)
        self._database_down = True
        self.bot.outages.note_failure()
