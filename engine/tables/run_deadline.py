"""What happens to a table when nobody clicks: reminders, timeouts, pauses, redraws and removal."""

import logging
from collections.abc import Collection

from msgspec import Struct
from msgspec.structs import replace

from engine.games.poker.computers.slow_turns import SlowTurn
from engine.store import live_tables, wake_times
from engine.store.db.connection import Connection
from engine.store.db.errors import Unavailable
from engine.store.live_tables import REDRAW_SECONDS, Table
from engine.store.members import ERASED
from engine.tables.apply_step import apply_step, context_for
from engine.tables.quarantine import damage_to, quarantine
from engine.tables.restore import make_safe
from engine.tables.table_state import TableState, state_of

log = logging.getLogger(__name__)

ABANDONED_SECONDS = 15 * 60  # the longest that a turn waits to be shown
_RETRY_SECONDS = 30
_FAULT_RETRY_SECONDS = 5 * 60
_GIVE_UP_SECONDS = 10 * 60  # on showing that a table has closed


class DeadlineResult(Struct, frozen=True):
    table: TableState  # to be shown, unless it has been
    remind: int | None = None  # the user to mention


def keep_reminder(db: Connection, reminded: TableState, message_id: int, now: float) -> bool:
    """Note a reminder's message for later removal. False if it is already out of date."""
    table = live_tables.load(db, reminded.table_id)
    if table is None or table.wait_version != reminded.wait_version or table.reminder_id:
        return False
    table.reminder_id, table.reminded = message_id, True
    live_tables.save(db, table, now, changed=False)
    return True


def run_deadline(
    db: Connection,
    table_id: int,
    online_since: float,
    now: float,
    shown: int = 0,
    unshown: Collection[int] = (),
) -> DeadlineResult | None:
    """Do what is due. The row is locked and checked again, so each deadline fires once.

    `shown` is a version that has reached the table's message, but perhaps not yet its row.
    `unshown` are the users who have not been told of their turns, where there are many at once.
    """
    try:
        table = live_tables.load(db, table_id)
        if table is None or table.wake_at > now:
            return None
        table.shown = max(table.shown, shown)
        make_safe(db, table, now)
        if table.game.wait().until is not None:
            return _run_own_clocks(db, table, online_since, unshown, now)
        return _run(db, table, online_since, now)
    except (Unavailable, SlowTurn):
        raise
    except Exception as fault:
        db.undo()
        if not live_tables.exists(db, table_id):  # the undo let go of its lock
            return None
        if damage := damage_to(db, table_id, now, timeout=True):
            return DeadlineResult(quarantine(db, table_id, damage, now))
        # The fault is not the table's, and a refund would cancel a losing hand.
        log.error("Table %d's deadline failed, and will be run again.", table_id, exc_info=fault)
        wake_times.postpone(db, table_id, now + _FAULT_RETRY_SECONDS)
        return None


def _run_own_clocks(
    db: Connection, table: Table, online_since: float, unshown: Collection[int], now: float
) -> DeadlineResult:
    """The game itself forgives downtime, and turns that were not shown."""
    if is_due := now >= table.deadline:
        players = frozenset(p for p, member in table.members.items() if member.user_id in unshown)
        context = replace(context_for(db, table, now), online_since=online_since, unshown=players)
        apply_step(db, table, table.game.timeout(context), now)
    live_tables.save(db, table, now, changed=is_due, redraw_after=_RETRY_SECONDS)
    return DeadlineResult(state_of(db, table, now))


def _run(db: Connection, table: Table, online_since: float, now: float) -> DeadlineResult | None:
    wait = table.game.wait()
    # Time that the bot was down counts against nobody.
    restarted = table.clock_from < online_since
    if restarted:
        table.restart_clock(online_since)
    if not table.reminded:
        table.drop_reminder()

    if table.game.closed:
        return _remove_once_shown(db, table, now)
    if wait.on is not None and not table.turn_shown:
        return _wait_until_shown(db, table, now, restarted=restarted)
    if table.clock_paused:
        table.clock_paused, restarted = False, True
        table.restart_clock(now)

    if now >= table.deadline:
        _time_out(db, table, now)
        if wait.only_play_again and table.game.closed:
            live_tables.delete(db, table.id)
            return None
        live_tables.save(db, table, now)
        return DeadlineResult(state_of(db, table, now))

    remind = None
    if wait.on is not None and now >= table.due_at:  # which, before the deadline, is a reminder
        table.reminded = True
        remind = None if table.members[wait.on] == ERASED else table.members[wait.on].user_id
    clock_moved = restarted and not wait.only_play_again
    live_tables.save(db, table, now, changed=clock_moved, redraw_after=_RETRY_SECONDS)
    return DeadlineResult(state_of(db, table, now), remind)


def _remove_once_shown(db: Connection, table: Table, now: float) -> DeadlineResult | None:
    if table.shown == table.version or now > table.clock_from + _GIVE_UP_SECONDS:
        live_tables.delete(db, table.id)
        return None
    live_tables.save(db, table, now, changed=False, redraw_after=_RETRY_SECONDS)
    return DeadlineResult(state_of(db, table, now))


def _wait_until_shown(
    db: Connection, table: Table, now: float, *, restarted: bool
) -> DeadlineResult:
    """Nobody loses a turn that they were not shown, unless they have all gone away."""
    if table.clock_paused and now >= table.clock_from + ABANDONED_SECONDS:
        _abandon(db, table, now)
        live_tables.save(db, table, now)
    elif table.clock_paused or now >= table.clock_from + REDRAW_SECONDS:
        table.clock_paused, table.notice = True, table.notice or "paused"
        live_tables.save(db, table, now, changed=False, redraw_after=_RETRY_SECONDS)
    else:
        live_tables.save(db, table, now, changed=restarted)
    return DeadlineResult(state_of(db, table, now))


def _abandon(db: Connection, table: Table, now: float) -> None:
    """Play the round out, and deal no other."""
    while not table.game.closed and table.game.wait().on is not None:
        _time_out(db, table, now)
    for player in sorted(table.game.seated):
        apply_step(db, table, table.game.dismiss(player, context_for(db, table, now)), now)
    table.notice = None


def _time_out(db: Connection, table: Table, now: float) -> None:
    apply_step(db, table, table.game.timeout(context_for(db, table, now)), now)
    table.begin_wait(now)
