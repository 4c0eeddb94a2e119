"""Each member's totals in a league, and who holds a champion's role."""

from collections.abc import Iterable

from msgspec import Struct
from sqlalchemy import bindparam, select

from engine.games.poker.tournament.league import Score
from engine.store.absences import ABSENT
from engine.store.bars import is_barred
from engine.store.db.connection import Connection, given, insert_into
from engine.store.members import Member
from engine.store.schema import league_players as rows
from engine.store.schema import leagues

_TOTALS = ("points", "events", "wins", "net")
_KEY = given("user_id", "league_id")
_INSERT = insert_into(rows)
_ADD = (
    rows.update()
    .filter_by(**_KEY)
    .values(given("name") | {name: rows.c[name] + bindparam(name) for name in _TOTALS})
)
_RANKED = (
    select(*rows.c["user_id", "name", *_TOTALS])
    .filter_by(**given("league_id"))
    .where(rows.c.user_id.not_in(ABSENT))
    .order_by(rows.c.points.desc(), rows.c.wins.desc(), rows.c.user_id)
)
_HOLDS_ROLE = (
    rows.c.league_id.in_(select(leagues.c.id).filter_by(**given("guild_id"))),
    rows.c.role_id == bindparam("role"),
)
_HOLDERS = select(rows.c.user_id).where(*_HOLDS_ROLE).distinct()
_ROLES_HELD = (
    select(*rows.c["guild_id", "role_id"])
    .filter_by(**given("user_id"))
    .where(rows.c.role_id.is_not(None))
)
_CLEAR_ROLE = rows.update().where(*_HOLDS_ROLE).values(given("role_id"))
_GIVE_ROLE = rows.update().filter_by(**_KEY).values(given("role_id"))


class LeagueStanding(Struct, frozen=True):
    rank: int
    member: Member
    points: int
    events: int
    wins: int
    net: int


def add(db: Connection, guild_id: int, league_id: int, member: Member, score: Score) -> None:
    db.update_or_insert(
        _ADD,
        _INSERT,
        user_id=member.user_id,
        league_id=league_id,
        guild_id=guild_id,
        name=member.name,
        points=score.points,
        events=1,
        wins=int(score.won),
        net=score.net,
        role_id=None,
    )


def ranked(db: Connection, guild_id: int, league_id: int) -> tuple[LeagueStanding, ...]:
    """By points and then wins, without those who are barred or have left the server."""
    standings: list[LeagueStanding] = []
    for user_id, name, *totals in db.rows(_RANKED, league_id=league_id, guild_id=guild_id):
        if is_barred(db, guild_id, user_id):  # by its hash, since practice is open after a deletion
            continue
        points, events, wins, net = totals
        last = standings[-1] if standings else None
        ties = last and (last.points, last.wins) == (points, wins)
        rank = last.rank if last and ties else len(standings) + 1
        standings.append(LeagueStanding(rank, Member(user_id, name), points, events, wins, net))
    return tuple(standings)


def role_holders(db: Connection, guild_id: int, role_id: int) -> set[int]:
    return {user_id for (user_id,) in db.rows(_HOLDERS, guild_id=guild_id, role=role_id)}


def roles_held(db: Connection, user_id: int) -> list[tuple[int, int]]:
    """Each champion's role that a member was given, after the id of its server."""
    return db.rows(_ROLES_HELD, user_id=user_id)


def pass_role(
    db: Connection, guild_id: int, league_id: int, role_id: int, users: Iterable[int]
) -> None:
    db.change(_CLEAR_ROLE, guild_id=guild_id, role=role_id, role_id=None)
    for user_id in users:
        db.change(_GIVE_ROLE, user_id=user_id, league_id=league_id, role_id=role_id)
