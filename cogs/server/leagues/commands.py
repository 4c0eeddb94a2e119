"""/league"""

import asyncio
from collections.abc import Callable
from zoneinfo import ZoneInfo

import discord
from discord import app_commands
from discord.app_commands import Range

from cogs.app.client import Croupier
from cogs.app.cog import IN_SERVERS, Cog, guarded
from cogs.app.translator import describe, localized
from cogs.interactions import custom_ids
from cogs.interactions.posting_permissions import cannot_post
from cogs.interactions.reply import Reply
from cogs.play.tournament import GAME_CHOICES, OPTION_TEXTS, SPEED_CHOICES
from cogs.records.membership import Membership
from cogs.render.components import Layout, TextMessage, panel
from cogs.render.league_standings import standings_csv
from cogs.render.names import tidy_name
from cogs.server.leagues import champion_role, server_events
from cogs.server.leagues.messages import (
    MOST_SHOWN,
    NO_EVENTS,
    ask_to_end,
    standings_panel,
    terms_panel,
)
from cogs.server.orders import order_of
from engine.games.game import Options
from engine.games.poker.table.seats import MOST_COMPUTERS
from engine.games.poker.tournament.options import LONGEST_NAME, MOST_LATE_LEVELS
from engine.store import league_standings
from engine.store.db.connection import Connection
from engine.store.db.errors import Unavailable
from engine.store.leagues import League, of_guild
from engine.store.moderation_log import Order
from engine.structs import replace
from engine.tables import leagues
from engine.tables.league_evenings import lobby_of
from engine.tables.leagues import LeagueCommand
from engine.text.errors import Refused
from engine.text.messages import Text, msg
from engine.text.wall_clock import date_at
from engine.text.weekly import WEEKLY_EXAMPLE

_MOST_SUGGESTED = 25
_TRUSTED_SECONDS, _WAIT_SECONDS = 10 * 60, 0.8  # of asking Discord who is still in the server
_NOT_SAVED = msg("I could not post its lobbies here, so nothing was saved.")
_NO_LOBBIES = msg("I cannot post its lobbies here.")
_WHICH = msg("Which league, if this server has several")
_TERMS = OPTION_TEXTS | {
    "when": msg("The day and time, such as {example}", example=WEEKLY_EXAMPLE),
    "role": msg("A role for the league's champion, which is taken from the last"),
    "events": msg("Whether to put each evening in the server's Events"),
}


class Leagues(Cog):
    league = app_commands.Group(
        name="league",
        description=localized(msg("A weekly tournament, with standings")),
        allowed_contexts=IN_SERVERS,
    )

    def __init__(self, bot: Croupier) -> None:
        super().__init__(bot)
        self._membership = Membership(
            bot, most_lookups=MOST_SHOWN, trusted_seconds=_TRUSTED_SECONDS
        )

    async def cog_load(self) -> None:
        self.bot.click_handlers[custom_ids.LEAGUE] = self._click

    @league.command(description=localized(msg("A league's standings, and its next evening")))
    @describe(league=_WHICH)
    @guarded(public="in game channels")
    async def standings(self, reply: Reply, league: str | None = None) -> None:
        await self.post(reply, await self._standings(reply, league))

    @league.command(description=localized(msg("Start a weekly league in this channel")))
    @describe(**_TERMS)
    @app_commands.choices(game=GAME_CHOICES, speed=SPEED_CHOICES)
    @guarded(public=True)
    async def start(
        self,
        reply: Reply,
        name: Range[str, 1, LONGEST_NAME],
        when: str,
        buyin: str | None = None,
        game: str | None = None,
        speed: str | None = None,
        stack: str | None = None,
        late: Range[int, 0, MOST_LATE_LEVELS] | None = None,
        computers: Range[int, 0, MOST_COMPUTERS] | None = None,
        role: discord.Role | None = None,
        events: bool | None = None,
    ) -> None:
        command = _command(reply)
        _require_posting(reply)
        await self.post(reply, await self._carry_out(reply, leagues.start, command))

    @league.command(description=localized(msg("Change a league, from its next lobby")))
    @describe(
        league=_WHICH,
        **_TERMS
        | {
            "game": msg("Which poker to play; /help explains each"),
            "buyin": msg("Chips that each entry adds to the prizes, or 0 to practise"),
            "role": msg("A role for the league's champion, or @everyone for none"),
            "here": msg("Move the league to this channel"),
        },
    )
    @app_commands.choices(game=GAME_CHOICES, speed=SPEED_CHOICES)
    @guarded()
    async def change(
        self,
        reply: Reply,
        league: str | None = None,
        name: Range[str, 1, LONGEST_NAME] | None = None,
        when: str | None = None,
        buyin: str | None = None,
        game: str | None = None,
        speed: str | None = None,
        stack: str | None = None,
        late: Range[int, 0, MOST_LATE_LEVELS] | None = None,
        computers: Range[int, 0, MOST_COMPUTERS] | None = None,
        role: discord.Role | None = None,
        events: bool | None = None,
        here: bool = False,
    ) -> None:
        command = replace(_command(reply), moves_here=here)
        if here:
            _require_posting(reply)
        saved = msg(
            "Saved. A lobby that is already open takes a new time, and keeps its other terms."
        )
        await reply.privately(await self._carry_out(reply, leagues.change, command, saved))

    @league.command(description=localized(msg("Skip a league's next evening")))
    @describe(league=_WHICH)
    @guarded()
    async def skip(self, reply: Reply, league: str | None = None) -> None:
        done = msg("One evening is skipped, and I will say so in the league's channel.")
        await reply.privately(await self._carry_out(reply, leagues.skip, _command(reply), done))

    @league.command(description=localized(msg("End a league, and name its champion")))
    @describe(league=_WHICH)
    @guarded()
    async def end(self, reply: Reply, league: str | None = None) -> None:
        guild_id = _order(reply).guild_id
        found = await self.bot.store.read(lambda db: leagues.find(db, guild_id, league))
        await reply.privately(ask_to_end(leagues.require_running(found)))

    @standings.autocomplete("league")
    @change.autocomplete("league")
    @skip.autocomplete("league")
    @end.autocomplete("league")
    async def _suggest(
        self, interaction: discord.Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        try:
            found = await self.bot.store.read(lambda db: of_guild(db, interaction.guild_id or 0))
        except Unavailable:
            return []
        found.sort(key=lambda each: each.stage != "running")
        return [
            app_commands.Choice(name=_listed_name(each), value=str(each.id))
            for each in found
            if typed.strip().casefold() in each.name.casefold()
        ][:_MOST_SUGGESTED]

    async def _click(self, reply: Reply, arguments: list[str]) -> None:
        guild_id = reply.place.guild_id
        match arguments:
            case ["standings", league]:
                await reply.privately(await self._standings(reply, league))
            case ["csv", league]:
                ranked = await self.bot.store.read(
                    lambda db: league_standings.ranked(
                        db, guild_id, leagues.find(db, guild_id, league).id
                    )
                )
                files = {"standings.csv": standings_csv(ranked)}
                await reply.privately(TextMessage(msg("Here are the standings."), files))
            case ["end", league]:
                command = LeagueCommand(
                    order=_order(reply), place=reply.place, language=reply.language, league=league
                )
                await self.write(reply, lambda db, now: leagues.end(db, command, now))
                self.bot.outbox.expect_announcement(reply)
                ended = msg(
                    "I will name the champion in the league's channel, once any evening is over."
                )
                await reply.update(panel(ended))
            case _:
                raise custom_ids.UnknownButton

    async def _standings(self, reply: Reply, named: str | None) -> Layout:
        guild_id, user_id = reply.place.guild_id, reply.member.user_id

        def read(db: Connection) -> tuple[Layout, list[int]]:
            league = leagues.find(db, guild_id, named)
            ranked = league_standings.ranked(db, guild_id, league.id)
            may_join = league.channel_id == reply.place.channel_id and lobby_of(db, league)
            next_at = leagues.next_evening(db, league)
            layout = standings_panel(league, ranked, next_at, user_id, may_join=bool(may_join))
            return layout, [each.member.user_id for each in ranked[:MOST_SHOWN]]

        await self.bot.store.read(read)  # a refusal comes before any lookup
        check = self.bot.jobs.spawn(
            self._membership.check, guild_id, lambda db: read(db)[1], key=guild_id
        )
        await asyncio.wait([check], timeout=_WAIT_SECONDS)
        return (await self.bot.store.read(read))[0]

    async def _carry_out(
        self,
        reply: Reply,
        act: Callable[[Connection, LeagueCommand, float], League],
        command: LeagueCommand,
        note: Text | None = None,
    ) -> Layout:
        def job(db: Connection, now: float) -> tuple[League, float | None]:
            league = act(db, command, now)
            return league, leagues.next_evening(db, league)

        league, next_at = await self.write(reply, job)
        guild = self.bot.get_guild(league.guild_id)
        no_role = champion_role.why_not(guild, league.role_id) if league.role_id else None
        no_events = NO_EVENTS if league.in_events and not server_events.may_create(guild) else None
        is_mute = league.channel_id == reply.place.channel_id and not reply.place.bot_can_post
        no_posts = cannot_post(reply.interaction, _NO_LOBBIES).text if is_mute else None
        return terms_panel(league, next_at, note, no_posts, no_role, no_events)


def _listed_name(league: League) -> str:
    """An ended one has its last date, since the next may take its name."""
    if league.stage == "running":
        return league.name
    return (
        f"{league.name} 🏁 {date_at(league.last_at or league.next_at, ZoneInfo(league.when.zone))}"
    )


def _require_posting(reply: Reply) -> None:
    if not reply.place.bot_can_post:
        raise cannot_post(reply.interaction, _NOT_SAVED)


def _order(reply: Reply) -> Order:
    if not reply.is_manager:
        raise Refused(
            msg("That is for someone with Manage Server. /league standings is for everyone.")
        )
    return order_of(reply, reply.place.guild_id)


def _command(reply: Reply) -> LeagueCommand:
    """A manager's command, with the options that were given."""
    order = _order(reply)
    given = reply.interaction.namespace
    if (role := given.role) and not role.is_default():
        champion_role.require_givable(role, reply.interaction)
    return LeagueCommand(
        order=order,
        place=reply.place,
        language=reply.language,
        league=given.league,
        when=given.when,
        options=Options(
            name=given.name and tidy_name(given.name),
            game=given.game,
            buyin=given.buyin,
            speed=given.speed,
            stack=given.stack,
            late=given.late,
            computers=given.computers,
        ),
        role_id=role and (0 if role.is_default() else role.id),
        in_events=given.events,
    )
