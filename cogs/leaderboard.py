"""/leaderboard"""

from functools import partial
from typing import Literal, NamedTuple

from discord import app_commands

from cogs.app.cog import Cog, guarded
from cogs.app.translator import choices, describe, localized
from cogs.clock import now
from cogs.interactions import custom_ids
from cogs.interactions.reply import Reply
from cogs.render.components import Button, Layout, panel
from cogs.render.markdown import date, heading, relative, small
from cogs.render.names import member_name
from cogs.render.records import net_chips, round_counts, score, standing_lines
from engine.store import leaderboard
from engine.store.leaderboard import Measure, Page, PastSeason
from engine.tables.season_end import STILL_COUNTING, being_counted
from engine.text.messages import Text, joined, msg, msg_for

_ROUTE = "leaderboard"  # board, page, the user whose message it is
_Name = Measure | Literal["winners"]


class _Board(NamedTuple):
    choice: Text
    caption: Text
    button: Text
    line: int  # of its button


_BOARDS: dict[_Name, _Board] = {
    "chips": _Board(msg_for("rank by", "chips"), msg("By chips"), msg_for("button", "By chips"), 1),
    "wins": _Board(
        msg_for("rank by", "wins"), msg("By staked rounds won"), msg_for("button", "By wins"), 1
    ),
    "week": _Board(
        msg_for("rank by", "net winnings this week"),
        msg("Net winnings since Monday, UTC"),
        msg_for("button", "This week"),
        2,
    ),
    "season": _Board(
        msg_for("rank by", "net winnings this season"),
        msg("Net winnings this season"),
        msg_for("button", "This season"),
        2,
    ),
    "tournaments": _Board(
        msg_for("rank by", "tournament winnings"),
        msg("By tournament winnings"),
        msg_for("button", "By tournaments"),
        3,
    ),
    "winners": _Board(
        msg_for("rank by", "past seasons' winners"),
        msg("Past seasons"),
        msg_for("button", "Winners"),
        3,
    ),
}
_NO_WINNERS = msg("No season has ended here yet. A manager sets how they end, in /settings.")


class _Sheet(NamedTuple):
    """What one board shows, between the heading and the buttons."""

    place: Text | None
    standings: Text
    own: Text | None = None
    number: int = 1
    pages: int = 1


class Leaderboard(Cog):
    async def cog_load(self) -> None:
        self.bot.click_handlers[_ROUTE] = self._turn_page

    @app_commands.command(description=localized(msg("This server's best players")))
    @describe(by=msg("What to rank by; chips unless you choose"), page=msg("The page to open"))
    @app_commands.choices(by=choices({name: board.choice for name, board in _BOARDS.items()}))
    @guarded(public=True, in_dms=False)
    async def leaderboard(
        self, reply: Reply, by: str = "chips", page: app_commands.Range[int, 1] = 1
    ) -> None:
        await self.post(reply, await self._draw(reply, by, page))

    async def _turn_page(self, reply: Reply, arguments: list[str]) -> None:
        if len(arguments) != 3:
            raise custom_ids.UnknownButton
        by, page, owner = arguments
        layout = await self._draw(reply, by, custom_ids.number(page))
        # The message shows its owner's rank, so anyone else gets a copy of their own.
        if custom_ids.number(owner) == reply.member.user_id:
            await self.update(reply, layout)
        else:
            await reply.privately(layout)

    async def _draw(self, reply: Reply, by: str, number: int) -> Layout:
        shown = next((name for name in _BOARDS if name == by), None)
        if shown is None:
            raise custom_ids.UnknownButton
        sheet = await self._read(reply, shown, number)

        def button(label: Text, name: _Name, number: int, line: int = 0) -> Button:
            custom_id = custom_ids.join(_ROUTE, name, number, reply.member.user_id)
            return Button(label, custom_id, line=line, disabled=not 1 <= number <= sheet.pages)

        caption = small(joined(" · ", _BOARDS[shown].caption, sheet.place))
        return panel(
            joined("\n", heading(msg("Leaderboard")), caption),
            sheet.standings,
            sheet.own,
            buttons=[
                button(msg_for("button", "Previous"), shown, sheet.number - 1),
                button(msg_for("button", "Next"), shown, sheet.number + 1),
                *(
                    button(b.button, name, 1, b.line)
                    for name, b in _BOARDS.items()
                    if name != shown
                ),
            ],
        )

    async def _read(self, reply: Reply, by: _Name, number: int) -> _Sheet:
        read, name = self.bot.store.read, member_name(reply.member)
        guild_id, user_id = reply.place.guild_id, reply.member.user_id
        if by == "winners":
            past = await read(lambda db: leaderboard.past_season(db, guild_id, number, user_id))
            sheet = _past_sheet(past, name) if past else _Sheet(None, _NO_WINNERS)
        else:
            page = await read(lambda db: leaderboard.page(db, guild_id, by, number, user_id, now()))
            sheet = _sheet(page, name, by)
        if by in ("chips", "winners") and (
            ended := await read(partial(being_counted, guild_id=guild_id))
        ):
            note = STILL_COUNTING.fill(number=ended)
            if sheet.standings is _NO_WINNERS:
                return _Sheet(None, note)
            return sheet._replace(own=joined("\n", sheet.own, small(note)))
        return sheet


def _sheet(page: Page, name: Text, by: Measure) -> _Sheet:
    own: Text
    if is_net := by in ("week", "season"):
        empty = msg("Nobody has won or lost any chips yet.")
        own = msg("{name} is not ranked yet. That takes a win or a loss for chips.", name=name)
    else:
        empty = msg("Nobody has a wallet here yet.")
        own = msg("{name} is not ranked yet. /daily opens a wallet.", name=name)
    if page.own:
        chips = score(page.own.score, signed=is_net)
        own = msg("{name} is **#{rank}** with {score}.", name=name, rank=page.own.rank, score=chips)
    place = msg("page {number} of {pages}", number=page.number, pages=page.pages)
    if by == "season" and (ends := page.season.due_at):
        own = joined("\n", own, small(msg("The season ends {when}.", when=relative(ends))))
    standings = standing_lines(page.standings, signed=is_net) if page.standings else empty
    return _Sheet(place, standings, own, page.number, page.pages)


def _past_sheet(past: PastSeason, name: Text) -> _Sheet:
    season, record = past.season, past.own
    own: Text = msg("{name} had no wallet in this season.", name=name)
    if record.rank:
        finish = msg(
            "{name} finished **#{rank}** of {members} with {score}.",
            name=name,
            rank=record.rank,
            members=season.ranked,
            score=record.chips,
        )
        own = joined(
            "\n", finish, small(joined(" · ", net_chips(record.net), round_counts(record)))
        )
    place = msg(
        "season {number}, ended {date}", number=season.number, date=date(season.ended_at or 0)
    )
    standings = standing_lines(past.standings) if past.standings else msg("Nobody is ranked.")
    return _Sheet(place, standings, own, past.pages + 1 - season.number, past.pages)
