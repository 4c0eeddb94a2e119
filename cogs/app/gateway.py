"""Watch discord.py's gateway connections: which shards hear clicks, and how often they retry."""

import asyncio
import logging
import math
import time

import aiohttp
import discord

from cogs.api.clock import now

log = logging.getLogger(__name__)

_START_SECONDS, _OFFLINE_SECONDS = 20, 5 * 60  # the longest with no shard connected
_QUICK_TRIES = 8  # reconnects with no pause, on top of one for each shard
_MOST_PAUSE_SECONDS = 30  # discord.py gives a try 60 seconds, the pause included
_STABLE_SECONDS = 60  # this long with no reconnect resets the count
_PROBE_SECONDS = 5
_PROBE_VALID_SECONDS = 2  # Discord takes no more than two frames a second


class Gateway:
    def __init__(self, client: discord.AutoShardedClient) -> None:
        self.online_since: dict[int, float] = {}  # by shard, while it is connected
        self.was_reached = False
        self._client = client
        self._fails_at = math.inf  # by the event loop's clock
        self._tries, self._tried_at = 0, 0.0
        self._probes: dict[int, tuple[float, asyncio.Task[bool]]] = {}  # the last, by shard
        self._silent: set[int] = set()

    def note_reached(self) -> None:
        """The gateway has answered, though the login may still have to wait."""
        self.was_reached, self._fails_at = True, math.inf

    def note_online(self, shard_id: int) -> None:
        self.was_reached = True
        self._fails_at = asyncio.get_running_loop().time() + _OFFLINE_SECONDS
        self.online_since[shard_id] = now()
        self._silent.discard(shard_id)

    def is_online(self, shard_id: int) -> bool:
        # discord.py reconnects one shard at a time, and reports a disconnect only at its turn.
        shard = self._client.get_shard(shard_id)
        return bool(shard and not shard.is_closed() and shard_id in self.online_since)

    async def until_failed(self) -> None:
        """discord.py never gives up, but its waits between tries grow to 17 minutes."""
        loop = asyncio.get_running_loop()
        self._fails_at = loop.time() + _START_SECONDS
        while loop.time() < self._fails_at:
            await asyncio.sleep(1)
            if any(map(self.is_online, self.online_since)):
                self._fails_at = loop.time() + _OFFLINE_SECONDS
        raise ConnectionError("its gateway does not answer")

    async def pace(self, _: object, __: object, request: aiohttp.TraceRequestStartParams) -> None:
        """Runs before each request. discord.py would retry a closed socket with no pause."""
        if "Upgrade" not in request.headers:
            return
        idle = time.monotonic() - self._tried_at
        self._tries = 1 if idle > _STABLE_SECONDS else self._tries + 1
        if (excess := self._tries - _QUICK_TRIES - (self._client.shard_count or 1)) > 0:
            pause = min(2 ** (excess - 1), _MOST_PAUSE_SECONDS)
            log.warning("The gateway keeps closing. Trying again in %d s.", pause)
            await asyncio.sleep(pause)
        self._tried_at = time.monotonic()

    async def responds(self, shard_id: int) -> bool:
        """Whether clicks can arrive. A dead socket looks open for up to a minute."""
        sent, probe = self._probes.get(shard_id, (0, None))
        if not probe or (probe.done() and time.monotonic() - sent > _PROBE_VALID_SECONDS):
            probe = asyncio.create_task(self._probe(shard_id))
            self._probes[shard_id] = time.monotonic(), probe
        return await asyncio.shield(probe) and self.is_online(shard_id)

    async def _probe(self, shard_id: int) -> bool:
        """Ask for the bot's own member in a server. No other public call gets a gateway reply."""
        client, shard = self._client, self._client.get_shard(shard_id)
        servers = (g for g in client.guilds if g.shard_id == shard_id and not g.unavailable)
        guild = next(servers, None)
        # If the machine's clock is put back, discord.py's rate limit can block frames for days.
        if not (guild and shard and client.user) or shard.is_ws_ratelimited():
            return True
        since = self.online_since.get(shard_id)
        try:
            async with asyncio.timeout(_PROBE_SECONDS):
                await guild.query_members(user_ids=[client.user.id], cache=False)
        except (OSError, aiohttp.ClientError, discord.ConnectionClosed):
            has_dropped = not self.is_online(shard_id) or self.online_since[shard_id] != since
            if not has_dropped and shard_id not in self._silent:
                log.warning("Shard %d does not answer, so its clocks wait.", shard_id)
                self._silent.add(shard_id)
            return False
        if shard_id in self._silent and self.is_online(shard_id):
            self.note_online(shard_id)  # so that its clocks start afresh
        return True
