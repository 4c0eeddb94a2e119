"""Keep each shard connected to the gateway.

discord.py's own loop retries an early close with no pause, lets one escape and end the process,
and reconnects one shard at a time.
"""

import asyncio
import logging
import random
import time
from contextlib import nullcontext, suppress
from typing import Any

import discord
from discord.gateway import DiscordWebSocket, ReconnectWebSocket
from yarl import URL

from cogs.api.request_errors import UNDELIVERED, cause
from cogs.app.logins import wait_for_login

log = logging.getLogger(__name__)

_BACK_OFF_SECONDS = (0, 1, 2, 4, 8, 15, 30, 60, 90)  # after each failure in a row
_STABLE_SECONDS = 60  # a connection that lasts this long ends a run of failures
_CONNECT_SECONDS = 60
_QUIET_SECONDS = 2  # before it is probed. Discord takes no more than two frames a second.
_PROBE_SECONDS = 5
_CLOSE_SECONDS = 1
_MOST_RESUMES = 5  # in a row, before the session's own address is given up
_MOST_FIRST_TRIES = 4
_CLEAN, _RESUMABLE = 1000, 4000  # close codes

_LOST = (*UNDELIVERED, discord.ConnectionClosed, discord.GatewayNotFound, ReconnectWebSocket)


class _Socket(DiscordWebSocket):
    asked_to_resume = False

    async def received_message(self, msg: Any, /) -> None:
        try:
            await super().received_message(msg)
        except ReconnectWebSocket as request:  # anywhere else, this means a lost connection
            self.asked_to_resume = request.resume
            raise


class Shards:
    def __init__(self, client: discord.AutoShardedClient) -> None:
        self._client = client
        self._shards: dict[int, _Shard] = {}
        self._tasks: list[asyncio.Task[None]] = []
        self._identifying = asyncio.Lock()  # Discord allows one login at a time

    async def launch(self, shard_id: int, gateway: URL) -> None:
        """Returns once it has connected. Only the first gives up: the host is still watching."""
        shard = _Shard(self._client, shard_id, gateway, self._identifying, first=not self._tasks)
        self._shards[shard_id] = shard
        self._tasks.append(asyncio.create_task(shard.run()))
        await self._wait(shard.connected)

    async def responds(self, shard_id: int) -> bool:
        """Whether clicks can arrive. A dead socket may look open for a minute."""
        return shard_id not in self._shards or await self._shards[shard_id].responds()

    async def until_refused(self) -> None:
        """Raises once Discord refuses a shard for good."""
        await self._wait()

    async def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    async def _wait(self, *also: asyncio.Future[None]) -> None:
        done, _ = await asyncio.wait([*self._tasks, *also], return_when=asyncio.FIRST_COMPLETED)
        for each in done:
            each.result()


class _Shard:
    def __init__(
        self,
        client: discord.AutoShardedClient,
        shard_id: int,
        gateway: URL,
        identifying: asyncio.Lock,
        *,
        first: bool,
    ) -> None:
        self.connected: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._client, self._id, self._gateway = client, shard_id, gateway
        self._identifying, self._first = identifying, first
        self._last: DiscordWebSocket | None = None  # if its session can be resumed
        self._failures = 0
        self._listening: tuple[DiscordWebSocket, asyncio.Timeout] | None = None
        self._heard_at = 0.0
        self._probe: asyncio.Future[bool] | None = None

    async def responds(self) -> bool:
        loop = asyncio.get_running_loop()
        if not self._listening:
            return False
        if loop.time() - self._heard_at < _QUIET_SECONDS:
            return True
        if not (probe := self._probe):
            probe = self._probe = loop.create_future()
            socket, silence = self._listening
            silence.reschedule(loop.time() + _PROBE_SECONDS)
            # Through discord.py's own heartbeat, or it would take the answer for a late one.
            if heartbeat := socket._keep_alive:
                with suppress(*_LOST):
                    await socket.send_heartbeat(heartbeat.beat())
        return await asyncio.shield(probe)

    async def run(self) -> None:
        while True:
            try:
                await self._listen(await self._connect())
            except _LOST as error:
                if isinstance(error, discord.ConnectionClosed) and error.code != _CLEAN:
                    raise  # a bad token, or bad shards
                why = "it closed" if isinstance(error, ReconnectWebSocket) else cause(error)
            except Exception:
                log.exception("Shard %d could not read an event.", self._id)
                why = "a fault"
            self._client.dispatch("shard_disconnect", self._id)
            await self._back_off(why)

    async def _connect(self) -> _Socket:
        last = self._last
        async with nullcontext() if last else self._identifying:
            if not last:
                await wait_for_login(self._client)
            async with asyncio.timeout(_CONNECT_SECONDS):
                socket = await _Socket.from_client(
                    self._client,
                    shard_id=self._id,
                    initial=self._first and not self.connected.done(),
                    resume=last is not None,
                    gateway=last.gateway if last else self._gateway,
                    session=last.session_id if last else None,
                    sequence=last.sequence if last else None,
                )
        if not self.connected.done():
            self.connected.set_result(None)
        return socket

    async def _listen(self, socket: _Socket) -> None:
        opened, sequence = time.monotonic(), socket.sequence
        try:
            await self._read(socket)
        except asyncio.CancelledError:
            await _close(socket, _CLEAN)
            raise
        except Exception:
            await _close(socket, _RESUMABLE)
            self._last = socket if socket.session_id else None
            # A connection that brought no event has failed, whatever Discord then asked.
            was_asked = socket.asked_to_resume and socket.sequence != sequence
            if was_asked or time.monotonic() - opened > _STABLE_SECONDS:
                self._failures = 0
            raise

    async def _read(self, socket: DiscordWebSocket) -> None:
        loop = asyncio.get_running_loop()
        try:
            async with asyncio.timeout(None) as silence:
                self._listening = socket, silence
                while True:
                    await socket.poll_event()
                    self._heard_at = loop.time()
                    if self._probe:
                        silence.reschedule(None)
                        self._end_probe(heard=True)
        finally:
            self._listening = None
            self._end_probe(heard=False)

    def _end_probe(self, *, heard: bool) -> None:
        if self._probe:
            self._probe.set_result(heard)
            self._probe = None

    async def _back_off(self, why: str) -> None:
        wait: float = _BACK_OFF_SECONDS[min(self._failures, len(_BACK_OFF_SECONDS) - 1)]
        self._failures += 1
        if self._first and not self.connected.done() and self._failures >= _MOST_FIRST_TRIES:
            raise ConnectionError("its gateway does not answer")
        if self._failures > _MOST_RESUMES:
            self._last = None
        wait *= random.uniform(1, 1.25)  # so that shards do not all come back together
        level = logging.WARNING if wait else logging.INFO
        log.log(level, "Shard %d has no gateway (%s). Trying in %.1f s.", self._id, why, wait)
        await asyncio.sleep(wait)


async def _close(socket: DiscordWebSocket, code: int) -> None:
    with suppress(*_LOST):
        async with asyncio.timeout(_CLOSE_SECONDS):
            await socket.close(code)
