"""Copy a SQLite database to a file, while the bot goes on writing to it."""

import os
import tempfile
from pathlib import Path

from sqlalchemy.exc import DBAPIError

from engine.store.db.backups import write_copy
from engine.store.db.database import Database
from engine.store.db.errors import Unavailable
from engine.store.db.integrity import require_whole
from engine.store.db.upgrade import absent, revision_of
from engine.text.errors import CommandError


def back_up(database: Database, target: Path) -> None:
    """The database is not migrated first, so this is also the way to keep one before an upgrade."""
    if not database.path:
        raise CommandError("Only SQLite is backed up this way. For PostgreSQL, use pg_dump.")
    require_whole(database)
    if revision_of(database) is None:
        raise absent(database)
    try:
        if os.path.lexists(target):
            raise FileExistsError
        with tempfile.TemporaryDirectory(dir=target.parent, prefix=".croupier-backup-") as folder:
            draft = Path(folder, "draft").absolute()
            write_copy(database, draft)
            # A rename overwrites, so first create the target, which fails if it exists.
            target.touch(mode=0o600, exist_ok=False)
            draft.replace(target)
    except FileExistsError:
        raise CommandError(f"{target} exists already. Name a new file.") from None
    except OSError as error:
        raise CommandError(f"Cannot write {target}: {error.strerror}.") from None
    except DBAPIError as error:
        raise Unavailable(f"Cannot back up {database.name} to {target}: {error.orig}.") from None
