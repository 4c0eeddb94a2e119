"""Hold shards of a SQLite database: a file lock for each, which ends with its process."""

import asyncio
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

from engine.store.db.connection import Connection
from engine.store.db.database import Database, beside
from engine.store.db.shard_claims import overlaps

_LOCKS = "-locks"
_TURN_SECONDS = 10


class ShardLocks:
    def __init__(self, database: Database, path: Path, names: Sequence[str]) -> None:
        self._database, self._path, self._names = database, path, names
        self._locks = [file_lock(beside(path, _LOCKS) / f"{name}.shard") for name in names]

    async def take(self) -> bool:
        try:
            with held_shards(self._path) as held:
                if any(overlaps(name, self._names) for name in held):
                    return False
                for lock in self._locks:
                    lock.acquire()
        except OSError as error:
            await self.release()  # or the next try would take our own locks for another's
            raise self._database.unavailable(error) from None
        return True

    async def until_lost(self) -> None:
        await asyncio.Event().wait()

    def confirm(self, db: Connection) -> None:
        """A file lock cannot be taken from a living process."""

    async def release(self) -> None:
        for lock in self._locks:
            lock.release(force=True)


@contextmanager
def held_shards(path: Path) -> Iterator[list[str]]:
    """The names of those that running bots hold. Nobody else takes one until the block ends."""
    folder = beside(path, _LOCKS)
    folder.mkdir(mode=0o700, exist_ok=True)
    with FileLock(folder / "turn", timeout=_TURN_SECONDS):
        yield [file.stem for file in folder.glob("*.shard") if is_locked(file)]


def file_lock(file: Path) -> BaseFileLock:
    return FileLock(file, blocking=False, thread_local=False)


def is_locked(file: Path) -> bool:
    try:
        with file_lock(file):
            return False
    except Timeout:
        return True
