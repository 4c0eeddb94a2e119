"""The free chips of /daily."""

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
