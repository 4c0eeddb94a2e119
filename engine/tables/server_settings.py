"""Change a server's settings, and hold games to them."""

from engine.games.guild_settings import GuildSettings
from engine.store import guild_settings
from engine.store.db.connection import Connection
from engine.store.members import Place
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


def require_games_allowed(settings: GuildSettings, place: Place) -> None:
    if settings.channels and not {place.channel_id, place.parent_id} & set(settings.channels):
        raise WrongChannel(settings.channels)
