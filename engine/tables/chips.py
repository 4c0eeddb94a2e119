"""Chips that come from no game: /daily, and a manager's grant or reset."""

from msgspec import Struct

from engine.games.common import CHIPS_OFF
from engine.store import absences, expiring_flags, guild_settings, wallets
from engine.store.db.connection import Connection
from engine.store.members import Member
from engine.store.schema import DAY
from engine.store.wallets import Movement
from engine.text.errors import Refused


class Daily(Struct, frozen=True):
    paid: bool
    balance: int
    next_at: float
    chips: int  # what this server gives a day


def collect_daily(db: Connection, guild_id: int, member: Member, now: float) -> Daily:
    settings = guild_settings.load(db, guild_id)
    if not settings.chips:
        raise Refused(CHIPS_OFF)
    balance, chips = wallets.lock(db, guild_id, member, now), settings.daily_chips
    absences.clear(db, guild_id, member.user_id)
    next_at = expiring_flags.expiry(db, "daily", member.user_id, guild_id, now=now)
    if next_at or not chips:
        return Daily(False, balance, next_at or 0, chips)
    midnight = (now // DAY + 1) * DAY
    next_at = expiring_flags.put(db, "daily", member.user_id, guild_id, until=midnight)
    wallets.move(db, guild_id, member, Movement(now, chips, 0, "daily"))
    return Daily(True, balance + chips, next_at, chips)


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
