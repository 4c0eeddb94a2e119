"""A server's days and weeks, which turn at its own midnight and never go back.

Days are numbered from 1970. A change of zone leaves a `ZoneChange` in the settings, so that the
new zone neither repeats a day or a week nor cuts the week short.
"""

from datetime import date, timedelta
from zoneinfo import ZoneInfo

from engine.games.guild_settings import GuildSettings, ZoneChange
from engine.structs import replace
from engine.text.wall_clock import date_at, midnight_before

_FIRST_DATE = date(1970, 1, 1)
_FIRST_WEEKDAY = 3  # 1970 began on a Thursday


def local_day(moment: float, settings: GuildSettings) -> int:
    """What the zone's own calendar shows, whatever zone the server was in before."""
    return (date_at(moment, ZoneInfo(settings.timezone)) - _FIRST_DATE).days


def day_of(moment: float, settings: GuildSettings) -> int:
    """The latest day that has begun for anybody in the server."""
    day, change = local_day(moment, settings), settings.zone_change
    return max(day, change.day + (moment >= change.day_ends)) if change else day


def week_of(moment: float, settings: GuildSettings) -> int:
    week, change = _week(local_day(moment, settings)), settings.zone_change
    if not change:
        return week
    return change.week if moment < change.week_ends else max(week, change.week)


def date_of(day: int) -> date:
    return _FIRST_DATE + timedelta(day)


def day_end(day: int, settings: GuildSettings) -> float:
    return midnight_before(date_of(day + 1), ZoneInfo(settings.timezone))


def in_zone(settings: GuildSettings, zone: str, now: float) -> GuildSettings:
    """The settings of a server that moves to `zone` now."""
    day, week, last = day_of(now, settings), week_of(now, settings), settings.zone_change
    day_ends = day_end(day, settings)
    if last and last.day == day:  # somebody's /daily may still end at an earlier zone's midnight
        day_ends = min(day_ends, last.day_ends)
    moved = replace(settings, timezone=zone)
    week_ends = _week_end(week, moved)
    if week_ends <= now:  # it is Monday there already, so this week ends when it was going to
        week_ends = last.week_ends if last and last.week == week else _week_end(week, settings)
    return replace(moved, zone_change=ZoneChange(day, day_ends, week, week_ends))


def _week(day: int) -> int:
    return (day + _FIRST_WEEKDAY) // 7


def _week_end(week: int, settings: GuildSettings) -> float:
    return day_end(week * 7 + 6 - _FIRST_WEEKDAY, settings)
