"""Time out each request that carries the bot's token, and set the clock by its response."""

import asyncio
import time
from types import SimpleNamespace

import aiohttp

from cogs.api import clock
from cogs.api.request_errors import REQUEST_SECONDS


def http_trace() -> aiohttp.TraceConfig:
    """For a client's `http_trace` option.

    The timeout is on each attempt, and never around a call to discord.py: if a call is cancelled
    while it waits out a global rate limit, discord.py holds every later request for good.
    """
    trace = aiohttp.TraceConfig()
    trace.on_request_start.append(_start)
    trace.on_request_end.append(_end)
    trace.on_request_exception.append(_fail)
    return trace


async def _start(
    _: object, request: SimpleNamespace, params: aiohttp.TraceRequestStartParams
) -> None:
    request.sent, request.timeout = time.monotonic(), None
    if "Authorization" in params.headers:
        request.timeout = await asyncio.timeout(REQUEST_SECONDS).__aenter__()


async def _end(_: object, request: SimpleNamespace, params: aiohttp.TraceRequestEndParams) -> None:
    if request.timeout:
        clock.note_date(params.response.headers.get("Date", ""), request.sent)
        await params.response.read()  # a body can hang too, and aiohttp keeps it for discord.py
        await request.timeout.__aexit__(None, None, None)


async def _fail(
    _: object, request: SimpleNamespace, params: aiohttp.TraceRequestExceptionParams
) -> None:
    if request.timeout:  # raises TimeoutError, if it was the timeout that cancelled the request
        await request.timeout.__aexit__(type(params.exception), params.exception, None)
