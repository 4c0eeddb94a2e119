import stat
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from alembic import command, op
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import CheckConstraint, inspect

from engine.store.db import upgrade
from engine.store.db.database import Database
from engine.store.db.errors import Restoring, Unavailable
from engine.store.db.restoring import require_every_index
from engine.store.db.revisions import REVISIONS
from engine.store.db.upgrade import VERSION_TABLE, open_database, revision_of
from engine.store.schema import metadata
from tests.support.command import croupier
from tests.support.postgres import fresh_database


def execute(url, statement):
    with Database(url).engine.connect() as connection:
        result = connection.exec_driver_sql(statement)
        return result.all() if result.returns_rows else None


def all_of(url):
    database = Database(url)
    if database.path:
        return {file.name: file.read_bytes() for file in database.path.parent.iterdir()}
    names = inspect(database.engine).get_table_names()
    return {name: execute(url, f"SELECT * FROM {name}") for name in names}


def test_the_migrations_build_exactly_the_schema(url):
    with Database(url).engine.connect() as connection:
        context = MigrationContext.configure(connection, opts={"version_table": VERSION_TABLE})
        assert compare_metadata(context, metadata) == []
        # Alembic compares neither of these.
        found = inspect(connection)
        for name, table in metadata.tables.items():
            checks = {c.name for c in table.constraints if isinstance(c, CheckConstraint)}
            assert {check["name"] for check in found.get_check_constraints(name)} == checks
            key = found.get_pk_constraint(name)["constrained_columns"]
            assert key == table.primary_key.columns.keys()


def test_the_list_of_revisions_is_the_migrations_folder():
    scripts = ScriptDirectory(str(Path(upgrade.__file__).with_name("migrations")))
    assert [script.revision for script in scripts.walk_revisions()] == [*reversed(REVISIONS)]


def test_a_newer_database_is_refused_untouched(empty_url):
    open_database(empty_url)
    execute(empty_url, f"UPDATE {VERSION_TABLE} SET version_num = '999'")
    before = all_of(empty_url)
    with pytest.raises(Unavailable, match=r"newer release \(schema 999\)"):
        open_database(empty_url)
    assert all_of(empty_url) == before


def test_another_programs_database_is_refused_untouched(empty_url):
    execute(empty_url, "CREATE TABLE recipes (name TEXT)")
    before = all_of(empty_url)
    with pytest.raises(Unavailable, match="not Croupier's"):
        open_database(empty_url)
    assert all_of(empty_url) == before


def test_a_file_that_is_no_database_is_refused_untouched(tmp_path):
    (notes := tmp_path / "notes.txt").write_text("milk\n" * 100)
    with pytest.raises(Unavailable, match="not a database"):
        open_database(f"sqlite:///{notes}")
    assert all_of(f"sqlite:///{notes}") == {"notes.txt": b"milk\n" * 100}


def test_a_failed_migration_is_rolled_back(empty_url, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(op, "bulk_insert", lambda *_: op.execute("SELECT * FROM missing"))
        with pytest.raises(Unavailable, match="missing"):
            open_database(empty_url)
    assert inspect(Database(empty_url).engine).get_table_names() == []
    assert revision_of(open_database(empty_url)) == REVISIONS[-1]


def test_two_migrations_may_start_together(empty_url):
    with ThreadPoolExecutor() as threads:
        runs = list(
            threads.map(lambda _: croupier("migrate", env={"DATABASE_URL": empty_url}), "12")
        )
    assert [(run.returncode, run.stderr) for run in runs] == [(0, "")] * 2
    assert len(execute(empty_url, "SELECT * FROM marker_key")) == 1


def test_a_command_that_only_reads_neither_creates_nor_migrates(empty_url):
    with pytest.raises(Unavailable, match="no Croupier database"):
        open_database(empty_url, create=False)
    assert not all_of(empty_url)


@pytest.mark.parametrize("revision", REVISIONS)
def test_a_dump_of_any_schema_is_half_restored_while_it_lacks_any_index(revision, monkeypatch):
    with fresh_database() as url:
        with monkeypatch.context() as patch:
            patch.setattr(command, "upgrade", lambda c, _, to=command.upgrade: to(c, revision))
            database = open_database(url)
        assert revision_of(database) == revision
        ours = f"schemaname = 'public' AND tablename <> '{VERSION_TABLE}'"
        for table, name in execute(
            url, f"SELECT tablename, indexname FROM pg_indexes WHERE {ours}"
        ):
            key = name.endswith("_pkey")
            drop = f"ALTER TABLE {table} DROP CONSTRAINT" if key else "DROP INDEX"
            with database.engine.connect() as connection:
                connection.exec_driver_sql(f"BEGIN; {drop} {name}")
                with pytest.raises(Restoring, match=f"such as {table if key else name}"):
                    require_every_index(database, connection, revision)


def test_a_new_file_is_private_and_durable(tmp_path):
    database = open_database(f"sqlite:///{tmp_path}/new folder/é.sqlite3")
    assert stat.S_IMODE(database.path.stat().st_mode) == 0o600
    url = f"sqlite:///{database.path}"
    assert execute(url, "PRAGMA journal_mode") == [("wal",)]
    assert execute(url, "PRAGMA synchronous") == [(2,)]
    assert execute(url, "PRAGMA fullfsync") == execute(url, "PRAGMA checkpoint_fullfsync") == [(1,)]


@pytest.mark.parametrize(
    ("address", "cause"),
    [
        ("croupier.db", "not a database address"),
        ("postgresql://me:hunter2@host:port/db", "not a database address"),
        ("postgresql://me:hunter2@/db?host=a&port=b", "host or port"),
        ("postgresql://me:my@hunter2@host/db", "%40"),
        ("postgresql://me:my@hunter2?x@host/db", "%40"),
        ("mysql://me:hunter2@host/db", "cannot use mysql"),
        ("sqlite://", "names no file"),
        ("sqlite:///:memory:", "names no file"),
        ("sqlite://croupier.db", "names no file"),
        ("sqlite:///~no-such-user/croupier.db", "no home folder"),
    ],
)
def test_a_bad_address_is_explained_without_its_password(address, cause):
    with pytest.raises(Unavailable, match=cause) as refusal:
        Database(address)
    assert "hunter2" not in str(refusal.value)


def test_an_unreachable_server_is_named_in_one_line_without_its_password(tmp_path):
    # The host is an empty folder, in which no server has a socket.
    with pytest.raises(
        Unavailable, match=r"^Cannot use the database postgresql://me.*$"
    ) as refusal:
        open_database(f"postgres://me:hunter2@/db?host={tmp_path}&password=hunter2")
    assert "hunter2" not in str(refusal.value)


def test_a_folder_is_no_database(tmp_path):
    with pytest.raises(Unavailable, match="unable to open"):
        open_database(f"sqlite:///{tmp_path}")


def test_a_postgresql_database_that_cannot_hold_every_name_is_refused():
    with fresh_database("SQL_ASCII") as url:
        assert revision_of(open_database(url)) == REVISIONS[-1]
    with fresh_database("LATIN1") as url, pytest.raises(Unavailable, match="is in LATIN1"):
        open_database(url)
