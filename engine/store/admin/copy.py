"""Copy one moment of a database into an unused one, wholly or not at all."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from sqlalchemy import (
    ColumnElement,
    Connection,
    LargeBinary,
    Table,
    cast,
    func,
    inspect,
    select,
    true,
)
from sqlalchemy.exc import DBAPIError

from engine.store.db.database import Database
from engine.store.db.integrity import require_whole, require_writable
from engine.store.db.migrations.versions import v3_seasons, v4_who_has_played
from engine.store.db.revisions import REVISIONS
from engine.store.db.shard_lease import IS_LEASE
from engine.store.db.upgrade import migrate, revision_of
from engine.store.schema import expiring_flags, flag_key, metadata
from engine.text.errors import CommandError

_ROWS_AT_ONCE = 1000
# The migrations that work something out from the rows, which a default cannot stand in for.
_FILLING = (v3_seasons, v4_who_has_played)


def open_target(address: str) -> Database:
    # An earlier release's database may be in use, and must not be migrated by mistake.
    require_writable(database := Database(address))
    require_whole(database)
    if revision_of(database) not in (None, REVISIONS[-1]):
        raise CommandError(
            f"The database {database.name} is from an earlier release. Run croupier migrate first."
        )
    migrate(database)
    return database


def copy(source: Database, target: Database) -> int:
    """Returns the number of rows."""
    rows, later = 0, REVISIONS[REVISIONS.index(revision_of(source)) + 1 :]
    with _transaction(target, write=True) as writer:
        _claim(target, writer)
        for table, batch in _batches(source):
            writer.execute(table.insert(), batch)
            rows += len(batch)
        for migration in _FILLING:
            if migration.revision in later:
                migration.fill_in(writer)
        if not target.path:
            _advance_counters(writer)
    return rows


@contextmanager
def _transaction(database: Database, *, write: bool) -> Iterator[Connection]:
    try:
        with database.engine.connect() as connection:
            connection.exec_driver_sql(database.begin(write=write))
            yield connection
            connection.exec_driver_sql("COMMIT")
    except DBAPIError as error:
        raise database.unavailable(error) from None


def _claim(target: Database, writer: Connection) -> None:
    if not target.path:
        writer.exec_driver_sql(f"LOCK TABLE {', '.join(metadata.tables)} IN EXCLUSIVE MODE")
    for table in metadata.sorted_tables:
        any_row = table.select().where(_is_data(table)).limit(1)
        if table is not flag_key and writer.execute(any_row).first():
            raise CommandError(f"The database {target.name} is in use already. Name an empty one.")
    writer.execute(flag_key.delete())  # flags can be found only with the key that made them


def _batches(source: Database) -> Iterator[tuple[Table, list[dict[str, Any]]]]:
    with _transaction(source, write=False) as reader:
        # An earlier schema may lack a table, or a column, which then takes its default.
        for table in metadata.sorted_tables:
            if not inspect(reader).has_table(table.name):
                continue
            present = {column["name"] for column in inspect(reader).get_columns(table.name)}
            kept = [column for column in table.c if column.name in present]
            # In SQLite a damaged snapshot can be text, which PostgreSQL would not take.
            columns = (cast(c, c.type) if isinstance(c.type, LargeBinary) else c for c in kept)
            query = select(*columns).where(_is_data(table))
            found = reader.execute(query.execution_options(yield_per=_ROWS_AT_ONCE))
            for batch in found.partitions(_ROWS_AT_ONCE):
                yield table, [dict(zip((c.key for c in kept), row, strict=True)) for row in batch]


def _is_data(table: Table) -> ColumnElement[bool]:
    return ~IS_LEASE if table is expiring_flags else true()


def _advance_counters(writer: Connection) -> None:
    """PostgreSQL would start again at 1. SQLite goes on from the highest id by itself."""
    for table in metadata.sorted_tables:
        if (serial := table.autoincrement_column) is not None:
            counter = func.pg_get_serial_sequence(table.name, serial.name)
            writer.execute(select(func.setval(counter, func.coalesce(func.max(serial), 1))))
