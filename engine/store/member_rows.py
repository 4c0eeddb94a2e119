"""Every row that is a member's own, in all servers.

The ledger and the history have no bound, and a worker serves nobody else during a job. So where
they are long, they are read in many short jobs.
"""

from typing import Any

from msgspec import Struct
from sqlalchemy import Table, bindparam, func, select, union

from engine.store.db.connection import Connection, given
from engine.store.schema import (
    bars,
    dealt_drills,
    drill_stats,
    history,
    league_players,
    ledger,
    moderation_log,
    poker_stats,
    puzzle_answers,
    puzzle_stats,
    season_records,
    seats,
    stats,
    wallets,
    weekly_nets,
)

# A round costs about ten times what a ledger row does.
PAGE_ROWS = {ledger: 2000, history: 200}
_SHORT_PAGES = 2  # records up to this long are read in one job

_OWNER = given("user_id")
_STUDY = (poker_stats, dealt_drills, drill_stats, puzzle_answers, puzzle_stats)
# All but the history.
LISTED = (wallets, ledger, stats, seats, season_records, weekly_nets, league_players, *_STUDY)
_SELECT = {t: t.select().filter_by(**_OWNER).order_by(*t.primary_key) for t in LISTED}
_USER_IDS = (
    *(table.c.user_id for table in (wallets, stats, seats, history, bars, *_STUDY)),
    *moderation_log.c["moderator_id", "member_id"],
)
_EVERYONE = union(*(select(ids).where(ids.is_not(None)).distinct() for ids in _USER_IDS))

# These all follow the index on (user, server, id).
FIRST_IDS = {
    t: select(t.c.id).filter_by(**_OWNER).order_by(t.c.guild_id, t.c.id).limit(bindparam("most"))
    for t in PAGE_ROWS
}
_COUNT_FIRST = {t: select(func.count()).select_from(FIRST_IDS[t].subquery()) for t in PAGE_ROWS}
_SPANS = {
    t: select(t.c.guild_id, func.min(t.c.id), func.max(t.c.id), func.count())
    .filter_by(**_OWNER)
    .group_by(t.c.guild_id)
    for t in PAGE_ROWS
}
_PAGE = {
    t: t.select()
    .filter_by(**given("user_id", "guild_id"))
    .where(t.c.id.between(bindparam("first_id"), bindparam("last_id")))
    .order_by(order)
    .limit(bindparam("most"))
    for t, order in ((ledger, ledger.c.id), (history, history.c.id.desc()))
}

Row = dict[str, Any]


class Span(Struct, frozen=True):
    """A member's rows in one server. Any that are written later will have higher ids."""

    guild_id: int
    first_id: int
    last_id: int
    rows: int


def by_table(db: Connection, user_id: int, *, with_ledger: bool = True) -> dict[str, list[Row]]:
    """All but the history, whose rows hold secrets."""
    found: dict[str, list[Row]] = {}
    for table, query in _SELECT.items():
        wanted = with_ledger or table is not ledger
        found[table.name] = as_dicts(table, db.rows(query, user_id=user_id)) if wanted else []
    return found


def everyone(db: Connection) -> list[int]:
    """The id of each member who has any row."""
    return [user_id for (user_id,) in db.rows(_EVERYONE)]


def wallet_guilds(db: Connection, user_id: int) -> list[int]:
    return [guild_id for _, guild_id, *_ in db.rows(_SELECT[wallets], user_id=user_id)]


def are_many(db: Connection, user_id: int) -> bool:
    """Whether there are too many to read in one job."""
    return any(
        db.value(_COUNT_FIRST[table], user_id=user_id, most=_SHORT_PAGES * rows + 1)
        > _SHORT_PAGES * rows
        for table, rows in PAGE_ROWS.items()
    )


def spans(db: Connection, table: Table, user_id: int) -> list[Span]:
    return [Span(*row) for row in db.rows(_SPANS[table], user_id=user_id)]


def page(db: Connection, table: Table, user_id: int, span: Span, most: int) -> list[Row]:
    """Up to `most` rows of a span: the oldest of the ledger, or the newest of the history."""
    bounds = {"guild_id": span.guild_id, "first_id": span.first_id, "last_id": span.last_id}
    return as_dicts(table, db.rows(_PAGE[table], user_id=user_id, most=most, **bounds))


def as_dicts(table: Table, rows: list[Any]) -> list[Row]:
    names = table.c.keys()
    return [dict(zip(names, row, strict=True)) for row in rows]
