"""How a request to Discord can fail."""

import aiohttp
import discord

REQUEST_SECONDS = 15  # after which one counts as lost
UNKNOWN_MESSAGE = 10008
UNDELIVERED = (discord.HTTPException, aiohttp.ClientError, OSError)  # OSError covers timeouts


def cause(error: BaseException) -> str:
    """Why a request failed, in one line: a timeout has no text, and a proxy may send a page."""
    return " ".join(str(error).split())[:200] or type(error).__name__
