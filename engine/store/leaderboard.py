"""A server's wallets in order, by chips, staked rounds won or tournament winnings."""

from typing import Literal

from msgspec import Struct
from sqlalchemy import Column, bindparam, func, select

from engine.store.db.connection import Connection, given
from engine.store.schema import wallets

Measure = Literal["chips", "wins", "tournaments"]
PAGE_SIZE = 10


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


class _Queries:
    """Each walks one index, and touches no more wallets than it shows."""

    def __init__(self, score: Column[int]) -> None:
        in_guild = wallets.c.guild_id == bindparam("guild_id")
        self.size = select(func.count()).where(in_guild)
        self.ahead = self.size.where(score > bindparam("score"))
        self.own = select(wallets.c.name, score).filter_by(**given("user_id", "guild_id"))
        self.page = (
            select(wallets.c.user_id, score)
            .where(in_guild)
            .order_by(score.desc(), wallets.c.user_id.desc())
            .limit(PAGE_SIZE)
            .offset(bindparam("skip"))
        )


_QUERIES = {
    "chips": _Queries(wallets.c.balance),
    "wins": _Queries(wallets.c.wins),
    "tournaments": _Queries(wallets.c.winnings),
}


def page(db: Connection, guild_id: int, measure: Measure, number: int, user_id: int) -> Page:
    """A number past the end gives the last page."""
    queries = _QUERIES[measure]
    pages = max(1, -(-db.value(queries.size, guild_id=guild_id) // PAGE_SIZE))
    number = min(max(number, 1), pages)
    skip = (number - 1) * PAGE_SIZE

    def rank_of(score: int) -> int:
        return 1 + int(db.value(queries.ahead, guild_id=guild_id, score=score))

    standings: list[Standing] = []
    for member_id, score in db.rows(queries.page, guild_id=guild_id, skip=skip):
        if not standings:
            rank = rank_of(score)
        elif score != standings[-1].score:
            rank = skip + len(standings) + 1
        name = db.value(queries.own, user_id=member_id, guild_id=guild_id)
        standings.append(Standing(rank, member_id, name, score))
    mine = db.row(queries.own, user_id=user_id, guild_id=guild_id)
    own = Standing(rank_of(mine[1]), user_id, *mine) if mine else None
    return Page(number, pages, tuple(standings), own)
