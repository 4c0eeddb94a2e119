"""How a request to Discord can fail."""

import ssl

import aiohttp
import discord

REQUEST_SECONDS = 15  # a request's timeout
UNKNOWN_MESSAGE, THREAD_ARCHIVED, THREAD_LOCKED = 10008, 50083, 160005
UNKNOWN_MEMBER = 10007
TOO_MANY_FOLLOWUPS, BLOCKED_BY_AUTOMOD = 40094, 200000
UNDELIVERED = (discord.HTTPException, aiohttp.ClientError, OSError)  # OSError covers timeouts

_UNKNOWN_ISSUER = {2, 18, 19, 20, 21}  # OpenSSL's codes for a chain that ends in no trusted root
_NO_ROOTS = (
    "Python may have no root certificates. On macOS, run Install Certificates.command, "
    "in Python's folder under Applications. On Linux, install ca-certificates."
)


def cause(error: BaseException) -> str:
    """Why a request failed, in one line: a timeout has no text, and a proxy may send a page."""
    fault = getattr(error, "certificate_error", None)
    if isinstance(fault, ssl.SSLCertVerificationError):
        why = f"its certificate cannot be verified ({fault.verify_message})."
        return f"{why} {_NO_ROOTS}" if fault.verify_code in _UNKNOWN_ISSUER else why
    return " ".join(str(error).split())[:200] or type(error).__name__
