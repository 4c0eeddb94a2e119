"""The snapshots of tables that were set aside, kept for the host to look at."""

from sqlalchemy import bindparam, select

from engine.store.db.connection import Connection, given, insert_into
from engine.store.schema import DAY, quarantined_tables

KEPT_DAYS = 7

_INSERT = insert_into(quarantined_tables)
_EVERY = select(*quarantined_tables.c["id", "snapshot"])
_DELETE = quarantined_tables.delete().filter_by(**given("id"))
_PURGE = quarantined_tables.delete().where(quarantined_tables.c.at < bindparam("cutoff"))


def add(db: Connection, table_id: int, snapshot: object, now: float) -> None:
    # SQLite lets a damaged column hold anything.
    data = snapshot if isinstance(snapshot, bytes) else str(snapshot).encode()
    db.change(_INSERT, table_id=table_id, at=now, snapshot=data)


def forget(db: Connection, user_id: int) -> None:
    for row_id, snapshot in db.rows(_EVERY):
        if b"%d" % user_id in snapshot:
            db.change(_DELETE, id=row_id)


def purge(db: Connection, now: float) -> None:
    db.change(_PURGE, cutoff=now - KEPT_DAYS * DAY)
