"""Keep a command off a database that a bot is serving."""

from contextlib import closing

from engine.store.db.connection import Connection
from engine.store.db.database import Database, beside
from engine.store.db.file_locks import LOCKS, held_shards
from engine.store.db.shard_lease import LEASE_SECONDS, any_is_held
from engine.text.errors import CommandError


def require_no_bot(database: Database) -> None:
    if _has_a_bot(database):
        wait = "" if database.path else f" After a kill, wait {LEASE_SECONDS} seconds."
        raise CommandError(f"A bot is running on {database.name}. Stop it first.{wait}")


def _has_a_bot(database: Database) -> bool:
    if not database.path:
        with closing(Connection(database)) as db:
            return db.run(any_is_held, write=False)
    if not beside(database.path, LOCKS).exists():
        return False
    try:
        with held_shards(database.path) as held:
            return bool(held)
    except OSError as error:
        raise database.unavailable(error) from None
