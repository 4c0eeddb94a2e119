"""The optional /healthz."""

import asyncio
import logging
from typing import TYPE_CHECKING

from cogs.app.cog import Cog
from engine.store.db.errors import Unavailable
from engine.store.schema import flag_key
from engine.text.errors import CommandError

if TYPE_CHECKING:
    from aiohttp import web

log = logging.getLogger(__name__)

# A write that changes nothing, since a locked or full database can still be read.
_PROBE = flag_key.update().values(secret=flag_key.c.secret)
_PROBE_SECONDS = 3


class Health(Cog):
    _runner: "web.AppRunner | None" = None

    async def cog_load(self) -> None:
        host, port = self.bot.settings.health_host, self.bot.settings.health_port
        if port is None:
            return
        from aiohttp import web  # only hosts who ask for it pay for the server's memory

        async def healthz(request: web.Request) -> web.Response:
            checks = {"gateway": self._gateway_is_up(), "database": await self._database_is_up()}
            return web.json_response(checks, status=200 if all(checks.values()) else 503)

        app = web.Application()
        app.router.add_get("/healthz", healthz)
        self._runner = web.AppRunner(app, access_log=None)
        await self._runner.setup()
        try:
            await web.TCPSite(self._runner, host, port).start()
        except (OSError, UnicodeError) as error:
            why = error.strerror if isinstance(error, OSError) else "HEALTH_HOST is no host's name"
            raise CommandError(f"Cannot serve /healthz on {host}:{port}: {why}.") from None
        log.info("Serving /healthz on %s:%d", host, port)

    async def cog_unload(self) -> None:
        if self._runner:
            await self._runner.cleanup()

    def _gateway_is_up(self) -> bool:
        shards = self.bot.settings.shard_ids or range(self.bot.total_shards)
        return all(shard_id in self.bot.online_since for shard_id in shards)

    async def _database_is_up(self) -> bool:
        try:
            async with asyncio.timeout(_PROBE_SECONDS):
                await self.bot.store.write(0, lambda db: db.change(_PROBE))
        except (Unavailable, TimeoutError):
            return False
        return True
