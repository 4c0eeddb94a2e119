"""What happens to a table when nobody clicks: reminders, timeouts, redraws and removal."""

from msgspec import Struct

from engine.store import live_tables, seats
from engine.store.db.connection import Connection
from engine.store.db.errors import Unavailable
from engine.store.live_tables import Table
from engine.store.members import ERASED
from engine.tables.apply_step import apply_step, context_for
from engine.tables.quarantine import quarantine
from engine.tables.table_state import TableState, state_of

_RETRY_SECONDS = 30
_GIVE_UP_SECONDS = 10 * 60  # on showing that a table has closed


class DeadlineResult(Struct, frozen=True):
    table: TableState  # to be shown, unless it has been
    remind: int | None = None  # the user to mention


def keep_reminder(db: Connection, table_id: int, message_id: int, now: float) -> bool:
    """Note a reminder's message for later removal. False if it is already out of date."""
    table = live_tables.load(db, table_id)
    if table is None or not table.reminded:
        return False
    table.reminder_id = message_id
    live_tables.save(db, table, now, changed=False)
    return True


def run_deadline(
    db: Connection, table_id: int, online_since: float, now: float
) -> DeadlineResult | None:
    """Do what is due. The row is locked and checked again, so each deadline fires once."""
    try:
        table = live_tables.load(db, table_id)
        if table is None or table.wake_at > now:
            return None
        return _run(db, table, online_since, now)
    except Unavailable:
        raise
    except Exception as fault:  # left in place, it would fail again at every sweep
        db.undo()
        if not live_tables.exists(db, table_id):  # the undo let go of its lock
            return None
        return DeadlineResult(quarantine(db, table_id, fault, now))


def _run(db: Connection, table: Table, online_since: float, now: float) -> DeadlineResult | None:
    wait = table.game.wait()
    # Time that the bot was down counts against nobody.
    was_down = table.clock_from < online_since
    if was_down:
        table.restart_clock(online_since)
    if not table.reminded:
        table.drop_reminder()

    if table.game.closed:
        if table.shown == table.version or now > table.clock_from + _GIVE_UP_SECONDS:
            live_tables.delete(db, table.id)
            return None
        live_tables.save(db, table, now, changed=False, redraw_after=_RETRY_SECONDS)
        return DeadlineResult(state_of(db, table, now))

    if now >= table.deadline:
        seating = seats.seating(table)
        apply_step(db, table, table.game.timeout(context_for(db, table, now)), seating, now)
        table.restart_clock(now)
        if wait.finished and table.game.closed:
            live_tables.delete(db, table.id)
            return None
        live_tables.save(db, table, now)
        return DeadlineResult(state_of(db, table, now))

    remind = None
    if wait.on is not None and now >= table.due_at:  # which, before the deadline, is a reminder
        table.reminded = True
        remind = None if table.members[wait.on] == ERASED else table.members[wait.on].user_id
    clock_moved = was_down and not wait.finished
    live_tables.save(db, table, now, changed=clock_moved, redraw_after=_RETRY_SECONDS)
    return DeadlineResult(state_of(db, table, now), remind)
