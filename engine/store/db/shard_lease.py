"""Hold shards of a PostgreSQL database: a row for each, which lapses unless it is renewed.

A session's lock would not survive a pooler. The rows are among the expiring flags, since every
schema has that table and a process must hold its shards before it migrates.
"""

import asyncio
import logging
import re
import secrets
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

from sqlalchemy import (
    BigInteger,
    ClauseElement,
    Double,
    bindparam,
    cast,
    extract,
    func,
    literal_column,
    select,
    text,
)

from engine.store.db.connection import Connection, Job, given
from engine.store.db.database import Database
from engine.store.db.errors import Locked, Unavailable
from engine.store.db.file_locks import file_lock, is_locked
from engine.store.db.shard_claims import overlaps
from engine.store.db.workers import Store
from engine.store.schema import expiring_flags as flags

log = logging.getLogger(__name__)

T = TypeVar("T")

LEASE_SECONDS = 8
_RENEW_SECONDS = 2
# Added to every lease's expiry, so that the purge of expired flags never deletes a lease.
_FAR = literal_column("1e12", Double)

IS_LEASE = (flags.c.expires_at > _FAR) & flags.c.digest.like("shard %")
_DIGEST = re.compile(r"shard (?P<name>\S+) (?P<holder>\w+)")

_NOW = cast(extract("epoch", func.clock_timestamp()), Double) + _FAR
_OWN = IS_LEASE & flags.c.digest.like(bindparam("own"))
# A machine that vanishes in one of these transactions must not keep its rows locked for long.
_BE_BRIEF = text(f"SET LOCAL idle_in_transaction_session_timeout = '{LEASE_SECONDS // 2}s'")
_TAKE_TURN = text("SELECT pg_advisory_xact_lock(0, 0)")  # two keys never clash with one
_LEASES = select(flags.c.digest, flags.c.expires_at - _NOW).where(IS_LEASE).with_for_update()
_INSERT = flags.insert().values(**given("digest"), expires_at=_NOW + LEASE_SECONDS).inline()
_DELETE = flags.delete().filter_by(**given("digest"))
# A dump may hold this process's own row. Once restored, it is in a new table or has an earlier
# expiry than the last renewal gave it, and so the lease counts as lost.
_TABLE = cast(literal_column("tableoid"), BigInteger)
_HELD = _OWN & (bindparam("table") == _TABLE) & (flags.c.expires_at >= bindparam("least"))
_ANY_HELD = select(flags.c.digest).where(
    IS_LEASE, (flags.c.expires_at - _NOW).between(0, 2 * LEASE_SECONDS)
)
_OWN_TABLE = select(_TABLE).select_from(flags).where(_OWN)
_RENEW = (
    flags.update()
    .where(_HELD)
    .values(expires_at=_NOW + LEASE_SECONDS)
    .returning(flags.c.expires_at)
)
_CONFIRM = select(flags.c.digest).where(_HELD)
_RELEASE = flags.delete().where(_OWN)


def any_is_held(db: Connection) -> bool:
    return bool(db.rows(_ANY_HELD))


class ShardLease:
    def __init__(self, database: Database, folder: Path, names: Sequence[str]) -> None:
        self._database, self._names = database, names
        self._store = Store(database)  # separate, so that a renewal never queues behind moves
        self._folder = folder / "locks"
        self._holder = secrets.token_hex(16)
        self._own = f"% {self._holder}"
        self._alive = file_lock(self._folder / self._holder)
        self._table, self._expires_at = 0, 0.0
        self._answers = True
        self._renewing: asyncio.Task[None] | None = None

    async def take(self) -> bool:
        try:
            if not await self._write(self._take):
                return False
        except Locked:
            return False
        with suppress(OSError):  # with no disk to write, a restart just waits for the lease
            self._alive.acquire()
        self._renewing = asyncio.create_task(self._renew())
        return True

    async def until_lost(self) -> None:
        if self._renewing:
            await asyncio.shield(self._renewing)  # renewal goes on during shutdown

    def confirm(self, db: Connection) -> None:
        if len(self._held(db, _CONFIRM)) != len(self._names):
            raise Unavailable("This process's shards were taken over, or its database restored.")

    async def release(self) -> None:
        if self._renewing:
            self._renewing.cancel()
        if self._answers:  # a stop must not wait for a database that is down
            with suppress(Unavailable):
                await self._write(lambda db: db.change(_RELEASE, own=self._own))
        await self._store.close()
        self._alive.release(force=True)
        self._forget(self._holder)

    async def _renew(self) -> None:
        while True:
            await asyncio.sleep(_RENEW_SECONDS)
            try:
                renewed = await self._write(lambda db: self._held(db, _RENEW))
            except Unavailable as outage:
                # A lease that has lapsed can still be renewed, unless another process has taken it.
                log.debug("Could not renew the lease on the shards. %s", outage)
                continue
            if len(renewed) != len(self._names):
                return
            self._expires_at = min(renewed)[0]

    def _held(self, db: Connection, statement: ClauseElement) -> list[Any]:
        return db.rows(statement, own=self._own, table=self._table, least=self._expires_at)

    async def _write(self, job: Job[T]) -> T:
        def briefly(db: Connection) -> T:
            db.change(_BE_BRIEF)
            return job(db)

        try:
            outcome = await self._store.write(0, briefly)
        except Unavailable:
            self._answers = False
            raise
        except self._database.engine.dialect.loaded_dbapi.Error as error:
            raise self._database.unavailable(error) from None  # such as a missing privilege
        self._answers = True
        return outcome

    def _take(self, db: Connection) -> bool:
        db.rows(_TAKE_TURN)
        ended = {}
        for digest, left in db.rows(_LEASES):
            if (lease := _DIGEST.fullmatch(digest)) and overlaps(lease["name"], self._names):
                holder = lease["holder"]
                # A lease that ends too late was restored from a server whose clock was ahead.
                if 0 < left < 2 * LEASE_SECONDS and not self._is_gone(holder):
                    return False
                ended[digest] = holder
        for digest, holder in ended.items():
            db.change(_DELETE, digest=digest)
            self._forget(holder)
        for name in self._names:
            db.change(_INSERT, digest=f"shard {name} {self._holder}")
        self._table = db.value(_OWN_TABLE, own=self._own)
        return True

    def _is_gone(self, holder: str) -> bool:
        """True only of a holder on this machine, whose file lock shows that it has ended."""
        file = self._folder / holder
        with suppress(OSError):
            return file.exists() and not is_locked(file)
        return False

    def _forget(self, holder: str) -> None:
        with suppress(OSError):
            (self._folder / holder).unlink()
