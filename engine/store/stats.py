"""Each member's running totals, by game."""

from msgspec import Struct
from sqlalchemy import BigInteger, bindparam, case, select

from engine.games.results import Outcome
from engine.store.db.connection import Connection, given, insert_into
from engine.store.schema import stats

_OWNER = given("user_id", "guild_id")
_WON, _LOST = bindparam("won", type_=BigInteger), bindparam("lost", type_=BigInteger)
# A push neither lengthens a streak nor ends it.
_STREAK = (stats.c.streak + _WON) * (1 - _LOST)
_ADD = (
    stats.update()
    .filter_by(**_OWNER, **given("game"))
    .values(
        won=stats.c.won + _WON,
        lost=stats.c.lost + _LOST,
        pushed=stats.c.pushed + bindparam("pushed"),
        streak=_STREAK,
        best_streak=case((stats.c.best_streak < _STREAK, _STREAK), else_=stats.c.best_streak),
        net=stats.c.net + bindparam("net"),
    )
)
_INSERT = insert_into(stats)
_SELECT = select(*stats.c["game", "won", "lost", "pushed", "best_streak", "net"]).filter_by(
    **_OWNER
)


class Record(Struct, frozen=True):
    game: str
    won: int
    lost: int
    pushed: int
    best_streak: int
    net: int  # from staked rounds only


def count(
    db: Connection, guild_id: int, user_id: int, game: str, outcome: Outcome, net: int
) -> None:
    won, lost, pushed = (int(outcome == kind) for kind in ("win", "lose", "push"))
    owner = {"user_id": user_id, "guild_id": guild_id, "game": game}
    round_ = {"won": won, "lost": lost, "pushed": pushed, "net": net}
    db.update_or_insert(_ADD, _INSERT, **owner, **round_, streak=won, best_streak=won)


def records(db: Connection, guild_id: int, user_id: int) -> list[Record]:
    return [Record(*row) for row in db.rows(_SELECT, user_id=user_id, guild_id=guild_id)]
