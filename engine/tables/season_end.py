"""End a server's season: at one moment for the wallets, and then in many short jobs.

Every job can be run again, so neither a kill nor a second process ends a season twice.
"""

from datetime import UTC, timedelta
from zoneinfo import ZoneInfo

from engine.games.guild_settings import GuildSettings
from engine.store import (
    guild_settings,
    leagues,
    live_tables,
    season_records,
    seasons,
    seats,
    server_calendar,
    wallets,
)
from engine.store.db.connection import Connection
from engine.store.members import Place
from engine.store.schema import DAY
from engine.store.seasons import Season
from engine.tables.apply_step import apply_step, context_for
from engine.tables.quarantine import quarantine_if_unplayable
from engine.tables.restore import load_safe
from engine.tables.table_state import TableState, state_of
from engine.text.errors import Refused
from engine.text.messages import msg
from engine.text.wall_clock import date_at, midnight_before

# A worker serves no click during a job.
_WALLETS_A_JOB, _RANKS_A_JOB = 200, 1000
_WAIT_SECONDS = 5  # between looks at the tables that are still playing
_ANNOUNCE_RETRY_SECONDS = 60

STILL_COUNTING = msg(
    "Season {number} is still being counted. That ends with its last game for chips."
)


def schedule(db: Connection, place: Place, now: float) -> float | None:
    """After `seasons:` is set, in the channel where the top ten will be named. Returns the end."""
    season = seasons.load(db, place.guild_id, seasons.current(db, place.guild_id), lock=True)
    season.channel_id = place.channel_id
    _open(db, season, now)
    return season.due_at


def move_to_zone(db: Connection, guild_id: int, zone: str, now: float) -> None:
    """A monthly season keeps its date, and its hour too if the date has begun in either zone."""
    season = seasons.load(db, guild_id, seasons.current(db, guild_id), lock=True)
    if season.due_at is None or season.due_at <= now:
        return
    first = date_at(season.due_at + DAY, UTC).replace(day=1)  # no zone is a day from UTC
    if (due_at := midnight_before(first, ZoneInfo(zone))) > now:
        season.due_at = due_at
        seasons.save(db, season)


def endable(db: Connection, guild_id: int) -> int:
    """The season that a manager may end now, or a refusal."""
    if guild_settings.load(db, guild_id).seasons == "off":
        raise Refused(msg("This server has no seasons. /settings change seasons: turns them on."))
    if ended := being_counted(db, guild_id):
        raise Refused(STILL_COUNTING.fill(number=ended))
    return seasons.current(db, guild_id)


def being_counted(db: Connection, guild_id: int) -> int | None:
    """The season that has ended, but whose members are not all ranked yet."""
    last = seasons.current(db, guild_id) - 1
    return last if seasons.load(db, guild_id, last).stage == "settling" else None


def end_now(db: Connection, place: Place, number: int, now: float) -> None:
    season = seasons.load(db, place.guild_id, number, lock=True)
    if season.stage != "open" or number != endable(db, place.guild_id):
        raise Refused(msg("Season {number} has already ended.", number=number))
    _end(db, season, place.channel_id, now)


def advance(db: Connection, guild_id: int, number: int, now: float) -> Season | None:
    """Do the next piece of what is due. None if nothing is.

    If the season that it returns is ranked, the caller names the top ten and then calls `finish`.
    """
    season = seasons.load(db, guild_id, number, lock=True)
    if season.due_at is None or season.due_at > now:
        return None
    if season.stage == "open":
        if being_counted(db, guild_id):
            season.due_at = now + _WAIT_SECONDS
        else:
            _end(db, season, season.channel_id, now)
    elif season.stage == "settling":
        _settle_some(db, season, now)
    if season.stage == "ranked":
        season.due_at = now + _ANNOUNCE_RETRY_SECONDS
    seasons.save(db, season)
    return season


def finish(db: Connection, guild_id: int, number: int) -> None:
    season = seasons.load(db, guild_id, number, lock=True)
    season.stage, season.due_at = "done", None
    seasons.save(db, season)


def wind_up_table(db: Connection, table_id: int, now: float) -> TableState | None:
    """Have a table return an ended season's stakes once it can. None if that changed nothing."""
    try:
        if not (table := load_safe(db, table_id, now)):
            return None
        context = context_for(db, table, now)
        if not (context.season_over and (step := table.game.wind_up(context))):
            return None
        if table.league_id and (start := table.clock.wait.at):
            leagues.open_again(db, table.league_id, start, now)
        apply_step(db, table, step, now)
        live_tables.save(db, table, now)
        return state_of(db, table, now)
    except Exception as fault:
        return quarantine_if_unplayable(db, table_id, fault, now)


def _open(db: Connection, season: Season, now: float) -> None:
    settings = guild_settings.load(db, season.guild_id)
    is_monthly = settings.seasons == "monthly"
    season.due_at = (season.due_at or _next_month(now, settings)) if is_monthly else None
    seasons.save(db, season)


def _next_month(now: float, settings: GuildSettings) -> float:
    today = server_calendar.date_of(server_calendar.day_of(now, settings))
    later = today.replace(day=1) + timedelta(days=31)
    return midnight_before(later.replace(day=1), ZoneInfo(settings.timezone))


def _end(db: Connection, season: Season, announce_in: int, now: float) -> None:
    db.lock_guild(season.guild_id, shared=False)
    _open(db, Season(season.guild_id, season.number + 1, channel_id=season.channel_id), now)
    season.stage, season.channel_id = "settling", announce_in
    season.ended_at = season.due_at = now
    season.reset_to = guild_settings.load(db, season.guild_id).opening_chips
    seasons.save(db, season)


def _settle_some(db: Connection, season: Season, now: float) -> None:
    if wallets.reset_some(db, season, _WALLETS_A_JOB, now):
        return
    if seats.tables_with_stakes(db, season.guild_id, season.number):
        season.due_at = now + _WAIT_SECONDS
    elif not season_records.rank_some(db, season, _RANKS_A_JOB):
        season.stage = "ranked"
