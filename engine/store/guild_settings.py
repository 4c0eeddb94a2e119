"""Each server's settings."""

import logging

import msgspec

from engine.games.guild_settings import GuildSettings
from engine.store.db.connection import Connection, given, insert_into
from engine.store.members import Place
from engine.store.schema import houses
from engine.text.errors import Refused

log = logging.getLogger(__name__)

_DEFAULT = GuildSettings()
_DECODER = msgspec.json.Decoder(GuildSettings)
_SELECT = houses.select().with_only_columns(houses.c.settings).filter_by(**given("guild_id"))
_DELETE = houses.delete().filter_by(**given("guild_id"))
_INSERT = insert_into(houses)


def load(db: Connection, guild_id: int) -> GuildSettings:
    return decode(db.value(_SELECT, guild_id=guild_id))


def decode(settings: bytes | None) -> GuildSettings:
    try:
        return _DECODER.decode(settings) if settings else _DEFAULT
    except (msgspec.DecodeError, UnicodeError, TypeError) as fault:
        # Raising would strand the server's tables, and lock its managers out of /settings.
        log.warning("A server's settings are damaged, so the defaults apply: %s", fault)
        return _DEFAULT


def change(db: Connection, guild_id: int, **changes: object) -> GuildSettings:
    settings = msgspec.structs.replace(load(db, guild_id), **changes)
    if settings.min_bet > settings.max_bet:
        raise Refused(
            f"The least bet ({settings.min_bet:,}) cannot be above "
            f"the largest ({settings.max_bet:,})."
        )
    db.change(_DELETE, guild_id=guild_id)
    db.change(_INSERT, guild_id=guild_id, settings=msgspec.json.encode(settings))
    return settings


def require_games_allowed(settings: GuildSettings, place: Place) -> None:
    if settings.channels and not {place.channel_id, place.parent_id} & set(settings.channels):
        raise WrongChannel(settings.channels)


class WrongChannel(Refused):
    def __init__(self, channels: tuple[int, ...]) -> None:
        super().__init__("This server does not let games start in this channel.")
        self.channels = channels
