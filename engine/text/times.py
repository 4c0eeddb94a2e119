"""A time in the near future, read as people type it."""

import re
import unicodedata

from engine.text.errors import Refused
from engine.text.languages import ENGLISH, Language
from engine.text.messages import joined, msg, msg_for, one_of
from engine.text.vocabulary import QUOTES, Vocabulary

START_EXAMPLES = one_of((msg_for("typed time", "in 20 minutes"), msg_for("typed time", "2h")))

_WEEK = 7 * 24 * 60 * 60
_LONGEST = 60
_UNITS = {"s": 1, "m": 60, "h": 60 * 60, "d": 24 * 60 * 60, "w": _WEEK}
_WORDS = Vocabulary(
    [msg_for("spellings", "s, sec, secs, second, seconds")],
    [msg_for("spellings", "m, min, mins, minute, minutes")],
    [msg_for("spellings", "h, hr, hrs, hour, hours")],
    [msg_for("spellings", "d, day, days")],
    [msg_for("spellings", "w, week, weeks")],
    # Translators: as in "in 20 minutes".
    [msg_for("spellings", "in")],
    # Translators: as in "1 hour and 30 minutes".
    [msg_for("spellings", "and")],
    # Translators: as in "an hour".
    [msg_for("spellings", "a, an, one")],
    # Translators: as in "half an hour".
    [msg_for("spellings", "half a, half an")],
)
_TIMESTAMP = re.compile(r"<t:(\d{1,12})(?::[a-z])?>")
_PART = re.compile(r"(\d+(?:[.,]\d\d?)?|a |half a ) ?([a-z]+)[ ,.]*(?:and )?")
_HOURS_AND_MINUTES = re.compile(r"(\d+ ?h ?[0-5]\d)$")  # as in 1h30
# In most languages but English, "21h30" and "21 horas" are also times of day.
_CLOCK_TIME = re.compile(r"(00?|(0?[7-9]|1\d|2[0-3])([.,]\d\d)?) ?h(?!our)")
_HOW = msg("Write the start as {examples}, or as a Discord timestamp.", examples=START_EXAMPLES)
_TWO_READINGS = msg(
    "That could be a time of day, which I cannot tell without your time zone, or a wait: for a "
    'wait, begin with "in".'
)
_IN_DIGITS = msg("Write numbers in digits.")
_NO_TIME_ZONE = msg("I cannot tell a time of day without your time zone.")
_COUNTS = {"a ": 1, "half a ": 0.5}


def read_start(text: str, language: Language, now: float) -> float:
    """A wait such as "in 20 minutes" or "1h30", or a Discord timestamp, up to a week ahead."""
    text = unicodedata.normalize("NFKC", text)
    if language is not ENGLISH and _CLOCK_TIME.match(text.casefold().strip().strip(QUOTES)):
        raise Refused(joined(" ", _TWO_READINGS, _HOW))
    text = _WORDS.read(text, language).strip('"“”`.\\')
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
        is_spelled_out = not any(map(str.isdigit, wait)) and _UNITS.keys() & wait.split()
        raise Refused(joined(" ", _HOW, _IN_DIGITS if is_spelled_out else _NO_TIME_ZONE))
    return sum((_COUNTS.get(n) or float(n.replace(",", "."))) * _UNITS[unit] for n, unit in parts)
