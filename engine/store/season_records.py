"""How each member did in a season: their net, and once it has ended their chips and rank."""

from msgspec import Struct
from sqlalchemy import bindparam, func, select

from engine.games.results import Outcome
from engine.store import stats
from engine.store.db.connection import Connection, given, insert_into
from engine.store.schema import season_records as rows
from engine.store.seasons import Season

_TOTALS = ("net", "chips", "won", "lost", "pushed")
_ZEROS = dict.fromkeys(_TOTALS, 0)
_COUNTS = {"win": "won", "lose": "lost", "push": "pushed"}

_KEY = given("user_id", "guild_id", "season")
_SEASON = given("guild_id", "season")
_ADD = (
    rows.update()
    .filter_by(**_KEY)
    .values({name: rows.c[name] + bindparam(name) for name in _TOTALS})
)
_INSERT = insert_into(rows)
_SELECT = select(*rows.c[(*_TOTALS, "rank")]).filter_by(**_KEY)
_ROUNDS_SO_FAR = select(*(func.sum(rows.c[name]) for name in _COUNTS.values())).filter_by(
    **given("user_id", "guild_id")
)
_PLAYED = rows.update().filter_by(**_KEY).values(played=1)
_STANDINGS = select(*rows.c["user_id", "rank", "chips"]).filter_by(**_SEASON, played=1)
_UNRANKED = _STANDINGS.filter_by(rank=0).order_by(rows.c.chips.desc()).limit(bindparam("most"))
_LAST_RANKED = _STANDINGS.where(rows.c.rank > 0).order_by(rows.c.rank.desc()).limit(1)
_RANK = rows.update().filter_by(**_KEY).values(given("rank"))


class SeasonRecord(Struct, frozen=True):
    net: int = 0
    chips: int = 0
    won: int = 0
    lost: int = 0
    pushed: int = 0
    rank: int = 0  # equal chips share a rank


def load(db: Connection, guild_id: int, user_id: int, season: int) -> SeasonRecord:
    return SeasonRecord(*db.row(_SELECT, user_id=user_id, guild_id=guild_id, season=season) or ())


def add(db: Connection, guild_id: int, user_id: int, season: int, **changes: int) -> None:
    """The caller holds the member's wallet, so nobody else is writing this row."""
    values = {"user_id": user_id, "guild_id": guild_id, "season": season} | _ZEROS | changes
    db.update_or_insert(_ADD, _INSERT, **values, rank=0, played=0)


def note_played(db: Connection, guild_id: int, user_id: int, season: int) -> None:
    key = {"user_id": user_id, "guild_id": guild_id, "season": season}
    db.update_or_insert(_PLAYED, _INSERT, **key, **_ZEROS, rank=0, played=1)


def close(db: Connection, guild_id: int, user_id: int, season: int, chips: int) -> None:
    """Note the final wallet, and the rounds that no earlier season has counted."""
    games = stats.records(db, guild_id, user_id)
    earlier = db.row(_ROUNDS_SO_FAR, user_id=user_id, guild_id=guild_id)
    rounds = {
        name: sum(getattr(game, name) for game in games) - int(counted or 0)
        for name, counted in zip(_COUNTS.values(), earlier, strict=True)
    }
    add(db, guild_id, user_id, season, chips=chips, **rounds)


def count_late(db: Connection, guild_id: int, user_id: int, season: int, outcome: Outcome) -> None:
    """A round that ended after its season was closed."""
    add(db, guild_id, user_id, season, **{_COUNTS[outcome]: 1})


def rank_some(db: Connection, season: Season, most: int) -> bool:
    """Rank the next richest of those who played. True if there may be more."""
    where = {"guild_id": season.guild_id, "season": season.number}
    _, rank, ahead = db.row(_LAST_RANKED, **where) or (0, 0, None)
    unranked = db.rows(_UNRANKED, **where, most=most)
    for user_id, _, chips in unranked:
        season.ranked += 1
        rank, ahead = rank if chips == ahead else season.ranked, chips
        db.change(_RANK, **where, user_id=user_id, rank=rank)
    return len(unranked) == most
