"""Tell whether a PostgreSQL database is in the middle of a restore.

A dump drops the keys and indexes first, and adds them again only after it has loaded every row.
"""

from sqlalchemy import Connection
from sqlalchemy.exc import DBAPIError

from engine.store.db.database import Database
from engine.store.db.errors import Restoring
from engine.store.db.revisions import ADDED, REVISIONS
from engine.store.schema import metadata

# A primary key goes by the name of its table.
_INDEXES = (
    "SELECT CASE WHEN indisprimary THEN indrelid ELSE indexrelid END::regclass::text FROM pg_index"
)
_TABLE_LOCKS = """SELECT count(*) FROM pg_locks JOIN pg_database d ON d.oid = database
    WHERE datname = current_database() AND relation IS NOT NULL AND mode = 'AccessExclusiveLock'"""


def require_every_index(database: Database, connection: Connection, revision: str) -> None:
    tables = metadata.tables
    wanted = {*tables, *(str(index.name) for table in tables.values() for index in table.indexes)}
    for later in REVISIONS[REVISIONS.index(revision) + 1 :]:
        wanted -= ADDED.get(later, set())
    if missing := wanted - set(connection.exec_driver_sql(_INDEXES).scalars()):
        raise unfinished(database, f"it lacks keys or indexes, such as {max(missing)}")


def require_no_hidden_tables(database: Database) -> None:
    """A restore in one transaction shows nothing but its locks until it ends."""
    try:
        with database.engine.connect() as connection:
            if connection.exec_driver_sql(_TABLE_LOCKS).scalar():
                raise unfinished(database, "its tables are being made")
    except DBAPIError as error:
        raise database.unavailable(error) from None


def unfinished(database: Database, sign: str) -> Restoring:
    return Restoring(
        f"The database {database.name} seems to be in the middle of a restore: {sign}. "
        "If a restore was cut short, run it again."
    )
