"""When each live table next needs attention, and which version its message shows."""

from collections.abc import Mapping

from sqlalchemy import BigInteger, ColumnElement, bindparam, case, func, select

from engine.store.db.connection import Connection, given
from engine.store.schema import live_tables as rows


def shard_of(guild_id: ColumnElement[int]) -> ColumnElement[int]:
    """Discord's own rule for which shard serves a server."""
    return guild_id // (1 << 22) % bindparam("shard_count", type_=BigInteger)


# A table's deadlines run where its interactions arrive, since only that process has its tokens.
_SHARD_GUILD = func.coalesce(rows.c.user_install_in, rows.c.guild_id)
_DUE = (
    select(rows.c.id, rows.c.guild_id, _SHARD_GUILD)
    .where(rows.c.wake_at <= bindparam("now"), bindparam("shard_id") == shard_of(_SHARD_GUILD))
    .order_by(rows.c.wake_at)
    .limit(bindparam("most"))
)
_IS_CURRENT = rows.c.version == bindparam("seen")
# One job marks tables of many servers, so waiting for a locked row could deadlock with another
# worker. Skipping that row costs at most one needless redraw.
_IDLE = select(rows.c.id).filter_by(**given("id")).with_for_update(skip_locked=True).correlate(None)
_MARK_SHOWN = (
    rows.update()
    .where(rows.c.id == _IDLE.scalar_subquery())
    .values(
        shown=bindparam("seen"),
        wake_at=case((_IS_CURRENT, rows.c.due_at), else_=rows.c.wake_at),
        **given("message_id"),
    )
)
_POSTPONE = rows.update().filter_by(**given("id")).values(given("wake_at"))


def due(
    db: Connection, shard_id: int, shard_count: int, now: float, most: int
) -> list[tuple[int, int, int]]:
    """The tables that have waited longest past their time: id, server and `shard_guild_id`."""
    return db.rows(_DUE, now=now, shard_id=shard_id, shard_count=shard_count, most=most)


def mark_shown(db: Connection, shown: Mapping[int, tuple[int, int | None]]) -> None:
    """Note, by table, which version reached which message."""
    for table_id, (version, message_id) in sorted(shown.items()):
        db.change(_MARK_SHOWN, id=table_id, seen=version, message_id=message_id)


def postpone(db: Connection, table_id: int, until: float) -> None:
    db.change(_POSTPONE, id=table_id, wake_at=until)
