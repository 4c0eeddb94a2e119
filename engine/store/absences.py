"""Members who have left a server. They keep their chips and records, but are not ranked."""

from sqlalchemy import bindparam, select

from engine.store.db.connection import Connection, given
from engine.store.schema import wallets

_OWNER = given("user_id", "guild_id")
_IS_ABSENT = wallets.c.absent_at > 0
ABSENT = select(wallets.c.user_id).filter_by(**given("guild_id")).where(_IS_ABSENT)
_ONE = select(wallets.c.absent_at).filter_by(**_OWNER)
_OLDEST = (
    ABSENT.where(wallets.c.absent_at < bindparam("before"))
    .order_by(wallets.c.absent_at)
    .limit(bindparam("most"))
)
_NOTE = wallets.update().filter_by(**_OWNER).values(given("absent_at"))
_CLEAR = _NOTE.where(wallets.c.absent_at.is_not(None))


def note(db: Connection, guild_id: int, user_id: int, now: float) -> None:
    db.change(_NOTE, user_id=user_id, guild_id=guild_id, absent_at=now)


def clear(db: Connection, guild_id: int, user_id: int) -> None:
    db.change(_CLEAR, user_id=user_id, guild_id=guild_id, absent_at=None)


def is_absent(db: Connection, guild_id: int, user_id: int) -> bool:
    return db.value(_ONE, user_id=user_id, guild_id=guild_id) is not None


def oldest(db: Connection, guild_id: int, before: float, most: int) -> list[int]:
    """The absent members whom Discord was last asked about the longest ago."""
    rows = db.rows(_OLDEST, guild_id=guild_id, before=before, most=most)
    return [user_id for (user_id,) in rows]
