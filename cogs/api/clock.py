"""The time, as every deadline and record counts it: Discord's, carried on by the monotonic clock.

The machine's clock can be days out, which would time out every game or purge every record. So it
is used only until Discord's first response, at the login.
"""

import time
from email.utils import parsedate_to_datetime

import discord

_JUMP_SECONDS = 5  # more than the error in a Date header
_DOUBT_SECONDS = 60

_offset: float | None = None  # Discord's time, less the monotonic clock's
_doubted: float | None = None  # the offset by the last response, if far from `_offset`
_jumped_at = 0.0


def now() -> float:
    if _offset is None:
        return discord.utils.utcnow().timestamp()
    return time.monotonic() + _offset


def jumped_at() -> float:
    """When the time last leapt forward, as it does after the machine has been suspended."""
    return _jumped_at


def note_date(header: str, sent: float) -> None:
    """Learn from the Date of the response to a request that left at `sent`, in monotonic time."""
    global _offset, _doubted
    try:
        date = parsedate_to_datetime(header).timestamp()
    except ValueError:
        return
    # The Date is rounded down to a second, and was stamped between the request and the response.
    least, most = date - time.monotonic(), date + 1 - sent
    if _offset is not None and not least - _DOUBT_SECONDS < _offset < most + _DOUBT_SECONDS:
        # A proxy's clock may be wrong too, so a large change needs two responses that agree.
        earlier, _doubted = _doubted, least
        if earlier is None or abs(earlier - least) > _DOUBT_SECONDS:
            return
    _offset, _doubted = least if _offset is None else min(_offset, most), None
    note_past(date)


def note_past(moment: float) -> None:
    """Learn that Discord's time is at least `moment`."""
    global _offset, _jumped_at
    if _offset is not None and (behind := moment - now()) > 0:
        _offset += behind
        if behind > _JUMP_SECONDS:
            _jumped_at = moment


def created_at(snowflake: int) -> float:
    return discord.utils.snowflake_time(snowflake).timestamp()
