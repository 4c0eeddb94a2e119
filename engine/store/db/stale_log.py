"""Keep the write-ahead log that a crash left from being replayed over a restored copy."""

import logging
import os
from pathlib import Path

from engine.store.db import shard_locks, stamps
from engine.store.db.database import beside

log = logging.getLogger(__name__)

STALE_LOG = "-wal.stale"


def set_aside_stale_log(path: Path) -> None:
    wal, kept = beside(path, "-wal"), beside(path, STALE_LOG)
    if not _is_stale(wal, path):
        return
    with shard_locks.held_shards(path) as held:
        # A running bot's log changes as it is read, and another start may have got here first.
        if held or not _is_stale(wal, path):
            return
        beside(path, "-shm").unlink(missing_ok=True)
        os.utime(wal)  # it expires as a backup made now would
        wal.replace(kept)
    log.warning("%s is from the database that this one replaced, so it is now %s.", wal, kept.name)


def _is_stale(wal: Path, path: Path) -> bool:
    try:
        return stamps.is_foreign(wal, path)
    except FileNotFoundError:  # the usual case, or another process has just closed it
        return False
