"""Read a date as people type one."""

import re
from contextlib import suppress
from datetime import date, datetime

_FORMS = ("%Y %m %d", "%Y %b %d", "%d %b %Y", "%d %B %Y", "%b %d %Y", "%B %d %Y", "%d %m %Y")


def read_day(text: str) -> date | None:
    """None if it is no date, or could be either of two, as 01/02/2027 could."""
    spaced = re.sub(r"^(\d{4})(\d\d)(\d\d)$", r"\1 \2 \3", text)
    words = " ".join(re.findall(r"\d+|[a-z]+", re.sub(r"(?<=\d)(st|nd|rd|th)", "", spaced.lower())))
    days = set()
    for form in _FORMS if "." in text else (*_FORMS, "%m %d %Y"):  # with dots, the day is first
        with suppress(ValueError):
            days.add(datetime.strptime(words, form).date())
    return days.pop() if len(days) == 1 else None
