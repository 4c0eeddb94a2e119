"""What one page of a leaderboard says, and its buttons."""

from typing import Literal, NamedTuple

from cogs.api.clock import now
from cogs.interactions import custom_ids
from cogs.render.components import Button, Layout, panel
from cogs.render.markdown import date, heading, relative, small
from cogs.render.names import member_name
from cogs.render.records import net_chips, round_counts, score, standing_lines
from engine.store import leaderboard
from engine.store.db.connection import Connection
from engine.store.leaderboard import Measure, Page, PastSeason
from engine.store.members import Member
from engine.tables.season_end import STILL_COUNTING, being_counted
from engine.text.messages import Text, joined, msg, msg_for

ROUTE = "leaderboard"  # board, page, the user whose message it is
BoardName = Measure | Literal["winners"]


class _Board(NamedTuple):
    choice: Text
    caption: Text
    button: Text
    line: int  # the row that its button is in


BOARDS: dict[BoardName, _Board] = {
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
        msg("Tournament prizes less buy-ins"),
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
_NOBODY = msg("Nobody is ranked.")
_NO_WINNERS = msg("No season has ended here yet. A manager sets how they end, in /settings.")


class Sheet(NamedTuple):
    """What one board shows, between the heading and the buttons."""

    place: Text | None
    standings: Text
    own: Text | None = None
    number: int = 1
    pages: int = 1
    depends_on: tuple[int, ...] = ()  # the users whose leaving would change it


def draw_sheet(sheet: Sheet, shown: BoardName, reader: Member) -> Layout:
    def button(label: Text, name: BoardName, number: int, line: int = 0) -> Button:
        custom_id = custom_ids.join(ROUTE, name, number, reader.user_id)
        return Button(label, custom_id, line=line, disabled=not 1 <= number <= sheet.pages)

    caption = small(joined(" · ", BOARDS[shown].caption, sheet.place))
    return panel(
        joined("\n", heading(msg("Leaderboard")), caption),
        sheet.standings,
        sheet.own,
        buttons=[
            button(msg_for("button", "Previous"), shown, sheet.number - 1),
            button(msg_for("button", "Next"), shown, sheet.number + 1),
            *(button(b.button, name, 1, b.line) for name, b in BOARDS.items() if name != shown),
        ],
    )


def read_sheet(db: Connection, member: Member, guild_id: int, by: BoardName, number: int) -> Sheet:
    name = member_name(member)
    if by == "winners":
        past = leaderboard.past_season(db, guild_id, number, member.user_id)
        sheet = _past_sheet(past, name) if past else Sheet(None, _NO_WINNERS)
    else:
        sheet = _sheet(leaderboard.page(db, guild_id, by, number, member.user_id, now()), name, by)
    if by in ("chips", "winners") and (ended := being_counted(db, guild_id)):
        note = STILL_COUNTING.fill(number=ended)
        if sheet.standings is _NO_WINNERS:
            return Sheet(None, note)
        return sheet._replace(own=joined("\n", sheet.own, small(note)))
    return sheet


def _sheet(page: Page, name: Text, by: Measure) -> Sheet:
    own: Text
    is_net = by in ("week", "season", "tournaments")
    if page.own:
        chips = score(page.own.score, signed=is_net)
        own = msg("{name} is **#{rank}** with {score}.", name=name, rank=page.own.rank, score=chips)
    elif by == "tournaments":
        own = msg("{name} is not ranked yet. That takes a tournament played for chips.", name=name)
    elif by in ("week", "season"):
        own = msg("{name} has played no round for chips in this period.", name=name)
    else:
        own = msg("{name} is not ranked yet. That takes a round played for chips.", name=name)
    place = msg("page {number} of {pages}", number=page.number, pages=page.pages)
    if by == "season" and (ends := page.season.due_at):
        own = joined("\n", own, small(msg("The season ends {when}.", when=relative(ends))))
    standings = standing_lines(page.standings, signed=is_net) if page.standings else _NOBODY
    return Sheet(place, standings, own, page.number, page.pages, page.depends_on)


def _past_sheet(past: PastSeason, name: Text) -> Sheet:
    season, record = past.season, past.record
    own: Text = msg("{name} played no round for chips in this season.", name=name)
    if past.own:
        finish = msg(
            "{name} finished **#{rank}** of {members} with {score}.",
            name=name,
            rank=past.own.rank,
            members=past.members,
            score=record.chips,
        )
        own = joined(
            "\n", finish, small(joined(" · ", net_chips(record.net), round_counts(record)))
        )
    place = msg(
        "season {number}, ended {date}", number=season.number, date=date(season.ended_at or 0)
    )
    standings = standing_lines(past.standings) if past.standings else _NOBODY
    number = past.pages + 1 - season.number
    return Sheet(place, standings, own, number, past.pages, past.depends_on)
