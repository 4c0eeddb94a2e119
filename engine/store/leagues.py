"""Each server's leagues: their terms, their next evening, and what is yet to be posted."""

from typing import Literal

import msgspec
from msgspec import Struct
from sqlalchemy import bindparam, select

from engine.games.poker.tournament.league import Terms
from engine.store.db.connection import Connection, given, insert_into
from engine.store.schema import leagues
from engine.store.wake_times import shard_of
from engine.text.weekly import Weekly


class LeaguePost(Struct, frozen=True):
    """Something that the league's channel is to be told."""

    kind: Literal["skipped", "missed", "wrong channel", "no events", "event refused", "champion"]
    evening: float = 0  # the last that it is about
    count: int = 1  # of evenings


class Event(Struct, frozen=True):
    """An evening, as it stands in the server's Events."""

    name: str
    start: float
    id: int = 0  # 0 if Discord has none, or would not take it


class League(Struct, kw_only=True):
    """A job changes it in place and then saves it. A field can be added with a default."""

    id: int
    guild_id: int
    channel_id: int
    parent_id: int | None = None  # if that is a thread
    name: str
    when: Weekly
    terms: Terms
    next_at: float  # the first evening that has no lobby yet
    last_at: float = 0  # the last that had one, or was skipped
    # An ending league waits for its last evening's result.
    stage: Literal["running", "ending", "ended"] = "running"
    table_id: int = 0  # of its latest lobby
    role_id: int = 0  # for its champion
    in_events: bool = False
    event: Event | None = None
    unposted: tuple[LeaguePost, ...] = ()


_DECODER = msgspec.json.Decoder(League)
_SELECT = select(leagues.c.league).filter_by(**given("id"))
_LOCK = _SELECT.with_for_update()
_OF_GUILD = select(leagues.c.league).filter_by(**given("guild_id")).order_by(leagues.c.id.desc())
_DUE = (
    select(leagues.c.id, leagues.c.guild_id)
    .where(leagues.c.due_at <= bindparam("now"), shard_of(leagues.c.guild_id) == bindparam("shard"))
    .order_by(leagues.c.due_at)
    .limit(100)
)
_INSERT = insert_into(leagues)
_UPDATE = leagues.update().filter_by(**given("id")).values(given("due_at", "league"))
_WAKE = leagues.update().filter_by(**given("id")).values(given("due_at"))


def load(db: Connection, league_id: int, *, lock: bool = True) -> League | None:
    saved = db.value(_LOCK if lock else _SELECT, id=league_id)
    return _DECODER.decode(saved) if saved else None


def of_guild(db: Connection, guild_id: int) -> list[League]:
    """The newest first."""
    return [_DECODER.decode(saved) for (saved,) in db.rows(_OF_GUILD, guild_id=guild_id)]


def save(db: Connection, league: League, due_at: float | None) -> None:
    saved = msgspec.json.encode(league)
    db.update_or_insert(
        _UPDATE, _INSERT, id=league.id, guild_id=league.guild_id, due_at=due_at, league=saved
    )


def wake(db: Connection, league_id: int, now: float) -> None:
    db.change(_WAKE, id=league_id, due_at=now)


def open_again(db: Connection, league_id: int, start: float, now: float) -> None:
    """A season's end has called off the lobby for this start, which the new season can play."""
    if (league := load(db, league_id)) and start > now:
        league.next_at = start
        save(db, league, now)


def due(db: Connection, shard_id: int, shard_count: int, now: float) -> list[tuple[int, int]]:
    """The id and server of each."""
    return db.rows(_DUE, now=now, shard=shard_id, shard_count=shard_count)
