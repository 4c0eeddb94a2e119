"""Keep the write-ahead log that a crash left from being replayed over a restored backup."""

import logging
from pathlib import Path

log = logging.getLogger(__name__)

_MODE_OFFSET = 18  # in SQLite's file header
_NO_LOG = b"\x01"  # as a backup is written. A database in use has a 2 there.


def set_aside_stale_log(path: Path) -> None:
    wal = path.with_name(f"{path.name}-wal")
    try:
        if not wal.stat().st_size:
            return
        with path.open("rb") as file:
            file.seek(_MODE_OFFSET)
            if file.read(1) != _NO_LOG:
                return
        kept = wal.replace(path.with_name(f"{wal.name}.stale"))
    except FileNotFoundError:  # the usual case, or another process has just closed it
        return
    path.with_name(f"{path.name}-shm").unlink(missing_ok=True)
    log.warning("%s is from the database that this one replaced, so it is now %s.", wal, kept.name)
