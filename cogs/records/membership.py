"""Ask Discord whether those on a board are still in the server, and save what it says.

Without the members intent Discord does not say who leaves, so each is fetched by id.
"""

import asyncio
import logging
from collections.abc import Sequence
from weakref import WeakValueDictionary

import discord

from cogs.api.clock import now
from cogs.api.request_errors import UNDELIVERED, UNKNOWN_MEMBER, cause
from cogs.app.client import Croupier
from cogs.interactions.rate_limit import RateLimit
from engine.store import absences
from engine.store.db.connection import Job

log = logging.getLogger(__name__)

_RETRY_SECONDS = 60  # many refused requests would get the bot's address banned
_AT_ONCE = 5  # lookups in one server
_BURST, _INTERVAL = 50, 1 / 10  # lookups in all; tables need the rest of 50 requests a second
_RECHECKED = 0.1  # the share of lookups that may go to members who had left
_WHOLE_SERVER = _ALL_SERVERS = 0  # keys that stand for every user, or every server


class Membership:
    def __init__(self, bot: Croupier, *, most_lookups: int, trusted_seconds: float) -> None:
        """What Discord has said of a member is not asked again for `trusted_seconds`."""
        self._bot, self._most_lookups, self._trusted_seconds = bot, most_lookups, trusted_seconds
        self._skipped_until: dict[tuple[int, int], float] = {}  # by server and user
        self._servers: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._rate_limit, self._queue = RateLimit(burst=_BURST, interval=_INTERVAL), asyncio.Lock()

    async def check(self, guild_id: int, ranked: Job[Sequence[int]]) -> None:
        """Look for the users that `ranked` gives, and for some who had left and may be back.

        A departure moves someone else onto the board, so `ranked` is read again after each.
        """
        if not (guild := self._bot.get_guild(guild_id)):
            return
        read, asked = self._bot.store.read, set[int]()
        async with self._servers.setdefault(guild_id, asyncio.Lock()):
            before, most = now() - self._trusted_seconds, int(self._most_lookups * _RECHECKED)
            absent = await read(lambda db: absences.oldest(db, guild_id, before, most))
            listed = await read(ranked)
            while len(asked) < self._most_lookups and not self._skips(guild_id, _WHOLE_SERVER):
                unsure = (u for u in dict.fromkeys([*listed, *absent]) if u not in asked)
                if not (batch := [u for u in unsure if not self._skips(guild_id, u)][:_AT_ONCE]):
                    break
                asked.update(batch)
                found = await asyncio.gather(*(self._look(guild, u, u in absent) for u in batch))
                if found == [None] * _AT_ONCE:
                    self._skip(guild_id, _WHOLE_SERVER, _RETRY_SECONDS)
                elif False in found or not set(batch).isdisjoint(absent):
                    listed = await read(ranked)

    async def _look(self, guild: discord.Guild, user_id: int, was_absent: bool) -> bool | None:
        """Whether they are in the server. None if Discord did not say."""
        async with self._queue:
            while not self._rate_limit.allows(_ALL_SERVERS):
                await asyncio.sleep(_INTERVAL)
        write = self._bot.store.write
        try:
            await guild.fetch_member(user_id)
        except UNDELIVERED as error:
            if isinstance(error, discord.NotFound) and error.code == UNKNOWN_MEMBER:
                await write(guild.id, lambda db: absences.note(db, guild.id, user_id, now()))
                return False
            log.warning("Could not ask whether a member is still in a server: %s", cause(error))
            self._skip(guild.id, user_id, _RETRY_SECONDS)
            return None
        if was_absent:
            await write(guild.id, lambda db: absences.clear(db, guild.id, user_id))
        self._skip(guild.id, user_id, self._trusted_seconds)
        return True

    def _skip(self, guild_id: int, user_id: int, seconds: float) -> None:
        self._skipped_until[guild_id, user_id] = now() + seconds
        loop = asyncio.get_running_loop()
        loop.call_later(seconds, self._skipped_until.pop, (guild_id, user_id), None)

    def _skips(self, guild_id: int, user_id: int) -> bool:
        return self._skipped_until.get((guild_id, user_id), 0) > now()
