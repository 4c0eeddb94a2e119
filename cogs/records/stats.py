"""/stats"""

import discord
from discord import app_commands

from cogs.app.cog import Cog, guarded
from cogs.app.translator import describe, localized
from cogs.interactions.reply import Reply, member_of
from cogs.render.components import panel
from cogs.render.markdown import heading, small
from cogs.render.names import member_name
from cogs.render.records import net_chips, round_counts
from engine.coach.blackjack.review import grade
from engine.coach.figures import percent
from engine.games.poker.tournament.game import Tournament
from engine.games.questions import Review
from engine.games.registry import GAMES
from engine.store import history, stats, wallets
from engine.store.members import NO_GUILD
from engine.store.stats import Record
from engine.text.errors import Refused
from engine.text.messages import Text, bold, joined, msg, plural

ROUNDS_GRADED = 100


class Stats(Cog):
    @app_commands.command(
        description=localized(msg("Rounds won and lost, streaks, net chips and best moves"))
    )
    @describe(member=msg("Whose record to show; yours unless you choose"))
    @guarded(public="in game channels")
    async def stats(
        self, reply: Reply, member: discord.Member | discord.User | None = None
    ) -> None:
        guild_id, store = reply.place.guild_id, self.bot.store
        who = member_of(member) if member else reply.member
        # All of a member's games outside servers are stored together, their private ones too.
        if who.user_id != reply.member.user_id and guild_id == NO_GUILD:
            raise Refused(
                msg("Games in direct messages are private. Ask in a server that you share.")
            )
        records = await store.read(lambda db: stats.records(db, guild_id, who.user_id))
        reviews = await store.read(
            lambda db: history.reviews(db, guild_id, who.user_id, ROUNDS_GRADED)
        )
        best_moves = await self._best_moves(reply, reviews) if reviews else None
        records.sort(key=lambda record: list(GAMES).index(record.game))
        prizes = await store.read(lambda db: wallets.prizes(db, guild_id, who.user_id))
        games = [_record_text(record, prizes) for record in records] or msg(
            "No rounds played here yet."
        )
        title = heading(msg("Record of {name}", name=member_name(who)))
        await self.post(reply, panel(title, games, best_moves))

    async def _best_moves(self, reply: Reply, reviews: list[Review]) -> Text | None:
        try:
            return await self.bot.coach.run(reply.member.user_id, lambda: _grades(reviews))
        except Refused:  # the rest of the record need not wait for the coach
            return small(
                msg("The coach is busy. Ask again in a moment for the share of best moves.")
            )


def _record_text(record: Record, prizes: int) -> Text:
    title = joined(
        " · ", bold(GAMES[record.game].title), net_chips(record.net) if record.net else None
    )
    if record.game == Tournament.name:
        finishes = (
            plural("{count} played", "{count} played", record.won + record.pushed + record.lost),
            plural("{count} first place", "{count} first places", record.won),
            plural("{count} in the money", "{count} in the money", record.won + record.pushed),
        )
        total = plural("{count} chip in prizes", "{count} chips in prizes", prizes)
        return joined("\n", title, joined(" · ", *finishes), small(total))
    return joined(
        "\n",
        title,
        round_counts(record),
        small(msg("Best streak {rounds}", rounds=record.best_streak)),
    )


def _grades(reviews: list[Review]) -> Text | None:
    best, graded = map(sum, zip(*map(grade, reviews), strict=True))
    if not graded:
        return None
    decisions = plural(
        "{best} of {count} decision", "{best} of {count} decisions", graded, best=best
    )
    rounds = plural("last graded round", "last {count} graded rounds", len(reviews))
    share = msg("**Best moves: {share}**", share=percent(best / graded, 0))
    return joined("\n", share, small(joined(" · ", decisions, rounds)))
