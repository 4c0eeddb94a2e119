"""A league's standings, as lines of a message and as a CSV file."""

import csv
import io
from collections.abc import Sequence

from cogs.render.markdown import small
from cogs.render.names import LONGEST_NAME, member_name
from cogs.render.namesakes import marks
from cogs.render.records import score
from engine.store.league_standings import LeagueStanding
from engine.text.messages import Number, Text, Verbatim, joined, markup, msg, plural

_LEGEND = small(msg("Points · events · wins · net chips"))
_FORMULA_STARTS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")


def standings_text(
    standings: Sequence[LeagueStanding], most: int, reader_id: int | None = None
) -> Text:
    """The first `most`, and the reader's own line wherever it is."""
    if not standings:
        return msg("No evening has been played yet.")
    shown = [s for at, s in enumerate(standings) if at < most or s.member.user_id == reader_id]
    marked = marks({at: each.member for at, each in enumerate(shown)}, (), LONGEST_NAME)
    lines = (
        markup(
            "`{}.` {}{} **{}** · {} · {} · {}",
            Number(each.rank),
            member_name(each.member),
            Verbatim(marked.get(at, "")),
            *map(Number, (each.points, each.events, each.wins)),
            score(each.net, signed=True),
        )
        for at, each in enumerate(shown)
    )
    others = len(standings) - len(shown)
    more = small(plural("{count} other", "{count} others", others)) if others else None
    return joined("\n", _LEGEND, *lines, more)


def standings_csv(standings: Sequence[LeagueStanding]) -> bytes:
    """With a byte order mark, without which Excel misreads accents."""
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(("rank", "name", "points", "events", "wins", "net"))
    marked = marks({at: each.member for at, each in enumerate(standings)}, (), LONGEST_NAME)
    for at, each in enumerate(standings):
        name = each.member.name + marked.get(at, "")
        if name.startswith(_FORMULA_STARTS):  # a spreadsheet would run it
            name = f"'{name}"
        writer.writerow((each.rank, name, each.points, each.events, each.wins, each.net))
    return text.getvalue().encode("utf-8-sig")
