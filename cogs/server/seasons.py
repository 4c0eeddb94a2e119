"""Carry out the end of each season that is due, and name its top ten."""

import asyncio
import logging
from functools import partial

from cogs.api.clock import now
from cogs.api.request_errors import UNDELIVERED, cause
from cogs.app.client import Croupier
from cogs.app.cog import Cog
from cogs.delivery.routes import is_refusal
from cogs.interactions.reply import public_language
from cogs.records.membership import Membership
from cogs.render.components import Layout, panel
from cogs.render.markdown import heading
from cogs.render.records import standing_lines
from engine.store import guild_settings, leaderboard, seasons, seats
from engine.store.leaderboard import Standing
from engine.store.seasons import Season
from engine.tables import season_end
from engine.text.messages import joined, msg, plural

log = logging.getLogger(__name__)

_MOST_LOOKUPS = 1000  # for one top ten
_REST_SECONDS = 0.05  # between writes, so that another process can take SQLite's one lock


class Seasons(Cog):
    def __init__(self, bot: Croupier) -> None:
        super().__init__(bot)
        # Queued jobs share a commit, and many of these together would hold up clicks.
        self._one_job = asyncio.Lock()
        self._membership = Membership(bot, most_lookups=_MOST_LOOKUPS, trusted_seconds=0)

    async def cog_load(self) -> None:
        self.bot.jobs.every(2, self._sweep)

    async def _sweep(self) -> None:
        for season in await self.read_due(seasons.due):
            self.bot.jobs.spawn(self._advance, season, key=(season.guild_id, season.number))

    async def _advance(self, season: Season) -> None:
        guild_id, number = season.guild_id, season.number
        if season.stage == "settling":
            await self._wind_up_tables(season)
        while True:
            async with self._one_job:
                after = await self.bot.store.write(
                    guild_id, lambda db: season_end.advance(db, guild_id, number, now())
                )
            if after and after.stage == "ranked":
                return await self._announce(after)
            is_waiting = not after or (after.due_at or 0) > now()
            # A season that has only just ended waits for the next sweep, which winds its tables up.
            if is_waiting or season.stage == "open":
                return None
            await asyncio.sleep(_REST_SECONDS)

    async def _wind_up_tables(self, season: Season) -> None:
        store, guild_id = self.bot.store, season.guild_id
        tables = await store.read(lambda db: seats.tables_with_stakes(db, guild_id, season.number))
        for table_id in tables:
            wind_up = partial(season_end.wind_up_table, table_id=table_id, now=now())
            if table := await store.write(guild_id, wind_up):
                self.bot.table_messages.show(table)

    async def _announce(self, season: Season) -> None:
        store, guild_id, number = self.bot.store, season.guild_id, season.number
        top_ten = partial(leaderboard.top_ten, guild_id=guild_id, season=number)
        await self._membership.check(guild_id, lambda db: [each.user_id for each in top_ten(db)])
        best = await store.read(top_ten)
        settings = await store.read(lambda db: guild_settings.load(db, guild_id))
        guild = self.bot.get_guild(guild_id)
        language = public_language(settings, guild.preferred_locale if guild else None)
        view = _announcement(season, best).draw(language)
        try:
            # The nonce prevents a second post if the bot is killed before `finish`.
            await self.bot.outbox.announce(season.channel_id, view, f"{guild_id:x}-{number}")
        except UNDELIVERED as error:
            log.warning("Could not name the top ten of a season: %s", cause(error))
            if not is_refusal(error):
                return  # it will be due again
        await store.write(guild_id, lambda db: season_end.finish(db, guild_id, number))


def _announcement(season: Season, best: tuple[Standing, ...]) -> Layout:
    begun = plural(
        "Season {number} has begun, with {count} chip in every wallet.",
        "Season {number} has begun, with {count} chips in every wallet.",
        season.reset_to,
        number=season.number + 1,
    )
    return panel(
        heading(msg("🏆 Season {number} is over", number=season.number)),
        standing_lines(best) if best else None,
        joined(" ", begun, msg("/leaderboard has your own final rank, under Winners.")),
    )
