"""Change a server's settings, and hold games to them."""

from collections.abc import Callable

from msgspec.structs import asdict

from engine.games.guild_settings import GuildSettings
from engine.store import guild_settings, moderation_log
from engine.store.db.connection import Connection
from engine.store.members import Place
from engine.store.moderation_log import Order
from engine.tables.zone_change import follow_zone
from engine.text.errors import Refused
from engine.text.messages import msg


class WrongChannel(Refused):
    def __init__(self, channels: tuple[int, ...]) -> None:
        super().__init__(msg("This server does not let games start in this channel."))
        self.channels = channels


def save_settings(db: Connection, guild_id: int, settings: GuildSettings) -> None:
    if settings.min_bet > settings.max_bet:
        raise Refused(
            msg(
                "The least bet ({low}) cannot be above the largest ({high}).",
                low=settings.min_bet,
                high=settings.max_bet,
            )
        )
    guild_settings.save(db, guild_id, settings)


def change_settings(
    db: Connection, order: Order, change: Callable[[GuildSettings], GuildSettings], now: float
) -> GuildSettings:
    """Save and log a manager's change. A repeated order changes nothing."""
    old = guild_settings.load(db, order.guild_id)
    if moderation_log.was_carried_out(db, order):
        return old
    asked = change(old)
    save_settings(db, order.guild_id, new := follow_zone(db, order.guild_id, asked, now))
    if changed := {name: to for name, to in asdict(asked).items() if to != getattr(old, name)}:
        moderation_log.add(db, order, "settings", now, settings=changed)
    return new


def allows_games(settings: GuildSettings, place: Place) -> bool:
    listed = settings.channels
    return not listed or place.channel_id in listed or place.parent_id in listed


def require_games_allowed(settings: GuildSettings, place: Place) -> None:
    if not allows_games(settings, place):
        raise WrongChannel(settings.channels)
