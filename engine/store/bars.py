"""Members whom a moderator keeps out of one server's staked games, and off its boards.

A bar is found by a keyed hash, so that it outlasts its member's data. The id beside the hash is
only for the boards, which a deletion takes them off anyway.
"""

from sqlalchemy import bindparam, select

from engine.store import expiring_flags
from engine.store.db.connection import Connection, given, insert_into
from engine.store.schema import bars

_KEY = given("guild_id", "digest")
_IN_SERVER = select(bars.c.user_id).filter_by(**given("guild_id"))
BARRED = _IN_SERVER.where(bars.c.user_id.is_not(None))
_ANY = _IN_SERVER.limit(1)
_ONE = select(bars.c.digest).filter_by(**_KEY)
_SERVERS = select(bars.c.guild_id).filter_by(**given("user_id"))
_INSERT = insert_into(bars)
_DELETE = bars.delete().filter_by(**_KEY)
_FORGET = bars.update().where(bars.c.user_id == bindparam("member_id")).values(user_id=None)


def is_barred(db: Connection, guild_id: int, user_id: int) -> bool:
    # Every bet asks, and most servers bar nobody, so they are spared the hash.
    if db.row(_ANY, guild_id=guild_id) is None:
        return False
    return db.row(_ONE, guild_id=guild_id, digest=_digest(db, guild_id, user_id)) is not None


def add(db: Connection, guild_id: int, user_id: int) -> None:
    db.change(_INSERT, guild_id=guild_id, digest=_digest(db, guild_id, user_id), user_id=user_id)


def lift(db: Connection, guild_id: int, user_id: int) -> bool:
    """False if there was no bar."""
    return bool(db.change(_DELETE, guild_id=guild_id, digest=_digest(db, guild_id, user_id)))


def servers_naming(db: Connection, user_id: int) -> list[int]:
    return [guild_id for (guild_id,) in db.rows(_SERVERS, user_id=user_id)]


def forget(db: Connection, user_id: int) -> None:
    """Leave only the hash of each of their bars."""
    db.change(_FORGET, member_id=user_id)


def _digest(db: Connection, guild_id: int, user_id: int) -> str:
    return expiring_flags.digest(db, "server bar", user_id, guild_id)
