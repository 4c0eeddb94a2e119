"""/stats and /leaderboard"""

import discord
from discord import app_commands

from cogs.app.cog import Cog, guarded
from cogs.app.translator import choices, describe, localized
from cogs.interactions import custom_ids
from cogs.interactions.reply import Reply, member_of
from cogs.render.components import Button, Layout, panel
from cogs.render.markdown import heading, member_name, small
from engine.coach.advice import grade
from engine.coach.figures import percent
from engine.games.poker.tournament.game import Tournament
from engine.games.questions import Review
from engine.games.registry import GAMES
from engine.store import history, leaderboard, stats, wallets
from engine.store.leaderboard import Measure, Standing
from engine.store.members import NO_GUILD, Member
from engine.store.stats import Record
from engine.text.errors import Refused
from engine.text.messages import Number, Text, Verbatim, bold, joined, markup, msg, msg_for, plural

_ROUTE = "leaderboard"  # measure, page, the user whose message it is
ROUNDS_GRADED = 100
_MEASURES = {
    "chips": msg_for("rank by", "chips"),
    "wins": msg_for("rank by", "wins"),
    "tournaments": msg_for("rank by", "tournament winnings"),
}
_CAPTIONS = {
    "chips": msg("By chips"),
    "wins": msg("By staked rounds won"),
    "tournaments": msg("By tournament winnings"),
}
_SWITCHES: dict[Measure, Text] = {
    "chips": msg_for("button", "By chips"),
    "wins": msg_for("button", "By wins"),
    "tournaments": msg_for("button", "By tournaments"),
}
_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


class Records(Cog):
    async def cog_load(self) -> None:
        self.bot.routes[_ROUTE] = self._turn_page

    @app_commands.command(
        description=localized(msg("Rounds won and lost, streaks, net chips and best moves"))
    )
    @describe(member=msg("Whose record to show; yours unless you choose"))
    @guarded(public=True)
    async def stats(
        self, reply: Reply, member: discord.Member | discord.User | None = None
    ) -> None:
        guild_id, store = reply.place.guild_id, self.bot.store
        who = member_of(member) if member else reply.member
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
        prizes = await store.read(lambda db: wallets.winnings(db, guild_id, who.user_id))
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

    @app_commands.command(description=localized(msg("This server's best players")))
    @describe(by=msg("What to rank by; chips unless you choose"), page=msg("The page to open"))
    @app_commands.choices(by=choices(_MEASURES))
    @guarded(public=True, in_dms=False)
    async def leaderboard(
        self,
        reply: Reply,
        by: Measure = "chips",
        page: app_commands.Range[int, 1] = 1,
    ) -> None:
        await self.post(reply, await self._page(reply, by, page))

    async def _turn_page(self, reply: Reply, arguments: list[str]) -> None:
        match arguments:
            case ["chips" | "wins" | "tournaments" as by, page, owner]:
                layout = await self._page(reply, by, custom_ids.number(page))
            case _:
                raise custom_ids.UnknownButton
        # The message shows its owner's rank, so anyone else gets a copy of their own.
        if custom_ids.number(owner) == reply.member.user_id:
            await self.update(reply, layout)
        else:
            await reply.privately(layout)

    async def _page(self, reply: Reply, by: Measure, number: int) -> Layout:
        guild_id, user_id = reply.place.guild_id, reply.member.user_id
        page = await self.bot.store.read(
            lambda db: leaderboard.page(db, guild_id, by, number, user_id)
        )

        def button(label: Text, by: Measure, number: int, line: int = 0) -> Button:
            custom_id = custom_ids.join(_ROUTE, by, number, user_id)
            return Button(label, custom_id, line=line, disabled=not 1 <= number <= page.pages)

        name = member_name(reply.member)
        if own := page.own:
            rank = msg(
                "{name} is **#{rank}** with {score}.", name=name, rank=own.rank, score=own.score
            )
        else:
            rank = msg("{name} is not ranked yet. /daily opens a wallet.", name=name)
        place = msg("page {number} of {pages}", number=page.number, pages=page.pages)
        standings = joined("\n", *map(_standing_text, page.standings))
        return panel(
            joined("\n", heading(msg("Leaderboard")), small(joined(" · ", _CAPTIONS[by], place))),
            standings if page.standings else msg("Nobody has a wallet here yet."),
            rank,
            buttons=[
                button(msg_for("button", "Previous"), by, page.number - 1),
                button(msg_for("button", "Next"), by, page.number + 1),
                *(
                    button(label, other, 1, line=1)
                    for other, label in _SWITCHES.items()
                    if other != by
                ),
            ],
        )


def _record_text(record: Record, prizes: int) -> Text:
    net = plural("{net} chip", "{net} chips", abs(record.net), net=Number(record.net, "+,"))
    title = joined(" · ", bold(GAMES[record.game].title), net if record.net else None)
    if record.game == Tournament.name:
        finishes = (
            plural("{count} played", "{count} played", record.won + record.pushed + record.lost),
            plural("{count} first place", "{count} first places", record.won),
            plural("{count} in the money", "{count} in the money", record.won + record.pushed),
        )
        total = plural("{count} chip in prizes", "{count} chips in prizes", prizes)
        return joined("\n", title, joined(" · ", *finishes), small(total))
    counts = (
        plural("{count} won", "{count} won", record.won),
        plural("{count} lost", "{count} lost", record.lost),
        plural("{count} pushed", "{count} pushed", record.pushed),
    )
    return joined(
        "\n",
        title,
        joined(" · ", *counts),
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


def _standing_text(standing: Standing) -> Text:
    rank = (standing.score and _MEDALS.get(standing.rank)) or f"`{standing.rank}.`"
    name = member_name(Member(standing.user_id, standing.name))
    return markup("{} {} · **{}**", Verbatim(rank), name, Number(standing.score))
