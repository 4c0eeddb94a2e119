"""A server's members in order: by their wallets, by net winnings, or as a season ended."""

from typing import Literal

from msgspec import Struct
from sqlalchemy import Column, bindparam, func, select

from engine.store import schema, season_records, seasons, weekly_nets
from engine.store.db.connection import Connection, given
from engine.store.schema import wallets
from engine.store.season_records import SeasonRecord
from engine.store.seasons import Season

Measure = Literal["chips", "wins", "tournaments", "week", "season"]
PAGE_SIZE = 10

_NAME = select(wallets.c.name).filter_by(**given("user_id", "guild_id"))


class Standing(Struct, frozen=True):
    rank: int  # equal scores share one
    user_id: int
    name: str
    score: int


class Page(Struct, frozen=True):
    number: int  # from 1
    pages: int
    standings: tuple[Standing, ...]
    own: Standing | None
    season: Season  # the present one


class PastSeason(Struct, frozen=True):
    season: Season
    pages: int  # a season each, the latest first
    standings: tuple[Standing, ...]
    own: SeasonRecord


class _Queries:
    """Each walks one index, and touches no more members than it shows."""

    def __init__(self, score: Column[int], period: Column[int] | None = None) -> None:
        user_id = score.table.c.user_id
        listed = [score.table.c.guild_id == bindparam("guild_id")]
        listed += [] if period is None else [period == bindparam("period")]
        self.size = select(func.count()).where(*listed)
        self.ahead = self.size.where(score > bindparam("score"))
        self.own = select(score).where(*listed, user_id == bindparam("user_id"))
        self.page = (
            select(user_id, score)
            .where(*listed)
            .order_by(score.desc(), user_id.desc())
            .limit(PAGE_SIZE)
            .offset(bindparam("skip"))
        )


_QUERIES = {
    "chips": _Queries(wallets.c.balance),
    "wins": _Queries(wallets.c.wins),
    "tournaments": _Queries(wallets.c.winnings),
    "week": _Queries(*schema.weekly_nets.c["net", "week"]),
    "season": _Queries(*schema.season_records.c["net", "season"]),
}


def page(
    db: Connection, guild_id: int, measure: Measure, number: int, user_id: int, now: float
) -> Page:
    """A number past the end gives the last page."""
    season = seasons.load(db, guild_id, seasons.current(db, guild_id))
    period = weekly_nets.week_of(now) if measure == "week" else season.number
    queries, listed = _QUERIES[measure], {"guild_id": guild_id, "period": period}
    pages = max(1, -(-db.value(queries.size, **listed) // PAGE_SIZE))
    number = min(max(number, 1), pages)
    skip = (number - 1) * PAGE_SIZE

    def rank_of(score: int) -> int:
        return 1 + int(db.value(queries.ahead, **listed, score=score))

    standings: list[Standing] = []
    for member_id, score in db.rows(queries.page, **listed, skip=skip):
        if not standings:
            rank = rank_of(score)
        elif score != standings[-1].score:
            rank = skip + len(standings) + 1
        standings.append(_standing(db, guild_id, member_id, rank, score))
    mine = db.value(queries.own, **listed, user_id=user_id)
    own = None if mine is None else _standing(db, guild_id, user_id, rank_of(mine), mine)
    return Page(number, pages, tuple(standings), own, season)


def past_season(db: Connection, guild_id: int, page: int, user_id: int) -> PastSeason | None:
    """None until a season has been ranked. A page past the end gives the first season."""
    if not (latest := seasons.latest_ranked(db, guild_id)):
        return None
    number = max(seasons.FIRST, latest + 1 - max(page, 1))
    own = season_records.load(db, guild_id, user_id, number)
    return PastSeason(
        seasons.load(db, guild_id, number), latest, top_ten(db, guild_id, number), own
    )


def top_ten(db: Connection, guild_id: int, season: int) -> tuple[Standing, ...]:
    best = season_records.best(db, guild_id, season, PAGE_SIZE)
    return tuple(_standing(db, guild_id, *each) for each in best)


def _standing(db: Connection, guild_id: int, user_id: int, rank: int, score: int) -> Standing:
    return Standing(rank, user_id, db.value(_NAME, user_id=user_id, guild_id=guild_id), score)
