"""What managers and moderators do to a member's chips."""

from engine.store import guild_settings, wallets
from engine.store.db.connection import Connection
from engine.store.members import Member
from engine.store.wallets import Movement


def adjust_wallet(
    db: Connection, guild_id: int, member: Member, grant: int | None, command_id: int, now: float
) -> int:
    """A grant, or with None a reset. Returns the balance. A repeated command changes nothing."""
    balance = wallets.lock(db, guild_id, member, now)
    if wallets.was_moved_by(db, guild_id, member.user_id, command_id):
        return balance
    opening = guild_settings.load(db, guild_id).opening_chips
    chips, reason = (opening - balance, "reset") if grant is None else (grant, "grant")
    wallets.move(db, guild_id, member, Movement(now, chips, 0, reason), command_id)
    return balance + chips
