"""What is added to each request that carries the bot's own token."""

import time
from functools import partial

from aiohttp import ClientHandlerType, ClientRequest, ClientResponse, ClientTimeout
from discord.http import HTTPClient

from cogs.api import clock
from cogs.api.request_errors import REQUEST_SECONDS


def configure(http: HTTPClient) -> None:
    # The timeout is on each attempt, never on the call: discord.py holds every request during a
    # global rate limit, and for good if the call that waits it out is cancelled.
    http.request = partial(  # type: ignore[method-assign]
        http.request, timeout=ClientTimeout(total=REQUEST_SECONDS), middlewares=[_note_date]
    )


async def _note_date(request: ClientRequest, send: ClientHandlerType) -> ClientResponse:
    sent = time.monotonic()
    response = await send(request)
    clock.note_date(response.headers.get("Date", ""), sent)
    return response
