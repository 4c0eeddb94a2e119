"""A server's members in order: by their wallets, by net winnings, or as a season ended.

A board has only those who finished a staked round in its period, and are neither barred nor known
to have left.
"""

from typing import Literal

from msgspec import Struct
from sqlalchemy import BigInteger, Column, ColumnElement, bindparam, func, select, union

from engine.store import absences, bars, guild_settings, schema, season_records, seasons
from engine.store.db.connection import Connection, given
from engine.store.schema import wallets
from engine.store.season_records import SeasonRecord
from engine.store.seasons import Season
from engine.store.server_calendar import week_of

Measure = Literal["chips", "wins", "tournaments", "week", "season"]
PAGE_SIZE = 10
_MOST_AHEAD = 30  # members ranked above a page or its reader, who are also checked for leaving

_NAME = select(wallets.c.name).filter_by(**given("user_id", "guild_id"))


class Standing(Struct, frozen=True):
    rank: int  # equal scores share a rank
    user_id: int
    name: str
    score: int
    tied: bool = False  # with anyone on the board, on whichever page


class Page(Struct, frozen=True):
    number: int  # from 1
    pages: int
    standings: tuple[Standing, ...]
    own: Standing | None
    season: Season  # the present one
    depends_on: tuple[int, ...]  # users to ask Discord about, in case they have left


class PastSeason(Struct, frozen=True):
    season: Season
    pages: int  # a season each, the latest first
    standings: tuple[Standing, ...]
    members: int
    own: Standing | None
    record: SeasonRecord
    depends_on: tuple[int, ...]


class _Queries:
    """Each uses one index. They include absent members: filtering here is three times slower."""

    def __init__(self, score: Column[int], *played: ColumnElement[bool]) -> None:
        user_id, absent = score.table.c.user_id, union(absences.ABSENT, bars.BARRED).subquery()
        listed = [score.table.c.guild_id == bindparam("guild_id"), *played]
        self.size = select(func.count()).where(*listed)
        self.ahead = self.size.where(score > bindparam("score"))
        self.own = select(score).where(*listed, user_id == bindparam("user_id"))
        their_score = select(score).where(*listed, user_id == absent.c.user_id)
        self.absent = select(absent.c.user_id, their_score.scalar_subquery())
        self.rows = (
            select(user_id, score)
            .where(*listed)
            .order_by(score.desc(), user_id.desc())
            .limit(bindparam("most"))
            .offset(bindparam("skip"))
        )


_PERIOD = bindparam("period", type_=BigInteger)
_WEEKS, _SEASONS = schema.weekly_nets.c, schema.season_records.c
_QUERIES = {
    "chips": _Queries(wallets.c.balance, wallets.c.played_season == _PERIOD),
    "wins": _Queries(wallets.c.wins, wallets.c.played_season > 0),
    "tournaments": _Queries(wallets.c.winnings, wallets.c.played_tournament == 1),
    "week": _Queries(_WEEKS.net, _WEEKS.week == _PERIOD, _WEEKS.played == 1),
    "season": _Queries(_SEASONS.net, _SEASONS.season == _PERIOD, _SEASONS.played == 1),
}
_FINAL = _Queries(_SEASONS.chips, _SEASONS.season == _PERIOD, _SEASONS.played == 1)


class _Board:
    """The queries' results, without the absent: those who have left, or are barred."""

    def __init__(self, db: Connection, queries: _Queries, guild_id: int, period: int) -> None:
        self._db, self._queries, self._guild_id = db, queries, guild_id
        self._which = {"guild_id": guild_id, "period": period}
        absent = db.rows(queries.absent, **self._which)
        self._absent = {user_id: score for user_id, score in absent if score is not None}

    def size(self) -> int:
        return int(self._db.value(self._queries.size, **self._which)) - len(self._absent)

    def standings(self, skip: int = 0) -> tuple[Standing, ...]:
        found: list[Standing] = []
        rows = self._rows(skip, PAGE_SIZE + 1)  # the last may tie with the next page's first
        scores = [score for _, score in rows]
        for user_id, score in rows[:PAGE_SIZE]:
            if not found:
                rank = self._rank_of(score) if skip else 1
            elif score != found[-1].score:
                rank = skip + len(found) + 1
            tied = rank <= skip or scores.count(score) > 1
            found.append(self._standing(user_id, rank, score, tied))
        return tuple(found)

    def own(self, user_id: int) -> Standing | None:
        score = self._db.value(self._queries.own, **self._which, user_id=user_id)
        if score is None or user_id in self._absent:
            return None
        rank = self._rank_of(score)
        return self._standing(user_id, rank, score, self._rank_of(score - 1) > rank + 1)

    def depends_on(self, shown: tuple[Standing, ...], own: Standing | None) -> tuple[int, ...]:
        """The users whose leaving would change these ranks: those shown, then the best."""
        ahead = max(shown[0].rank if shown else 1, own.rank if own else 1) - 1
        best = (user_id for user_id, _ in self._rows(0, min(ahead, _MOST_AHEAD)))
        return (*(standing.user_id for standing in shown), *best)

    def _rows(self, skip: int, most: int) -> list[tuple[int, int]]:
        absent = self._absent
        rows = self._db.rows(self._queries.rows, **self._which, skip=skip, most=most + len(absent))
        if not rows:
            return []
        # The query counted the absent among those that it skipped, so as many more must go.
        first_user, first_score = rows[0]
        more = sum((score, user) > (first_score, first_user) for user, score in absent.items())
        return [row for row in rows if row[0] not in absent][more : more + most]

    def _rank_of(self, score: int) -> int:
        ahead = int(self._db.value(self._queries.ahead, **self._which, score=score))
        return 1 + ahead - sum(other > score for other in self._absent.values())

    def _standing(self, user_id: int, rank: int, score: int, tied: bool) -> Standing:
        name = self._db.value(_NAME, user_id=user_id, guild_id=self._guild_id)
        return Standing(rank, user_id, name, score, tied)


def page(
    db: Connection, guild_id: int, measure: Measure, number: int, user_id: int, now: float
) -> Page:
    """A number past the end gives the last page."""
    season = seasons.load(db, guild_id, seasons.current(db, guild_id))
    period = week_of(now, guild_settings.load(db, guild_id)) if measure == "week" else season.number
    board = _Board(db, _QUERIES[measure], guild_id, period)
    pages = max(1, -(-board.size() // PAGE_SIZE))
    number = min(max(number, 1), pages)
    shown, own = board.standings((number - 1) * PAGE_SIZE), board.own(user_id)
    return Page(number, pages, shown, own, season, board.depends_on(shown, own))


def past_season(db: Connection, guild_id: int, page: int, user_id: int) -> PastSeason | None:
    """None until a season has been ranked. A page past the end gives the first season."""
    if not (latest := seasons.latest_ranked(db, guild_id)):
        return None
    number = max(seasons.FIRST, latest + 1 - max(page, 1))
    board = _Board(db, _FINAL, guild_id, number)
    shown, own = board.standings(), board.own(user_id)
    return PastSeason(
        season=seasons.load(db, guild_id, number),
        pages=latest,
        standings=shown,
        members=board.size(),
        own=own,
        record=season_records.load(db, guild_id, user_id, number),
        depends_on=board.depends_on(shown, own),
    )


def top_ten(db: Connection, guild_id: int, season: int) -> tuple[Standing, ...]:
    return _Board(db, _FINAL, guild_id, season).standings()
