"""What happens to a table when nobody clicks: reminders, timeouts, pauses, redraws and removal."""

import logging
from collections.abc import Collection

from msgspec import Struct

from engine.games.poker.slow_work import SlowTurn
from engine.games.poker.tournament.abandon import abandon
from engine.games.poker.tournament.state import TournamentState
from engine.store import clocks, live_tables, wake_times
from engine.store.clocks import Clock
from engine.store.db.connection import Connection
from engine.store.db.errors import Unavailable
from engine.store.live_tables import REDRAW_SECONDS, Table
from engine.store.members import ERASED
from engine.store.schema import DAY
from engine.tables.apply_step import apply_step, context_for
from engine.tables.quarantine import damage_to, quarantine
from engine.tables.restore import make_safe
from engine.tables.table_state import TableState, state_of

log = logging.getLogger(__name__)

ABANDONED_SECONDS = 15 * 60  # the longest that a turn waits to be shown
_RETRY_SECONDS = 30
_FAULT_RETRY_SECONDS = 5 * 60
_NEWS_SECONDS = 10 * 60  # for how long news that cannot be posted is tried
_RESULT_SECONDS = DAY  # for how long a result waits for a press whose token can post it
_MOST_RESTARTS = 10  # of a turn that its player's seat has not shown


class DeadlineResult(Struct, frozen=True):
    table: TableState  # to be shown, unless it has been
    remind: tuple[int, ...] = ()  # the users to mention


def keep_reminder(db: Connection, reminded: TableState, message_id: int, now: float) -> bool:
    """Note a reminder's message for later removal. False if it is already out of date."""
    table = live_tables.load(db, reminded.table_id)
    if table is None or table.clock.version != reminded.wait_version or table.reminder_id:
        return False
    table.reminder_id, table.clock.reminded = message_id, True
    live_tables.save(db, table, now, changed=False)
    return True


def mark_posted(db: Connection, table_id: int, version: int, now: float) -> None:
    """Note that the table's news, up to this version, has been posted."""
    if table := live_tables.load(db, table_id):
        table.unposted = tuple(each for each in table.unposted if each.version > version)
        live_tables.save(db, table, now, changed=False)


def run_deadline(
    db: Connection,
    table_id: int,
    online_since: float,
    now: float,
    shown: int = 0,
    unshown: Collection[int] = (),
    open_menus: Collection[str] = (),
    has_token: bool = True,
) -> DeadlineResult | None:
    """Do what is due. The row is locked and checked again, so each deadline fires once.

    `shown` is a version that has reached the table's message, but perhaps not yet its row.
    `unshown` are the users whom neither a seat nor a mention has told of their turns.
    `has_token` is whether any of the table's messages can be edited without the channel.
    """
    try:
        table = live_tables.load(db, table_id)
        if table is None or table.wake_at > now:
            return None
        table.shown = max(table.shown, shown)
        make_safe(db, table, now)
        live_tables.load_former_players(db, table, menus=open_menus)
        if not (has_token or table.has_bot) and _has_running_levels(table):
            return _wait_until_reached(db, table, online_since, now)
        return _run(db, table, online_since, unshown, now)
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


def _run(
    db: Connection, table: Table, online_since: float, unshown: Collection[int], now: float
) -> DeadlineResult | None:
    closes_silently = table.clock.wait.closes_silently
    changed = table.forgive(online_since, now) and not closes_silently
    table.unreached_since = 0
    if table.game.closed:
        return _remove_once_shown(db, table, now)
    table.unposted = tuple(
        each for each in table.unposted if now < max(each.at, online_since) + _NEWS_SECONDS
    )
    remind: list[int] = []
    redraw_after = _RETRY_SECONDS
    # A level rises before any hand that is due with it.
    for clock in sorted(
        table.clocks, key=lambda clock: (not clock.wait.keeps_time, clock.deadline)
    ):
        if not any(clock is other for other in table.clocks):  # an earlier timeout ended its wait
            continue
        wait = clock.wait
        user_id = None if wait.on is None else table.members[wait.on].user_id
        if wait.on is not None and not wait.on_seats and table.shown < clock.version:
            return _wait_until_shown(db, table, clock, now, changed=changed)
        if clock.paused:
            clock.paused, changed = False, True
            clock.restart(now)
            table.drop_stale_reminder()
        elif now >= clock.deadline:
            changed, redraw_after = True, REDRAW_SECONDS
            if user_id in unshown and clock.restarts < _MOST_RESTARTS:
                clock.restarts += 1
                clock.restart(now)
            else:
                _time_out(db, table, clock, now)
        elif now >= clock.due_at:  # before the deadline, that is a reminder
            clock.reminded = True
            if user_id is not None and user_id != ERASED.user_id:
                remind.append(user_id)
    if closes_silently and table.game.closed:
        live_tables.delete(db, table.id)
        return None
    live_tables.save(db, table, now, changed=changed, redraw_after=redraw_after)
    return DeadlineResult(state_of(db, table, now), tuple(remind))


def _remove_once_shown(db: Connection, table: Table, now: float) -> DeadlineResult | None:
    is_overdue, kept_until = now > table.clock.deadline, table.moved_at + _RESULT_SECONDS
    if is_overdue and table.unposted and not table.has_bot and now < kept_until:
        wake_times.postpone(db, table.id, kept_until)
        return None
    if is_overdue or (table.shown == table.version and not table.unposted):
        live_tables.delete(db, table.id)
        return None
    live_tables.save(db, table, now, changed=False, redraw_after=_RETRY_SECONDS)
    return DeadlineResult(state_of(db, table, now))


def _wait_until_shown(
    db: Connection, table: Table, clock: Clock, now: float, *, changed: bool
) -> DeadlineResult:
    """Nobody loses a turn that they were not shown, unless they have all gone away."""
    if clock.paused and now >= clock.started + ABANDONED_SECONDS:
        _abandon(db, table, now)
        live_tables.save(db, table, now)
    elif clock.paused or now >= clock.started + REDRAW_SECONDS:
        clock.paused, table.notice = True, table.notice or "paused"
        live_tables.save(db, table, now, changed=False, redraw_after=_RETRY_SECONDS)
    else:
        live_tables.save(db, table, now, changed=changed)
    return DeadlineResult(state_of(db, table, now))


def _has_running_levels(table: Table) -> bool:
    return any(clock.wait.keeps_time and not clock.wait.held for clock in table.clocks)


def _wait_until_reached(
    db: Connection, table: Table, online_since: float, now: float
) -> DeadlineResult:
    """A tournament that nobody can be shown holds its turns and level, and in the end closes."""
    table.unreached_since = max(table.unreached_since or now, online_since)
    table.forgive(online_since, now)
    if now >= table.unreached_since + ABANDONED_SECONDS:
        assert isinstance(table.game, TournamentState)
        for step in abandon(table.game, context_for(db, table, now)):
            apply_step(db, table, step, now)
    live_tables.save(db, table, now, redraw_after=_RETRY_SECONDS)
    return DeadlineResult(state_of(db, table, now))


def _abandon(db: Connection, table: Table, now: float) -> None:
    """Play the round out, and deal no other."""
    while table.clock.wait.on is not None:
        _time_out(db, table, table.clock, now)
    for player in sorted(table.game.seated):
        apply_step(db, table, table.game.dismiss(player, context_for(db, table, now)), now)
    table.notice = None


def _time_out(db: Connection, table: Table, clock: Clock, now: float) -> None:
    step = table.game.timeout(clock.wait, context_for(db, table, now))
    table.clocks = clocks.after_timeout(table.clocks, clock)
    apply_step(db, table, step, now)
