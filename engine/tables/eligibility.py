"""Whom a server lets play for chips: nobody who is barred, or whose account is too new."""

from engine.games.guild_settings import GuildSettings
from engine.store import bars
from engine.store.db.connection import Connection
from engine.store.schema import DAY
from engine.text.errors import Refused
from engine.text.messages import msg, plural

_DISCORD_EPOCH = 1_420_070_400

BARRED = msg(
    "A moderator has barred you from games for chips in this server. Practice games are still open."
)


class TooNew(Refused):
    def __init__(self, days: int, until: float) -> None:
        super().__init__(
            plural(
                "This server's chips are for Discord accounts that are at least {count} day old. "
                "Practice games are open to all.",
                "This server's chips are for Discord accounts that are at least {count} days old. "
                "Practice games are open to all.",
                days,
            )
        )
        self.until = until


def too_new(settings: GuildSettings, user_id: int, now: float) -> TooNew | None:
    days = settings.min_account_days
    until = _DISCORD_EPOCH + (user_id >> 22) / 1000 + days * DAY  # an id holds when it was made
    return TooNew(days, until) if days and now < until else None


def require_eligible(
    db: Connection, guild_id: int, user_id: int, settings: GuildSettings, now: float
) -> None:
    if bars.is_barred(db, guild_id, user_id):
        raise Refused(BARRED)
    if refusal := too_new(settings, user_id, now):
        raise refusal
