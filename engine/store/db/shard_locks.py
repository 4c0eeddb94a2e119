"""Hold shards of a SQLite database: a file lock for each, which ends with its process."""

import asyncio
from collections.abc import Sequence
from pathlib import Path

from engine.store.db.connection import Connection
from engine.store.db.database import Database, beside
from engine.store.db.file_locks import LOCKS, file_lock, held_shards
from engine.store.db.file_watch import FileWatch
from engine.store.db.shard_claims import ALL, overlaps
from engine.store.db.stale_log import set_aside_if_stale

_LOOK_SECONDS = 0.5


class ShardLocks:
    def __init__(self, database: Database, path: Path, names: Sequence[str]) -> None:
        self._database, self._path, self._names = database, path, names
        self._locks = [file_lock(beside(path, LOCKS) / f"{name}.shard") for name in names]
        self._watch = FileWatch(database, path, shared=ALL not in names)

    async def take(self) -> bool:
        try:
            with held_shards(self._path) as held:
                if any(overlaps(name, self._names) for name in held):
                    return False
                if not held:  # the process that this one waited for may have left a stale log
                    set_aside_if_stale(self._path)
                for lock in self._locks:
                    lock.acquire()
        except OSError as error:
            await self.release()  # or the next try would take our own locks for another's
            raise self._database.unavailable(error) from None
        return True

    async def until_lost(self) -> None:
        """A lock cannot be taken from a living process, but the database's file can."""
        while True:
            await asyncio.sleep(_LOOK_SECONDS)
            await asyncio.to_thread(self._watch.require_same)

    def confirm(self, db: Connection) -> None:
        self._watch.confirm(db)

    async def release(self) -> None:
        await asyncio.to_thread(self._watch.close)
        for lock in self._locks:
            lock.release(force=True)
