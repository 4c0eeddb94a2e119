"""Set aside a table that cannot be played, so that it strands no chips and stops no one."""

import logging

from sqlalchemy import bindparam, select

from engine.errors import Refused, Unavailable
from engine.screen import Screen
from engine.store import tables, wallets
from engine.store.members import Member
from engine.store.schema import damaged_tables, seats
from engine.store.schema import tables as live_tables
from engine.store.schema import wallets as wallet_rows
from engine.store.transaction import Transaction, given, insert_into
from engine.store.views import View, view

log = logging.getLogger(__name__)

KEPT_DAYS = 7

_NOTICE = Screen(
    title="Table closed",
    status="This table's saved game was damaged. Any chips at stake are back in their wallets.",
    story=("Start a new game with /blackjack or /poker.",),
)
_TABLE = select(*live_tables.c["guild_id", "channel_id", "message_id", "snapshot"]).filter_by(
    **given("id")
)
_STAKES = (
    select(seats.c.user_id, wallet_rows.c.name, seats.c.stake)
    .where(seats.c.table_id == bindparam("table_id"), seats.c.stake > 0)
    .where(wallet_rows.c.user_id == seats.c.user_id, wallet_rows.c.guild_id == seats.c.guild_id)
    .order_by(seats.c.user_id)
)
_KEEP = insert_into(damaged_tables)
_KEPT = select(damaged_tables.c.id, damaged_tables.c.snapshot)
_DROP = damaged_tables.delete().filter_by(**given("id"))
_PURGE = damaged_tables.delete().where(damaged_tables.c.at < bindparam("cutoff"))


def set_aside(tx: Transaction, table_id: int, fault: Exception, now: float) -> View:
    """Refund the stakes, free the seats, and keep the snapshot a while for the host to look at."""
    trace = None if isinstance(fault, tables.Damaged) else fault
    log.error("Set table %d aside and refunded its stakes: %s", table_id, fault, exc_info=trace)
    guild_id, channel_id, message_id, snapshot = tx.row(_TABLE, id=table_id)
    for user_id, name, stake in tx.rows(_STAKES, table_id=table_id):
        refund = wallets.Movement(now, stake, -stake, "refund")
        wallets.move(tx, guild_id, Member(user_id, name), refund, table_id)
    # SQLite lets a damaged column hold anything.
    snapshot = snapshot if isinstance(snapshot, bytes) else str(snapshot).encode()
    tx.change(_KEEP, table_id=table_id, at=now, snapshot=snapshot)
    tables.delete(tx, table_id)
    return View(
        table_id=table_id,
        guild_id=guild_id,
        channel_id=channel_id,
        message_id=message_id,
        screen=_NOTICE,
    )


def set_aside_if_unplayable(tx: Transaction, table_id: int, fault: Exception, now: float) -> View:
    """After a job has failed: raises `fault` again, unless the saved table is what is broken."""
    if isinstance(fault, Refused | Unavailable):
        raise fault
    tx.undo()
    try:
        if table := tables.load(tx, table_id):
            view(tx, table, now)
    except Unavailable:
        raise
    except Exception as damage:
        return set_aside(tx, table_id, damage, now)
    raise fault


def forget(tx: Transaction, user_id: int) -> None:
    for row_id, snapshot in tx.rows(_KEPT):
        if b"%d" % user_id in snapshot:
            tx.change(_DROP, id=row_id)


def purge(tx: Transaction, now: float) -> None:
    tx.change(_PURGE, cutoff=now - KEPT_DAYS * wallets.DAY)
