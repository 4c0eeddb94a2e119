"""Copy a SQLite database to a file, while the bot goes on writing to it."""

import os
import tempfile
from pathlib import Path

from sqlalchemy.exc import DBAPIError

from engine.store.db.database import Database
from engine.store.db.errors import Unavailable
from engine.store.db.upgrade import absent, revision_of
from engine.text.errors import CommandError


def back_up(database: Database, target: Path) -> None:
    """The database is not migrated first, so this is also the way to keep one before an upgrade."""
    if not database.path:
        raise CommandError("Only SQLite is backed up this way. For PostgreSQL, use pg_dump.")
    if revision_of(database) is None:
        raise absent(database)
    try:
        if os.path.lexists(target):
            raise FileExistsError
        with tempfile.TemporaryDirectory(dir=target.parent, prefix=".croupier-backup-") as folder:
            draft = Path(folder, "draft").absolute()
            _write(database, draft)
            # Claims the name, which a rename would take from anyone. Not every disk has links.
            target.touch(mode=0o600, exist_ok=False)
            draft.replace(target)
    except FileExistsError:
        raise CommandError(f"{target} exists already. Name a new file.") from None
    except OSError as error:
        raise CommandError(f"Cannot write {target}: {error.strerror}.") from None
    except DBAPIError as error:
        raise Unavailable(f"Cannot back up {database.name} to {target}: {error.orig}.") from None


def _write(database: Database, draft: Path) -> None:
    draft.touch(mode=0o600)  # it holds the seeds of hands in progress
    with database.engine.connect() as connection:
        # This reads one moment, blocks no writer, and leaves out the free pages.
        connection.exec_driver_sql("VACUUM INTO :draft", {"draft": str(draft)})
    with draft.open("r+b") as file:
        os.fsync(file.fileno())
