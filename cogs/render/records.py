"""The lines that /stats, /leaderboard and the end of a season share."""

from collections.abc import Sequence

from cogs.render.names import LONGEST_NAME, member_name
from cogs.render.namesakes import marks
from engine.games.common import MEDALS
from engine.store.leaderboard import Standing
from engine.store.members import Member
from engine.store.season_records import SeasonRecord
from engine.store.stats import Record
from engine.text.messages import Number, Text, Verbatim, joined, markup, plural


def standing_lines(standings: Sequence[Standing], *, signed: bool = False) -> Text:
    members = {row: Member(each.user_id, each.name) for row, each in enumerate(standings)}
    marked = marks(members, (), LONGEST_NAME)
    lines = []
    for row, standing in enumerate(standings):
        rank = (standing.score > 0 and MEDALS.get(standing.rank)) or f"`{standing.rank}.`"
        name, mark = member_name(members[row]), Verbatim(marked.get(row, ""))
        chips = score(standing.score, signed=signed)
        lines.append(markup("{} {}{} · **{}**", Verbatim(rank), name, mark, chips))
    return joined("\n", *lines)


def score(chips: int, *, signed: bool) -> Number:
    return Number(chips, "+," if signed and chips else ",")


def net_chips(net: int) -> Text:
    return plural("{net} chip", "{net} chips", abs(net), net=score(net, signed=True))


def round_counts(record: Record | SeasonRecord) -> Text:
    return joined(
        " · ",
        plural("{count} won", "{count} won", record.won),
        plural("{count} lost", "{count} lost", record.lost),
        plural("{count} pushed", "{count} pushed", record.pushed),
    )
