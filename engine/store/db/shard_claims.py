"""Which shards a process asks for, and what holding them looks like on either database."""

from collections.abc import Collection, Sequence
from typing import Protocol

from engine.store.db.connection import Connection

ALL = "all"


class Claim(Protocol):
    async def take(self) -> bool:
        """Take every shard, or none if another process holds one."""

    async def until_lost(self) -> None:
        """Returns if the shards are lost. Raises Unavailable if the process must stop instead."""

    def confirm(self, db: Connection) -> None:
        """Raises Unavailable if this process may no longer write."""

    async def release(self) -> None: ...


def shard_names(count: int | None, ids: Sequence[int] | None) -> list[str]:
    return [f"{shard}-of-{count}" for shard in ids] if ids else [ALL]


def overlaps(name: str, names: Collection[str]) -> bool:
    """Shards of different counts divide the servers differently, so any two may share some."""
    return name in names or any(_count(name) != _count(other) for other in names)


def _count(name: str) -> str:
    return name.rpartition("-")[2]
