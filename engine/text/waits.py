"""A wait, read as people type it: "in 20 minutes" or "1h30"."""

import re

from engine.text.languages import Language
from engine.text.messages import msg_for
from engine.text.vocabulary import Vocabulary

DAY = 24 * 60 * 60

# A month and a year are known only so that they can be refused as too long.
_UNITS = {"s": 1, "m": 60, "h": 60 * 60, "d": DAY, "w": 7 * DAY, "mo": 31 * DAY, "y": 365 * DAY}
_WORDS = Vocabulary(
    [msg_for("spellings", "s, sec, secs, second, seconds")],
    [msg_for("spellings", "m, min, mins, minute, minutes")],
    [msg_for("spellings", "h, hr, hrs, hour, hours")],
    [msg_for("spellings", "d, day, days")],
    [msg_for("spellings", "w, week, weeks")],
    [msg_for("spellings", "mo, month, months")],
    [msg_for("spellings", "y, year, years")],
    # Translators: as in "in 20 minutes".
    [msg_for("spellings", "in")],
    # Translators: as in "1 hour and 30 minutes".
    [msg_for("spellings", "and")],
    # Translators: as in "an hour".
    [msg_for("spellings", "a, an, one")],
    # Translators: as in "half an hour".
    [msg_for("spellings", "half a, half an")],
)
_PART = re.compile(r"(\d+(?:[.,]\d\d?)?|a |half a ) ?([a-z]+)[ ,.]*(?:and )?")
_HOURS_AND_MINUTES = re.compile(r"(\d+ ?h ?[0-5]\d)$")  # as in 1h30
_COUNTS = {"a ": 1, "half a ": 0.5}


def read_wait(text: str, language: Language) -> float | None:
    """In seconds. None if it is no wait."""
    words = _in_english(text, language).removeprefix("in ").removesuffix(" from now")
    wait = _HOURS_AND_MINUTES.sub(r"\1m", words)
    parts = _PART.findall(wait)
    if not parts or _PART.sub("", wait) or any(unit not in _UNITS for _, unit in parts):
        return None
    return sum((_COUNTS.get(n) or float(n.replace(",", "."))) * _UNITS[unit] for n, unit in parts)


def is_spelled_out(text: str, language: Language) -> bool:
    """As "in two hours" is."""
    words = _in_english(text, language)
    return not any(map(str.isdigit, words)) and bool({"m", "h"} & set(words.split()))


def _in_english(text: str, language: Language) -> str:
    return _WORDS.read(text, language).strip('"“”`.\\')
