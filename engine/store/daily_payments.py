"""What the ledger knows of /daily."""

from sqlalchemy import bindparam, select

from engine.store.db.connection import Connection, given
from engine.store.schema import ledger

_SINCE = (
    select(ledger.c.id)
    .filter_by(**given("user_id", "guild_id"), reason="daily")
    .where(ledger.c.at > bindparam("since"))
    .limit(1)
)


def any_since(db: Connection, guild_id: int, user_id: int, since: float) -> bool:
    return db.row(_SINCE, user_id=user_id, guild_id=guild_id, since=since) is not None
