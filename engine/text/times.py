"""A time in the near future, read as people type it."""

import re
import unicodedata

from engine.text.errors import Refused
from engine.text.messages import joined, msg, one_of, typed

START_EXAMPLES = one_of(map(typed, ("in 20 minutes", "2h")))

_WEEK = 7 * 24 * 60 * 60
_LONGEST = 60
_UNITS = {
    **dict.fromkeys(("s", "sec", "secs", "second", "seconds"), 1),
    **dict.fromkeys(("m", "min", "mins", "minute", "minutes"), 60),
    **dict.fromkeys(("h", "hr", "hrs", "hour", "hours"), 60 * 60),
    **dict.fromkeys(("d", "day", "days"), 24 * 60 * 60),
    **dict.fromkeys(("w", "week", "weeks"), _WEEK),
}
_TIMESTAMP = re.compile(r"<t:(\d{1,12})(?::[a-z])?>")
_PART = re.compile(r"(\d+(?:[.,]\d\d?)?|an? |half an? ) ?([a-z]+)[ ,]*(?:and )?")
_HOURS_AND_MINUTES = re.compile(r"(\d+ ?h ?[0-5]\d)$")  # as in 1h30
_WORDS = {"a ": 1, "an ": 1, "half a ": 0.5, "half an ": 0.5}


def read_start(text: str, now: float) -> float:
    """A wait such as "in 20 minutes" or "1h30", or a Discord timestamp, up to a week ahead."""
    text = " ".join(unicodedata.normalize("NFKC", text).casefold().split()).strip('"“”`.\\')
    stamp = _TIMESTAMP.fullmatch(text)
    start = int(stamp[1]) if stamp else now + _seconds(text)
    if start <= now:
        raise Refused(msg("That time is not in the future."))
    if start > now + _WEEK:
        raise Refused(msg("A tournament can start up to a week ahead."))
    return start


def _seconds(text: str) -> float:
    wait = _HOURS_AND_MINUTES.sub(r"\1m", text.removeprefix("in ").removesuffix(" from now"))
    parts = _PART.findall(wait) if len(wait) <= _LONGEST else []
    if not parts or _PART.sub("", wait) or any(unit not in _UNITS for _, unit in parts):
        how = msg(
            "Write the start as {examples}, or as a Discord timestamp.", examples=START_EXAMPLES
        )
        raise Refused(joined(" ", how, msg("I cannot tell a time of day without your time zone.")))
    return sum((_WORDS.get(n) or float(n.replace(",", "."))) * _UNITS[unit] for n, unit in parts)
