"""Keep a league's open evening in the server's Events."""

from contextlib import suppress
from datetime import UTC, datetime, timedelta

import discord

from cogs.api.clock import now
from engine.store.leagues import Event, League
from engine.structs import replace

_LENGTH = timedelta(hours=2)


def may_create(guild: discord.Guild | None) -> bool:
    return not (guild and guild.me) or guild.me.guild_permissions.create_events


async def follow(guild: discord.Guild, league: League, wanted: Event | None) -> Event | None:
    """Replace the league's event with `wanted`. One that has begun ends by itself."""
    old = league.event
    if old and old.id and old.start > now():
        with suppress(discord.NotFound, discord.Forbidden):
            await (await guild.fetch_scheduled_event(old.id)).delete()
    if not (wanted and may_create(guild)):
        return wanted
    start = datetime.fromtimestamp(wanted.start, UTC)
    # An event has no nonce, so look for one that was made just before a kill.
    for event in await guild.fetch_scheduled_events(with_counts=False):
        if (event.name, event.start_time, event.creator_id) == (wanted.name, start, guild.me.id):
            return replace(wanted, id=event.id)
    event = await guild.create_scheduled_event(
        name=wanted.name,
        start_time=start,
        end_time=start + _LENGTH,
        entity_type=discord.EntityType.external,
        privacy_level=discord.PrivacyLevel.guild_only,
        location=f"https://discord.com/channels/{guild.id}/{league.channel_id}",
    )
    return replace(wanted, id=event.id)
