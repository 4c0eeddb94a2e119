"""Delete a member's own rows, in many short jobs if they are many."""

from collections import Counter
from itertools import groupby

from sqlalchemy import bindparam

from engine.store import bars, moderation_log
from engine.store.db.connection import Connection, given
from engine.store.member_rows import FIRST_IDS, LISTED, PAGE_ROWS, Row, as_dicts
from engine.store.schema import history, ledger

_PAGES_DELETED = 4  # in one job: deleting is quicker than reading, and commits are slow

_DELETE = [table.delete().filter_by(**given("user_id")) for table in (*LISTED, history)]
_FIRST_MOVEMENTS = FIRST_IDS[ledger].with_only_columns(ledger)
_DELETE_MOVEMENTS = (
    ledger.delete()
    .filter_by(**given("user_id", "guild_id"))
    .where(ledger.c.id <= bindparam("last_id"))
)
_PUT_BACK = ledger.insert().values(given(*ledger.c.keys())).inline()
_DELETE_ROUNDS = history.delete().where(history.c.id.in_(FIRST_IDS[history].correlate(None)))


def delete_all(db: Connection, user_id: int) -> None:
    for statement in _DELETE:
        db.change(statement, user_id=user_id)
    bars.forget(db, user_id)
    moderation_log.forget(db, user_id)


def delete_some(db: Connection, user_id: int) -> bool:
    """Delete some rows, and keep the ledger adding up. False once few are left."""
    if _fold_movements(db, user_id):
        return True
    most = _PAGES_DELETED * PAGE_ROWS[history]
    return db.change(_DELETE_ROUNDS, user_id=user_id, most=most) == most


def _fold_movements(db: Connection, user_id: int) -> bool:
    """Replace the oldest ledger rows by their sums. True if that left fewer rows."""
    most = _PAGES_DELETED * PAGE_ROWS[ledger]
    oldest = as_dicts(ledger, db.rows(_FIRST_MOVEMENTS, user_id=user_id, most=most))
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
