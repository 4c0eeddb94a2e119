"""Every row that is a member's own, in all servers: to give them, or to delete.

The ledger and the history have no bound, and a worker serves nobody else during a job. So where
they are long, they are read and deleted in many short jobs.
"""

from collections import Counter
from itertools import groupby
from typing import Any

from msgspec import Struct
from sqlalchemy import Table, bindparam, func, select

from engine.store.db.connection import Connection, given
from engine.store.schema import history, ledger, season_records, seats, stats, wallets, weekly_nets

# A round costs about ten times what a ledger row does.
PAGE_ROWS = {ledger: 2000, history: 200}
_SHORT_PAGES = 2  # records up to this long are read in one job
_PAGES_DELETED = 4  # in one job: deleting costs less than reading, and each commit has its price

_OWNER = given("user_id")
_LISTED = (wallets, ledger, stats, seats, season_records, weekly_nets)
_SELECT = {t: t.select().filter_by(**_OWNER).order_by(*t.primary_key) for t in _LISTED}
_DELETE = [table.delete().filter_by(**_OWNER) for table in (*_LISTED, history)]

# These all follow the index on (user, server, id).
_FIRST_IDS = {
    t: select(t.c.id).filter_by(**_OWNER).order_by(t.c.guild_id, t.c.id).limit(bindparam("most"))
    for t in PAGE_ROWS
}
_COUNT_FIRST = {t: select(func.count()).select_from(_FIRST_IDS[t].subquery()) for t in PAGE_ROWS}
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
_FIRST_MOVEMENTS = _FIRST_IDS[ledger].with_only_columns(ledger)
_DELETE_MOVEMENTS = (
    ledger.delete()
    .filter_by(**given("user_id", "guild_id"))
    .where(ledger.c.id <= bindparam("last_id"))
)
_PUT_BACK = ledger.insert().values(given(*ledger.c.keys())).inline()
_DELETE_ROUNDS = history.delete().where(history.c.id.in_(_FIRST_IDS[history].correlate(None)))

Row = dict[str, Any]


class Span(Struct, frozen=True):
    """A member's rows in one server. Any that are written later will have higher ids."""

    guild_id: int
    first_id: int
    last_id: int
    rows: int


def by_table(db: Connection, user_id: int, *, with_ledger: bool = True) -> dict[str, list[Row]]:
    """All but the history, whose rows hold secrets."""
    return {
        table.name: _named(table, db.rows(query, user_id=user_id))
        if with_ledger or table is not ledger
        else []
        for table, query in _SELECT.items()
    }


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
    """The oldest of a span of the ledger, or the newest of one of the history."""
    bounds = {"guild_id": span.guild_id, "first_id": span.first_id, "last_id": span.last_id}
    return _named(table, db.rows(_PAGE[table], user_id=user_id, most=most, **bounds))


def delete(db: Connection, user_id: int) -> None:
    for statement in _DELETE:
        db.change(statement, user_id=user_id)


def delete_some(db: Connection, user_id: int) -> bool:
    """Delete some rows and keep the books balanced. False once few are left for `delete`."""
    if _fold_movements(db, user_id):
        return True
    most = _PAGES_DELETED * PAGE_ROWS[history]
    return db.change(_DELETE_ROUNDS, user_id=user_id, most=most) == most


def _fold_movements(db: Connection, user_id: int) -> bool:
    """Put the sums of the oldest ledger rows in their place. True if that left fewer rows."""
    most = _PAGES_DELETED * PAGE_ROWS[ledger]
    oldest = _named(ledger, db.rows(_FIRST_MOVEMENTS, user_id=user_id, most=most))
    if len(oldest) < most:
        return False
    kept = 0
    for guild_id, group in groupby(oldest, lambda row: row["guild_id"]):
        rows = list(group)
        db.change(_DELETE_MOVEMENTS, user_id=user_id, guild_id=guild_id, last_id=rows[-1]["id"])
        kept += sum(db.change(_PUT_BACK, **row) for row in _sums(rows))
    return kept < most


def _sums(rows: list[Row]) -> list[Row]:
    """The fewest rows that add up as these do: to the wallet, and to the stake at each table."""
    stakes: Counter[int | None] = Counter()
    for row in rows:
        stakes[row["cause_id"]] += row["stake"]
    sums: list[Row] = []
    for row in rows:
        stake = stakes.pop(row["cause_id"], 0)
        if stake or not sums:
            sums.append(row | {"wallet": 0, "stake": stake})
    sums[0]["wallet"] = sum(row["wallet"] for row in rows)
    return sums


def _named(table: Table, rows: list[Any]) -> list[Row]:
    names = table.c.keys()
    return [dict(zip(names, row, strict=True)) for row in rows]
