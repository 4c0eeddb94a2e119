"""Refuse a damaged or read-only SQLite file before anything is written to it."""

import os
import sqlite3
from pathlib import Path

from engine.store.db import backups
from engine.store.db.database import Database, beside, connect_to_file
from engine.store.db.errors import Unavailable, sqlite_code
from engine.store.db.stale_log import set_aside_stale_log

_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
# Past this, comparing every index with its table would keep members waiting at each start.
_MOST_BYTES_IN_FULL = 100_000_000


def require_writable(database: Database) -> None:
    """SQLite would open a read-only file, and leave a read-only -wal that blocks later writes."""
    if (path := database.path) and os.path.isfile(path):  # noqa: PTH113 (it never raises)
        for file in (path, beside(path, "-wal"), beside(path, "-shm"), beside(path, "").parent):
            if not os.access(file, os.W_OK) and file.exists():
                raise Unavailable(
                    f"Cannot use the database {database.name}: this user may not write to {file}. "
                    "Change its owner or its permissions."
                )


def require_whole(database: Database) -> None:
    """Call it with no connection open."""
    path = database.path
    if not (path and os.path.isfile(path)):  # noqa: PTH113 (it never raises)
        return
    try:
        set_aside_stale_log(path)
        fault = _first_fault(path)
    except (sqlite3.Error, OSError) as error:
        if sqlite_code(error) not in _DAMAGE:
            raise database.unavailable(error) from None
        fault = str(error)
    if fault:
        raise Unavailable(
            f"Cannot use the database {database.name}: it is damaged ({fault}), and has been left "
            f"as it is. {backups.advice(path) or 'No backup is beside it. Put back your own.'}"
        )


def _first_fault(path: Path) -> str | None:
    # A connection that may write would, as it closed, move a crash's log into the file.
    # One that may not would leave a new log behind, and could not roll back a journal.
    mode = "ro" if beside(path, "-wal").exists() else "rw"
    check = "quick_check" if path.stat().st_size > _MOST_BYTES_IN_FULL else "integrity_check"
    with connect_to_file(path, mode) as connection:
        connection.execute("PRAGMA ignore_check_constraints = ON")  # the audit checks the chips
        ((found,),) = connection.execute(f"PRAGMA {check}(1)").fetchall()
    return None if found == "ok" else str(found).splitlines()[-1]
