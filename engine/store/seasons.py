"""Each server's seasons, and how far the end of one has got."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import asdict
from sqlalchemy import bindparam, func, select

from engine.store.db.connection import Connection, given, insert_into
from engine.store.schema import seasons
from engine.store.wake_times import shard_of

FIRST = 1
# An ended season is settling until every member is ranked, and done once the top ten are named.
Stage = Literal["open", "settling", "ranked", "done"]

_KEY = given("guild_id", "number")
_LATEST = select(func.max(seasons.c.number)).filter_by(**given("guild_id"))
_LATEST_RANKED = _LATEST.where(seasons.c.stage != "open", seasons.c.stage != "settling")
_SELECT = seasons.select().filter_by(**_KEY)
_LOCK = _SELECT.with_for_update()
_DUE = (
    seasons.select()
    .where(seasons.c.due_at <= bindparam("now"), shard_of(seasons.c.guild_id) == bindparam("shard"))
    .order_by(seasons.c.due_at)
    .limit(100)
)
_INSERT = insert_into(seasons)
_UPDATE = (
    seasons.update()
    .filter_by(**_KEY)
    .values(given(*(column.name for column in seasons.c if not column.primary_key)))
)


class Season(Struct):
    """A row of `seasons`. A job changes it in place and then saves it."""

    guild_id: int
    number: int
    stage: Stage = "open"
    channel_id: int = 0
    due_at: float | None = None
    ended_at: float | None = None
    reset_to: int = 0
    ranked: int = 0


def current(db: Connection, guild_id: int) -> int:
    """The open season's number. This takes the server's lock, so it holds until the commit."""
    db.lock_guild(guild_id, shared=True)
    return int(db.value(_LATEST, guild_id=guild_id) or FIRST)


def latest_ranked(db: Connection, guild_id: int) -> int:
    """0 if no season has been ranked."""
    return int(db.value(_LATEST_RANKED, guild_id=guild_id) or 0)


def load(db: Connection, guild_id: int, number: int, *, lock: bool = False) -> Season:
    row = db.row(_LOCK if lock else _SELECT, guild_id=guild_id, number=number)
    return Season(*row) if row else Season(guild_id, number)


def save(db: Connection, season: Season) -> None:
    db.update_or_insert(_UPDATE, _INSERT, **asdict(season))


def due(db: Connection, shard_id: int, shard_count: int, now: float) -> list[Season]:
    return [Season(*row) for row in db.rows(_DUE, now=now, shard=shard_id, shard_count=shard_count)]
