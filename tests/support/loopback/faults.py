"""Discord's errors, both those that a request earns and those that a test orders."""

import asyncio
import time
from dataclasses import dataclass, field

import orjson
from aiohttp import web

# By Discord's error code, or by HTTP status for the errors that have no code.
_ERRORS = {
    401: (401, "401: Unauthorized"),
    404: (404, "404: Not Found"),
    429: (429, "You are being rate limited."),
    500: (500, "500: Internal Server Error"),
    503: (503, "503: Service Unavailable"),
    10003: (404, "Unknown Channel"),
    10004: (404, "Unknown Guild"),
    10007: (404, "Unknown Member"),
    10008: (404, "Unknown Message"),
    10015: (404, "Unknown Webhook"),
    10062: (404, "Unknown interaction"),
    40060: (400, "Interaction has already been acknowledged."),
    40094: (400, "This interaction has hit the maximum number of follow up messages"),
    50001: (403, "Missing Access"),
    50006: (400, "Cannot send an empty message"),
    50013: (403, "Missing Permissions"),
    50027: (401, "Invalid Webhook Token"),
    50035: (400, "Invalid Form Body"),
    50083: (400, "Thread is archived"),
    50240: (400, "You cannot remove this app's Entry Point command in a bulk update operation."),
    160005: (403, "Thread is locked"),
    200000: (400, "Message was blocked by automatic moderation"),
}


def respond(body: object, status: int = 200) -> web.Response:
    if body is None:
        return web.Response(status=204)
    # discord.py parses JSON only when the content type names no charset.
    return web.Response(body=orjson.dumps(body), status=status, content_type="application/json")


class ApiError(Exception):
    def __init__(self, code: int, retry_after: float = 0, *, is_global: bool = False) -> None:
        self.code, self.retry_after, self.is_global = code, retry_after, is_global
        self.status, self.text = _ERRORS[code]

    def response(self) -> web.Response:
        if self.status != 429:
            code = 0 if self.code == self.status else self.code
            return respond({"message": self.text, "code": code}, self.status)
        wait = self.retry_after
        body = {"message": self.text, "retry_after": wait, "global": self.is_global}
        response = respond(body, 429)
        # Without Via, discord.py assumes a ban and never retries.
        response.headers.update({"Via": "1.1 google", "Retry-After": str(int(wait) + 1)})
        if self.is_global:
            response.headers.update({"X-RateLimit-Global": "true", "X-RateLimit-Scope": "global"})
            return response
        response.headers.update(
            {
                "X-RateLimit-Limit": "5",
                "X-RateLimit-Remaining": "0",
                "X-RateLimit-Reset": f"{time.time() + wait:.3f}",
                "X-RateLimit-Reset-After": f"{wait:.3f}",
                "X-RateLimit-Scope": "user",
            }
        )
        return response


@dataclass
class Fault:
    """Set `left` to 0 to lift it early."""

    error: ApiError | None  # None makes the request hang until `release`
    route: str
    left: float
    applied: bool  # the request takes effect, and only its response goes wrong
    channel_id: str | None  # if given, only requests about this channel fail
    hits: int = 0
    released: asyncio.Event = field(default_factory=asyncio.Event)

    def release(self) -> None:
        """Lifts it. The requests that hang then take effect, if the bot still waits for them."""
        self.left = 0
        self.released.set()
