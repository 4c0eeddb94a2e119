"""Run each league that is due, and tell Discord what came of it."""

import logging
from functools import partial

import discord

from cogs.api.clock import now
from cogs.api.request_errors import UNDELIVERED, cause
from cogs.app.client import Croupier
from cogs.app.cog import Cog
from cogs.delivery.routes import is_refusal
from cogs.interactions.reply import public_language
from cogs.records.membership import Membership
from cogs.render.components import Layout
from cogs.server.leagues import champion_role, server_events
from cogs.server.leagues.messages import MOST_SHOWN, champion_panel, notice_panel
from engine.store import guild_settings, league_standings, leagues
from engine.store.leagues import Event, League, LeaguePost
from engine.structs import replace
from engine.tables.league_evenings import Due, advance, mark_told
from engine.tables.leagues import next_evening

log = logging.getLogger(__name__)


class LeagueWeeks(Cog):
    def __init__(self, bot: Croupier) -> None:
        super().__init__(bot)
        self._membership = Membership(bot, most_lookups=4 * MOST_SHOWN, trusted_seconds=0)

    async def cog_load(self) -> None:
        self.bot.jobs.every(2, self._sweep)

    async def _sweep(self) -> None:
        for league_id, guild_id in await self.read_due(leagues.due):
            self.bot.jobs.spawn(self._advance, league_id, guild_id, key=league_id)

    async def _advance(self, league_id: int, guild_id: int) -> None:
        """What fails for a passing reason stays due. What Discord refuses is given up."""
        write = partial(self.bot.store.write, guild_id)
        if not (due := await write(lambda db: advance(db, league_id, now()))):
            return
        league, posted, event = due.league, list[LeaguePost](), due.league.event
        try:
            for notice in league.unposted:
                await self._post(league, notice)
                posted.append(notice)
            event = await self._follow_event(due)
        except UNDELIVERED as error:
            log.warning("Could not tell Discord of league %d: %s", league_id, cause(error))
        if posted or event != league.event:
            await write(lambda db: mark_told(db, league_id, posted, event, now()))

    async def _post(self, league: League, notice: LeaguePost) -> None:
        read, guild = self.bot.store.read, self.bot.get_guild(league.guild_id)
        if notice.kind == "champion":
            layout = await self._crown(league, guild)
        else:
            layout = notice_panel(league, notice, await read(lambda db: next_evening(db, league)))
        settings = await read(lambda db: guild_settings.load(db, league.guild_id))
        rendered = layout.draw(public_language(settings, guild.preferred_locale if guild else None))
        # The nonce prevents a second post if the bot is killed before `mark_told`.
        nonce = f"{league.id:x}{notice.kind[0]}{int(notice.evening):x}"
        try:
            await self.bot.outbox.announce(league.channel_id, rendered, nonce)
        except discord.HTTPException as error:
            if not is_refusal(error):
                raise
            log.warning("Could not post for league %d: %s", league.id, cause(error))

    async def _crown(self, league: League, guild: discord.Guild | None) -> Layout:
        store, guild_id, role_id = self.bot.store, league.guild_id, league.role_id
        ranked = partial(league_standings.ranked, guild_id=guild_id, league_id=league.id)
        await self._membership.check(
            guild_id, lambda db: [each.member.user_id for each in ranked(db)[:MOST_SHOWN]]
        )
        standings, why_not = await store.read(ranked), None
        champions = [each.member.user_id for each in standings if each.rank == 1]
        if guild and role_id and champions:
            holders = await store.read(
                lambda db: league_standings.role_holders(db, guild_id, role_id)
            )
            if not (why_not := await champion_role.pass_on(guild, role_id, holders, champions)):
                await store.write(
                    guild_id,
                    lambda db: league_standings.pass_role(
                        db, guild_id, league.id, role_id, champions
                    ),
                )
        return champion_panel(league, standings, why_not)

    async def _follow_event(self, due: Due) -> Event | None:
        league, guild = due.league, self.bot.get_guild(due.league.guild_id)
        if (league.event and replace(league.event, id=0)) == due.event:
            return league.event
        if not guild:
            return due.event
        try:
            event = await server_events.follow(guild, league, due.event)
        except discord.HTTPException as error:
            if not is_refusal(error):
                raise
            log.warning("Could not put league %d in Events: %s", league.id, cause(error))
            event = due.event
        if event and not event.id:
            why = LeaguePost(
                "event refused" if server_events.may_create(guild) else "no events", event.start
            )
            await self._post(league, why)
        return event
