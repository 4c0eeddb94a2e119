"""A folder and an empty database for one run."""

import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from engine.store.db.database import Database
from engine.store.db.errors import Unavailable
from engine.store.db.upgrade import revision_of


@contextmanager
def scratch_folder() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="croupier-bench-") as folder:
        yield Path(folder)


def empty_database(address: str | None, folder: Path) -> str:
    """The address, or else an SQLite file's in `folder`. Exits rather than fill one in use."""
    address = address or f"sqlite:///{folder / 'croupier.sqlite3'}"
    try:
        if revision_of(Database(address)):
            sys.exit("That database is not empty.")
    except Unavailable as error:
        sys.exit(str(error))
    return address
