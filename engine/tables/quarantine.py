"""Set aside a table that cannot be decoded or played, so that it strands no chips or seats."""

import logging

from engine.games.game import Context
from engine.games.poker.slow_work import SlowTurn
from engine.store import guild_settings, live_tables, quarantined_tables, seats, wallets
from engine.store.db.connection import Connection
from engine.store.db.errors import Unavailable
from engine.store.live_tables import Table
from engine.store.server_calendar import week_of
from engine.store.snapshots import Damaged
from engine.tables.apply_step import context_for
from engine.tables.restore import load_safe
from engine.tables.table_state import TableState, state_of
from engine.text.errors import Refused

log = logging.getLogger(__name__)


def quarantine(db: Connection, table_id: int, fault: Exception, now: float) -> TableState:
    """Refund the stakes, free the seats, and keep the snapshot a while for the host to look at."""
    trace = None if isinstance(fault, Damaged) else fault
    log.error("Set table %d aside and refunded its stakes: %s", table_id, fault, exc_info=trace)
    place, message_id, snapshot = live_tables.undecoded(db, table_id)
    guild_id = place.guild_id
    week = week_of(now, guild_settings.load(db, guild_id))
    for member, stake, season in seats.stakes_at(db, table_id):
        wallets.lock(db, guild_id, member, now)
        refund = wallets.Movement(now, stake, -stake, "refund")
        wallets.move_at_table(db, guild_id, member, refund, table_id, season, week)
    quarantined_tables.add(db, table_id, snapshot, now)
    live_tables.delete(db, table_id)
    return TableState(
        table_id=table_id,
        guild_id=guild_id,
        channel_id=place.channel_id,
        has_bot=place.has_bot,
        message_id=message_id,
        game=None,
        context=Context(entropy="", settings=guild_settings.load(db, guild_id)),
    )


def quarantine_if_unplayable(
    db: Connection, table_id: int, fault: Exception, now: float
) -> TableState:
    """After a job has failed: raises `fault` again, unless the saved table is what is broken."""
    if isinstance(fault, Refused | Unavailable | SlowTurn):
        raise fault
    db.undo()
    if damage := damage_to(db, table_id, now):
        return quarantine(db, table_id, damage, now)
    raise fault


def damage_to(
    db: Connection, table_id: int, now: float, *, timeout: bool = False
) -> Exception | None:
    """Why a saved table cannot be read or played, or with `timeout`, timed out. None if it can."""
    try:
        if table := load_safe(db, table_id, now):
            require_playable(db, table, now)
            for wait in table.game.waits() if timeout else ():
                table.game.timeout(wait, context_for(db, table, now))
    except (Unavailable, SlowTurn):
        raise
    except Exception as damage:
        return damage
    return None


def require_playable(db: Connection, table: Table, now: float) -> None:
    """Raises unless the rules can say who is seated, with what, and what each may do next."""
    seats.seating(table)
    table.game.buttons(state_of(db, table, now).context)
