"""Make a table safe to play on after a start, which may have been from a restored copy.

Nothing marks such a copy. Since it was taken, its seeds may have been revealed and its hands seen.
"""

import secrets

from engine.store import live_tables
from engine.store.db.connection import Connection
from engine.store.live_tables import Table
from engine.structs import replace
from engine.tables import seeds
from engine.tables.apply_step import apply_step, context_for

QUICK_RESTART_SECONDS = 10 * 60


def load_safe(db: Connection, table_id: int, now: float) -> Table | None:
    """For any job that may deal or settle."""
    if table := live_tables.load(db, table_id):
        make_safe(db, table, now)
    return table


def make_safe(db: Connection, table: Table, now: float, pressed_turn: int = 0) -> bool:
    """Replace its seeds, and call off a staked round that may have been seen. True if it saved."""
    restarted = table.started_at < db.started_at
    # A turn is saved before it is drawn, so only a copy can be behind its own buttons.
    # `resumed` lasts one round, so that a made-up press cannot call off a later hand.
    behind = (restarted or table.resumed) and pressed_turn > table.game.turn
    if table.game.closed or not (restarted or behind):
        return False
    # A copy is no older than its last move, so a recent move means a restart, or a recent copy.
    moved_at = max(table.moved_at, *(clock.started for clock in table.clocks))
    may_be_copy = behind or moved_at < db.started_at - QUICK_RESTART_SECONDS
    reseeded = table.game.reseeded(seeds.new_seed(), dealt_too=may_be_copy)
    table.game = reseeded.game
    if may_be_copy and table.game.staked and table.game.can_be_called_off:
        _call_off(db, table, now)
        table.notice, table.notice_is_new = "called off", True
    elif not reseeded.quiet:
        table.notice, table.notice_is_new = "restored", True
    table.started_at, table.resumed = max(table.started_at, db.started_at), not may_be_copy
    live_tables.save(db, table, now, changed=table.notice_is_new)
    return True


def _call_off(db: Connection, table: Table, now: float) -> None:
    step = table.game.call_off(context_for(db, table, now))
    # Buttons that were posted after the copy was taken carry turns that it has yet to reach.
    turn = table.game.turn + 1_000_000 + secrets.randbelow(1_000_000_000)
    apply_step(db, table, replace(step, game=replace(step.game, turn=turn)), now)
    # Left for the sweeper to remove, as the caller may show nothing.
    table.reminder_id, table.stale_reminder_id = table.stale_reminder_id, None
