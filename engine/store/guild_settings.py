"""Each server's settings."""

import logging

import msgspec
from sqlalchemy import select

from engine.games.guild_settings import GuildSettings
from engine.store.db.connection import Connection, given, insert_into
from engine.store.schema import guild_settings

log = logging.getLogger(__name__)

_DEFAULT = GuildSettings()
_DECODER = msgspec.json.Decoder(GuildSettings)
_SELECT = select(guild_settings.c.settings).filter_by(**given("guild_id"))
_UPDATE = guild_settings.update().filter_by(**given("guild_id")).values(given("settings"))
_INSERT = insert_into(guild_settings)


def load(db: Connection, guild_id: int) -> GuildSettings:
    return decode(db.value(_SELECT, guild_id=guild_id))


def decode(settings: bytes | None) -> GuildSettings:
    try:
        return _DECODER.decode(settings) if settings else _DEFAULT
    except (msgspec.DecodeError, UnicodeError, TypeError) as fault:
        # Raising would strand the server's tables, and lock its managers out of /settings.
        log.warning("A server's settings are damaged, so the defaults apply: %s", fault)
        return _DEFAULT


def save(db: Connection, guild_id: int, settings: GuildSettings) -> None:
    db.update_or_insert(_UPDATE, _INSERT, guild_id=guild_id, settings=msgspec.json.encode(settings))
