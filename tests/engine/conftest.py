import os
import shutil
from contextlib import closing

import pytest

from engine.store.db.upgrade import open_database
from engine.store.schema import metadata
from engine.tables import seeds
from tests.support.backend import Backend, seeded_secrets
from tests.support.postgres import fresh_database

# With no server, the tests that are for PostgreSQL alone still skip, and say why. Hundreds of
# skipped twins would bury that.
_SERVER_WANTED = os.environ.get("TEST_POSTGRES_URL") or os.environ.get("TEST_POSTGRES_REQUIRED")
BOTH = ["sqlite", "postgresql"] if _SERVER_WANTED else ["sqlite"]


@pytest.fixture(autouse=True)
def _seeded(monkeypatch):
    monkeypatch.setattr(seeds, "new_seed", seeded_secrets(1))


@pytest.fixture(params=BOTH)
def empty_url(request, tmp_path):
    """Where no database has been migrated yet."""
    if request.param == "sqlite":
        yield f"sqlite:///{tmp_path / 'empty.sqlite3'}"
    else:
        with fresh_database() as url:
            yield url


@pytest.fixture(scope="session")
def migrated_file(tmp_path_factory):
    return open_database(f"sqlite:///{tmp_path_factory.mktemp('store') / 'migrated.sqlite3'}").path


@pytest.fixture(scope="session")
def shared_postgresql_url():
    with fresh_database() as url:
        yield url


@pytest.fixture(params=BOTH)
def url(request, tmp_path, migrated_file):
    """A migrated database with nothing in it."""
    if request.param == "sqlite":
        return f"sqlite:///{shutil.copy(migrated_file, tmp_path / 'croupier.sqlite3')}"
    url = request.getfixturevalue("shared_postgresql_url")
    with open_database(url).engine.connect() as connection:
        for name in metadata.tables.keys() - {"marker_key"}:
            connection.exec_driver_sql(f"DELETE FROM {name}")
    return url


@pytest.fixture
def backend(url):
    """Whatever a test does here, the audit must be clean after it."""
    with closing(Backend(open_database(url))) as backend:
        yield backend
        assert backend.differences() == ()
