"""Between moments and what a zone's clocks and calendars show."""

from datetime import date, datetime, time, timedelta, tzinfo


def date_at(moment: float, zone: tzinfo) -> date:
    return datetime.fromtimestamp(moment, zone).date()


def moment_at(day: date, clock: timedelta, zone: tzinfo) -> float:
    """A time that the clocks skip moves on by the gap, and one that they repeat is the first."""
    return (datetime.combine(day, time(), zone) + clock).timestamp()


def midnight_before(day: date, zone: tzinfo) -> float:
    return moment_at(day, timedelta(), zone)


def next_moment(after: float, clock: timedelta, zone: tzinfo, weekday: int | None = None) -> float:
    """When the clocks next show that time, on any day or on that day of the week."""
    today = date_at(after, zone)
    # From yesterday, since a gap just before midnight moves a time into the next day.
    days = (today + timedelta(ahead) for ahead in range(-1, 9))
    moments = (moment_at(day, clock, zone) for day in days if weekday in (None, day.weekday()))
    return next(moment for moment in moments if moment > after)
