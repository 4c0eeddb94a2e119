"""What each member has won or lost in games in the server's present week."""

from sqlalchemy import bindparam, case

from engine.store.db.connection import Connection, given, insert_into
from engine.store.schema import weekly_nets as rows

_SAME_WEEK = rows.c.week == bindparam("week")
_SO_FAR = case((_SAME_WEEK, rows.c.net), else_=0)
_PLAYED = case((_SAME_WEEK & (rows.c.played == 1), 1), else_=bindparam("played"))
_ADD = (
    rows.update()
    .filter_by(**given("user_id", "guild_id"))
    .values(net=_SO_FAR + bindparam("net"), played=_PLAYED, **given("week"))
)
_INSERT = insert_into(rows)


def add(
    db: Connection, guild_id: int, user_id: int, net: int, week: int, *, played: bool = False
) -> None:
    """The caller holds the member's wallet, so nobody else is writing this row."""
    values = {"user_id": user_id, "guild_id": guild_id, "week": week, "net": net}
    db.update_or_insert(_ADD, _INSERT, **values, played=int(played))
