"""The lines that /stats, /leaderboard and the end of a season share."""

from collections.abc import Sequence
from itertools import takewhile

from cogs.render.names import LONGEST_NAME, member_name
from cogs.render.namesakes import marks
from engine.games.common import MEDALS
from engine.games.registry import GAMES
from engine.games.seated import SeatedGame
from engine.store.leaderboard import Standing
from engine.store.members import Member
from engine.store.season_records import SeasonRecord
from engine.store.stats import Record
from engine.text.messages import Number, Text, Verbatim, joined, markup, plural


def standing_lines(standings: Sequence[Standing], *, signed: bool = False) -> Text:
    members = {row: Member(each.user_id, each.name) for row, each in enumerate(standings)}
    marked = marks(members, (), LONGEST_NAME)
    # Medals stop at the first tie, or a bronze would outshine the two who share the lead.
    clear = list(takewhile(lambda each: each.score > 0 and not each.tied, standings))
    lines = []
    for row, standing in enumerate(standings):
        rank = (standing in clear and MEDALS.get(standing.rank)) or _rank(standing, signed=signed)
        name, mark = member_name(members[row]), Verbatim(marked.get(row, ""))
        chips = score(standing.score, signed=signed)
        lines.append(markup("{} {}{} · **{}**", Verbatim(rank), name, mark, chips))
    return joined("\n", *lines)


def has_rank(standing: Standing, *, signed: bool) -> bool:
    """No wins or no chips earn no place. A net of 0 does: it is ahead of every loss."""
    return signed or standing.score > 0


def _rank(standing: Standing, *, signed: bool) -> str:
    if not has_rank(standing, signed=signed):
        return "`--`"
    return f"`={standing.rank}`" if standing.tied else f"`{standing.rank}.`"


def score(chips: int, *, signed: bool) -> Number:
    return Number(chips, "+," if signed and chips else ",")


def net_chips(net: int) -> Text:
    return plural("{net} chip", "{net} chips", abs(net), net=score(net, signed=True))


def round_counts(record: Record | SeasonRecord) -> Text:
    return joined(
        " · ",
        plural("{count} won", "{count} won", record.won),
        plural("{count} lost", "{count} lost", record.lost),
        _undecided(record),
    )


def _undecided(record: Record | SeasonRecord) -> Text:
    """Stored as pushes, though in Hold'em most are hands that were folded at no cost."""
    if isinstance(record, SeasonRecord):  # of every game together
        return plural("{count} neither won nor lost", "{count} neither won nor lost", record.pushed)
    if issubclass(GAMES[record.game], SeatedGame):
        return plural("{count} broke even", "{count} broke even", record.pushed)
    return plural("{count} pushed", "{count} pushed", record.pushed)
