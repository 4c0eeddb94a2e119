"""Set aside a table that cannot be played, so that it strands no chips and stops no one."""

import logging

from sqlalchemy import bindparam, select

from engine.games.screen import Screen
from engine.store import live_tables, wallets
from engine.store.db.connection import Connection, given, insert_into
from engine.store.members import Member
from engine.store.schema import damaged_tables, seats
from engine.store.schema import tables as table_rows
from engine.store.schema import wallets as wallet_rows
from engine.tables.table_state import View, view
from engine.text.errors import Refused, Unavailable

log = logging.getLogger(__name__)

KEPT_DAYS = 7

_NOTICE = Screen(
    title="Table closed",
    status="This table's saved game was damaged. Any chips at stake are back in their wallets.",
    story=("Start a new game with /blackjack or /poker.",),
)
_TABLE = select(*table_rows.c["guild_id", "channel_id", "message_id", "snapshot"]).filter_by(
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


def set_aside(db: Connection, table_id: int, fault: Exception, now: float) -> View:
    """Refund the stakes, free the seats, and keep the snapshot a while for the host to look at."""
    trace = None if isinstance(fault, live_tables.Damaged) else fault
    log.error("Set table %d aside and refunded its stakes: %s", table_id, fault, exc_info=trace)
    guild_id, channel_id, message_id, snapshot = db.row(_TABLE, id=table_id)
    for user_id, name, stake in db.rows(_STAKES, table_id=table_id):
        refund = wallets.Movement(now, stake, -stake, "refund")
        wallets.move(db, guild_id, Member(user_id, name), refund, table_id)
    # SQLite lets a damaged column hold anything.
    snapshot = snapshot if isinstance(snapshot, bytes) else str(snapshot).encode()
    db.change(_KEEP, table_id=table_id, at=now, snapshot=snapshot)
    live_tables.delete(db, table_id)
    return View(
        table_id=table_id,
        guild_id=guild_id,
        channel_id=channel_id,
        message_id=message_id,
        screen=_NOTICE,
    )


def set_aside_if_unplayable(db: Connection, table_id: int, fault: Exception, now: float) -> View:
    """After a job has failed: raises `fault` again, unless the saved table is what is broken."""
    if isinstance(fault, Refused | Unavailable):
        raise fault
    db.undo()
    try:
        if table := live_tables.load(db, table_id):
            view(db, table, now)
    except Unavailable:
        raise
    except Exception as damage:
        return set_aside(db, table_id, damage, now)
    raise fault


def forget(db: Connection, user_id: int) -> None:
    for row_id, snapshot in db.rows(_KEPT):
        if b"%d" % user_id in snapshot:
            db.change(_DROP, id=row_id)


def purge(db: Connection, now: float) -> None:
    db.change(_PURGE, cutoff=now - KEPT_DAYS * wallets.DAY)
