"""A member's winnings over time, from the ledger. Daily chips, grants and resets are left out."""

from itertools import accumulate, groupby
from operator import itemgetter
from typing import get_args

from sqlalchemy import select

from engine.games.game import TransferReason
from engine.store.db.connection import Connection, given
from engine.store.schema import ledger

_MOST_MOVEMENTS = 4000  # so that a veteran's chart is read in one short job
_IN_GAMES = frozenset(get_args(TransferReason))
_LATEST = (
    select(ledger.c.at, ledger.c.cause_id, ledger.c.wallet + ledger.c.stake, ledger.c.reason)
    .filter_by(**given("user_id", "guild_id"))
    .order_by(ledger.c.id.desc())
    .limit(_MOST_MOVEMENTS)
)


def over_time(db: Connection, guild_id: int, user_id: int) -> list[tuple[float, int]]:
    """When each of their latest results came, and the total by then. It begins with a 0."""
    rows = db.rows(_LATEST, user_id=user_id, guild_id=guild_id)
    results = [row for row in reversed(rows) if row[2] and row[3] in _IN_GAMES]
    # A prize and the buy-in that it takes are two rows of one step.
    steps = [
        (at, sum(net for _, _, net, _ in step))
        for (at, _), step in groupby(results, itemgetter(0, 1))
    ]
    if not steps:
        return []
    moments, nets = zip(*steps, strict=True)
    return [(moments[0], 0), *zip(moments, accumulate(nets), strict=True)]
