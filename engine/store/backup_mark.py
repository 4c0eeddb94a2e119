"""The row that tells a backup from the database that it was taken of.

It is a flag that never expires, so it needs no table of its own, and `croupier copy` carries it.
"""

from sqlalchemy import select

from engine.store.db.connection import Connection
from engine.store.schema import expiring_flags

_NAME = "backup"  # no digest looks like this
_FOR_EVER = 1e18

_INSERT = expiring_flags.insert().values(digest=_NAME, expires_at=_FOR_EVER).inline()
_FIND = select(expiring_flags.c.digest).filter_by(digest=_NAME)
_CLEAR = expiring_flags.delete().filter_by(digest=_NAME)


def is_set(db: Connection) -> bool:
    return db.row(_FIND) is not None


def put(db: Connection) -> None:
    clear(db)
    db.change(_INSERT)


def clear(db: Connection) -> None:
    db.change(_CLEAR)
