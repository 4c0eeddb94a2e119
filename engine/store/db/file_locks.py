"""Locks on files, which show that a process is alive since they end with it."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

from engine.store.db.database import beside

LOCKS = "-locks"
_TURN_SECONDS = 10


@contextmanager
def held_shards(path: Path) -> Iterator[list[str]]:
    """The shards that running bots hold. Nobody else can take one until the block ends."""
    folder = beside(path, LOCKS)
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
