"""Notice a SQLite file being removed, replaced or overwritten while the bot has it open."""

import os
import sqlite3
import threading
import time
from contextlib import ExitStack
from pathlib import Path

from sqlalchemy import event

from engine.store.db import stamps
from engine.store.db.connection import Connection
from engine.store.db.database import Database, beside, connect_to_file
from engine.store.db.errors import Unavailable

_SECOND_LOOK_SECONDS = 0.05


class FileWatch:
    """Watches from the first write. `shared` says that other shards' processes write too."""

    def __init__(self, database: Database, path: Path, *, shared: bool) -> None:
        self._database, self._path, self._shared = database, path, shared
        self._log = beside(path, "-wal")
        self._lock = threading.RLock()
        self._opened: ExitStack | None = None
        self._stamps: list[int] = []  # each that a write has found since the last checkpoint
        self._is_replaced = False

    def confirm(self, db: Connection) -> None:
        with self._lock:
            if not self._opened:
                self._begin()
            self.require_same()
            if db.stamp not in self._stamps[-1:]:
                self._stamps.append(db.stamp)

    def require_same(self, *_: object) -> None:
        with self._lock:
            if self._opened and (
                self._was_replaced() or not _is_same_file(self._log, self._log_was)
            ):
                raise Unavailable(
                    f"The database {self._database.name}, or its -wal, was replaced or removed "
                    "while the bot ran, so the bot has stopped. Start it again to go on from "
                    "what is there."
                )

    def close(self) -> None:
        """Call it once every other connection is closed."""
        with self._lock:
            if self._opened:
                event.remove(self._database.engine, "do_connect", self.require_same)
                (self._writer if self._was_replaced() else self._reader).close()
                self._opened.close()
                self._opened = None

    def _begin(self) -> None:
        try:
            with ExitStack() as opened:
                # Kept open, since closing it would drop all of SQLite's locks on the file.
                self._file = opened.enter_context(self._path.open("rb", buffering=0))
                # The last connection to close moves the log into the file, unless it is read-only.
                # With one of each kind, `close` can choose.
                self._reader = opened.enter_context(connect_to_file(self._path, "ro"))
                self._writer = opened.enter_context(connect_to_file(self._path, "rw"))
                for connection in (self._reader, self._writer):
                    connection.execute(stamps.READ_STAMP).fetchall()
                self._file_was, self._log_was = os.fstat(self._file.fileno()), self._log.stat()
                self._header = self._file.read(stamps.HEADER_BYTES)
                self._opened = opened.pop_all()
        except (sqlite3.Error, OSError) as error:
            raise self._database.unavailable(error) from None
        # A new connection would make an empty file in place of one that was removed.
        event.listen(self._database.engine, "do_connect", self.require_same)

    def _was_replaced(self) -> bool:
        if not (self._is_replaced or self._is_ours()):
            time.sleep(_SECOND_LOOK_SECONDS)  # a checkpoint may have been under way
            self._is_replaced = not self._is_ours()
        return self._is_replaced

    def _is_ours(self) -> bool:
        if not _is_same_file(self._path, self._file_was):
            return False
        self._file.seek(0)
        header = self._file.read(stamps.HEADER_BYTES)
        if header == self._header:
            return True
        if not stamps.uses_a_log(header):
            return False
        # A checkpoint changes the header too, but only to that of a later commit.
        stamp, replaced = stamps.in_header(header)
        if stamp in self._stamps:
            del self._stamps[: self._stamps.index(stamp)]
        elif replaced in self._stamps[-1:]:
            self._stamps = [stamp]
        elif not (self._shared and self._is_from_a_checkpoint(header)):
            return False
        self._header = header
        return True

    def _is_from_a_checkpoint(self, header: bytes) -> bool:
        """After another process's checkpoint, the log has this header or has begun again."""
        try:
            if logged := stamps.logged_headers(self._log):
                return stamps.fits(header, logged)
            return self._log.stat().st_mtime_ns >= self._path.stat().st_ctime_ns
        except OSError:
            return False


def _is_same_file(path: Path, file: os.stat_result) -> bool:
    try:
        return os.path.samestat(path.stat(), file)
    except OSError:
        return False
