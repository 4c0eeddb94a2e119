"""Run jobs, which are plain functions of a Connection, each wholly or not at all.

Statements are SQLAlchemy Core, built once at module level. They are compiled once too, and then
handed straight to the driver: SQLAlchemy's own execution would cost more than the rest of a click.
"""

import socket
import sqlite3
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, TypeVar

from sqlalchemy import BindParameter, ClauseElement, Insert, Table, bindparam, func, select
from sqlalchemy.exc import DBAPIError

from engine.store.db import errors, stamps
from engine.store.db.database import LOCK_WAIT_SECONDS, Database
from engine.store.db.errors import Locked, Unavailable

T = TypeVar("T")
Job = Callable[["Connection"], T]

_LOCK = select(func.pg_advisory_xact_lock(bindparam("id")))
_SHARE = select(func.pg_advisory_xact_lock_shared(bindparam("id")))


class Conflict(Exception):
    """A statement would have broken a constraint. The job must be undone."""


def given(*names: str) -> dict[str, BindParameter[Any]]:
    """For `.values` and `.filter_by`: these columns come as arguments of the same names."""
    return {name: bindparam(name) for name in names}


def insert_into(table: Table) -> Insert:
    """An INSERT that takes every column but one that the database numbers."""
    names = [column.name for column in table.c if column is not table.autoincrement_column]
    return table.insert().values(given(*names)).inline()


class Connection:
    """One connection, for use by one thread. It connects again after a failure."""

    def __init__(self, database: Database, confirm: Job[None] | None = None) -> None:
        """`confirm` begins every writing transaction, and may refuse it with Unavailable."""
        self._database, self._confirm = database, confirm
        self._driver: Any = database.engine.dialect.loaded_dbapi
        self._connection: Any = None
        self._cursor: Any = None
        self._socket: socket.socket | None = None
        self._writing = self._truncate_log = False
        self.stamp = 0  # of a SQLite file, as the latest writing transaction found it
        self._compiled: dict[ClauseElement, tuple[str, dict[str, Any]]] = {}

    @property
    def started_at(self) -> float:
        return self._database.started_at

    def rows(self, statement: ClauseElement, **values: object) -> list[Any]:
        self._execute(*self._bind(statement, values))
        try:
            return list(self._cursor.fetchall())
        except self._driver.Error as error:
            raise self._translated(error) from None

    def row(self, statement: ClauseElement, **values: object) -> Any:
        """The first row, or None."""
        rows = self.rows(statement, **values)
        return rows[0] if rows else None

    def value(self, statement: ClauseElement, **values: object) -> Any:
        """The first column of the first row, or None."""
        rows = self.rows(statement, **values)
        return rows[0][0] if rows else None

    def change(self, statement: ClauseElement, **values: object) -> int:
        """Returns how many rows it changed."""
        self._execute(*self._bind(statement, values))
        return int(self._cursor.rowcount)

    def update_or_insert(self, update: ClauseElement, insert: Insert, **values: object) -> None:
        """Each statement takes those of `values` that it names."""
        if not self.change(update, **values):
            self.change(insert, **values)

    def lock_member(self, user_id: int) -> None:
        """Lock a member until the commit. FOR UPDATE cannot lock rows that do not exist yet."""
        if not self._database.path:  # a SQLite writer has already locked the whole file
            self.rows(_LOCK, id=user_id)

    def lock_guild(self, guild_id: int, *, shared: bool) -> None:
        """Lock a server until the commit. A reader needs no lock, since it sees one moment."""
        if self._writing and not self._database.path:
            self.rows(_SHARE if shared else _LOCK, id=-guild_id)  # negative, unlike a user id

    def empty_log_after_commit(self) -> None:
        """Have SQLite empty its log, which holds earlier copies of whatever is being deleted."""
        self._truncate_log = self._database.path is not None

    def undo(self) -> None:
        """Take back all that the running job has done so far."""
        self._execute("ROLLBACK TO SAVEPOINT job")

    def keep(self) -> None:
        """Keep what the running job has done so far, even if it then fails or calls `undo`."""
        self._execute("SAVEPOINT job")

    def run(self, job: Job[T], *, write: bool = True) -> T:
        (outcome,) = self.run_together([job], write=write)
        if isinstance(outcome, Exception):
            raise outcome
        return outcome

    def run_together(self, jobs: Sequence[Job[T]], *, write: bool) -> list[T | Exception]:
        """Each job's result or exception. They share one commit, and so one wait for the disk."""
        try:
            try:
                outcomes = self._attempt(jobs, write)
            except Unavailable:
                # Nothing was committed, so it is safe to try again. This rides out a deadlock,
                # and a connection that a restarted server has dropped.
                self.close()
                outcomes = self._attempt(jobs, write)
            self._execute("COMMIT")
        except Unavailable as error:
            self.close()
            return [Unavailable(str(error)) for _ in jobs]
        if self._truncate_log:
            self._empty_log()
        return outcomes

    def close(self) -> None:
        """Disconnect, which rolls back whatever is open."""
        if self._connection is not None:
            with suppress(self._driver.Error):
                self._cursor.close()
            self._connection.invalidate()
            self._connection = self._cursor = None
        if self._socket is not None:
            self._socket.close()
            self._socket = None

    def hang_up(self) -> None:
        """From another thread: fail a statement that a PostgreSQL server is not answering."""
        if (open_socket := self._socket) is not None:
            with suppress(OSError):
                open_socket.shutdown(socket.SHUT_RDWR)

    def _attempt(self, jobs: Sequence[Job[T]], write: bool) -> list[T | Exception]:
        if self._connection is None:
            try:
                self._connection = self._database.engine.raw_connection()
            except (self._driver.Error, DBAPIError) as error:
                raise self._database.unavailable(error) from None
            self._cursor = self._connection.cursor()
            if not self._database.path:
                # A duplicate, so that `hang_up` never shuts a descriptor that has been reused.
                descriptor = self._connection.fileno()
                self._socket = socket.fromfd(descriptor, socket.AF_INET, socket.SOCK_STREAM)
        self._writing = write
        self._execute(self._database.begin(write=write))
        if write and self._database.path:
            self._execute(stamps.READ_STAMP)
            self.stamp = self._cursor.fetchall()[0][0]
        if write and self._confirm:
            self._confirm(self)
        changes = self._changes()
        outcomes: list[T | Exception] = []
        for job in jobs:
            self._execute("SAVEPOINT job")  # needs no release: a rollback goes to the newest
            try:
                outcomes.append(job(self))
            except Locked as error:
                self.undo()
                outcomes.append(error)
                self._execute("SET LOCAL lock_timeout = '20ms'")  # the batch has waited enough
            except Unavailable:
                raise
            except Exception as error:
                self.undo()
                outcomes.append(error)
        if write and (self._truncate_log or self._changes() != changes):
            for statement in stamps.replace_stamp(self.stamp):
                self._execute(statement)
        return outcomes

    def _changes(self) -> int:
        return self._cursor.connection.total_changes if self._database.path else 0

    def _empty_log(self) -> None:
        # Moves must not wait for a reader. If one is in the way, the next commit tries again.
        try:
            self._execute("PRAGMA busy_timeout = 0")
            self._execute("PRAGMA wal_checkpoint(TRUNCATE)")
            self._truncate_log = bool(self._cursor.fetchall()[0][0])
            self._execute(f"PRAGMA busy_timeout = {LOCK_WAIT_SECONDS * 1000}")
        except Unavailable:
            self.close()

    def _bind(
        self, statement: ClauseElement, values: dict[str, object]
    ) -> tuple[str, dict[str, object]]:
        if statement not in self._compiled:
            compiled: Any = statement.compile(self._database.engine)
            binds = compiled.bind_names.items()
            constants = {name: bind.value for bind, name in binds if not bind.required}
            self._compiled[statement] = str(compiled), constants
        sql, constants = self._compiled[statement]
        return sql, constants | values if constants else values

    def _execute(self, sql: str, values: dict[str, object] | None = None) -> None:
        try:
            self._cursor.execute(sql, values or {})
        except self._driver.Error as error:
            raise self._translated(error) from None

    def _translated(self, error: Exception) -> Exception:
        if isinstance(error, self._driver.IntegrityError):
            return Conflict(str(error).partition("\n")[0])
        sqlstate = getattr(error, "sqlstate", None)
        if sqlstate == errors.LOCK_NOT_AVAILABLE:
            return Locked(str(self._database.unavailable(error)))
        if sqlstate == errors.NO_SUCH_TABLE:  # a restore drops every table first
            return self._database.unavailable(error)
        # These are faults of one job, which must not take the others with it.
        driver = self._driver
        own_fault = driver.ProgrammingError, driver.DataError, driver.NotSupportedError
        # SQLite's driver gives a faulty query the same class as a full disk.
        faulty_query = errors.sqlite_code(error) == sqlite3.SQLITE_ERROR
        if faulty_query or isinstance(error, (*own_fault, sqlite3.InterfaceError)):
            return error
        return self._database.unavailable(error)
