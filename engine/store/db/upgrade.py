"""Bring a database to this release's schema, or refuse it untouched."""

import asyncio
import os
import sqlite3
import sys
import time
from asyncio.subprocess import DEVNULL
from contextlib import suppress
from pathlib import Path

from sqlalchemy import Connection, inspect
from sqlalchemy.exc import DBAPIError

from engine.store.db import backups, restoring
from engine.store.db.database import Database
from engine.store.db.errors import LOCK_NOT_AVAILABLE, NO_SUCH_TABLE, Unavailable, sqlite_code
from engine.store.db.integrity import require_whole
from engine.store.db.revisions import REVISIONS
from engine.store.db.stale_log import set_aside_stale_log

VERSION_TABLE = "croupier_version"

_ADVISORY_LOCK = int.from_bytes(b"croupier")
_WAIT_FOR_OTHERS_SECONDS = 60
# By PostgreSQL's code for the error, on reading the version table.
_SIGNS_OF_A_RESTORE = {
    LOCK_NOT_AVAILABLE: "its tables are locked",
    NO_SUCH_TABLE: "its tables are being dropped",
}


def open_database(address: str, *, create: bool = True) -> Database:
    """The database at `address`, migrated. Safe if several processes start together.

    Without `create` nothing is changed: an earlier release may still be using the database.
    """
    database = Database(address)
    require_whole(database)
    if create:
        migrate(database)
    elif revision_of(database) is None:
        raise absent(database)
    return database


def migrate(database: Database) -> None:
    revision = revision_of(database)
    try:
        if database.path and not database.path.exists():
            database.path.parent.mkdir(parents=True, exist_ok=True)
            database.path.touch(mode=0o600)  # it holds the seeds of hands in progress
        with database.engine.connect() as connection:
            if database.path:
                _use_write_ahead_log(connection)
            if revision != REVISIONS[-1]:
                _migrate(database, connection)
    except (DBAPIError, OSError) as error:
        raise database.unavailable(error) from None


async def migrate_in_child(address: str) -> None:
    """For a process that runs long: Alembic, once imported, would hold 13 MB of it for good."""
    database = Database(address)
    if await asyncio.to_thread(revision_of, database) != REVISIONS[-1]:
        program = f"import os, {__name__} as m; m.migrate(m.Database(os.environ['DATABASE_URL']))"
        paths = os.pathsep.join(sys.path)
        environment = os.environ | {"DATABASE_URL": address, "PYTHONPATH": paths}
        child = await asyncio.create_subprocess_exec(
            sys.executable, "-P", "-c", program, env=environment, stdout=DEVNULL, stderr=DEVNULL
        )
        try:
            await child.wait()
        finally:
            with suppress(ProcessLookupError):
                child.kill()  # a migration is all or nothing
            await child.wait()
    await asyncio.to_thread(migrate, database)  # if the child failed, this reports why


def revision_of(database: Database) -> str | None:
    """None if it is missing or empty. Refuses one that is newer, foreign or half restored."""
    try:
        if database.path:
            if not database.path.exists():
                return None
            set_aside_stale_log(database.path)
        with database.engine.connect() as connection:
            if not database.path:
                connection.exec_driver_sql(database.begin(write=False))  # for its time limits
                _require_unicode(database, connection)
            return _revision(database, connection)
    except (DBAPIError, OSError) as error:
        if sign := _SIGNS_OF_A_RESTORE.get(getattr(getattr(error, "orig", None), "sqlstate", "")):
            raise restoring.unfinished(database, sign) from None
        raise database.unavailable(error) from None


def absent(database: Database) -> Unavailable:
    advice = database.path and backups.advice(database.path)
    return Unavailable(f"There is no Croupier database at {database.name}. {advice or ''}".strip())


def _require_unicode(database: Database, connection: Connection) -> None:
    encoding = connection.exec_driver_sql("SHOW server_encoding").scalar()
    if encoding not in {"UTF8", "SQL_ASCII"}:  # SQL_ASCII stores any bytes unchanged
        raise Unavailable(
            f"The database {database.name} is in {encoding}, which cannot hold every name. "
            "Create one with ENCODING 'UTF8'."
        )


def _revision(database: Database, connection: Connection) -> str | None:
    names = inspect(connection).get_table_names()
    if not names:
        return None
    if VERSION_TABLE not in names:
        raise Unavailable(
            f"The database {database.name} holds tables that are not Croupier's. Name an empty one."
        )
    revision = connection.exec_driver_sql(f"SELECT version_num FROM {VERSION_TABLE}").scalar()
    if revision is None and not database.path:
        raise restoring.unfinished(database, "its rows are not loaded")
    if revision not in REVISIONS:
        raise Unavailable(
            f"The database {database.name} is from a newer release (schema {revision}), "
            "and has been left as it is. Upgrade Croupier."
        )
    if not database.path:
        restoring.require_every_index(database, connection, revision)
    return str(revision)


def _migrate(database: Database, connection: Connection) -> None:
    # Imported late: most starts have nothing to migrate, and Alembic is heavy.
    from alembic import command
    from alembic.config import Config

    if database.path:
        connection.exec_driver_sql(f"PRAGMA busy_timeout = {_WAIT_FOR_OTHERS_SECONDS * 1000}")
    connection.exec_driver_sql(database.begin(write=True))
    if not database.path:
        connection.exec_driver_sql("SET LOCAL lock_timeout = 0")
        connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_ADVISORY_LOCK})")
    # Another process may have got there first, from a newer release.
    revision = _revision(database, connection)
    backup = None
    if database.path and revision not in (None, REVISIONS[-1]):
        backup = backups.make(database, database.path, f"schema-{revision}", time.time())
    config = Config(attributes={"connection": connection, "version_table": VERSION_TABLE})
    folder = Path(__file__).with_name("migrations")
    config.set_main_option("script_location", str(folder).replace("%", "%%"))
    try:
        command.upgrade(config, "head")
    except Exception:
        if backup:
            backup.unlink()  # nothing has changed, and a supervisor's retries would fill the disk
        raise
    connection.exec_driver_sql("COMMIT")


def _use_write_ahead_log(connection: Connection) -> None:
    # Changing the journal mode does not wait for a lock as other statements do.
    for attempts_left in reversed(range(50)):
        try:
            connection.exec_driver_sql("PRAGMA journal_mode = WAL")
            return
        except DBAPIError as error:
            if sqlite_code(error.orig) != sqlite3.SQLITE_BUSY or not attempts_left:
                raise
            time.sleep(0.1)
