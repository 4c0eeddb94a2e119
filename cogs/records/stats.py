"""/stats"""

from functools import partial

import discord
from discord import app_commands
from msgspec import Struct

from cogs.app.cog import Cog, guarded
from cogs.app.translator import describe, localized
from cogs.interactions.reply import Reply, member_of
from cogs.records.stats_sheet import best_moves_text, record_text, tally_text, winnings
from cogs.render.components import panel
from cogs.render.markdown import heading, small
from cogs.render.names import member_name
from engine.games.poker.table.tally import Tallies
from engine.games.questions import Review
from engine.games.registry import GAMES
from engine.store import guild_settings, history, poker_stats, stats, wallets
from engine.store.db.connection import Connection
from engine.store.stats import Record
from engine.store.winnings import over_time
from engine.text.errors import Refused
from engine.text.messages import Text, msg

ROUNDS_GRADED = 100
_NOT_THEIRS = msg(
    "Games in direct messages and groups are private. Ask in a server that has Croupier."
)


class _Totals(Struct, frozen=True):
    records: list[Record]
    prizes: int
    tallies: dict[str, Tallies]
    winnings: list[tuple[float, int]]
    zone: str


class Stats(Cog):
    @app_commands.command(
        description=localized(msg("Rounds won and lost, your poker style, and a chart of winnings"))
    )
    @describe(member=msg("Whose record to show; yours unless you choose"))
    @guarded(public="in game channels")
    async def stats(
        self, reply: Reply, member: discord.Member | discord.User | None = None
    ) -> None:
        guild_id, store = reply.place.guild_id, self.bot.store
        who = member_of(member) if member else reply.member
        # All of a member's games outside servers are stored together, their private ones too.
        if not reply.place.has_wallets:
            if who.user_id != reply.member.user_id:
                raise Refused(_NOT_THEIRS)
            if not reply.place.is_private:
                reply.keep_private()
        totals = await store.read(partial(_totals, guild_id=guild_id, user_id=who.user_id))
        reviews = await store.read(
            lambda db: history.reviews(db, guild_id, who.user_id, ROUNDS_GRADED)
        )
        games = [record_text(record, totals.prizes) for record in totals.records]
        styles = [tally_text(*each) for each in totals.tallies.items()]
        sheet = panel(
            heading(msg("Record of {name}", name=member_name(who))),
            games if games or styles else msg("No rounds played here yet."),
            await self._best_moves(reply, reviews) if reviews else None,
            *styles,
        )
        await self.post_with_chart(reply, sheet, winnings(totals.winnings, totals.zone))

    async def _best_moves(self, reply: Reply, reviews: list[Review]) -> Text | None:
        try:
            return await self.bot.coach.run(reply.member.user_id, lambda: best_moves_text(reviews))
        except Refused:  # the rest of the record need not wait for the coach
            return small(
                msg("The coach is busy. Ask again in a moment for the share of best moves.")
            )


def _totals(db: Connection, guild_id: int, user_id: int) -> _Totals:
    records = stats.records(db, guild_id, user_id)
    return _Totals(
        sorted(records, key=lambda record: list(GAMES).index(record.game)),
        wallets.prizes(db, guild_id, user_id),
        poker_stats.by_variant(db, guild_id, user_id),
        over_time(db, guild_id, user_id),
        guild_settings.load(db, guild_id).timezone,
    )
