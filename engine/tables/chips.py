"""The free chips of /daily."""

from msgspec import Struct

from engine.games.common import CHIPS_OFF
from engine.games.guild_settings import GuildSettings
from engine.store import (
    absences,
    daily_payments,
    expiring_flags,
    guild_settings,
    server_calendar,
    wallets,
)
from engine.store.db.connection import Connection
from engine.store.members import Member
from engine.store.schema import DAY
from engine.store.wallets import Movement
from engine.tables.eligibility import require_eligible
from engine.text.errors import Refused

_RECENTLY = 4 * DAY  # longer than any date lasts, from the first zone to the last


class Daily(Struct, frozen=True):
    paid: bool
    balance: int
    next_at: float
    chips: int  # what this server gives a day


def collect_daily(db: Connection, guild_id: int, member: Member, now: float) -> Daily:
    settings = guild_settings.load(db, guild_id)
    if not settings.chips:
        raise Refused(CHIPS_OFF)
    require_eligible(db, guild_id, member.user_id, settings, now)
    balance, chips = wallets.lock(db, guild_id, member, now), settings.daily_chips
    absences.clear(db, guild_id, member.user_id)
    next_at = expiring_flags.expiry(db, "daily", member.user_id, guild_id, now=now)
    if next_at or not chips:
        return Daily(False, balance, next_at or 0, chips)
    midnight = server_calendar.day_end(_day_paid(db, guild_id, member, settings, now), settings)
    next_at = expiring_flags.put(db, "daily", member.user_id, guild_id, until=midnight)
    wallets.move(db, guild_id, member, Movement(now, chips, 0, "daily"))
    return Daily(True, balance + chips, next_at, chips)


def _day_paid(
    db: Connection, guild_id: int, member: Member, settings: GuildSettings, now: float
) -> int:
    """Just after a change of zone, today's date may be one that the member has been paid for."""
    local, reached = server_calendar.local_day(now, settings), server_calendar.day_of(now, settings)
    may_have_been_paid = local < reached and (
        daily_payments.any_since(db, guild_id, member.user_id, now - _RECENTLY)
        or expiring_flags.expiry(db, "deletion", member.user_id, now=now)  # the ledger went with it
    )
    return reached if may_have_been_paid else local
