"""The backups that a SQLite database keeps of itself, in a folder beside it."""

import os
import re
import shutil
import tempfile
import threading
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, NamedTuple

from sqlalchemy.exc import DBAPIError

from engine.store.db.database import Database, beside
from engine.store.db.errors import Unavailable
from engine.store.db.stale_log import STALE_LOG
from engine.store.schema import DAY

KEEP_DAYS = 7  # docs/privacy.md promises members this
_FOLDER = "-backups"
_DRAFT = ".draft-"
_TIME = "%Y-%m-%dT%H%M%S%z"
_NAME = re.compile(r"(\d{4}-\d\d-\d\dT\d{6}Z)-(daily|schema-\w+)\.sqlite3")
_STEPS_BETWEEN_STOP_CHECKS = 100_000


class Backup(NamedTuple):
    made_at: float
    kind: str
    file: Path


def listed(path: Path) -> list[Backup]:
    """Oldest first. Whatever else the host keeps in the folder is not ours."""
    found = []
    for file in beside(path, _FOLDER).glob("*.sqlite3"):
        if name := _NAME.fullmatch(file.name):
            with suppress(ValueError):
                found.append(Backup(datetime.strptime(name[1], _TIME).timestamp(), name[2], file))
    return sorted(found)


def advice(path: Path) -> str | None:
    """How to go back to the newest, if there is one."""
    with suppress(OSError, IndexError):
        return f"The newest backup is {listed(path)[-1].file}. To go on from it, copy it to {path}."
    return None


def make(
    database: Database, path: Path, kind: str, now: float, stop: threading.Event | None = None
) -> Path:
    folder = beside(path, _FOLDER)
    target = folder / f"{datetime.fromtimestamp(now, UTC):%Y-%m-%dT%H%M%SZ}-{kind}.sqlite3"
    try:
        folder.mkdir(mode=0o700, exist_ok=True)
        # A backup that filled the disk would stop the games, or the migration that follows it.
        if shutil.disk_usage(folder).free < 2 * path.stat().st_size:
            raise OSError("the disk has less free space than twice the database's size")
        with tempfile.TemporaryDirectory(dir=folder, prefix=_DRAFT) as drafts:
            write_copy(database, draft := Path(drafts, "draft"), stop)
            draft.replace(target)
    except (OSError, DBAPIError) as error:
        cause = getattr(error, "orig", None) or getattr(error, "strerror", None) or error
        raise Unavailable(f"Cannot back up {database.name} to {folder}: {cause}.") from None
    return target


def is_due(path: Path, now: float) -> bool:
    return not any(each.kind == "daily" and abs(now - each.made_at) < DAY for each in listed(path))


def expire(path: Path, now: float) -> None:
    """Delete those a week old, except the newest, which may be all there is if backups fail."""
    for each in sorted(listed(path), key=lambda each: abs(now - each.made_at))[1:]:
        if abs(now - each.made_at) >= KEEP_DAYS * DAY:  # a wrong clock may have dated it ahead
            each.file.unlink(missing_ok=True)
    for drafts in beside(path, _FOLDER).glob(f"{_DRAFT}*"):  # left by a process that was killed
        shutil.rmtree(drafts)
    stale_log = beside(path, STALE_LOG)
    if stale_log.exists() and abs(now - stale_log.stat().st_mtime) >= KEEP_DAYS * DAY:
        stale_log.unlink()


def write_copy(database: Database, draft: Path, stop: threading.Event | None = None) -> None:
    draft.touch(mode=0o600)  # it holds the seeds of hands in progress
    with database.engine.connect() as connection:
        if stop:
            driver: Any = connection.connection.driver_connection
            driver.set_progress_handler(stop.is_set, _STEPS_BETWEEN_STOP_CHECKS)
        # This reads one moment, blocks no writer, and leaves out the free pages.
        connection.exec_driver_sql("VACUUM INTO :draft", {"draft": str(draft)})
    with draft.open("r+b") as file:
        os.fsync(file.fileno())
