"""What happens to a table when nobody clicks: reminders, timeouts, repaints and removal."""

from collections.abc import Mapping

from msgspec import Struct
from sqlalchemy import BigInteger, bindparam, case, select

from engine.store import live_tables, seats
from engine.store.db.connection import Connection, given
from engine.store.live_tables import Table
from engine.store.members import ERASED
from engine.store.schema import tables as rows
from engine.tables import apply_step, quarantine
from engine.tables.table_state import View, view
from engine.text.errors import Unavailable

_RETRY_SECONDS = 30
_GIVE_UP_SECONDS = 10 * 60  # on showing that a table has closed

# Discord's own rule for which shard serves a server.
_SHARD = rows.c.guild_id // (1 << 22) % bindparam("shard_count", type_=BigInteger)
_DUE = (
    select(rows.c.id, rows.c.guild_id)
    .where(rows.c.wake_at <= bindparam("now"), bindparam("shard_id") == _SHARD)
    .order_by(rows.c.wake_at)
    .limit(bindparam("most"))
)
_IS_CURRENT = rows.c.version == bindparam("seen")
# Marks span servers, so waiting for a table that is in play could deadlock with its lane.
# A mark that is passed over costs at most one needless repaint.
_IDLE = select(rows.c.id).filter_by(**given("id")).with_for_update(skip_locked=True).correlate(None)
_MARK_SHOWN = (
    rows.update()
    .where(rows.c.id == _IDLE.scalar_subquery())
    .values(
        shown=bindparam("seen"),
        wake_at=case((_IS_CURRENT, rows.c.due_at), else_=rows.c.wake_at),
        **given("message_id"),
    )
)
_STOP_REPAINTING = (
    rows.update().where(rows.c.id == bindparam("id"), _IS_CURRENT).values(wake_at=rows.c.due_at)
)


class Woken(Struct, frozen=True):
    view: View  # to be shown, unless it has been
    remind: int | None = None  # the user to mention


def due(
    db: Connection, shard_id: int, shard_count: int, now: float, most: int
) -> list[tuple[int, int]]:
    """The id and server of the tables that have waited longest for `wake`."""
    return db.rows(_DUE, now=now, shard_id=shard_id, shard_count=shard_count, most=most)


def mark_shown(db: Connection, shown: Mapping[int, tuple[int, int | None]]) -> None:
    """Note, by table, which version reached which message."""
    for table_id, (version, message_id) in sorted(shown.items()):
        db.change(_MARK_SHOWN, id=table_id, seen=version, message_id=message_id)


def stop_repainting(db: Connection, table_id: int, version: int) -> None:
    """Leave a version for the next click to show, since an answer needs no permission."""
    db.change(_STOP_REPAINTING, id=table_id, seen=version)


def keep_reminder(db: Connection, table_id: int, message_id: int, now: float) -> bool:
    """Note a reminder's message for later removal. False if it is already out of date."""
    table = live_tables.load(db, table_id)
    if table is None or not table.reminded:
        return False
    table.reminder_id = message_id
    live_tables.save(db, table, now, changed=False)
    return True


def wake(db: Connection, table_id: int, online_since: float, now: float) -> Woken | None:
    """Do what is due. The row is locked and checked again, so each deadline fires once."""
    try:
        table = live_tables.load(db, table_id)
        if table is None or table.wake_at > now:
            return None
        return _wake(db, table, online_since, now)
    except Unavailable:
        raise
    except Exception as fault:  # left in place, it would fail again at every sweep
        db.undo()
        if not live_tables.exists(db, table_id):  # the undo let go of its lock
            return None
        return Woken(quarantine.set_aside(db, table_id, fault, now))


def _wake(db: Connection, table: Table, online_since: float, now: float) -> Woken | None:
    wait = table.game.wait()
    # Time that the bot was down counts against nobody.
    was_down = table.clock_from < online_since
    if was_down:
        table.restart_clock(online_since)
    if not table.reminded:
        table.spend_reminder()

    if table.game.closed:
        if table.shown == table.version or now > table.clock_from + _GIVE_UP_SECONDS:
            live_tables.delete(db, table.id)
            return None
        live_tables.save(db, table, now, changed=False, repaint_after=_RETRY_SECONDS)
        return Woken(view(db, table, now))

    if now >= table.deadline:
        seating = seats.seating(table)
        apply_step.apply_step(
            db, table, table.game.timeout(apply_step.context(db, table, now)), seating, now
        )
        table.restart_clock(now)
        if wait.finished and table.game.closed:
            live_tables.delete(db, table.id)
            return None
        live_tables.save(db, table, now)
        return Woken(view(db, table, now))

    remind = None
    if wait.on is not None and now >= table.due_at:  # which, before the deadline, is a reminder
        table.reminded = True
        remind = None if table.members[wait.on] == ERASED else table.members[wait.on].user_id
    clock_moved = was_down and not wait.finished
    live_tables.save(db, table, now, changed=clock_moved, repaint_after=_RETRY_SECONDS)
    return Woken(view(db, table, now), remind)
