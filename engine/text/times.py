"""A time in the near future, read as people type it. docs/times.md lists the forms."""

import re
from contextlib import suppress
from datetime import date, timedelta, tzinfo
from zoneinfo import ZoneInfo

from engine.text.errors import Refused
from engine.text.languages import ENGLISH, Language
from engine.text.messages import Text, joined, msg, msg_for, one_of, plural, typed
from engine.text.typed_time import TypedDate, TypedTime, could_be, take_apart, tidied
from engine.text.vocabulary import QUOTES
from engine.text.waits import DAY, is_spelled_out, read_wait
from engine.text.wall_clock import date_at, moment_at, next_moment

START_EXAMPLES = one_of(
    (msg_for("typed time", "in 20 minutes"), msg_for("typed time", "Friday 20:00"))
)
MOST_DAYS_AHEAD = 30

_TIMESTAMP = re.compile(r"<t:(\d{1,12})(?::[a-zA-Z])?>")
# In most languages but English, "21h30" and "21 horas" are also times of day.
_CLOCK_TIME = re.compile(r"(00?|(0?[7-9]|1\d|2[0-3])([.,]\d\d)?) ?h(?!our)")
_TIME_OR_DATE = re.compile(r"(0?[1-9]|1\d|2[0-4])\.(0[1-9]|1[0-2])")
_HOW = msg("Write the start as {examples}, or as a Discord timestamp.", examples=START_EXAMPLES)
_TIME_OR_WAIT = msg(
    'That could be a time of day or a wait. For a time, add the day, such as "today". For a '
    'wait, begin with "in".'
)
_TOO_FAR = plural(
    "A tournament can start up to {count} day ahead.",
    "A tournament can start up to {count} days ahead.",
    MOST_DAYS_AHEAD,
)


def read_start(text: str, language: Language, now: float, zone: str) -> float:
    """A wait, a Discord timestamp, or a time of day, which is in `zone` unless it names its own."""
    start = _moment(tidied(text, _HOW).strip().strip(QUOTES + ".\\"), language, now, zone)
    if start <= now:
        raise Refused(msg("That time is not in the future."))
    if start > now + MOST_DAYS_AHEAD * DAY:
        raise Refused(_TOO_FAR)
    return start


def _moment(text: str, language: Language, now: float, zone: str) -> float:
    if stamp := _TIMESTAMP.fullmatch(text):
        return int(stamp[1])
    if (wait := read_wait(text, language)) is not None:
        if language is not ENGLISH and _CLOCK_TIME.match(text.casefold()):
            raise Refused(_TIME_OR_WAIT)
        return now + wait
    if is_spelled_out(text, language):
        raise Refused(joined(" ", _HOW, msg("Write numbers in digits.")))
    if text.isdecimal():
        raise _bare_number(int(text))
    if _TIME_OR_DATE.fullmatch(text):
        raise Refused(joined(" ", msg("That could be a time of day or a date."), _HOW))
    given = take_apart(text, language, _HOW)
    if given.says_every:
        raise Refused(joined(" ", msg("A tournament starts only once."), _HOW))
    return _local_moment(given, now, given.zone or ZoneInfo(zone))


def _bare_number(number: int) -> Refused:
    if number > 24 * 60:
        return Refused(_HOW)
    hours = (number % 12, number % 12 + 12) if 1 <= number <= 12 else (number,)
    clocks: list[Text] = [typed(f"{hour:02}:00") for hour in hours if hour <= 24]
    waits = (
        msg_for("typed time", "in {number} min", number=str(number)),
        msg_for("typed time", "in {number} h", number=str(number)),
    )
    return could_be(*clocks, *waits)


def _local_moment(given: TypedTime, now: float, zone: tzinfo) -> float:
    today = date_at(now, zone)
    day = _date(given.date, today) if given.date else None
    if given.days_ahead is not None:
        day = today + timedelta(given.days_ahead)
    clock = given.clock(_HOW)
    if day:
        if given.weekday not in (None, day.weekday()):
            raise Refused(msg("{date} is not that day of the week.", date=day.isoformat()))
        return moment_at(day, clock, zone)
    if given.says_next and given.weekday is not None:
        return moment_at(_next(given.weekday, today), clock, zone)
    return next_moment(now, clock, zone, given.weekday)


def _next(weekday: int, today: date) -> date:
    """Said on a Tuesday, "next Friday" is this week's to some and next week's to others."""
    next_weeks = today + timedelta(7 + weekday - today.weekday())
    if weekday > today.weekday():
        raise _either_day(next_weeks - timedelta(7), next_weeks)
    return next_weeks


def _date(given: TypedDate, today: date) -> date:
    orders = {(given.month, given.day)}
    if given.either_order:
        orders.add((given.day, given.month))
    readings = [day for order in orders if (day := _nearest(today, given.year, *order))]
    if not readings:
        raise Refused(msg("There is no such date."))
    if len(readings) > 1:
        coming = (_nearest(today + timedelta(182), given.year, *order) for order in orders)
        raise _either_day(*sorted(filter(None, coming)))
    return readings[0]


def _nearest(today: date, year: int | None, month: int, day: int) -> date | None:
    dates = []
    for each in range(today.year - 1, today.year + 2) if year is None else (year,):
        with suppress(ValueError):
            dates.append(date(each, month, day))
    nearest = min(dates, key=lambda each: abs(each - today), default=None)
    if nearest and nearest.year > today.year + 1:  # and the calendar ends with 9999
        raise Refused(_TOO_FAR)
    return nearest


def _either_day(*days: date) -> Refused:
    readings = one_of(typed(day.isoformat()) for day in days)
    return Refused(
        msg("That day could be {readings}. Write one of those, with a time.", readings=readings)
    )
