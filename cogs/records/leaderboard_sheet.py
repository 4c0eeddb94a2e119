"""What one page of a leaderboard says, and its buttons."""

from typing import Literal, NamedTuple

from cogs.api.clock import now
from cogs.interactions import custom_ids
from cogs.render.components import Button, Layout, panel
from cogs.render.markdown import date, heading, relative, small
from cogs.render.names import member_name
from cogs.render.records import has_rank, net_chips, round_counts, score, standing_lines
from engine.store import bars, guild_settings, leaderboard
from engine.store.db.connection import Connection
from engine.store.leaderboard import Measure, Page, PastSeason, Standing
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
        msg("Net winnings since Monday, server time"),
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
_BARRED = msg("You are not ranked, because a moderator has barred you.")
_OF_SEASONS = ("season", "winners")
_NET_WINNINGS = msg("Net winnings")  # the season's board, where there are no seasons


class Sheet(NamedTuple):
    """What one board shows, between the heading and the buttons."""

    place: Text | None
    standings: Text
    own: Text | None = None
    why_unranked: Text | None = None  # for the reader alone
    number: int = 1
    pages: int = 1
    depends_on: tuple[int, ...] = ()  # the users whose leaving would change it
    has_seasons: bool = False


def draw_sheet(sheet: Sheet, shown: BoardName, reader: Member, *, is_private: bool) -> Layout:
    def button(label: Text, name: BoardName, number: int, line: int = 0) -> Button:
        custom_id = custom_ids.join(ROUTE, name, number, reader.user_id)
        return Button(label, custom_id, line=line, disabled=not 1 <= number <= sheet.pages)

    offered = (name for name in BOARDS if sheet.has_seasons or name not in _OF_SEASONS)
    others = {name: BOARDS[name] for name in offered if name != shown}
    caption = BOARDS[shown].caption if sheet.has_seasons or shown != "season" else _NET_WINNINGS
    return panel(
        joined("\n", heading(msg("Leaderboard")), small(joined(" · ", caption, sheet.place))),
        sheet.standings,
        joined("\n", sheet.why_unranked, sheet.own) if is_private else sheet.own,
        buttons=[
            button(msg_for("button", "Previous"), shown, sheet.number - 1),
            button(msg_for("button", "Next"), shown, sheet.number + 1),
            *(button(board.button, name, 1, board.line) for name, board in others.items()),
        ],
    )


def read_sheet(db: Connection, member: Member, guild_id: int, by: BoardName, number: int) -> Sheet:
    name = member_name(member)
    if by == "winners":
        past = leaderboard.past_season(db, guild_id, number, member.user_id)
        sheet = _past_sheet(past, name) if past else Sheet(None, _NO_WINNERS)
    else:
        sheet = _sheet(leaderboard.page(db, guild_id, by, number, member.user_id, now()), name, by)
    sheet = sheet._replace(has_seasons=guild_settings.load(db, guild_id).seasons != "off")
    if sheet.why_unranked and bars.is_barred(db, guild_id, member.user_id):
        sheet = sheet._replace(why_unranked=_BARRED)
    if by in ("chips", "winners") and (ended := being_counted(db, guild_id)):
        note = STILL_COUNTING.fill(number=ended)
        if sheet.standings is _NO_WINNERS:
            return sheet._replace(standings=note)
        return sheet._replace(own=joined("\n", sheet.own, small(note)))
    return sheet


def _sheet(page: Page, name: Text, by: Measure) -> Sheet:
    is_net = by in ("week", "season", "tournaments")
    own = why_unranked = None
    if page.own and has_rank(page.own, signed=is_net):
        own = _own_rank(page.own, name, signed=is_net)
    else:
        why_unranked = _why_unranked(by, has_played=page.own is not None)
    place = msg("page {number} of {pages}", number=page.number, pages=page.pages)
    if by == "season" and (ends := page.season.due_at):
        own = joined("\n", own, small(msg("The season ends {when}.", when=relative(ends))))
    standings = standing_lines(page.standings, signed=is_net) if page.standings else _NOBODY
    return Sheet(place, standings, own, why_unranked, page.number, page.pages, page.depends_on)


def _own_rank(own: Standing, name: Text, *, signed: bool) -> Text:
    if not own.score:
        return msg("{name} has broken even.", name=name)
    if own.tied:
        message = msg("{name} is tied for **#{rank}** with {score}.")
    else:
        message = msg("{name} is **#{rank}** with {score}.")
    return message.fill(name=name, rank=own.rank, score=score(own.score, signed=signed))


def _why_unranked(by: Measure, *, has_played: bool) -> Text:
    if by == "tournaments":
        return msg("You are not ranked yet. That takes a tournament played for chips.")
    if by == "wins":
        return msg("You are not ranked yet. That takes a win in a round played for chips.")
    if by != "chips":
        return msg("You have played no round for chips in this period.")
    if has_played:
        return msg("You are not ranked while your wallet is empty.")
    return msg("You are not ranked yet. That takes a round played for chips.")


def _past_sheet(past: PastSeason, name: Text) -> Sheet:
    season, record = past.season, past.record
    totals = small(joined(" · ", net_chips(record.net), round_counts(record)))
    own: Text | None = None
    why_unranked: Text | None = None
    if past.own is None:
        why_unranked = msg("You played no round for chips in this season.")
    elif not has_rank(past.own, signed=False):
        why_unranked = joined("\n", msg("You finished this season with no chips."), totals)
    else:
        if past.own.tied:
            finish = msg("{name} finished tied for **#{rank}** of {members} with {score}.")
        else:
            finish = msg("{name} finished **#{rank}** of {members} with {score}.")
        finish = finish.fill(
            name=name, rank=past.own.rank, members=past.members, score=record.chips
        )
        own = joined("\n", finish, totals)
    place = msg(
        "season {number}, ended {date}", number=season.number, date=date(season.ended_at or 0)
    )
    standings = standing_lines(past.standings) if past.standings else _NOBODY
    number = past.pages + 1 - season.number
    return Sheet(place, standings, own, why_unranked, number, past.pages, past.depends_on)
