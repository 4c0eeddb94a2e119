"""One interaction, and everything that the bot sends in answer."""

from __future__ import annotations

import asyncio
import time
from collections.abc import Generator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from enum import IntEnum
from typing import Any

from discord import Permissions
from discord.utils import snowflake_time

from tests.support.loopback.faults import ApiError
from tests.support.loopback.message import EPHEMERAL, LOADING, Message
from tests.support.loopback.waiting import until
from tests.support.loopback.world import Channel, Json

COMMAND, CLICK, SUBMIT = 2, 3, 5
USER_INSTALL_FOLLOWUPS = 5


class Callback(IntEnum):
    MESSAGE = 4
    THINKING = 5
    DEFER = 6
    UPDATE = 7
    MODAL = 9


class Unanswered(AssertionError):
    """The member saw "This interaction failed", or a wait that never ended."""


@dataclass
class Request:
    route: str
    method: str
    path: str
    body: Any
    files: dict[str, bytes]
    query: Mapping[str, str]
    error: int | None = None


class Exchange:
    """Await it for the answer: the callback or, after a defer, whatever comes next."""

    def __init__(
        self, payload: Json, channel: Channel, source: Message | None, deadline: float
    ) -> None:
        self.payload, self.channel = payload, channel
        self.source = source  # the message whose button was clicked
        self.callback: Callback | None = None
        self.latency = float("inf")  # seconds until the callback
        self.original: Message | None = None  # what `@original` means
        self.followups: list[Message] = []
        self.modal: Json | None = None
        self.requests: list[Request] = []
        self.request_count = 0  # counted even when requests are not recorded
        self.held_until: asyncio.Event | None = None  # makes its requests hang meanwhile
        self._shown: Message | None = None
        self._sent = time.monotonic()
        self._deadline = deadline
        self._answered = asyncio.Event()

    def __repr__(self) -> str:
        return f"<Exchange {self.payload['data']}: {self.callback!r}, {self._shown!r}>"

    def __await__(self) -> Generator[Any, None, Exchange]:
        if not (yield from self.answered().__await__()):
            raise Unanswered(repr(self))
        return self

    async def answered(self, patience: float = 15) -> bool:
        """Whether an answer came: in time, or within `patience` seconds of a timely defer."""
        await self._wait(self._sent + self._deadline - time.monotonic())
        if self.callback:
            await self._wait(patience)
        return self._answered.is_set()

    async def followup(self) -> Message:
        """Waits for the first follow-up."""
        return (await until(lambda: self.followups))[0]

    @property
    def created_at(self) -> float:
        return snowflake_time(int(self.payload["id"])).timestamp()

    @property
    def message(self) -> Message:
        """The first message that the answer posted or changed, as it stands now."""
        assert self._shown, f"no message in {self!r}"
        return self._shown

    @property
    def text(self) -> str:
        return self.message.text

    @property
    def ephemeral(self) -> bool:
        return self._shown is not None and self._shown.ephemeral

    def take_callback(self, body: Json, files: dict[str, bytes]) -> Json:
        if self.callback:
            raise ApiError(40060)
        latency = time.monotonic() - self._sent
        if latency > self._deadline:
            raise ApiError(10062)
        kind, data = Callback(body["type"]), body.get("data") or {}
        if kind is Callback.MESSAGE:
            self.original = self._post_first(data, files)
        elif kind is Callback.THINKING:
            self.original = self._new_message(data)
            self.original.flags |= LOADING
            self.original.post()
        elif kind is Callback.MODAL and self.payload["type"] != SUBMIT:
            self.modal = data
            self._answered.set()
        elif kind is Callback.UPDATE and self.source:
            self.original = self.edit(self.source, data, files)
        elif kind is Callback.DEFER and self.source:
            self.original = self.source
        else:
            raise ApiError(50035)
        self.callback, self.latency = kind, latency
        return self._receipt(kind)

    def take_followup(self, body: Json, files: dict[str, bytes]) -> Message:
        # The first follow-up takes the place of "thinking...", and inherits its privacy.
        if self.original and self.original.flags & LOADING:
            return self.edit(self.original, body, files)
        if not self.channel.has_bot and len(self.followups) >= USER_INSTALL_FOLLOWUPS:
            raise ApiError(40094)
        self.followups.append(self._post(body, files))
        return self.followups[-1]

    def find(self, name: str) -> Message:
        for message in filter(None, (self.original, *self.followups)):
            named = name == str(message.id) or (name == "@original" and message is self.original)
            if named and not message.deleted:
                return message
        raise ApiError(10008)

    def edit(self, message: Message, body: Json, files: dict[str, bytes]) -> Message:
        message.edit(body, files)
        return self._show(message)

    def _new_message(self, body: Json) -> Message:
        flags = (body.get("flags") or 0) & EPHEMERAL
        if self.channel.guild and not self.channel.has_bot:
            held = Permissions(int(self.payload["member"]["permissions"]))
            flags = flags if held.use_external_apps and held.send_messages else EPHEMERAL
        installer = self.payload["authorizing_integration_owners"].get("1", "1")
        return Message(self.channel, flags, installer)

    def _post_first(self, body: Json, files: dict[str, bytes]) -> Message:
        try:
            return self._post(body, files)
        except ApiError as error:
            if error.code != 200000:
                raise
            return self._post({**body, "flags": (body.get("flags") or 0) | EPHEMERAL}, files)

    def _post(self, body: Json, files: dict[str, bytes]) -> Message:
        message = self._new_message(body)
        message.write(body, files)
        message.post()
        return self._show(message)

    def _show(self, message: Message) -> Message:
        self._shown = self._shown or message
        self._answered.set()
        return message

    def _receipt(self, kind: Callback) -> Json:
        interaction = {"id": self.payload["id"], "type": self.payload["type"]}
        resource: Json = {"type": int(kind)}
        if self.original and kind is not Callback.DEFER:
            interaction |= {
                "response_message_id": str(self.original.id),
                "response_message_loading": kind is Callback.THINKING,
                "response_message_ephemeral": self.original.ephemeral,
            }
            resource["message"] = self.original.payload()
        return {"interaction": interaction, "resource": resource}

    async def _wait(self, seconds: float) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self._answered.wait()
