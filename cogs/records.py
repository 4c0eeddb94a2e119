"""/stats and /leaderboard"""

from typing import Literal

import discord
from discord import app_commands, ui

from cogs.app.cog import Cog, guarded
from cogs.interactions import custom_ids
from cogs.interactions.reply import Reply, member_of
from cogs.render.components import Button, panel
from cogs.render.markdown import name_text
from engine.coach.advice import grade
from engine.games.questions import Review
from engine.games.registry import GAMES
from engine.store import history, leaderboard, stats
from engine.store.leaderboard import Measure, Standing
from engine.store.members import NO_GUILD
from engine.store.stats import Record
from engine.text.errors import Refused

_ROUTE = "leaderboard"  # measure, page, the user whose message it is
ROUNDS_GRADED = 100
_MEASURES: dict[Measure, str] = {"chips": "chips", "wins": "staked rounds won"}
_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


class Records(Cog):
    async def cog_load(self) -> None:
        self.bot.routes[_ROUTE] = self._turn_page

    @app_commands.command(description="Rounds won and lost, streaks, net chips and best moves")
    @app_commands.describe(member="Whose record to show; yours unless you choose")
    @guarded(public=True)
    async def stats(
        self, reply: Reply, member: discord.Member | discord.User | None = None
    ) -> None:
        guild_id, store = reply.place.guild_id, self.bot.store
        who = member_of(member) if member else reply.member
        if who.user_id != reply.member.user_id and guild_id == NO_GUILD:
            raise Refused("Games in direct messages are private. Ask in a server that you share.")
        records = await store.read(lambda db: stats.records(db, guild_id, who.user_id))
        reviews = await store.read(
            lambda db: history.reviews(db, guild_id, who.user_id, ROUNDS_GRADED)
        )
        best_moves = await self._best_moves(reply, reviews) if reviews else ""
        records.sort(key=lambda record: list(GAMES).index(record.game))
        games = list(map(_record_text, records)) or "No rounds played here yet."
        await reply.post(panel(f"### Record of {name_text(who.name)}", games, best_moves))

    async def _best_moves(self, reply: Reply, reviews: list[Review]) -> str:
        try:
            return await self.bot.coach.work_out(reply.member.user_id, lambda: _grades(reviews))
        except Refused:  # the rest of the record need not wait for the coach
            return "-# The coach is busy. Ask again in a moment for the share of best moves."

    @app_commands.command(description="This server's best players")
    @app_commands.describe(by="What to rank by; chips unless you choose", page="The page to open")
    @guarded(public=True, in_dms=False)
    async def leaderboard(
        self,
        reply: Reply,
        by: Literal["chips", "wins"] = "chips",
        page: app_commands.Range[int, 1] = 1,
    ) -> None:
        await reply.post(await self._page(reply, by, page))

    async def _turn_page(self, reply: Reply, arguments: list[str]) -> None:
        match arguments:
            case ["chips" | "wins" as by, page, owner]:
                layout = await self._page(reply, by, custom_ids.number(page))
            case _:
                raise custom_ids.UnknownButton
        # The message shows its owner's rank, so anyone else gets a copy of their own.
        is_owner = custom_ids.number(owner) == reply.member.user_id
        await (reply.update if is_owner else reply.privately)(layout)

    async def _page(self, reply: Reply, by: Measure, number: int) -> ui.LayoutView:
        guild_id, user_id = reply.place.guild_id, reply.member.user_id
        page = await self.bot.store.read(
            lambda db: leaderboard.page(db, guild_id, by, number, user_id)
        )
        other: Measure = "wins" if by == "chips" else "chips"

        def button(label: str, by: Measure, number: int) -> Button:
            custom_id = custom_ids.join(_ROUTE, by, number, user_id)
            return Button(label, custom_id, disabled=not 1 <= number <= page.pages)

        name = name_text(reply.member.name)
        return panel(
            f"### Leaderboard\n-# By {_MEASURES[by]} · page {page.number:,} of {page.pages:,}",
            "\n".join(map(_standing_text, page.standings)) or "Nobody has a wallet here yet.",
            f"{name} is **#{page.own.rank:,}** with {page.own.score:,}."
            if page.own
            else f"{name} is not ranked yet. /daily opens a wallet.",
            buttons=[
                button("Previous", by, page.number - 1),
                button("Next", by, page.number + 1),
                button(f"By {other}", other, 1),
            ],
        )


def _record_text(record: Record) -> str:
    net = f" · {record.net:+,} chips" if record.net else ""
    return (
        f"**{GAMES[record.game].title}**{net}\n"
        f"{record.won:,} won · {record.lost:,} lost · {record.pushed:,} pushed\n"
        f"-# Best streak {record.best_streak:,}"
    )


def _grades(reviews: list[Review]) -> str:
    best, graded = map(sum, zip(*map(grade, reviews), strict=True))
    if not graded:
        return ""
    return (
        f"**Best moves: {best / graded:.0%}**\n"
        f"-# {best:,} of {graded:,} decisions, in the last {len(reviews):,} graded rounds"
    )


def _standing_text(standing: Standing) -> str:
    rank = (standing.score and _MEDALS.get(standing.rank)) or f"`{standing.rank}.`"
    return f"{rank} {name_text(standing.name)} · **{standing.score:,}**"
