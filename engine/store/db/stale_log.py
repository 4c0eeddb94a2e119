"""Keep the write-ahead log that a crash left from being replayed over a restored copy."""

import logging
import os
from pathlib import Path

from engine.store.db import stamps
from engine.store.db.database import beside
from engine.store.db.file_locks import held_shards

log = logging.getLogger(__name__)

STALE_LOG = "-wal.stale"


def set_aside_stale_log(path: Path) -> None:
    if _is_stale(path):
        with held_shards(path) as held:
            if not held:  # a running bot's log changes as it is read
                set_aside_if_stale(path)


def set_aside_if_stale(path: Path) -> None:
    """Call it inside `held_shards`, with none held."""
    if _is_stale(path):
        wal, kept = beside(path, "-wal"), beside(path, STALE_LOG)
        beside(path, "-shm").unlink(missing_ok=True)
        os.utime(wal)  # it expires as a backup made now would
        wal.replace(kept)
        log.warning(
            "%s is from the database that this one replaced, so it is now %s.", wal, kept.name
        )


def _is_stale(path: Path) -> bool:
    try:
        return stamps.is_foreign(beside(path, "-wal"), path)
    except FileNotFoundError:  # the usual case, or another process has just closed it
        return False
