"""Move a server to another time zone."""

from engine.games.guild_settings import GuildSettings
from engine.store import guild_settings, server_calendar
from engine.store.db.connection import Connection
from engine.structs import replace
from engine.tables import season_end


def follow_zone(db: Connection, guild_id: int, new: GuildSettings, now: float) -> GuildSettings:
    """`new` as it must be saved. If its zone is another, the season's end is moved too."""
    before = guild_settings.load(db, guild_id).timezone
    if new.timezone == before:
        return new
    season_end.move_to_zone(db, guild_id, new.timezone, now)
    return server_calendar.in_zone(replace(new, timezone=before), new.timezone, now)
