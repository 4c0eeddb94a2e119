"""Turn a DATABASE_URL into something to connect to."""

import os
import re
import sqlite3
import sys
from contextlib import closing
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Engine, NullPool, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError

from engine.store.db.errors import Unavailable

LOCK_WAIT_SECONDS = 2
_RUNS_BEFORE_PREPARING = 5
_FORMS = (
    "Write sqlite:///relative/path, sqlite:////absolute/path or "
    "postgresql://user:password@host/database."
)


class Database:
    """Every connection is in autocommit mode, so a transaction starts with `begin`'s SQL.

    On PostgreSQL nothing may outlast a transaction: no setting, lock or cursor.
    A pooler such as PgBouncer gives each one whichever session is free, and shares it with others.
    """

    def __init__(self, address: str) -> None:
        url = _read_url(address)
        self.path = Path(url.database or "") if url.drivername == "sqlite" else None
        # The query is left out because it, too, can hold a password.
        self.name = str(self.path or url.set(drivername="postgresql", query={}))
        self.engine = _sqlite(url) if self.path else _postgresql(url)
        self.started_at = 0.0  # when this process began to serve it

    def begin(self, *, write: bool) -> str:
        """SQL that begins a transaction in one round trip. A reader sees a single moment."""
        if self.path:
            # SQLite ignores FOR UPDATE, so a writer takes the whole file from the start.
            return "BEGIN IMMEDIATE" if write else "BEGIN"
        # A writer that has waited for a lock must see what its holder committed.
        level = "READ COMMITTED" if write else "REPEATABLE READ READ ONLY"
        return (
            f"BEGIN ISOLATION LEVEL {level}; SET LOCAL lock_timeout = '{LOCK_WAIT_SECONDS}s'; "
            # A machine that loses power in a transaction would hold its locks for hours.
            "SET LOCAL idle_in_transaction_session_timeout = '60s'"
        )

    def unavailable(self, error: BaseException) -> Unavailable:
        cause = str(getattr(error, "orig", None) or error).strip().partition("\n")[0]
        return Unavailable(f"Cannot use the database {self.name}: {cause.rstrip('.')}.")


def beside(path: Path, suffix: str) -> Path:
    """The file's path plus a suffix. Links are followed first, as SQLite does for its -wal."""
    return Path(os.path.realpath(path) + suffix)


def connect_to_file(path: Path, mode: str) -> closing[sqlite3.Connection]:
    """A bare connection, in mode "ro" or "rw". Neither creates a file that is missing."""
    address, timeout = f"{path.as_uri()}?mode={mode}", LOCK_WAIT_SECONDS
    return closing(sqlite3.connect(address, timeout=timeout, check_same_thread=False, uri=True))


def _read_url(address: str) -> URL:
    if "://" not in address and os.path.isfile(address):  # noqa: PTH113 (it never raises)
        return URL.create("sqlite", database=str(Path(address).absolute()))  # a bare file name
    try:
        url = make_url(address)
    except (ArgumentError, ValueError):
        # The address is not repeated, since it may hold a password.
        raise Unavailable(f"That is not a database address. {_FORMS}") from None
    backend = url.get_backend_name()
    if backend in {"postgres", "postgresql"}:
        # What follows the first @ would be taken for the host, and so be printed and looked up.
        if re.search(r"://[^:/]*:[^@]*@.*@", address):
            raise Unavailable("In a database address, write an @ in the password as %40.")
        return url.set(drivername="postgresql+psycopg")
    if backend != "sqlite":
        raise Unavailable(f"Croupier cannot use {backend} databases. {_FORMS}")
    if url.host or not url.database or url.database == ":memory:":
        raise Unavailable(f"That SQLite address names no file. {_FORMS}")
    expanded = os.path.expandvars(url.database)
    if unset := re.search(r"\$\{\w+\}", expanded):
        raise Unavailable(f"That SQLite address names {unset[0]}, which is not set.")
    try:
        path = Path(expanded).expanduser()
        return URL.create("sqlite", database=str(path.absolute()))
    except RuntimeError:
        raise Unavailable(f"There is no home folder for {url.database}.") from None


def _sqlite(url: URL) -> Engine:
    engine = _engine(url, {"timeout": LOCK_WAIT_SECONDS}, paramstyle="named")
    event.listen(engine, "connect", _set_pragmas)
    return engine


def _set_pragmas(connection: Any, _record: object) -> None:
    connection.execute("PRAGMA synchronous = FULL")  # a commit outlasts a power cut
    connection.execute("PRAGMA fullfsync = ON")  # macOS's plain fsync stops at the drive's cache
    connection.execute("PRAGMA checkpoint_fullfsync = ON")
    connection.execute("PRAGMA temp_store = MEMORY")  # where savepoints keep their journal
    connection.execute("PRAGMA cache_size = -512")  # kB; the system's own cache holds the rest
    connection.execute("PRAGMA secure_delete = ON")  # or deleted data would linger in free pages


def _postgresql(url: URL) -> Engine:
    # Without these, a server that vanishes would be waited for until the system gives up.
    timeouts = {"connect_timeout": 5, "keepalives_idle": 30, "tcp_user_timeout": 15_000}
    options = {k: v for k, v in timeouts.items() if k not in url.query}
    try:
        engine = _engine(url, options | {"client_encoding": "utf8", "prepare_threshold": None})
    except ImportError:
        raise Unavailable(
            "PostgreSQL needs the driver in Croupier's postgres extra. Run: "
            f'{sys.executable} -m pip install "psycopg[binary]"'
        ) from None
    except ArgumentError:
        raise Unavailable(f"That address has a host or port that is unclear. {_FORMS}") from None
    event.listen(engine, "connect", _prepare_if_direct)
    return engine


def _prepare_if_direct(connection: Any, _record: object) -> None:
    """Prepared statements need a session of their own. A pooler reports a made-up pid."""
    if connection.execute("SELECT pg_backend_pid()").fetchone()[0] == connection.info.backend_pid:
        connection.prepare_threshold = _RUNS_BEFORE_PREPARING


def _engine(url: URL, connect_args: dict[str, Any], **options: Any) -> Engine:
    return create_engine(
        url,
        connect_args=connect_args,
        poolclass=NullPool,
        isolation_level="AUTOCOMMIT",
        hide_parameters=True,
        **options,
    )
