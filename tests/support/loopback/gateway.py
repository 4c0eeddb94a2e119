"""The gateway: a session for each shard, which can be dropped and resumed."""

from __future__ import annotations

import asyncio
import secrets
import time
from collections import deque
from contextlib import suppress
from typing import Literal

import orjson
from aiohttp import WSMsgType, web

from tests.support.loopback.logins import Logins
from tests.support.loopback.world import APPLICATION, BOT, TOKEN, Guild, Json

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, RECONNECT = 0, 1, 2, 6, 7
REQUEST_MEMBERS, INVALID_SESSION, HELLO, ACK = 8, 9, 10, 11
UNKNOWN_ERROR, BAD_TOKEN, BAD_SHARD = 4000, 4004, 4010


class Connection:
    """A socket behind a queue, so that sending never waits and always keeps its order."""

    def __init__(self, socket: web.WebSocketResponse, transport: asyncio.Transport | None) -> None:
        self.socket, self.transport = socket, transport
        self.silent = False  # it stays open, but nothing arrives
        self._outbox: asyncio.Queue[bytes] = asyncio.Queue()

    def send(self, frame: Json) -> None:
        if not self.silent:
            self._outbox.put_nowait(orjson.dumps(frame))

    async def write(self) -> None:
        with suppress(ConnectionError):
            while True:
                await self.socket.send_frame(await self._outbox.get(), WSMsgType.TEXT)


class Session:
    def __init__(self, connection: Connection) -> None:
        self.id = secrets.token_hex(16)
        self.started = time.monotonic()
        self.connection: Connection | None = connection
        self.resumes = 0
        self.resumable = True
        self.replay_seen = 0
        self._sequence = 0
        self._history: deque[Json] = deque(maxlen=1000)

    def dispatch(self, event: str, data: Json) -> None:
        self._sequence += 1
        self._history.append({"op": DISPATCH, "t": event, "s": self._sequence, "d": data})
        if self.connection:
            self.connection.send(self._history[-1])

    def resume(self, connection: Connection, last_seen: int) -> None:
        self.connection = connection
        seen = [e for e in self._history if e["s"] <= last_seen and e["t"] == "INTERACTION_CREATE"]
        missed = [e for e in self._history if e["s"] > last_seen]
        for event in seen[max(0, len(seen) - self.replay_seen) :] + missed:
            connection.send(event)
        self.dispatch("RESUMED", {})
        self.resumes += 1


class Gateway:
    def __init__(self, shards: int) -> None:
        self.shards = shards
        self.url = ""
        self.guilds: list[Guild] = []
        self.logins = Logins()
        self.sessions: dict[int, Session] = {}
        self.open = asyncio.Event()  # clear it to keep a connecting bot waiting
        self.open.set()
        self.waiting = 0  # for it to open
        # What the next connections meet: a 503, or a socket that closes before HELLO.
        self.failures: deque[Literal["503", "close"]] = deque()
        self.attempts: list[float] = []  # when each connection was tried

    def shard_of(self, guild: Guild | None) -> int:
        return (guild.id >> 22) % self.shards if guild else 0

    def dispatch(self, guild: Guild | None, event: str, data: Json) -> None:
        """As on Discord, an event is lost unless its shard is connected or later resumes."""
        if session := self.sessions.get(self.shard_of(guild)):
            session.dispatch(event, data)

    def connected(self, shard: int, since: float = 0) -> bool:
        session = self.sessions.get(shard)
        return bool(session and session.connection and session.started >= since)

    async def drop(self, shard: int = 0, *, resumable: bool = True, replay_seen: int = 0) -> None:
        """Closes a shard's socket. A resume also repeats the last `replay_seen` interactions."""
        session = self.sessions[shard]
        session.resumable, session.replay_seen = resumable, replay_seen
        connection, session.connection = session.connection, None
        if connection:
            await connection.socket.close(code=UNKNOWN_ERROR)

    def ask_to_reconnect(self, shard: int = 0) -> None:
        connection = self.sessions[shard].connection
        assert connection
        connection.send({"op": RECONNECT, "d": None})

    async def serve(self, request: web.Request) -> web.WebSocketResponse:
        self.attempts.append(time.monotonic())
        failure = self.failures.popleft() if self.failures else None
        if failure == "503":
            raise web.HTTPServiceUnavailable
        self.waiting += 1
        await self.open.wait()
        self.waiting -= 1
        socket = web.WebSocketResponse(compress=False, timeout=1)
        await socket.prepare(request)
        if failure:
            await socket.close(code=UNKNOWN_ERROR)
            return socket
        connection = Connection(socket, request.transport)
        writer = asyncio.create_task(connection.write())
        connection.send({"op": HELLO, "d": {"heartbeat_interval": 41250}})
        try:
            async for frame in socket:
                if frame.type is WSMsgType.TEXT:
                    await self._receive(connection, orjson.loads(frame.data))
        finally:
            writer.cancel()
            for session in self.sessions.values():
                if session.connection is connection:
                    session.connection = None
        return socket

    async def _receive(self, connection: Connection, frame: Json) -> None:
        op, data = frame["op"], frame["d"]
        if op == HEARTBEAT:
            connection.send({"op": ACK})
        elif op == REQUEST_MEMBERS and not connection.silent:
            chunk = {"guild_id": str(data["guild_id"]), "nonce": data["nonce"], "members": []}
            for session in self.sessions.values():
                if session.connection is connection:
                    page = {"chunk_index": 0, "chunk_count": 1}
                    session.dispatch("GUILD_MEMBERS_CHUNK", chunk | page)
        elif op in (IDENTIFY, RESUME) and data["token"] != TOKEN:
            await connection.socket.close(code=BAD_TOKEN)
        elif op == IDENTIFY:
            shard, count = data.get("shard", (0, 1))
            if not self.logins.take():
                await connection.socket.close(code=BAD_TOKEN)
            elif count == self.shards and 0 <= shard < count:
                self._identify(connection, shard)
            else:
                await connection.socket.close(code=BAD_SHARD)
        elif op == RESUME:
            for session in self.sessions.values():
                if session.id == data["session_id"] and session.resumable:
                    session.resume(connection, data["seq"] or 0)
                    return
            connection.send({"op": INVALID_SESSION, "d": False})

    def _identify(self, connection: Connection, shard: int) -> None:
        session = self.sessions[shard] = Session(connection)
        guilds = [guild for guild in self.guilds if guild.has_bot and self.shard_of(guild) == shard]
        ready = {
            "v": 10,
            "user": BOT.payload(),
            "application": APPLICATION,
            "guilds": [{"id": str(guild.id), "unavailable": True} for guild in guilds],
            "session_id": session.id,
            "resume_gateway_url": self.url,
            "shard": [shard, self.shards],
        }
        session.dispatch("READY", ready)
        for guild in guilds:
            if guild.available:
                session.dispatch("GUILD_CREATE", {**guild.payload(), "unavailable": False})
