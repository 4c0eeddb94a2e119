"""Bar a member from a server's staked games, or let them back. A repeated order changes nothing."""

from engine.store import bars, live_tables, moderation_log, seats
from engine.store.db.connection import Connection
from engine.store.members import Member
from engine.store.moderation_log import Order
from engine.store.snapshots import Damaged
from engine.tables.apply_step import apply_step, context_for
from engine.tables.quarantine import quarantine
from engine.tables.restore import load_safe
from engine.text.errors import Refused
from engine.text.messages import msg


def bar(db: Connection, order: Order, member: Member, now: float) -> None:
    guild_id, user_id = order.guild_id, member.user_id
    db.lock_member(user_id)  # they may be deleting their data from another server
    if moderation_log.was_carried_out(db, order):
        return
    if bars.is_barred(db, guild_id, user_id):
        raise Refused(msg("They are already barred."))
    for table_id in seats.tables_in_server(db, guild_id, user_id):
        _send_away(db, table_id, user_id, now)
    bars.add(db, guild_id, user_id)
    moderation_log.add(db, order, "bar", now, member=member)


def unbar(db: Connection, order: Order, member: Member, now: float) -> None:
    if moderation_log.was_carried_out(db, order):
        return
    if member.user_id == order.by.user_id:
        raise Refused(msg("Another moderator must lift your own bar."))
    if not bars.lift(db, order.guild_id, member.user_id):
        raise Refused(msg("They are not barred."))
    moderation_log.add(db, order, "unbar", now, member=member)


def _send_away(db: Connection, table_id: int, user_id: int, now: float) -> None:
    try:
        table = load_safe(db, table_id, now)
    except Damaged as fault:
        quarantine(db, table_id, fault, now)
        return
    if table is None or table.game.closed or not table.game.staked:
        return
    if (player := table.player_of(user_id)) is None:
        return
    step = table.game.dismiss_after_hand(player, context_for(db, table, now))
    apply_step(db, table, step, now)
    # The sweeper shows the change, and removes a reminder that is out of date.
    table.reminder_id = table.reminder_id or table.stale_reminder_id
    live_tables.save(db, table, now, redraw_after=0)
