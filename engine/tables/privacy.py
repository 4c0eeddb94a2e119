"""A break from betting, and deleting a member's data. docs/privacy.md describes both."""

from typing import Literal

from engine.games.game import NEWCOMER
from engine.games.guild_settings import GuildSettings
from engine.games.seated import SeatedGame
from engine.store import (
    expiring_flags,
    guild_settings,
    live_tables,
    member_deletion,
    member_rows,
    quarantined_tables,
    seats,
)
from engine.store.db.connection import Connection
from engine.store.members import ERASED
from engine.store.privacy_log import Entry
from engine.store.schema import DAY
from engine.store.snapshots import Damaged
from engine.tables.apply_step import apply_step, context_for
from engine.tables.quarantine import quarantine
from engine.tables.restore import load_safe

DELETED_WALLET_DAYS = 7  # at least
_MOST_DELETED_WALLET_DAYS = 3650
DELETION_SECONDS = 365 * DAY  # for how long a restored copy is made to forget a member again


def exclude(db: Connection, user_id: int, days: int, now: float) -> float:
    """Bar a member from betting, and take them from staked tables. Returns when the bar ends."""
    leave_staked_tables(db, user_id, now)
    return expiring_flags.put(db, "exclusion", user_id, until=now + days * DAY)


def leave_staked_tables(db: Connection, user_id: int, now: float) -> None:
    _leave_tables(db, user_id, now, forget=False)


def erase_some(db: Connection, user_id: int, now: float, asked_at: float | None = None) -> bool:
    """One short job towards `erase`, which is the last. True if there is more to do."""
    db.lock_member(user_id)
    if member_deletion.delete_some(db, user_id):
        return True
    erase(db, user_id, now, asked_at)
    return False


def erase(db: Connection, user_id: int, now: float, asked_at: float | None = None) -> None:
    """Settle what can be settled without hurrying others, then delete the member's data."""
    _leave_tables(db, user_id, now, forget=True)
    asked_at = asked_at or now
    for guild_id in member_rows.wallet_guilds(db, user_id):
        until = asked_at + _days_without_opening(guild_settings.load(db, guild_id)) * DAY
        expiring_flags.put(db, "deleted wallet", user_id, guild_id, until=until)
    expiring_flags.put(db, "deletion", user_id, until=asked_at + DELETION_SECONDS)
    member_deletion.delete_all(db, user_id)
    quarantined_tables.forget(db, user_id)
    db.empty_log_after_commit()


def log_entry(db: Connection, kind: Literal["exclusion", "deletion"], user_id: int) -> Entry:
    """The member's break or deletion, as the database has just recorded it."""
    digest = expiring_flags.digest(db, kind, user_id)
    return Entry(kind, expiring_flags.key_id(db), digest, expiring_flags.until(db, digest))


def _days_without_opening(settings: GuildSettings) -> int:
    """Until /daily would have brought more than a new wallet holds, so waiting gains nothing."""
    if not settings.daily_chips:
        return _MOST_DELETED_WALLET_DAYS if settings.opening_chips else DELETED_WALLET_DAYS
    days = settings.opening_chips // settings.daily_chips + 1
    return min(max(days, DELETED_WALLET_DAYS), _MOST_DELETED_WALLET_DAYS)


def _leave_tables(db: Connection, user_id: int, now: float, *, forget: bool) -> None:
    db.lock_member(user_id)
    for table_id in seats.tables_naming(db, user_id):
        try:
            table = load_safe(db, table_id, now)
        except Damaged as fault:
            quarantine(db, table_id, fault, now)
            continue
        if table and forget:
            live_tables.load_former_players(db, table, NEWCOMER)
        if table is None or (player := table.player_of(user_id)) is None:
            continue
        if not (forget or table.game.staked):
            continue
        if not table.game.closed:
            step = table.game.dismiss(player, context_for(db, table, now))
            apply_step(db, table, step, now)
        if forget and player in table.members:
            table.members[player] = ERASED
            if isinstance(table.game, SeatedGame) and table.game.why_barred(player):
                table.barred[expiring_flags.digest(db, "barred", user_id, table.id)] = player
        # The table may be another process's, so its own sweeper is left to show the change,
        # and to remove a reminder that is out of date.
        table.reminder_id = table.reminder_id or table.stale_reminder_id
        live_tables.save(db, table, now, redraw_after=0)
