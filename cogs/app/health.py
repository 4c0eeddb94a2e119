"""The optional /healthz."""

import asyncio
import logging
from contextlib import suppress
from typing import TYPE_CHECKING

from cogs.app.client import Croupier
from engine.settings import Settings
from engine.store.db.errors import Unavailable
from engine.store.db.workers import Store
from engine.store.schema import flag_key
from engine.text.errors import CommandError

if TYPE_CHECKING:
    from aiohttp import web

log = logging.getLogger(__name__)

# A write that changes nothing, since a locked or full database can still be read.
_PROBE = flag_key.update().values(secret=flag_key.c.secret)
_PROBE_SECONDS = 3
_RETRY_SECONDS = 0.2


class Health:
    """Answers 200 while the process waits, or a platform would never stop the one before it."""

    def __init__(self, settings: Settings, store: Store) -> None:
        self.has_shards = False
        self.bot: Croupier | None = None
        self._store = store
        self._host, self._port = settings.health_host, settings.health_port
        self._runner: web.AppRunner | None = None
        self._trying: asyncio.Task[None] | None = None

    def listen_when_free(self) -> None:
        """Listen in the background, since another process may have the port."""
        self._trying = self._trying or asyncio.create_task(self._keep_trying())

    async def _keep_trying(self) -> None:
        try:
            await self.listen()
            return
        except CommandError as fault:
            log.info("%s Trying until it can.", fault)
        while not self._runner:
            await asyncio.sleep(_RETRY_SECONDS)
            if self.has_shards:  # a process that only waits must leave a freed port alone
                with suppress(CommandError):
                    await self.listen()

    async def listen(self) -> None:
        if self._port is None:
            return
        from aiohttp import web  # imported late, to save its memory where there is no /healthz

        async def healthz(request: web.Request) -> web.Response:
            if not self.has_shards:
                return web.json_response({"waiting": True})
            checks = {"gateway": self._gateway_is_up(), "database": await self._database_is_up()}
            return web.json_response(checks, status=200 if all(checks.values()) else 503)

        app = web.Application()
        app.router.add_get("/healthz", healthz)
        runner = web.AppRunner(app, access_log=None)
        await runner.setup()
        try:
            await web.TCPSite(runner, self._host, self._port).start()
        except (OSError, UnicodeError) as error:
            why = error.strerror if isinstance(error, OSError) else "HEALTH_HOST is no host's name"
            place = f"{self._host}:{self._port}"
            raise CommandError(f"Cannot serve /healthz on {place}: {why}.") from None
        self._runner = runner
        log.info("Serving /healthz on %s:%d", self._host, self._port)

    async def close(self) -> None:
        if self._trying:
            self._trying.cancel()
            await asyncio.wait([self._trying])
        if self._runner:
            await self._runner.cleanup()

    def _gateway_is_up(self) -> bool:
        if not (bot := self.bot):
            return False
        return all(map(bot.gateway.is_online, bot.settings.shard_ids or range(bot.total_shards)))

    async def _database_is_up(self) -> bool:
        try:
            async with asyncio.timeout(_PROBE_SECONDS):
                await self._store.write(0, lambda db: db.change(_PROBE))
        except (Unavailable, TimeoutError):
            return False
        return True
